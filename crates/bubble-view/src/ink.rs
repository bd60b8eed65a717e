//! Screen colours.

use bubble_model::Colour;
use serde::{Deserialize, Serialize};

/// A colour, and what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ink {
    /// Red, green, blue and opacity, in sRGB.
    pub rgba: [u8; 4],
    pub role: Role,
}

/// What high contrast goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    Plain,
    /// Behind a board or some controls.
    Background,
    /// Small print, and the edge of a panel.
    Accent,
    /// The empty part of a bar.
    Track,
}

impl Ink {
    pub const fn rgb(hex: u32) -> Self {
        Self { rgba: (hex << 8 | 0xff).to_be_bytes(), role: Role::Plain }
    }

    const fn serving_as(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// With an opacity from 0 to 1.
    pub const fn faded(mut self, opacity: f32) -> Self {
        self.rgba[3] = (opacity * 255.0) as u8;
        self
    }

    pub fn of(colour: Colour) -> Self {
        const HEX: [u32; 8] = [0xf0384f, 0x27b85c, 0x2f6df0, 0xffd02e, 0xa04de8, 0xff8324, 0x27d3e6, 0xe3e6f5];
        Self::rgb(HEX[colour as usize])
    }

    /// Part of the way to another ink.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let rgba = std::array::from_fn(|channel| {
            (f32::from(self.rgba[channel]) * (1.0 - share) + f32::from(other.rgba[channel]) * share).round() as u8
        });
        Self { rgba, role: Role::Plain }
    }
}

pub const CLEAR: Ink = Ink::rgb(0).faded(0.0);
pub const WHITE: Ink = Ink::rgb(0xffffff);
pub const AQUA: Ink = Ink::rgb(0x9be3ff).serving_as(Role::Accent);
pub const NAVY: Ink = Ink::rgb(0x081a3d).serving_as(Role::Background);
pub const GOLD: Ink = Ink::rgb(0xffd02e);
pub const DANGER: Ink = Ink::rgb(0xff6577);
pub const TRACK: Ink = Ink::rgb(0x030b1f).serving_as(Role::Track);
