//! The sounds that go with what is shown. Playing them is left to whoever has a speaker.

/// An effect. Its file in `assets/sounds` is its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Sound {
    Shoot,
    Bounce,
    Stick,
    Pop,
    Crack,
    Drop,
    Blast,
    Zap,
    Seek,
    Rescue,
    Swap,
    Refuse,
    Match,
    Land,
    Special,
    Shuffle,
    Row,
    Warning,
    Praise,
    Attack,
    Star,
    Win,
    Lose,
    Click,
    Focus,
}

/// A sound to play now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub sound: Sound,
    pub semitones: u8,
}

impl Sound {
    /// Some steps up the pentatonic scale, which keeps it in tune with the music.
    pub fn raised(self, steps: u32) -> Cue {
        const SCALE: [u8; 8] = [0, 2, 4, 7, 9, 12, 14, 16];
        Cue { sound: self, semitones: SCALE[(steps as usize).min(SCALE.len() - 1)] }
    }
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        sound.raised(0)
    }
}
