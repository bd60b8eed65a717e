//! What a generated level is asked to be.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use bubble_model::{Kind, Seed, match3, shooter};

/// The rows that a generated shooter leaves empty above the one that loses, that one included.
const HEADROOM: usize = 3;

/// What to make. The same recipe always gives the same level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub kind: Kind,
    pub seed: Seed,
    pub columns: usize,
    /// The rows that are painted.
    pub rows: usize,
    pub colours: u32,
    /// Of the `casual` bot, from 0 to 1.
    pub win_rate: f64,
}

/// Why no level was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("a {} level takes {}", .0.name(), Limits::of(*.0))]
    OutOfRange(Kind),
    #[error("no board of this size with this many colours was found that can be won")]
    NotFound,
}

impl Recipe {
    /// The usual size and colours of a kind of level.
    pub fn new(kind: Kind, seed: Seed) -> Self {
        let (rows, colours) = if kind == Kind::Shooter { (8, 5) } else { (9, 5) };
        Self { kind, seed, columns: 9, rows, colours, win_rate: 0.6 }
    }

    /// Whether the size and colours are ones that the kind of level can have.
    pub fn check(self) -> Result<(), GenerateError> {
        let Limits { columns, rows, colours, .. } = Limits::of(self.kind);
        let is_in_range =
            columns.contains(&self.columns) && rows.contains(&self.rows) && colours.contains(&(self.colours as usize));
        is_in_range.ok_or(GenerateError::OutOfRange(self.kind))
    }
}

/// The sizes and colours that a recipe can ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    kind: Kind,
    pub columns: RangeInclusive<usize>,
    pub rows: RangeInclusive<usize>,
    pub colours: RangeInclusive<usize>,
}

impl Limits {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Shooter => Self {
                kind,
                columns: shooter::COLUMNS,
                rows: 2..=shooter::MAX_ROWS.end() - HEADROOM,
                colours: shooter::COLOURS,
            },
            Kind::Match3 => Self { kind, columns: match3::COLUMNS, rows: match3::ROWS, colours: match3::COLOURS },
        }
    }
}

impl Display for Limits {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [columns, rows, colours] =
            [&self.columns, &self.rows, &self.colours].map(|range| format!("{} to {}", range.start(), range.end()));
        let painted = if self.kind == Kind::Shooter { "painted " } else { "" };
        write!(out, "{columns} columns, {rows} {painted}rows and {colours} colours")
    }
}
