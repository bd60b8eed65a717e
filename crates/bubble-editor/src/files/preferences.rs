//! What the editor remembers between runs.

use std::path::{Path, PathBuf};

use bubble_library::Home;
use bubble_model::file::{self, Limit};
use serde::{Deserialize, Serialize};

const RECENT: usize = 10;

#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    format: u32,
    pub light_theme: bool,
    /// The latest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { format: 1, light_theme: false, recent: Vec::new() }
    }
}

impl Preferences {
    pub fn load(home: &Home) -> Self {
        file::read(&path(home), Limit::LEVEL).ok().and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
    }

    /// They are only a convenience, so a failure to keep them does not interrupt the designer.
    pub fn save(&self, home: &Home) {
        if let (Ok(()), Ok(text)) = (std::fs::create_dir_all(&home.0), toml::to_string(self)) {
            _ = file::save(&path(home), text);
        }
    }

    pub fn remember(&mut self, home: &Home, opened: &Path) {
        // TOML cannot hold a path that is not text.
        if self.recent.first().is_none_or(|latest| latest != opened) && opened.to_str().is_some() {
            self.recent.retain(|path| path != opened);
            self.recent.insert(0, opened.to_owned());
            self.recent.truncate(RECENT);
            self.save(home);
        }
    }
}

fn path(home: &Home) -> PathBuf {
    home.0.join("editor.toml")
}
