//! The shooter's brass tank and launcher. Lengths are in bubble diameters, as in the model.

use bubble_model::shooter::{Aim, Layout, Point, ROW_HEIGHT, Shape};
use bubble_model::{Cell, Kind, Piece, Place};
use glam::{Vec2, vec2};

use super::piece::draw_piece;
use crate::art::Art;
use crate::geometry::{Camera, Rect};
use crate::ink;
use crate::scene::{Group, Panel, Scene};

pub const ROW: f32 = ROW_HEIGHT as f32;
const LID: f32 = 0.62;
const POST: f32 = 0.17;
/// From the launcher's pivot down to the floor.
const PEDESTAL: f32 = 1.7;

pub fn vector(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32)
}

pub fn centre(layout: Layout, place: Place) -> Vec2 {
    vector(layout.centre(place))
}

/// The water inside the tank.
pub fn inside(shape: Shape) -> Rect {
    Rect::new(0.0, 0.0, shape.width() as f32, shape.launcher().y as f32 + PEDESTAL)
}

/// All that is drawn, with a little room above.
pub fn bounds(shape: Shape) -> Rect {
    let inside = inside(shape).size;
    Rect::new(-0.35, -LID - 0.2, inside.x + 0.7, inside.y + LID + 0.2)
}

/// The aim that points at somewhere on the field.
pub fn aim_at(shape: Shape, target: Vec2) -> Aim {
    let offset = target - vector(shape.launcher());
    Aim::nearest(offset.x.atan2(-offset.y).to_degrees().into())
}

/// The way that the launcher points, as a unit vector.
pub fn heading(aim: Aim) -> Vec2 {
    Vec2::from_angle((aim.degrees() as f32).to_radians()).rotate(Vec2::NEG_Y)
}

/// The water, and the line that bubbles must stay above, which `alarm` lights from 0 to 1.
pub fn draw_water(scene: &mut Scene, camera: Camera, shape: Shape, alarm: f32) {
    let inside = inside(shape);
    scene.add(ink::NAVY.faded(0.86), camera.rect(inside.shrunk(-POST / 2.0, -0.02)));
    let (line, dashes) = (1.0 + (shape.max_rows - 2) as f32 * ROW + 0.06, (inside.size.x * 2.2) as usize);
    for dash in 0..dashes {
        let rect = inside.strip(line, 0.06).shrunk(0.1, 0.0).column(dash, dashes, 0.18);
        scene.add(Panel::round(ink::DANGER), camera.rect(rect)).fade(0.6 + 0.4 * alarm);
    }
    scene.add(ink::DANGER, camera.rect(inside.strip(line, ROW))).fade(0.16 * alarm);
}

/// The walls and the lid round `inside`.
pub(crate) fn draw_frame(scene: &mut Scene, camera: Camera, inside: Rect) {
    for x in [inside.min.x - POST, inside.max().x] {
        scene.add(Art::TankPost, camera.rect(Rect::new(x, inside.min.y - 0.1, POST, inside.size.y + 0.12)));
    }
    draw_bar(scene, camera, inside, inside.min.y - LID);
}

/// A brass bar across `inside`, with its top at `y`.
pub(crate) fn draw_bar(scene: &mut Scene, camera: Camera, inside: Rect, y: f32) {
    scene.add(Art::TankBar, camera.rect(Rect::new(inside.min.x - 0.35, y, inside.size.x + 0.7, LID)));
}

/// The slabs of a ceiling that has come down by some rows.
pub fn draw_ceiling(scene: &mut Scene, camera: Camera, shape: Shape, rows: f32) {
    for slab in 0..rows.ceil() as usize {
        let (bottom, width) = ((rows - slab as f32) * ROW, shape.width() as f32);
        let shown = (bottom / ROW).min(1.0);
        let rect = Rect::centred(vec2(width / 2.0, bottom - shown * ROW / 2.0), vec2(width, ROW + 0.02));
        scene.add(Art::Ceiling, camera.rect(rect)).stretch(vec2(1.0, shown));
    }
}

/// Lamps on the lid: one lit for each miss or shot that is left before the pressure comes.
pub(crate) fn draw_pips(scene: &mut Scene, camera: Camera, shape: Shape, left: u32, of: u32) {
    const SPACING: f32 = 0.46;
    if of as f32 * SPACING < shape.width() as f32 - 0.8 {
        for pip in 0..of {
            let centre = vec2(shape.width() as f32 / 2.0 + (pip as f32 - (of - 1) as f32 / 2.0) * SPACING, -LID / 2.0);
            scene.add(if pip < left { Art::Pip } else { Art::PipEmpty }, camera.square(centre, 0.38));
        }
    }
}

pub fn draw_bubble(scene: &mut Scene, camera: Camera, cell: Cell, centre: Vec2) -> Group<'_> {
    draw_piece(scene, Kind::Shooter, cell, camera.square(centre, 1.0))
}

/// `recoil` pulls the barrel back, from 0 to 1.
pub fn draw_launcher(scene: &mut Scene, camera: Camera, shape: Shape, aim: Aim, recoil: f32) {
    let pivot = vector(shape.launcher());
    let barrel = camera.square(pivot - heading(aim) * 0.28 * recoil, 3.0);
    scene.add(Art::LauncherBarrel, barrel).turn((aim.degrees() as f32).to_radians());
    scene.add(Art::LauncherBase, camera.rect(Rect::new(pivot.x - 1.5, pivot.y, 3.0, PEDESTAL + 0.02)));
    scene.add(Art::LauncherRing, camera.square(pivot, 1.5));
}

/// The bubble in the launcher.
pub fn draw_loaded(scene: &mut Scene, camera: Camera, shape: Shape, piece: Piece) {
    draw_bubble(scene, camera, Cell::of(piece), vector(shape.launcher()));
}
