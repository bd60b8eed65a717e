//! What should be heard besides the effects.

use bubble_model::Theme;

use crate::saves::Settings;

/// Gains multiply a sound's samples, and run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix {
    /// Whose music plays, if any does.
    pub theme: Option<Theme>,
    /// Whether the danger loop plays over it.
    pub is_tense: bool,
    /// Whether no sound is likely until the player does something.
    pub is_resting: bool,
    pub music_gain: f32,
    pub danger_gain: f32,
    pub effects_gain: f32,
}

impl Mix {
    pub(crate) fn new(settings: &Settings, theme: Theme, is_tense: bool, is_resting: bool) -> Self {
        let is_heard = settings.music > 0 && !is_resting;
        // On this curve, even steps sound even.
        let gain = |percent: u8, share: f32| (share * f32::from(percent.min(100)) / 100.0).powf(1.5);
        Self {
            theme: is_heard.then_some(theme),
            is_tense: is_heard && is_tense,
            is_resting,
            music_gain: gain(settings.music, if is_tense { 0.8 } else { 1.0 }),
            danger_gain: gain(settings.music, 1.0),
            effects_gain: gain(settings.effects, 1.0),
        }
    }
}
