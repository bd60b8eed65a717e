//! All that the game keeps between runs.

mod keeper;
mod progress;
mod settings;

pub use keeper::Saves;
pub use progress::{Best, HighScore, Progress};
pub use settings::{Language, Settings};
