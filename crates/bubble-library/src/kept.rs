//! The files in the user's folder that the programs write for themselves.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use bubble_model::file::{self, FileError, FormatError, Limit};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::home::Home;
use crate::names::unused;

const LIMIT: Limit = Limit { mebibytes: 1, of: "a saved file" };

/// Why a kept file was not read or written. Whatever was in it is still on the disk.
#[derive(Debug, thiserror::Error)]
pub enum KeepError {
    #[error("{} was damaged ({cause}), and has been kept as {}", .file.display(), .aside.display())]
    SetAside { file: PathBuf, aside: PathBuf, cause: String },
    #[error("{}: {cause}", .file.display())]
    Failed { file: PathBuf, cause: String },
}

impl KeepError {
    pub fn failed(file: &Path, cause: impl ToString) -> Self {
        Self::Failed { file: file.to_owned(), cause: cause.to_string() }
    }

    /// Moves a damaged file out of the way of a new one.
    pub fn set_aside(file: &Path, cause: impl ToString) -> Self {
        let aside = unused(file.parent().unwrap_or(file), &file::stem(file), ".damaged");
        match fs::rename(file, &aside) {
            Ok(()) => Self::SetAside { file: file.to_owned(), aside, cause: cause.to_string() },
            Err(_) => Self::failed(file, cause),
        }
    }
}

/// A value that is kept as TOML, under a format number.
pub trait Kept: Default + Serialize + DeserializeOwned {
    const FILE: &str;
    const FORMAT: u32;

    /// The default if there is no file.
    fn load(home: &Home) -> Result<Self, KeepError> {
        let path = home.0.join(Self::FILE);
        match file::read(&path, LIMIT).map(|text| file::parse(&text, Self::FORMAT)) {
            Ok(Ok(kept)) => Ok(kept),
            Err(FileError::Io(error)) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            // These may be sound, so they stay where they are.
            Ok(Err(newer @ FormatError::Newer(_))) => Err(KeepError::failed(&path, newer)),
            Err(unread @ FileError::Io(_)) => Err(KeepError::failed(&path, unread)),
            Ok(Err(damage)) => Err(KeepError::set_aside(&path, damage)),
            Err(damage) => Err(KeepError::set_aside(&path, damage)),
        }
    }

    /// Changes what is on the disk now, under a lock, so that two programs lose nothing of each other's.
    fn update(home: &Home, change: impl FnOnce(&mut Self)) -> Result<(), KeepError> {
        let path = home.0.join(Self::FILE);
        let failed = |cause: io::Error| KeepError::failed(&path, cause);
        let lock = fs::create_dir_all(&home.0).and_then(|()| File::create(home.0.join(".lock"))).map_err(failed)?;
        // Where the file system has no locks, saving without one is better than not saving.
        _ = lock.lock();
        let (mut kept, damage) = match Self::load(home) {
            Ok(kept) => (kept, Ok(())),
            Err(damage @ KeepError::SetAside { .. }) => (Self::default(), Err(damage)),
            Err(error) => return Err(error),
        };
        change(&mut kept);
        let text = toml::to_string(&kept).map_err(|cause| KeepError::failed(&path, cause))?;
        file::save(&path, format!("format = {}\n{text}", Self::FORMAT)).map_err(failed)?;
        damage
    }
}
