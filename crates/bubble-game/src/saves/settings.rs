//! What a player has chosen.

use bubble_bot::Opponent;
use bubble_library::Kept;
use bubble_model::shooter::Guide;
use bubble_view::Comfort;
use serde::{Deserialize, Serialize};

use crate::controls::Bindings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    System,
    English,
    Chinese,
}

/// Volumes and the speed are percentages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub music: u8,
    pub effects: u8,
    pub fullscreen: bool,
    pub guide: Guide,
    pub speed: u8,
    pub reduced_motion: bool,
    pub high_contrast: bool,
    pub timers: bool,
    pub language: Language,
    /// The computer's strength in versus, from 1; 0 is a second player.
    pub opponent: u8,
    pub chains: bool,
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music: 70,
            effects: 80,
            fullscreen: false,
            guide: Guide::Full,
            speed: 100,
            reduced_motion: false,
            high_contrast: false,
            timers: true,
            language: Language::System,
            opponent: 2,
            chains: false,
            keys: Bindings::default(),
        }
    }
}

impl Kept for Settings {
    const FILE: &str = "settings.toml";
    const FORMAT: u32 = 1;
}

impl Settings {
    pub fn comfort(&self) -> Comfort {
        let speed = f32::from(self.speed.max(25)) / 100.0;
        Comfort { guide: self.guide, speed, reduced_motion: self.reduced_motion, timers: self.timers }
    }

    /// `None` for a second player.
    pub fn computer(&self) -> Option<Opponent> {
        Opponent::ALL.get(usize::from(self.opponent.checked_sub(1)?)).copied()
    }

    /// Takes only the settings that differ between `before` and `after`. Another copy of the game
    /// may have changed the rest.
    pub fn take_changes(&mut self, before: &Self, after: &Self) {
        let table = |settings: &Self| toml::Table::try_from(settings).expect("settings are plain values");
        let (mut own, before) = (table(self), table(before));
        own.extend(table(after).into_iter().filter(|(key, value)| before.get(key) != Some(value)));
        *self = own.try_into().expect("each value came from some settings");
    }
}
