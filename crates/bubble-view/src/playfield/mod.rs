//! A game on the screen: input becomes moves, and their events become animation.
//!
//! The model is always ahead of the screen. A [`Stage`] for each puzzle keeps its own picture of
//! the board and changes it one event at a time; the rest is shared.

mod aiming;
mod comfort;
mod effects;
mod hud;
mod match3;
mod octopus;
mod picking;
mod play;
mod shooter;
mod stage;

pub use comfort::Comfort;
pub use hud::Caption;
pub use play::Playfield;
