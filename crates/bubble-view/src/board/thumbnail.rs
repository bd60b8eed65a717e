//! A small picture of a level.

use bubble_model::level::Painting;
use bubble_model::{Cell, Dice, Kind, Palette, Piece, Place, Stream};
use glam::{Vec2, vec2};

use super::piece::draw_piece;
use super::{match3_board, shooter_board};
use crate::geometry::{Camera, Rect};
use crate::scene::Scene;

/// Draws a starting board inside `area`, with its random cells in sample colours, and gives
/// the camera that it used.
pub fn draw(scene: &mut Scene, area: Rect, painting: &Painting, palette: Palette) -> Camera {
    draw_with_room(scene, area, painting, palette, 0)
}

/// The same, with room for some rows of a shooter even if they are empty.
pub(super) fn draw_with_room(
    scene: &mut Scene,
    area: Rect,
    painting: &Painting,
    palette: Palette,
    depth: usize,
) -> Camera {
    let (mut rows, layout) = (painting.starting_rows(), painting.layout());
    rows.truncate(20);
    let camera = match painting.kind {
        Kind::Shooter => {
            let world = Rect::new(
                0.0,
                0.0,
                layout.shape.width() as f32,
                rows.len().max(depth) as f32 * shooter_board::ROW + 0.2,
            );
            Camera::fitting(world, area, vec2(0.5, 0.0))
        }
        Kind::Match3 => Camera::fitting(match3_board::cells(&rows), area, vec2(0.5, 0.5)),
    };
    let mut dice = Dice::new(1, Stream::Other);
    for (place, cell) in Place::each(&rows) {
        let piece = if cell.piece == Piece::Random { Piece::Colour(dice.colour(palette)) } else { cell.piece };
        draw_piece(scene, painting.kind, Cell { piece, ..cell }, camera.square(centre(painting, place), 1.0));
    }
    camera
}

/// The centre of a cell of either kind of board.
pub fn centre(painting: &Painting, place: Place) -> Vec2 {
    match painting.kind {
        Kind::Shooter => shooter_board::centre(painting.layout(), place),
        Kind::Match3 => match3_board::centre(place),
    }
}
