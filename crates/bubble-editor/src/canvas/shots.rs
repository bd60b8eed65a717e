//! The shot preview.

use bubble_model::shooter::{Aim, Guide, Move, Shooter};
use bubble_model::{Piece, Place, PuzzleGame};
use bubble_view::board::{Shot, shooter_board};
use bubble_view::{Camera, Ink, Panel, Rect, Scene, ink};
use glam::{Vec2, vec2};

const POPS: Ink = Ink::rgb(0x3ddc84);
const MISSES: Ink = Ink::rgb(0x33446e);
const DIAL_RADIUS: f32 = 1.75;

/// With `piece` in the launcher, if it can be fired; else with the bubble that was dealt.
fn loaded(playing: &PuzzleGame<Shooter>, piece: Piece) -> PuzzleGame<Shooter> {
    let mut playing = playing.clone();
    if piece.can_be_fired() && piece != Piece::Random {
        playing.state.load(piece);
    }
    playing
}

pub fn fire(playing: &PuzzleGame<Shooter>, at: Vec2, piece: Piece) -> Option<PuzzleGame<Shooter>> {
    let mut after = loaded(playing, piece);
    after.play(Move::Shoot(shooter_board::aim_at(playing.puzzle.setup().shape, at))).ok()?;
    Some(after)
}

pub fn draw(
    scene: &mut Scene,
    camera: Camera,
    playing: &PuzzleGame<Shooter>,
    at: Option<Vec2>,
    piece: Piece,
    shows_reach: bool,
) -> String {
    let playing = &loaded(playing, piece);
    let (seen, shape) = (playing.state.seen(), playing.puzzle.setup().shape);
    let (layout, aim) = (seen.board.layout(), at.map_or(Aim::default(), |at| shooter_board::aim_at(shape, at)));
    let shot = Shot::preview(playing, aim);

    shooter_board::draw_ceiling(scene, camera, shape, layout.ceiling as f32);
    if let Some(shot) = &shot {
        shot.draw_halos(scene, camera, 1.0);
    }
    for (place, cell) in Place::each(&playing.rows()) {
        let drops = shot.as_ref().is_some_and(|shot| shot.dropped.contains(&place));
        let centre = shooter_board::centre(layout, place);
        shooter_board::draw_bubble(scene, camera, cell, centre).fade(if drops { 0.4 } else { 1.0 });
        if drops {
            scene.add(Panel::round(ink::CLEAR).bordered(ink::GOLD, camera.scale * 0.06), camera.square(centre, 1.0));
        }
    }
    shooter_board::draw_launcher(scene, camera, shape, aim, 0.0);
    shooter_board::draw_loaded(scene, camera, shape, seen.launcher.loaded());
    let Some(shot) = shot else { return String::new() };
    draw_options(scene, camera, playing, shows_reach);
    shot.draw_path(scene, camera, Guide::Full, 0.0);

    let Shot { bounces, landing, popped, cracked, dropped, points, .. } = &shot;
    let cracks = if cracked.is_empty() { String::new() } else { format!(", cracks {}", cracked.len()) };
    let (popped, dropped, plural) = (popped.len(), dropped.len(), if *bounces == 1 { "" } else { "s" });
    let degrees = aim.degrees();
    format!(
        "Aim {degrees:.2}° · {bounces} bounce{plural} · lands at {landing} · pops {popped}{cracks}, drops {dropped} · +{points} points"
    )
}

/// The dial, lit at each aim that pops something, and perhaps a dot in each cell that can be reached.
fn draw_options(scene: &mut Scene, camera: Camera, playing: &PuzzleGame<Shooter>, shows_reach: bool) {
    let (seen, field) = (playing.state.seen(), playing.puzzle.field());
    let (layout, sight) = (seen.board.layout(), playing.puzzle.sight(&seen.board));
    let pivot = shooter_board::vector(layout.shape.launcher());
    let mut landings = std::collections::BTreeMap::new();
    let mut ticks: Vec<(Ink, Aim)> = Aim::all()
        .map(|aim| {
            let slot = sight.landing(aim).slot();
            let judge =
                || if field.impact(&seen.board, slot, seen.launcher.loaded()).is_miss() { MISSES } else { POPS };
            (*landings.entry(slot).or_insert_with(judge), aim)
        })
        .collect();
    // A single aim is narrower than a pixel, so those that pop are drawn over their neighbours.
    ticks.sort_by_key(|&(ink, _)| ink == POPS);
    for (ink, aim) in ticks {
        let tick = Rect::centred(
            camera.to_screen(pivot + shooter_board::heading(aim) * DIAL_RADIUS),
            vec2(2.0, camera.scale * 0.26),
        );
        scene.add(ink, tick).turn((aim.degrees() as f32).to_radians());
    }
    for (slot, ink) in landings.into_iter().filter(|_| shows_reach) {
        let dot = Panel::round(if ink == POPS { POPS } else { ink::AQUA.faded(0.55) });
        scene.add(dot, camera.square(shooter_board::centre(layout, layout.place(slot)), 0.34));
    }
}
