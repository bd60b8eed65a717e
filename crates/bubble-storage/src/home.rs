//! The user's own folder.

use std::path::PathBuf;
use std::sync::Arc;

use crate::storage::Storage;

/// A storage, and the folder in it that holds all that the programs keep for a user. That may not exist yet.
#[derive(Clone)]
pub struct Home {
    pub storage: Arc<dyn Storage>,
    pub folder: PathBuf,
}

impl Home {
    /// The game's Custom screen lists what is in here.
    pub fn levels(&self) -> PathBuf {
        self.folder.join("levels")
    }

    /// Where the game saves recordings. It is among the levels, so that the Custom screen shows it.
    pub fn recordings(&self) -> PathBuf {
        self.levels().join("recordings")
    }
}
