//! The only source of chance in the rules.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::colour::{Colour, Palette};

/// Fixes every random draw of a game.
pub type Seed = u32;

/// What some draws are for. The streams that one game uses are independent of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// The random colours that a game starts with.
    Board,
    /// The launcher's bubbles, or the gems that fall in.
    Deal,
    NewRows,
    Attacks,
    /// The generator's attempt with this number.
    Generator(u32),
    /// The bot that plays the game with this number.
    Bot(u32),
    /// For a seed that is no game's.
    Other,
}

impl Stream {
    /// Recordings and playtests depend on these numbers.
    #[inline]
    fn number(self) -> u32 {
        match self {
            Self::Board | Self::Other => 0,
            Self::Deal => 1,
            Self::NewRows => 2,
            Self::Attacks => 3,
            Self::Generator(attempt) => 100 + attempt,
            Self::Bot(game) => !game,
        }
    }
}

/// A stream of draws that is the same on every machine.
///
/// Recordings depend on these exact draws, so ranges are cut from the generator's raw output here:
/// `rand` may change how it does that between versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Pcg32);

impl Dice {
    #[inline]
    pub fn new(seed: Seed, stream: Stream) -> Self {
        Self(Pcg32::seed_from_u64(u64::from(stream.number()) << 32 | u64::from(seed)))
    }

    /// Any 32 bits.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number from 0 up to, but not including, `count`.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(count)) >> 32) as u32
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// One of the colours of a palette that is not empty.
    #[inline]
    pub fn colour(&mut self, palette: Palette) -> Colour {
        palette.nth(self.below(palette.count()))
    }
}
