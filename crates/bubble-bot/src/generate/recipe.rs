//! What a generated level is asked to be.

use bubble_model::{Kind, Seed};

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
    #[error("a {} level takes {limits}", kind.name())]
    OutOfRange { kind: Kind, limits: &'static str },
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
        let (columns, rows, colours, limits) = match self.kind {
            Kind::Shooter => (4..=20, 2..=17, 2..=8, "4 to 20 columns, 2 to 17 painted rows and 2 to 8 colours"),
            Kind::Match3 => (3..=12, 3..=12, 3..=8, "3 to 12 columns, 3 to 12 rows and 3 to 8 colours"),
        };
        let is_in_range =
            columns.contains(&self.columns) && rows.contains(&self.rows) && colours.contains(&self.colours);
        if is_in_range { Ok(()) } else { Err(GenerateError::OutOfRange { kind: self.kind, limits }) }
    }
}
