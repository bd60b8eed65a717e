//! What the editor remembers between runs.

use std::path::{Path, PathBuf};

use bubble_storage::{Home, SaveFile};
use serde::{Deserialize, Serialize};

const RECENT: usize = 10;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub light_theme: bool,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// The address that links to levels start with.
    pub site: String,
    /// The address of the server that packs are published on.
    pub server: String,
}

impl SaveFile for Preferences {
    const FILE: &str = "editor.toml";
    const FORMAT: u32 = 1;
}

impl Preferences {
    /// They are only a convenience, so a failure to keep them does not interrupt the designer.
    pub fn change(&mut self, home: &Home, change: impl Fn(&mut Self)) {
        change(self);
        _ = Self::update(home, change);
    }

    pub fn remember(&mut self, home: &Home, opened: &Path) {
        // TOML cannot hold a path that is not text.
        if self.recent.first().is_none_or(|latest| latest != opened) && opened.to_str().is_some() {
            self.change(home, |Self { recent, .. }| {
                recent.retain(|path| path != opened);
                recent.insert(0, opened.to_owned());
                recent.truncate(RECENT);
            });
        }
    }
}
