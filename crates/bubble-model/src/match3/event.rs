//! What happens in a match-3 move, for screens and reports to show.

use super::swap::Swap;
use crate::cell::{Cell, Place, Rows};

/// Applied in order to the rows before a move, these give the rows after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Swapped(Swap),
    /// A special went off. The step that follows clears what it reached.
    Fired(Blast),
    Cleared(Step),
    /// These all moved at once, by one cell or past holes.
    Fell(Vec<Fall>),
    /// The end of a step, with the rows after its refill.
    Refilled(Rows),
    Shuffled(Rows),
}

/// What a special reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blast {
    Row(Place),
    Column(Place),
    /// The cells up to `reach` away, diagonals included.
    Square {
        centre: Place,
        reach: usize,
    },
    /// A colour bomb's chosen gems.
    Seek {
        from: Place,
        targets: Vec<Place>,
    },
}

/// One round of clearing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// From 1 within its move.
    pub number: u32,
    /// The gems, colour bombs and rescued creatures that go and score, in reading order.
    pub cleared: Vec<(Place, Cell)>,
    /// What is now in each cell that gained a special, lost a lock or held a crate that was hit.
    pub changed: Vec<(Place, Cell)>,
    /// Where a layer of jelly went.
    pub jelly: Vec<Place>,
    pub points: u64,
}

/// One piece moving down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fall {
    /// `None` for a new gem, which enters from above.
    pub from: Option<Place>,
    pub to: Place,
    pub cell: Cell,
}
