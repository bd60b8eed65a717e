//! The only source of chance in the rules.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::colour::{Colour, Palette};

/// Fixes every random draw of a game.
pub type Seed = u32;

/// A stream of draws that is the same on every machine.
///
/// Recordings depend on these exact draws, so ranges are cut from the generator's raw output here:
/// `rand` may change how it does that between versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Pcg32);

impl Dice {
    /// Each `stream` of a seed is independent of the others.
    #[inline]
    pub fn new(seed: Seed, stream: u32) -> Self {
        Self(Pcg32::seed_from_u64(u64::from(stream) << 32 | u64::from(seed)))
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
