//! The sea behind everything.

use bubble_model::{Dice, Stream, Theme};
use glam::{Vec2, vec2};

use crate::art::Art;
use crate::geometry::Rect;
use crate::scene::Scene;

/// Fills the scene with a region, and the air that is rising through it at `time`.
pub fn draw(scene: &mut Scene, theme: Theme, time: f32) {
    draw_change(scene, [theme; 2], 1.0, time);
}

/// As `draw`, a share of the way from one region to another.
pub fn draw_change(scene: &mut Scene, [from, to]: [Theme; 2], share: f32, time: f32) {
    let area = scene.area();
    if share < 1.0 {
        scene.add(Art::Backdrop(from), area);
    }
    scene.add(Art::Backdrop(to), area).fade(share);
    let mut dice = Dice::new(7, Stream::Other);
    let side = area.size.min_element() / 28.0;
    for _ in 0..22 {
        let [across, start, size] = [(); 3].map(|()| dice.fraction());
        let risen = (start + time * (0.015 + 0.03 * size)).fract();
        let centre = area.at(across, 1.05 - 1.1 * risen) + vec2((time * 1.3 + 9.0 * start).sin() * side * 0.3, 0.0);
        scene.add(Art::Air, Rect::centred(centre, Vec2::splat(side))).scale(0.25 + 0.6 * size * size).fade(0.75);
    }
}
