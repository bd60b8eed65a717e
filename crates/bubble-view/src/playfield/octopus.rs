//! The octopus, who holds the next bubble.

use bubble_model::shooter::Shape;
use glam::{Vec2, vec2};

use crate::art::Art;
use crate::board::shooter_board;
use crate::geometry::{Camera, Rect};
use crate::scene::Scene;

/// Places in the drawing, in diameters.
const SIZE: Vec2 = vec2(3.0, 2.2);
const EYES: [Vec2; 2] = [vec2(0.98, 0.85), vec2(1.4, 0.85)];
const HAND: Vec2 = vec2(2.55, 1.2);

#[derive(Clone, Copy, Debug)]
pub(super) struct Octopus {
    pub area: Rect,
    scale: f32,
}

impl Octopus {
    /// To the left of the launcher, and smaller if the tank is narrow.
    pub fn beside_launcher(shape: Shape) -> Self {
        let (inside, room) = (shooter_board::inside(shape), shape.width() as f32 / 2.0 - 0.9);
        let scale = (room / SIZE.x).min(1.0);
        let right = (room - 0.35).max(SIZE.x * scale + 0.05);
        Self { area: Rect { min: vec2(right, inside.max().y) - SIZE * scale, size: SIZE * scale }, scale }
    }

    /// Where the next bubble is held, and how large it is there.
    pub fn hand(self) -> (Vec2, f32) {
        (self.area.min + HAND * self.scale, 0.72 * self.scale.max(0.7))
    }

    pub fn draw(self, scene: &mut Scene, camera: Camera, mood: Art, watching: Vec2, now: f32) {
        let breath = 0.015 * (now * if mood == Art::OctopusCalm { 2.2 } else { 9.0 }).sin();
        let group = scene.group(|scene| {
            scene.add(mood, camera.rect(self.area));
            for eye in EYES.iter().filter(|_| matches!(mood, Art::OctopusCalm | Art::OctopusWorried)) {
                let eye = self.area.min + *eye * self.scale;
                let centre = eye + (watching - eye).normalize_or_zero() * 0.06 * self.scale;
                scene.add(Art::Pupil, camera.square(centre, 0.2 * self.scale));
            }
        });
        group.transform(camera.to_screen(self.area.at(0.5, 1.0)), vec2(1.0 - breath / 2.0, 1.0 + breath), 0.0);
    }
}
