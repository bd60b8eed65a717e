//! How a player likes a game shown. None of it reaches the rules.

use bubble_model::shooter::Guide;

/// The settings that a playfield follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comfort {
    /// The most of a shot's path to show. A level may allow less.
    pub guide: Guide,
    /// Of animation; 1 is normal.
    pub speed: f32,
    /// No shaking, trembling, trails or sparks.
    pub reduced_motion: bool,
    /// Whether a level's hurry timer runs.
    pub timers: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { guide: Guide::Full, speed: 1.0, reduced_motion: false, timers: true }
    }
}
