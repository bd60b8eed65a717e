//! The sounds in `assets/sounds`. Effects are decoded once, and music as it plays.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::LazyLock;

use anyhow::{Context, Error, Result};
use bubble_model::Theme;
use bubble_view::Sound;
use include_dir::{Dir, include_dir};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use kira::sound::streaming::{Decoder, StreamingSoundData};
use strum::VariantArray;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::codecs::VorbisDecoder;
use symphonia::default::formats::OggReader;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/sounds");

pub fn effect(sound: Sound) -> &'static StaticSoundData {
    static EFFECTS: LazyLock<HashMap<Sound, StaticSoundData>> =
        LazyLock::new(|| Sound::VARIANTS.iter().map(|&sound| (sound, decoded(&sound.to_string()))).collect());
    &EFFECTS[&sound]
}

pub fn danger() -> &'static StaticSoundData {
    static DANGER: LazyLock<StaticSoundData> = LazyLock::new(|| decoded("danger").loop_region(..));
    &DANGER
}

pub fn music(theme: Theme) -> Result<StreamingSoundData<Error>> {
    Ok(StreamingSoundData::from_decoder(Music::open(theme)?).loop_region(..))
}

fn music_name(theme: Theme) -> String {
    format!("music-{}", <&str>::from(theme))
}

fn decoded(name: &str) -> StaticSoundData {
    StaticSoundData::from_cursor(file(name)).expect("the sounds are valid Ogg Vorbis")
}

fn file(name: &str) -> Cursor<&'static [u8]> {
    Cursor::new(FILES.get_file(format!("{name}.ogg")).map_or(&[], |file| file.contents()))
}

/// A stereo stream that seeks by starting again. Seeking within Ogg, as kira's own stream does,
/// is out by some hundreds of frames, which breaks the seam of a loop.
struct Music {
    theme: Theme,
    reader: OggReader<'static>,
    decoder: VorbisDecoder,
    sample_rate: u32,
    frames: usize,
}

impl Music {
    fn open(theme: Theme) -> Result<Self> {
        let stream = MediaSourceStream::new(Box::new(file(&music_name(theme))), Default::default());
        let reader = OggReader::try_new(stream, Default::default())?;
        let track = reader.tracks().first().context("no track")?;
        let audio = track.codec_params.as_ref().and_then(|codec| codec.audio()).context("no audio")?;
        let (sample_rate, frames) = audio.sample_rate.zip(track.num_frames).context("no length")?;
        let decoder = VorbisDecoder::try_new(audio, &Default::default())?;
        Ok(Self { theme, reader, decoder, sample_rate, frames: frames as usize })
    }
}

impl Decoder for Music {
    type Error = Error;

    fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    fn num_frames(&self) -> usize {
        self.frames
    }

    fn decode(&mut self) -> Result<Vec<Frame>> {
        let (packet, mut samples) = (self.reader.next_packet()?.context("read past the end")?, Vec::new());
        self.decoder.decode(&packet)?.copy_to_vec_interleaved(&mut samples);
        Ok(samples.as_chunks().0.iter().map(|&[left, right]| Frame::new(left, right)).collect())
    }

    /// kira decodes its way forward from wherever this says that it got to.
    fn seek(&mut self, _: usize) -> Result<usize> {
        *self = Self::open(self.theme)?;
        Ok(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_has_a_file_that_decodes_and_does_not_clip() {
        for name in Sound::VARIANTS.iter().map(Sound::to_string).chain(["danger".to_owned()]) {
            let peak = decoded(&name).frames.iter().map(|frame| frame.left.abs()).fold(0.0, f32::max);
            assert!((0.1..0.9).contains(&peak), "{name} peaks at {peak}");
        }
    }

    #[test]
    fn each_loop_streams_whole_and_joins_its_end_to_its_start_with_no_click() {
        for &theme in Theme::ALL {
            let (mut music, mut frames) = (Music::open(theme).unwrap(), Vec::new());
            let length = music.num_frames();
            while frames.len() < length {
                frames.extend(music.decode().unwrap());
            }
            assert!(*frames == *decoded(&music_name(theme)).frames && frames.len() == length, "{theme:?}");

            assert_eq!(music.seek(0).unwrap(), 0);
            while frames.len() < length + 5000 {
                frames.extend(music.decode().unwrap());
            }
            assert!(frames[length..][..5000] == frames[..5000], "{theme:?} starts again at its first frame");

            let step = |index: usize| (frames[index].left - frames[index + 1].left).abs();
            let larger = (0..44_100).filter(|&index| step(index * 50) > step(length - 1)).count();
            assert!(length > 60 * 44_100 && larger > 2000, "{theme:?}: only {larger} steps are larger");
        }
    }
}
