//! The swap preview.

use bubble_model::match3::{Event, Match3, Swap};
use bubble_model::{Place, PuzzleGame};
use bubble_view::board::match3_board;
use bubble_view::{Camera, Ink, Panel, Rect, Scene, ink};
use glam::Vec2;

const LEGAL: Ink = Ink::rgb(0x3ddc84);

/// The gem under the pointer, swapped across its nearest side.
fn swap_at(playing: &PuzzleGame<Match3>, at: Vec2) -> Option<Swap> {
    let rows = playing.rows();
    let from = match3_board::place_at(&rows, at)?;
    let offset = at - match3_board::centre(from);
    let step = if offset.x.abs() > offset.y.abs() { Vec2::X * offset.x.signum() } else { Vec2::Y * offset.y.signum() };
    Some(Swap { from, to: match3_board::place_at(&rows, match3_board::centre(from) + step)? })
}

pub fn make(playing: &PuzzleGame<Match3>, at: Vec2) -> Option<PuzzleGame<Match3>> {
    let mut after = playing.clone();
    after.play(swap_at(playing, at)?).ok()?;
    Some(after)
}

pub fn draw(scene: &mut Scene, camera: Camera, playing: &PuzzleGame<Match3>, at: Option<Vec2>) -> String {
    let (mut rows, legal) = (playing.rows(), playing.moves());
    let swap = at.and_then(|at| swap_at(playing, at));
    let outcome = swap.map(|swap| (swap, playing.preview(swap)));
    let events = outcome.iter().flat_map(|(_, events)| events.iter().flatten());
    let steps: Vec<_> =
        events.filter_map(|event| if let Event::Cleared(step) = event { Some(step) } else { None }).collect();

    match3_board::draw_tiles(scene, camera, &rows, &playing.state.seen().board.jelly_rows(playing.puzzle.grid()));
    if let (Some(Swap { from, to }), Some(first)) = (swap, steps.first()) {
        (rows[from.row][from.column], rows[to.row][to.column]) = (rows[to.row][to.column], rows[from.row][from.column]);
        first.cleared.iter().for_each(|&(place, _)| match3_board::draw_marker(scene, camera, place, ink::GOLD, 1.0));
    }
    for place in swap.iter().flat_map(|swap| [swap.from, swap.to]) {
        match3_board::draw_marker(scene, camera, place, if steps.is_empty() { ink::DANGER } else { ink::WHITE }, 0.8);
    }
    Place::each(&rows)
        .for_each(|(place, cell)| _ = match3_board::draw_gem(scene, camera, cell, match3_board::centre(place)));
    for swap in &legal {
        let (from, to) = (match3_board::centre(swap.from), match3_board::centre(swap.to));
        let link = Panel::round(LEGAL).bordered(ink::NAVY, camera.scale * 0.03);
        scene.add(link, camera.rect(Rect::centred(from.midpoint(to), 0.16 + 0.22 * (to - from).abs())));
    }

    match outcome {
        None => format!("Legal swaps: {}. Point at the side of a gem to try one.", legal.len()),
        Some((swap, Err(why))) => format!("Swap {swap} · {why}"),
        Some((swap, Ok(_))) => {
            let (cleared, points) =
                steps.iter().fold((0, 0), |(gems, points), step| (gems + step.cleared.len(), points + step.points));
            format!("Swap {swap} · clears {cleared} in a cascade of {} · +{points} points", steps.len())
        }
    }
}
