//! What happens in a shooter move, for screens and reports to show.

use super::aim::Aim;
use crate::cell::{Cell, Piece, Place};

/// Applied in order to the rows before a move, these give the rows after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The loaded and next bubbles changed places.
    Swapped,
    Landed {
        aim: Aim,
        bounces: u8,
        place: Place,
        piece: Piece,
    },
    BombFired(Place),
    LightningFired {
        row: usize,
    },
    /// Each with the life it has left.
    Cracked(Vec<(Place, Cell)>),
    /// The points include any bank-shot bonus.
    Popped {
        bubbles: Vec<(Place, Cell)>,
        points: u64,
    },
    Dropped {
        bubbles: Vec<(Place, Cell)>,
        points: u64,
    },
    /// In a chain reaction, a bubble that dropped has risen and stuck again.
    Rose {
        place: Place,
        piece: Piece,
    },
    /// The opponent's bubbles have stuck.
    Attacked(Vec<(Place, Cell)>),
    RowAdded(Vec<Cell>),
    /// A gap in a row that was just added let these go, unscored.
    Slipped(Vec<(Place, Cell)>),
    CeilingLowered,
}
