//! How a player likes a game shown. None of it reaches the rules.

use bubble_model::shooter::Guide;

use crate::ease;

/// The settings that a playfield follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplayOptions {
    /// The most of a shot's path to show. A level may allow less.
    pub guide: Guide,
    /// Of animation; 1 is normal.
    pub speed: f32,
    /// No shaking, trembling, trails or sparks.
    pub reduced_motion: bool,
}

impl DisplayOptions {
    /// Between 0 and 1 and back, or with reduced motion steady at 1.
    pub(super) fn pulse(self, now: f32, rate: f32) -> f32 {
        if self.reduced_motion { 1.0 } else { ease::pulse(now, rate) }
    }
}

impl Default for DisplayOptions {
    fn default() -> Self {
        Self { guide: Guide::Full, speed: 1.0, reduced_motion: false }
    }
}
