//! The files in the user's folder that the programs write for themselves.

use std::path::{Path, PathBuf};

use bubble_model::format::{self, FormatError, Limit};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::ReadError;
use crate::home::Home;
use crate::names::{folder_of, stem, unused};
use crate::storage::Storage;

const LIMIT: Limit = Limit { mebibytes: 1, of: "a saved file" };

/// Why a save file was not read or written. Whatever was in it is still stored.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} was damaged ({cause}), and has been kept as {}", .file.display(), .aside.display())]
    SetAside { file: PathBuf, aside: PathBuf, cause: String },
    #[error("{}: {cause}", .file.display())]
    Failed { file: PathBuf, cause: String },
}

impl SaveError {
    pub fn failed(file: &Path, cause: impl ToString) -> Self {
        Self::Failed { file: file.to_owned(), cause: cause.to_string() }
    }

    /// Moves a damaged file out of the way of a new one.
    pub fn set_aside(storage: &dyn Storage, file: &Path, cause: impl ToString) -> Self {
        let aside = unused(storage, folder_of(file), &stem(file), ".damaged");
        match storage.rename(file, &aside) {
            Ok(()) => Self::SetAside { file: file.to_owned(), aside, cause: cause.to_string() },
            Err(_) => Self::failed(file, cause),
        }
    }
}

/// A value that is kept as TOML, under a format number.
pub trait SaveFile: Default + Serialize + DeserializeOwned {
    const FILE: &str;
    const FORMAT: u32;

    /// Rewrites the keys of a file in an older format as the next format has them.
    fn migrate(_keys: &mut toml::Table, _from_format: u32) {}

    /// The default if there is no file.
    fn load(home: &Home) -> Result<Self, SaveError> {
        let (storage, path) = (home.storage.as_ref(), home.folder.join(Self::FILE));
        let parse = |text: String| format::parse_migrating(&text, Self::FORMAT, Self::migrate);
        match storage.read_text(&path, LIMIT).map(parse) {
            Ok(Ok(saved)) => Ok(saved),
            Err(error) if error.is_not_found() => Ok(Self::default()),
            // These may be sound, so they stay where they are.
            Ok(Err(newer @ FormatError::Newer(_))) => Err(SaveError::failed(&path, newer)),
            Err(unread @ ReadError::Io(_)) => Err(SaveError::failed(&path, unread)),
            Ok(Err(damage)) => Err(SaveError::set_aside(storage, &path, damage)),
            Err(damage) => Err(SaveError::set_aside(storage, &path, damage)),
        }
    }

    /// Changes what is stored now, under a lock, so that two programs lose nothing of each other's.
    /// After [`SaveError::SetAside`] the change has been made, to a new file.
    fn update(home: &Home, change: impl FnOnce(&mut Self)) -> Result<(), SaveError> {
        let path = home.folder.join(Self::FILE);
        home.storage.make_folder(&home.folder).map_err(|cause| SaveError::failed(&path, cause))?;
        // Where there are no locks, saving without one is better than not saving.
        let _lock = home.storage.lock(&home.folder.join(".lock"));
        let (mut saved, damage) = match Self::load(home) {
            Ok(saved) => (saved, Ok(())),
            Err(damage @ SaveError::SetAside { .. }) => (Self::default(), Err(damage)),
            Err(error) => return Err(error),
        };
        change(&mut saved);
        let keys = toml::to_string(&saved).map_err(|cause| SaveError::failed(&path, cause))?;
        let text = format!("format = {}\n{keys}", Self::FORMAT);
        format::parse::<Self>(&text, Self::FORMAT).map_err(|cause| SaveError::failed(&path, cause))?;
        home.storage.write_text(&path, &text, LIMIT).map_err(|cause| SaveError::failed(&path, cause))?;
        damage
    }
}
