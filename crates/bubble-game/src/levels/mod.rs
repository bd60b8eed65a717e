//! The levels that can be played, and where each comes from.

mod campaign;
mod shelf;
mod source;
mod watch;

pub use campaign::Campaign;
pub use shelf::{Entry, Shelf};
pub use source::{Source, VERSUS, versus_level};
pub use watch::Watch;
