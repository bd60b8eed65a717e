//! What the page's speaker is told. Sounds go by the names of their files.

use bubble_game::Mix;
use bubble_view::{Cue, Sound};
use strum::VariantArray;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = effectNames)]
pub fn effect_names() -> Vec<String> {
    Sound::VARIANTS.iter().map(Sound::to_string).collect()
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Effect {
    pub name: String,
    pub semitones: u8,
    pub gain: f32,
}

/// The loops that should be playing.
#[wasm_bindgen(getter_with_clone)]
pub struct Loops {
    pub music: Option<String>,
    #[wasm_bindgen(js_name = musicGain)]
    pub music_gain: f32,
    pub danger: Option<String>,
    #[wasm_bindgen(js_name = dangerGain)]
    pub danger_gain: f32,
}

impl Effect {
    pub(crate) fn of(cue: Cue, mix: Mix) -> Self {
        Self { name: cue.sound.to_string(), semitones: cue.semitones, gain: mix.effects_gain }
    }
}

impl From<Mix> for Loops {
    fn from(mix: Mix) -> Self {
        Self {
            music: mix.theme.map(|theme| format!("music-{}", <&str>::from(theme))),
            music_gain: mix.music_gain,
            danger: mix.is_tense.then(|| "danger".to_owned()),
            danger_gain: mix.danger_gain,
        }
    }
}
