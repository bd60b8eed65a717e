//! The levels that can be played, and where each comes from.

mod campaign;
mod pack_list;
mod source;
mod watch;

pub use campaign::Campaign;
pub use pack_list::{Entry, PackList};
pub use source::{Source, VERSUS, versus_level};
pub use watch::Watch;
