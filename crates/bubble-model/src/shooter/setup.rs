//! What a level says about a shooter game.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

use super::layout::Shape;
use crate::cell::{Piece, Rows};
use crate::colour::Palette;

/// What brings the bubbles closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Pressure {
    AddRow,
    LowerCeiling,
    /// Incoming rows keep the board as deep as it started.
    Scroll,
    None,
}

/// What is counted towards the pressure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum PressureCounts {
    MissesInARow,
    Shots,
}

/// Which colours the launcher and added rows draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Deal {
    OnBoard,
    Any,
}

/// How much of a shot's path the player is shown. They are ordered by how much they hide.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, strum::Display, VariantNames, Serialize, Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Guide {
    Full,
    Short,
    None,
}

/// The board and rules of a valid shooter level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    pub shape: Shape,
    /// `None` draws it for each game.
    pub indent_first_row: Option<bool>,
    pub painted: Rows,
    pub random_rows: usize,
    /// In the order they arrive.
    pub incoming: Rows,
    pub queue: Vec<Piece>,
    pub pressure: Pressure,
    pub pressure_after: u32,
    pub pressure_counts: PressureCounts,
    pub quicken_every: Option<NonZeroU32>,
    pub deal: Deal,
    pub swap: bool,
    pub guide: Guide,
    pub drop_points: u32,
    pub bank_bonus: u32,
}

impl Setup {
    /// The count that brings the pressure on once `moves` have been made, if any count does.
    #[inline]
    pub fn pressure_limit(&self, moves: u32) -> Option<u32> {
        matches!(self.pressure, Pressure::AddRow | Pressure::LowerCeiling).then(|| {
            let sooner = self.quicken_every.map_or(0, |every| moves / every);
            self.pressure_after.saturating_sub(sooner).max(1)
        })
    }

    /// The colours painted on the board and in the incoming rows.
    pub(crate) fn painted_colours(&self) -> Palette {
        self.painted.iter().chain(&self.incoming).flatten().filter_map(|cell| cell.piece.colour()).collect()
    }
}
