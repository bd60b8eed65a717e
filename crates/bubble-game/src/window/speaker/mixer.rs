//! An open sound device, and what is playing on it.

use std::time::Duration;

use anyhow::Result;
use bubble_game::Mix;
use bubble_model::Theme;
use bubble_view::Cue;
use kira::backend::cpal::cpal::ErrorKind;
use kira::sound::static_sound::StaticSoundHandle;
use kira::sound::streaming::StreamingSoundHandle;
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Semitones, StartTime, Tween};

use super::files;

const FADE: Tween =
    Tween { duration: Duration::from_millis(500), start_time: StartTime::Immediate, easing: Easing::Linear };

/// How far a region's music has got.
#[derive(Clone, Copy)]
pub struct Bookmark {
    theme: Theme,
    seconds: f64,
}

pub struct Mixer {
    manager: AudioManager,
    music: Option<(Theme, StreamingSoundHandle<anyhow::Error>)>,
    /// A layer that is played over the music.
    danger: Option<StaticSoundHandle>,
}

impl Mixer {
    pub fn open() -> Result<Self> {
        Ok(Self { manager: AudioManager::new(AudioManagerSettings::default())?, music: None, danger: None })
    }

    pub fn is_silent(&mut self) -> bool {
        self.manager.main_track().num_sounds() == 0
    }

    /// A device that has gone says so, or else reports other errors faster than they can be queued.
    pub fn has_failed(&mut self) -> bool {
        let backend = self.manager.backend_mut();
        let is_gone = std::iter::from_fn(|| backend.pop_error())
            .any(|error| matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated));
        is_gone || backend.num_stream_errors_discarded().is_some_and(|errors| errors > 0)
    }

    pub fn play(&mut self, cue: Cue, gain: f32) -> Result<()> {
        let effect = files::effect(cue.sound).volume(decibels(gain)).playback_rate(Semitones(cue.semitones.into()));
        self.manager.play(effect)?;
        Ok(())
    }

    /// `bookmark` is kept up to date, and outlasts the mixer so that the next can carry on from it.
    pub fn follow(&mut self, mix: Mix, bookmark: &mut Option<Bookmark>) -> Result<()> {
        self.follow_theme(mix.theme, decibels(mix.music_gain), bookmark)?;
        if let Some(mut danger) = self.danger.take_if(|_| !mix.is_tense) {
            danger.stop(FADE);
        } else if mix.is_tense && self.danger.is_none() {
            self.danger =
                Some(self.manager.play(files::danger().volume(decibels(mix.danger_gain)).fade_in_tween(FADE))?);
        }
        Ok(())
    }

    fn follow_theme(&mut self, wanted: Option<Theme>, volume: Decibels, bookmark: &mut Option<Bookmark>) -> Result<()> {
        if let Some((theme, music)) = &self.music {
            *bookmark = Some(Bookmark { theme: *theme, seconds: music.position() });
        }
        if let Some((_, mut music)) = self.music.take_if(|(theme, _)| Some(*theme) != wanted) {
            music.stop(FADE);
        }
        if let Some((_, music)) = &mut self.music {
            music.set_volume(volume, FADE);
        } else if let Some(theme) = wanted {
            let seconds = bookmark.filter(|mark| mark.theme == theme).map_or(0.0, |mark| mark.seconds);
            let music = files::music(theme)?.start_position(seconds).volume(volume).fade_in_tween(FADE);
            self.music = Some((theme, self.manager.play(music)?));
        }
        Ok(())
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}
