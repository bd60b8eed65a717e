//! What a match-3 player can do.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::cell::Place;
use crate::puzzle::IllegalMove;

/// Moves the gem at `from` to `to`, and that one back. It is written `3,4:3,5`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swap {
    pub from: Place,
    pub to: Place,
}

impl Swap {
    /// Whether the two cells share a side.
    #[inline]
    pub fn is_between_neighbours(self) -> bool {
        let apart = (self.from.row.abs_diff(self.to.row), self.from.column.abs_diff(self.to.column));
        matches!(apart, (0, 1) | (1, 0))
    }
}

impl Display for Swap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { from, to } = self;
        write!(out, "{},{}:{},{}", from.row + 1, from.column + 1, to.row + 1, to.column + 1)
    }
}

impl FromStr for Swap {
    type Err = IllegalMove;

    fn from_str(text: &str) -> Result<Self, IllegalMove> {
        let index = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
        let place = |text: &str| {
            let (row, column) = text.split_once(',')?;
            Some(Place { row: index(row)?, column: index(column)? })
        };
        let swap = text.split_once(':').and_then(|(from, to)| Some(Self { from: place(from)?, to: place(to)? }));
        swap.ok_or(IllegalMove::NotASwap)
    }
}
