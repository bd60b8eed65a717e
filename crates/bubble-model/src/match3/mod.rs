//! Match-3.
//!
//! A [`Grid`] is the board's outline and a [`Board`] what lies on it. Finding runs and swaps,
//! clearing, falling and dealing each have a file, and [`Match3`] runs the turn.

mod board;
mod clear;
mod deal;
mod event;
mod fall;
mod grid;
mod runs;
mod setup;
mod swap;
mod turn;

use std::ops::RangeInclusive;

use crate::colour::Colour;
pub use board::Board;
pub use clear::Clearing;
pub use event::{Blast, Event, Fall, Step};
pub use grid::Grid;
pub use runs::Swaps;
pub use setup::{BadStart, Setup};
pub use swap::Swap;
pub use turn::{Match3, Seen, State};

/// The blocks in a set that holds the largest board.
pub const WIDEST: usize = 2;

/// How tall and how wide a board may be, and how many colours it may draw from.
pub const ROWS: RangeInclusive<usize> = 3..=12;
pub const COLUMNS: RangeInclusive<usize> = 3..=12;
pub const COLOURS: RangeInclusive<usize> = 3..=Colour::ALL.len();
