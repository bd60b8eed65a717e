//! Aiming with a finger: drag to aim, lift to fire, slide back to cancel, tap the launcher to swap.

use bubble_model::shooter::{Aim, Shape};
use glam::{Vec2, vec2};

use crate::board::shooter_board;

/// The launcher points this far above the finger, in diameters, so that the finger hides neither guide nor landing.
const CLEARANCE: Vec2 = vec2(0.0, -1.5);
/// A touch that is shorter and stiller than this is a tap. It has not seen the guide, so it means the very place.
const TAP_SECONDS: f32 = 0.18;
const TAP_DISTANCE: f32 = 0.35;
/// A finger this near the launcher's pivot, or this far below it, aims at nothing.
const REST_RADIUS: f32 = 1.3;
const REST_DEPTH: f32 = 0.8;

/// A finger that is down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    pub start: Vec2,
    pub has_moved: bool,
    at: Vec2,
    seconds: f32,
}

impl Drag {
    pub fn new(at: Vec2) -> Self {
        Self { start: at, has_moved: false, at, seconds: 0.0 }
    }

    pub fn move_to(&mut self, at: Vec2) {
        self.at = at;
        self.has_moved |= at.distance(self.start) > TAP_DISTANCE;
    }

    pub fn advance(&mut self, elapsed: f32) {
        self.seconds += elapsed;
    }

    /// What lifting it now would fire along. `None` once it has slid back.
    pub fn aim(&self, shape: Shape) -> Option<Aim> {
        let from_pivot = self.at - shooter_board::vector(shape.launcher());
        let is_tap = !self.has_moved && self.seconds < TAP_SECONDS;
        let target = if is_tap { self.at } else { self.at + CLEARANCE };
        (from_pivot.length() > REST_RADIUS && from_pivot.y < REST_DEPTH).then(|| shooter_board::aim_at(shape, target))
    }
}
