//! The user's own folder.

use std::path::PathBuf;

use directories::ProjectDirs;

/// The folder that holds all that the programs keep for a user. It may not exist yet.
#[derive(Clone, Debug)]
pub struct Home(pub PathBuf);

impl Home {
    /// The system's usual place for a program's data; with no home folder, a temporary one.
    pub fn of_user() -> Self {
        let folders = ProjectDirs::from("", "", "Bubbleworks");
        Self(folders.map_or_else(|| std::env::temp_dir().join("bubbleworks"), |folders| folders.data_dir().to_owned()))
    }

    /// The game's Custom screen lists what is in here.
    pub fn levels(&self) -> PathBuf {
        self.0.join("levels")
    }

    /// Where the game saves recordings. It is among the levels, so that the Custom screen shows it.
    pub fn recordings(&self) -> PathBuf {
        self.levels().join("recordings")
    }
}
