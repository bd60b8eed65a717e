//! What a player has chosen.

use std::collections::BTreeMap;

use bubble_model::shooter::Guide;
use bubble_model::versus::Opponent;
use bubble_storage::SaveFile;
use bubble_view::DisplayOptions;
use rust_i18n::t;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use crate::controls::Bindings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    System,
    English,
    Chinese,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::System, Self::English, Self::Chinese];

    /// The name of its file in `assets/locales`, given the system's own tag.
    pub fn locale(self, system: &str) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
            Self::System => {
                let mut locales = Self::ALL[1..].iter().map(|language| language.locale(system));
                locales.find(|locale| system.to_lowercase().starts_with(&locale[..2])).unwrap_or("en")
            }
        }
    }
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
    /// Whether a match-3 player who is stuck is shown a swap unasked.
    pub idle_hints: bool,
    pub language: Language,
    /// For the next match.
    pub opponent: Opponent,
    pub chains: bool,
    pub keys: Bindings,
    /// What is printed on the keys that the player has pressed, where that is not their name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub key_labels: BTreeMap<String, String>,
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
            idle_hints: true,
            language: Language::System,
            opponent: Opponent::Crab,
            chains: false,
            keys: Bindings::default(),
            key_labels: BTreeMap::new(),
        }
    }
}

impl SaveFile for Settings {
    const FILE: &str = "settings.toml";
    const FORMAT: u32 = 2;

    /// Format 1 has the opponent as a number, and each player's keys as a list in a fixed order.
    fn migrate(keys: &mut Table, _from_format: u32) {
        const OPPONENTS: [&str; 6] = ["person", "shrimp", "crab", "turtle", "shark", "kraken"];
        const ACTIONS: [&str; 9] = ["left", "right", "up", "down", "confirm", "swap", "fine", "hint", "retry"];
        if let Some(Value::Integer(strength)) = keys.get("opponent") {
            let name = usize::try_from(*strength).ok().and_then(|index| OPPONENTS.get(index)).unwrap_or(&"person");
            keys["opponent"] = (*name).into();
        }
        if let Some(Ok([left, right])) = keys.get("keys").cloned().map(Value::try_into::<[[String; 9]; 2]>) {
            let pairs = left.into_iter().zip(right).map(|(left, right)| Value::from(vec![left, right]));
            keys["keys"] = Table::from_iter(ACTIONS.map(String::from).into_iter().zip(pairs)).into();
        }
    }
}

impl Settings {
    /// A key as the player knows it.
    pub fn key_label(&self, name: &str) -> String {
        // Words that have no translation come back as they went in.
        let translated = || t!(format!("key.{name}")).trim_start_matches("key.").to_owned();
        self.key_labels.get(name).cloned().unwrap_or_else(translated)
    }

    pub fn display_options(&self) -> DisplayOptions {
        let speed = f32::from(self.speed.max(25)) / 100.0;
        DisplayOptions { guide: self.guide, speed, reduced_motion: self.reduced_motion }
    }

    /// Takes only the settings that differ between `before` and `after`. Another copy of the game
    /// may have changed the rest.
    pub fn take_changes(&mut self, before: &Self, after: &Self) {
        let table = |settings: &Self| Table::try_from(settings).expect("settings are plain values");
        let (mut own, before) = (table(self), table(before));
        own.extend(table(after).into_iter().filter(|(key, value)| before.get(key) != Some(value)));
        *self = own.try_into().expect("each value came from some settings");
    }
}
