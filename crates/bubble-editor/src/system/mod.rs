//! The editor's dealings with the rest of the desktop.

mod launch;
mod preferences;
mod watcher;

pub use launch::open_in_game;
pub use preferences::Preferences;
pub use watcher::Watcher;
