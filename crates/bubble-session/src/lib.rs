//! A game or a match as it is played in time.
//!
//! The model knows only the order of moves, and a `Playfield` only shows them. A [`Session`] joins
//! the two: it asks each seat's [`Driver`] for moves, plays them, and keeps the clocks.

mod driver;
mod seat;
mod session;

pub use driver::Driver;
pub use session::Session;
