//! Playing the music and effects. All of it is on another thread, so that a sound device that is
//! slow, missing or unplugged costs the game nothing but its sound.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use anyhow::Result;
use bubble_game::Mix;
use bubble_model::Theme;
use bubble_view::{Cue, Sound};
use include_dir::{Dir, include_dir};
use kira::backend::cpal::cpal::ErrorKind;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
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
        std::thread::spawn(move || listen(&queue));
        Self { messages, last: None }
    }

    pub fn play(&mut self, mix: Mix, cues: Vec<Cue>) {
        if self.last.replace(mix) != Some(mix) || !cues.is_empty() {
            _ = self.messages.send((mix, cues));
        }
    }
}

/// Plays what it is sent until the game ends. Once a device has worked, another is sought if it fails.
fn listen(queue: &Receiver<(Mix, Vec<Cue>)>) {
    let (mut mixer, mut last) = (Mixer::new().ok(), None);
    let had_device = mixer.is_some();
    loop {
        let (mix, cues) = match queue.recv_timeout(Duration::from_secs(1)) {
            Ok((mix, cues)) => (last.insert(mix), cues),
            Err(RecvTimeoutError::Timeout) => {
                let Some(mix) = last.as_mut() else { continue };
                mixer = mixer.or_else(|| (had_device && mix.theme.is_some()).then(Mixer::new)?.ok());
                (mix, Vec::new())
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
        mixer.take_if(Mixer::has_failed);
        if let Some(mixer) = &mut mixer {
            // A sound that there is no room for is only left out.
            cues.into_iter().for_each(|cue| _ = mixer.play(cue, mix.effects));
            _ = mixer.follow(*mix);
        }
    }
}

struct Mixer {
    manager: AudioManager,
    effects: HashMap<Sound, StaticSoundData>,
    /// It is decoded whole: a stream that has been sought in never reaches its loop point.
    music: Option<(Theme, StaticSoundHandle)>,
    danger: StaticSoundHandle,
}

impl Mixer {
    fn new() -> Result<Self> {
        let mut manager = AudioManager::new(AudioManagerSettings::default())?;
        let effect = |&sound: &Sound| Ok((sound, StaticSoundData::from_cursor(file(&sound.to_string()))?));
        let effects = Sound::VARIANTS.iter().map(effect).collect::<Result<_>>()?;
        let danger =
            manager.play(StaticSoundData::from_cursor(file("danger"))?.loop_region(..).volume(Decibels::SILENCE))?;
        Ok(Self { manager, effects, music: None, danger })
    }

    /// A device that has gone says so, or else reports other errors faster than they can be queued.
    fn has_failed(&mut self) -> bool {
        let backend = self.manager.backend_mut();
        let is_gone =
            std::iter::from_fn(|| backend.pop_error()).any(|error| error.kind() == ErrorKind::DeviceNotAvailable);
        is_gone || backend.num_stream_errors_discarded().is_some_and(|errors| errors > 0)
    }

    fn follow(&mut self, mix: Mix) -> Result<()> {
        let fade = Tween { duration: Duration::from_millis(500), ..Tween::default() };
        self.danger.set_volume(decibels(if mix.is_tense { mix.music } else { 0.0 }), fade);
        let volume = decibels(mix.music * if mix.is_tense { 0.8 } else { 1.0 });
        match (&mut self.music, mix.theme) {
            (Some((playing, music)), Some(theme)) if *playing == theme => {
                music.resume(fade);
                music.set_volume(volume, fade);
            }
            (old, Some(theme)) => {
                old.take().into_iter().for_each(|(_, mut music)| music.stop(fade));
                *old = Some((theme, self.manager.play(music(theme)?.volume(volume).fade_in_tween(fade))?));
            }
            (music, None) => music.iter_mut().for_each(|(_, music)| music.pause(fade)),
        }
        Ok(())
    }

    fn play(&mut self, cue: Cue, volume: f32) -> Result<()> {
        self.manager
            .play(self.effects[&cue.sound].volume(decibels(volume)).playback_rate(Semitones(cue.semitones.into())))?;
        Ok(())
    }
}

fn music(theme: Theme) -> Result<StaticSoundData> {
    Ok(StaticSoundData::from_cursor(file(&format!("music-{}", <&str>::from(theme))))?.loop_region(..))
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
    }

    #[test]
    fn each_loop_joins_its_end_to_its_start_with_no_click() {
        for &theme in Theme::ALL {
            let frames = music(theme).unwrap().frames;
            let step = |index: usize| (frames[index].left - frames[(index + 1) % frames.len()].left).abs();
            let larger = (0..44_100).filter(|&index| step(index * 50) > step(frames.len() - 1)).count();
            assert!(frames.len() > 60 * 44_100 && larger > 2000, "{theme:?}: only {larger} steps are larger");
        }
    }
}
