//! Noticing that a level's file has been saved.

use std::path::{Path, PathBuf};

use bubble_storage::Storage;

/// It reads the one small file again and again, which works with every editor and file system.
pub struct Watch {
    path: PathBuf,
    loaded: String,
    last_seen: String,
}

impl Watch {
    /// `loaded` is the text that is on show.
    pub fn new(path: &Path, loaded: &str) -> Self {
        Self { path: path.to_owned(), loaded: loaded.to_owned(), last_seen: loaded.to_owned() }
    }

    pub fn from_now(storage: &dyn Storage, path: &Path) -> Self {
        Self::new(path, &storage.read_level(path).unwrap_or_default())
    }

    /// True once for each new text that has stood for two looks: a save in progress does not.
    pub fn has_changed(&mut self, storage: &dyn Storage) -> bool {
        let text = storage.read_level(&self.path).unwrap_or_default();
        let has_changed = text == self.last_seen && text != self.loaded;
        if has_changed {
            self.loaded.clone_from(&text);
        }
        self.last_seen = text;
        has_changed
    }
}
