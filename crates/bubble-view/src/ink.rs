//! Screen colours.

use bubble_model::Colour;

/// Red, green, blue and opacity, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink(pub [u8; 4]);

impl Ink {
    pub const fn rgb(hex: u32) -> Self {
        Self((hex << 8 | 0xff).to_be_bytes())
    }

    /// With an opacity from 0 to 1.
    pub const fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }

    pub fn of(colour: Colour) -> Self {
        const HEX: [u32; 8] = [0xf0384f, 0x27b85c, 0x2f6df0, 0xffd02e, 0xa04de8, 0xff8324, 0x27d3e6, 0xe3e6f5];
        Self::rgb(HEX[colour as usize])
    }

    /// Part of the way to another ink.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            (f32::from(self.0[channel]) * (1.0 - share) + f32::from(other.0[channel]) * share).round() as u8
        }))
    }
}

pub const CLEAR: Ink = Ink([0; 4]);
pub const WHITE: Ink = Ink::rgb(0xffffff);
/// Headings on panels.
pub const AQUA: Ink = Ink::rgb(0x9be3ff);
/// The water behind a board, and panels.
pub const NAVY: Ink = Ink::rgb(0x081a3d);
pub const GOLD: Ink = Ink::rgb(0xffd02e);
pub const DANGER: Ink = Ink::rgb(0xff6577);
/// The empty part of a bar.
pub const TRACK: Ink = Ink::rgb(0x030b1f);
