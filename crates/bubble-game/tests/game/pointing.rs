//! Where a player clicks to make a move.

use bubble_model::{Game, Move, Position, shooter};
use bubble_view::board::{match3_board, shooter_board};
use bubble_view::{Caption, Playfield, Rect};
use glam::Vec2;

/// The pixels to click in turn, on the play screen in a window of some size.
pub fn clicks(game: &Game, played: Move, size: Vec2) -> Vec<Vec2> {
    let camera = Playfield::new(game, Some(Caption::default()), Rect::of_size(size)).camera();
    match (played, game.position()) {
        (Move::Match3(swap), _) => {
            [swap.from, swap.to].map(|place| camera.to_screen(match3_board::centre(place)).round()).into()
        }
        (Move::Shooter(played), Position::Shooter(playing)) => {
            let shape = playing.puzzle.setup().shape;
            let pivot = camera.to_screen(shooter_board::vector(shape.launcher()));
            let shooter::Move::Shoot(aim) = played else { return vec![pivot.round()] };
            // Whole pixels give the exact aim only some way out; the top of the window has buttons.
            let room = Rect::of_size(size).below(size.y * 0.1);
            let mut along = (0..2000).rev().map(|step| (pivot + shooter_board::heading(aim) * step as f32).round());
            Vec::from_iter(
                along
                    .find(|&point| room.contains(point) && shooter_board::aim_at(shape, camera.to_world(point)) == aim),
            )
        }
        _ => panic!("{played} is a move of the other puzzle"),
    }
}
