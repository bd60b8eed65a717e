//! The levels that are built into the program.

use std::io;
use std::path::{Path, PathBuf};

use bubble_model::file::FileError;
use bubble_model::pack::{Pack, Store};
use include_dir::{Dir, File, include_dir};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../levels");

/// The `levels` folder as it was when the program was built.
#[derive(Clone, Copy, Debug)]
pub struct Shipped;

impl Shipped {
    pub fn packs() -> Vec<Pack> {
        Pack::open_all(&Self, LEVELS.path())
    }
}

fn folder(path: &Path) -> Option<&'static Dir<'static>> {
    if path == LEVELS.path() { Some(&LEVELS) } else { LEVELS.get_dir(path) }
}

impl Store for Shipped {
    fn read(&self, path: &Path) -> Result<String, FileError> {
        let text = LEVELS.get_file(path).and_then(File::contents_utf8);
        Ok(text.ok_or(io::Error::from(io::ErrorKind::NotFound))?.to_owned())
    }

    fn list(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(folder(path).ok_or(io::ErrorKind::NotFound)?.entries().iter().map(|entry| entry.path().to_owned()).collect())
    }

    fn is_folder(&self, path: &Path) -> bool {
        folder(path).is_some()
    }
}
