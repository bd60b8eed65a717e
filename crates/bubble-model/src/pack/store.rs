//! Where levels are read from.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::file::{self, FileError, Limit};
use crate::level::Draft;

/// In a pack and all the packs within it.
pub(super) const MAX_LEVELS: usize = 200_000;

/// Somewhere that levels are kept: the disk, or inside a program.
pub trait Store {
    /// The text of a level or a manifest.
    fn read(&self, path: &Path) -> Result<String, FileError>;

    /// What a folder holds.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    fn is_folder(&self, path: &Path) -> bool;

    fn is_link(&self, _path: &Path) -> bool {
        false
    }

    /// The path with links followed.
    fn resolve(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Reads a level. A file that cannot be read gives a draft with that problem.
    fn draft(&self, path: &Path) -> Draft {
        match self.read(path) {
            Ok(text) => Draft::read(&file::stem(path), &text),
            Err(error) => Draft::unreadable(&file::stem(path), &error),
        }
    }
}

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Store for Disk {
    fn read(&self, path: &Path) -> Result<String, FileError> {
        file::read(path, Limit::LEVEL)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let paths: Vec<PathBuf> =
            fs::read_dir(folder)?.take(MAX_LEVELS + 1).map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
        if paths.len() > MAX_LEVELS { Err(io::Error::other(too_many(MAX_LEVELS, "files"))) } else { Ok(paths) }
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        file::resolve(path)
    }
}

pub(super) fn too_many(limit: usize, things: &str) -> String {
    format!("it holds over {limit} {things}, the limit for a pack")
}
