//! Playing the music and effects. All of it is on another thread, so that a sound device that is
//! slow, missing or unplugged costs the game nothing but its sound.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use anyhow::Result;
use bubble_game::Mix;
use bubble_model::Theme;
use bubble_view::{Cue, Sound};
use include_dir::{Dir, include_dir};
use kira::sound::FromFileError;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Semitones, Tween};
use strum::VariantArray;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/sounds");

pub struct Speaker {
    messages: Sender<(Mix, Vec<Cue>)>,
    last: Option<Mix>,
}

impl Speaker {
    pub fn start() -> Self {
        let (messages, queue) = channel::<(Mix, Vec<Cue>)>();
        std::thread::spawn(move || {
            let Ok(mut mixer) = Mixer::new() else { return };
            for (mix, cues) in queue {
                // A sound that there is no room for is only left out.
                _ = mixer.follow(mix);
                cues.into_iter().for_each(|cue| _ = mixer.play(cue, mix.effects));
            }
        });
        Self { messages, last: None }
    }

    pub fn play(&mut self, mix: Mix, cues: Vec<Cue>) {
        if self.last.replace(mix) != Some(mix) || !cues.is_empty() {
            _ = self.messages.send((mix, cues));
        }
    }
}

struct Mixer {
    manager: AudioManager,
    effects: HashMap<Sound, StaticSoundData>,
    music: Option<(Theme, StreamingSoundHandle<FromFileError>)>,
    /// Where each region's music had got to. It is stopped rather than paused, which frees its thread.
    positions: HashMap<Theme, f64>,
    danger: StaticSoundHandle,
}

impl Mixer {
    fn new() -> Result<Self> {
        let mut manager = AudioManager::new(AudioManagerSettings::default())?;
        let effect = |&sound: &Sound| Ok((sound, StaticSoundData::from_cursor(file(&sound.to_string()))?));
        let effects = Sound::VARIANTS.iter().map(effect).collect::<Result<_>>()?;
        let danger =
            manager.play(StaticSoundData::from_cursor(file("danger"))?.loop_region(..).volume(Decibels::SILENCE))?;
        Ok(Self { manager, effects, music: None, positions: HashMap::new(), danger })
    }

    fn follow(&mut self, mix: Mix) -> Result<()> {
        let fade = Tween { duration: Duration::from_millis(500), ..Tween::default() };
        self.danger.set_volume(decibels(if mix.is_tense { mix.music } else { 0.0 }), fade);
        if let Some((theme, mut music)) = self.music.take_if(|(theme, _)| Some(*theme) != mix.theme) {
            self.positions.insert(theme, music.position());
            music.stop(fade);
        }
        let volume = decibels(mix.music * if mix.is_tense { 0.8 } else { 1.0 });
        match (&mut self.music, mix.theme) {
            (Some((_, music)), _) => music.set_volume(volume, fade),
            (None, Some(theme)) => {
                let (name, position) =
                    (format!("music-{}", <&str>::from(theme)), self.positions.get(&theme).copied().unwrap_or(0.0));
                let music = StreamingSoundData::from_cursor(file(&name))?.loop_region(..).start_position(position);
                self.music = Some((theme, self.manager.play(music.volume(volume).fade_in_tween(fade))?));
            }
            (None, None) => {}
        }
        Ok(())
    }

    fn play(&mut self, cue: Cue, volume: f32) -> Result<()> {
        self.manager
            .play(self.effects[&cue.sound].volume(decibels(volume)).playback_rate(Semitones(cue.semitones.into())))?;
        Ok(())
    }
}

fn file(name: &str) -> Cursor<&'static [u8]> {
    Cursor::new(FILES.get_file(format!("{name}.ogg")).map_or(&[], |file| file.contents()))
}

/// A volume from 0 to 1, on a curve whose steps sound even.
fn decibels(volume: f32) -> Decibels {
    Decibels((30.0 * volume.log10()).max(Decibels::SILENCE.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_has_a_file_that_decodes_and_does_not_clip() {
        for name in Sound::VARIANTS.iter().map(Sound::to_string).chain(["danger".to_owned()]) {
            let frames = StaticSoundData::from_cursor(file(&name)).unwrap().frames;
            let peak = frames.iter().map(|frame| frame.left.abs()).fold(0.0, f32::max);
            assert!((0.1..0.9).contains(&peak), "{name} peaks at {peak}");
        }
        for &theme in Theme::ALL {
            let music = StreamingSoundData::from_cursor(file(&format!("music-{}", <&str>::from(theme)))).unwrap();
            assert!(music.duration() > Duration::from_secs(60), "{theme:?}");
        }
    }
}
