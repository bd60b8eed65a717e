//! Turning the launcher. Whichever device was used last decides.

use bubble_model::shooter::Aim;

use crate::input::Action;

/// In degrees a second: a held key starts slowly, for small corrections, and speeds up.
const FIRST_SPEED: f32 = 14.0;
const TOP_SPEED: f32 = 95.0;
const FINE_SPEED: f32 = 5.0;
const SECONDS_TO_TOP_SPEED: f32 = 0.45;

#[derive(Debug, Default)]
pub(super) struct Aiming {
    degrees: f32,
    left: bool,
    right: bool,
    fine: bool,
    held_for: f32,
}

impl Aiming {
    pub fn aim(&self) -> Aim {
        Aim::nearest(self.degrees.into())
    }

    pub fn point(&mut self, aim: Aim) {
        self.degrees = aim.degrees() as f32;
    }

    pub fn turn_towards(&mut self, aim: Aim, share: f32) {
        self.degrees += (aim.degrees() as f32 - self.degrees) * share.min(1.0);
    }

    /// A key goes down or up. Even a tap that lasts no frame turns the launcher one step.
    pub fn key(&mut self, action: Action, is_down: bool) {
        let (key, step) = match action {
            Action::Left => (&mut self.left, -1),
            Action::Right => (&mut self.right, 1),
            Action::Fine => return self.fine = is_down,
            _ => return,
        };
        if !std::mem::replace(key, is_down) && is_down {
            self.held_for = 0.0;
            self.point(self.aim().turned(step));
        }
    }

    pub fn release(&mut self) {
        *self = Self { degrees: self.degrees, ..Self::default() };
    }

    pub fn advance(&mut self, elapsed: f32) {
        self.held_for += elapsed;
        let ramp = (self.held_for / SECONDS_TO_TOP_SPEED).min(1.0);
        let speed = if self.fine { FINE_SPEED * ramp } else { FIRST_SPEED + (TOP_SPEED - FIRST_SPEED) * ramp * ramp };
        let (direction, limit) = (f32::from(self.right) - f32::from(self.left), Aim::MAX_DEGREES as f32);
        self.degrees = (self.degrees + direction * speed * elapsed).clamp(-limit, limit);
    }
}
