//! The user's own folder.

use std::path::PathBuf;
use std::sync::Arc;

use directories::ProjectDirs;

use crate::disk::Disk;
use crate::storage::Storage;

/// A storage, and the folder in it that holds all that the programs keep for a user. That may not exist yet.
#[derive(Clone)]
pub struct Home {
    pub storage: Arc<dyn Storage>,
    pub folder: PathBuf,
}

impl Home {
    /// The system's usual place for a program's data; with no home folder, a temporary one.
    pub fn of_user() -> Self {
        Self::on_disk(match ProjectDirs::from("", "", "Bubbleworks") {
            Some(folders) => folders.data_dir().to_owned(),
            None => std::env::temp_dir().join("bubbleworks"),
        })
    }

    pub fn on_disk(folder: impl Into<PathBuf>) -> Self {
        Self { storage: Arc::new(Disk), folder: folder.into() }
    }

    /// The game's Custom screen lists what is in here.
    pub fn levels(&self) -> PathBuf {
        self.folder.join("levels")
    }

    /// Where the game saves recordings. It is among the levels, so that the Custom screen shows it.
    pub fn recordings(&self) -> PathBuf {
        self.levels().join("recordings")
    }
}
