//! Making levels: draw a board, tune it to a win rate, and keep it only if a win is found.

mod match3;
mod recipe;
mod search;
mod shooter;

pub use recipe::{GenerateError, Limits, Recipe};
pub use search::Generated;
