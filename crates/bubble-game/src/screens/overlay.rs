//! What a tester needs to see of a game: its seed, its cells' numbers, its counts and the frame time.

use bubble_model::Position;
use bubble_session::Session;
use bubble_view::{Ink, Rect, Scene, Text, ink};
use rust_i18n::t;

use crate::ui::Page;
use crate::world::{FrameTime, World};

pub fn draw(scene: &mut Scene, session: &Session, world: &World) {
    if !world.shows_overlay {
        return;
    }
    for (place, square) in session.playfield().cells() {
        scene.add(
            Text::new(format!("{},{}", place.row + 1, place.column + 1), square.size.y * 0.24).outlined(ink::NAVY),
            square.strip(0.0, square.size.y * 0.36),
        );
    }
    let game = session.game();
    let FrameTime { whole, own, draw_calls } = world.frame_time;
    let mut lines = vec![t!("overlay.seed", seed = game.seed()), t!("result.moves", count = game.progress().moves)];
    if let Position::Shooter(playing) = game.position() {
        let (seen, setup) = (playing.state.seen(), playing.puzzle.setup());
        lines.extend(
            setup
                .pressure_limit(seen.progress.moves)
                .map(|limit| t!("overlay.pressure", count = seen.pressure, limit = limit)),
        );
    }
    let [whole, own] = [whole, own].map(|time| format!("{:.1}", 1000.0 * time.as_secs_f32()));
    lines.extend([t!("overlay.frame", whole = whole, own = own), t!("overlay.draw_calls", count = draw_calls)]);

    let page = Page::of(world.area);
    let height = 22.0 * page.unit;
    let panel = Rect::new(
        world.area.max().x - 270.0 * page.unit,
        session.playfield().board_area().max().y - height * (lines.len() + 1) as f32,
        270.0 * page.unit,
        height * (lines.len() + 1) as f32,
    );
    scene.add(Ink::rgb(0).faded(0.75), panel);
    for (index, line) in lines.into_iter().enumerate() {
        scene.add(
            page.text(line, 15.0).on_left(),
            panel.shrunk(height / 2.0, height / 2.0).strip(height * index as f32, height),
        );
    }
}
