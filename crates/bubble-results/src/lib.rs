//! People's games, and what they say of each level.
//!
//! Nothing that an attempt claims is taken on trust: it is [`Replayed`] first. [`Results`] sorts those by the
//! [`Version`] of their level, so that two versions are never mixed, and a [`Summary`] gives one version's figures.

mod files;
mod replayed;
mod results;
pub mod sheet;
mod summary;

pub use files::{LIMIT, ReadFailure};
pub use replayed::{Ending, Refusal, Replayed};
pub use results::{Results, Version};
pub use summary::{FEW_TESTERS, Note, Summary};
