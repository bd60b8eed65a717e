//! Making levels: draw a board, tune it to a win rate, and keep it only if a win is found.

mod match3;
mod recipe;
mod shooter;

pub use recipe::{GenerateError, Generated, Recipe};
