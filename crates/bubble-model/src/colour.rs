//! The eight colours, and sets of them.

use std::ops::{BitOr, Sub};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

/// The colour of a bubble or gem. It is shown and parsed by name: `red`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Colour {
    Red,
    Green,
    Blue,
    Yellow,
    Purple,
    Orange,
    Cyan,
    White,
}

impl Colour {
    /// In the order that `colours = n` takes them.
    pub const ALL: [Self; 8] = *Self::VARIANTS.as_array().unwrap();

    /// The letter that paints it.
    pub fn letter(self) -> char {
        b"RGBYPOCW"[self as usize].into()
    }
}

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Palette(u8);

impl Palette {
    /// The first `count` colours, or all of them.
    #[inline(always)]
    pub fn first(count: u32) -> Self {
        Self(((1u32 << count.min(8)) - 1) as u8)
    }

    /// The colours that pass a test.
    #[inline(always)]
    pub(crate) fn such_that(test: impl Fn(Colour) -> bool) -> Self {
        Self(Colour::ALL.into_iter().fold(0, |set, colour| set | u8::from(test(colour)) << colour as u8))
    }

    #[inline(always)]
    pub fn contains(self, colour: Colour) -> bool {
        self.0 >> colour as u8 & 1 == 1
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn colours(self) -> impl Iterator<Item = Colour> {
        (0..self.count()).map(move |index| self.nth(index))
    }

    /// The colour at `index`, which is below `count`.
    #[inline(always)]
    pub fn nth(self, index: u32) -> Colour {
        MEMBERS[usize::from(self.0)][index as usize % 8]
    }
}

/// The colours of every palette, listed, so that a random draw takes no loop.
static MEMBERS: [[Colour; 8]; 256] = {
    let mut members = [[Colour::Red; 8]; 256];
    let mut set = 0;
    while set < 256 {
        let (mut rest, mut index) = (set, 0);
        while let Some(bit) = usize::lowest_one(rest) {
            members[set][index] = Colour::ALL[bit as usize];
            rest ^= rest.isolate_lowest_one();
            index += 1;
        }
        set += 1;
    }
    members
};

impl FromIterator<Colour> for Palette {
    fn from_iter<I: IntoIterator<Item = Colour>>(colours: I) -> Self {
        Self(colours.into_iter().fold(0, |set, colour| set | 1 << colour as u8))
    }
}

impl BitOr for Palette {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Palette {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
