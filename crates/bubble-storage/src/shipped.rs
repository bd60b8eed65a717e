//! The levels that are built into the program.

use std::io;
use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};

use crate::pack::Pack;
use crate::storage::{Entry, FileKind, Storage};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../levels");

/// The `levels` folder as it was when the program was built.
#[derive(Clone, Copy, Debug)]
pub struct Shipped;

impl Shipped {
    pub fn packs() -> Vec<Pack> {
        Pack::open_all(&Self, LEVELS.path())
    }
}

fn kind_of(entry: &DirEntry) -> FileKind {
    if entry.as_dir().is_some() { FileKind::Folder } else { FileKind::File }
}

impl Storage for Shipped {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let bytes = LEVELS.get_file(path).ok_or(io::ErrorKind::NotFound)?.contents();
        Ok(bytes[..bytes.len().min(most)].to_vec())
    }

    fn list(&self, path: &Path) -> io::Result<Vec<Entry>> {
        let folder = if path.is_empty() { &LEVELS } else { LEVELS.get_dir(path).ok_or(io::ErrorKind::NotFound)? };
        let entry = |entry: &DirEntry| Entry { path: entry.path().to_owned(), kind: kind_of(entry), is_link: false };
        Ok(folder.entries().iter().map(entry).collect())
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        if path.is_empty() { Some(FileKind::Folder) } else { LEVELS.get_entry(path).map(kind_of) }
    }
}
