//! The match-3 board. A cell is 1 across, and the board's top left corner is the origin.

use bubble_model::{Cell, Kind, Place};
use glam::{Vec2, vec2};

use super::piece::draw_piece;
use super::shooter_board;
use crate::art::Art;
use crate::geometry::{Camera, Rect};
use crate::ink::{self, Ink};
use crate::scene::{Group, Panel, Scene};

pub fn centre(place: Place) -> Vec2 {
    vec2(place.column as f32, place.row as f32) + 0.5
}

/// The cells of a board, holes included.
pub fn cells<T>(rows: &[Vec<T>]) -> Rect {
    Rect::new(0.0, 0.0, rows.first().map_or(1, Vec::len) as f32, rows.len().max(1) as f32)
}

/// The cell at a point, if that is within the board's rectangle.
pub fn place_at<T>(rows: &[Vec<T>], point: Vec2) -> Option<Place> {
    cells(rows).contains(point).then(|| Place::new(point.y as usize, point.x as usize))
}

/// All that is drawn, with a little room round it.
pub fn bounds(rows: &[Vec<Cell>]) -> Rect {
    cells(rows).shrunk(-0.55, -1.0)
}

/// The tank that the board lies in.
pub(crate) fn draw_tank(scene: &mut Scene, camera: Camera, rows: &[Vec<Cell>]) {
    let inside = cells(rows).shrunk(-0.16, -0.16);
    scene.add(ink::NAVY.faded(0.86), camera.rect(inside.shrunk(-0.08, -0.08)));
    shooter_board::draw_frame(scene, camera, inside);
    shooter_board::draw_bar(scene, camera, inside, inside.max().y);
}

/// A tile for each cell that is not a hole, and the jelly on it.
pub fn draw_tiles(scene: &mut Scene, camera: Camera, rows: &[Vec<Cell>], jelly: &[Vec<u8>]) {
    for (place, _) in Place::each(rows).filter(|(_, cell)| !cell.is_empty()) {
        let shade = Ink::rgb(0x7db8ff).faded(if (place.row + place.column).is_multiple_of(2) { 0.2 } else { 0.12 });
        scene.add(Panel::new(shade, camera.scale * 0.12), camera.square(centre(place), 0.96));
    }
    for (place, layers) in Place::each(jelly).filter(|&(_, layers)| layers > 0) {
        scene.add(Art::Jelly(layers), camera.square(centre(place), 1.0));
    }
}

pub fn draw_gem(scene: &mut Scene, camera: Camera, cell: Cell, centre: Vec2) -> Group<'_> {
    draw_piece(scene, Kind::Match3, cell, camera.square(centre, 0.96))
}

/// A frame that picks out a cell.
pub fn draw_marker(scene: &mut Scene, camera: Camera, place: Place, ink: Ink, opacity: f32) {
    let frame = Panel::new(ink.faded(0.25), camera.scale * 0.16).bordered(ink, camera.scale * 0.05);
    scene.add(frame, camera.square(centre(place), 1.0)).fade(opacity);
}
