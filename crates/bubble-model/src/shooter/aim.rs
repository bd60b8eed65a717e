//! What a shooter player can do.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::puzzle::IllegalMove;

/// A whole number of quarter degrees from straight up, positive to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Aim(i16);

impl Aim {
    /// How many aims there are.
    pub const COUNT: usize = 2 * Self::LIMIT as usize + 1;
    /// How far the launcher turns each way.
    pub const MAX_DEGREES: f64 = Self::LIMIT as f64 / 4.0;
    const LIMIT: i16 = 320;

    /// Every aim, from left to right.
    pub fn all() -> impl Iterator<Item = Self> {
        (-Self::LIMIT..=Self::LIMIT).map(Self)
    }

    /// The aim closest to an angle.
    pub fn nearest(degrees: f64) -> Self {
        Self::default().turned((degrees * 4.0).round() as i32)
    }

    /// This aim moved by some quarter degrees, as far as the launcher turns.
    #[inline]
    pub fn turned(self, quarters: i32) -> Self {
        let limit = i32::from(Self::LIMIT);
        Self(quarters.saturating_add(self.0.into()).clamp(-limit, limit) as i16)
    }

    pub fn degrees(self) -> f64 {
        f64::from(self.0) / 4.0
    }

    /// Its place in [`Aim::all`].
    #[inline]
    pub fn index(self) -> usize {
        (self.0 + Self::LIMIT) as usize
    }

    /// The aim at a place in [`Aim::all`], or the last.
    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self(index.min(Self::COUNT - 1) as i16 - Self::LIMIT)
    }
}

/// Written as an angle in degrees, or `swap`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Shoot(Aim),
    /// Exchanges the loaded and next bubbles. It is no turn.
    Swap,
}

impl Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shoot(aim) => aim.degrees().fmt(out),
            Self::Swap => out.write_str("swap"),
        }
    }
}

impl FromStr for Move {
    type Err = IllegalMove;

    fn from_str(text: &str) -> Result<Self, IllegalMove> {
        if text.eq_ignore_ascii_case("swap") {
            return Ok(Self::Swap);
        }
        let degrees = text.parse().map_err(|_| IllegalMove::NotAShot)?;
        let aim = Aim::nearest(degrees);
        if aim.degrees() == degrees { Ok(Self::Shoot(aim)) } else { Err(IllegalMove::NotAShot) }
    }
}
