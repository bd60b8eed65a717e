//! Zip files as folders.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use quick_cache::sync::Cache;

use crate::archive;
use crate::memory::Memory;
use crate::storage::{Entry, FileKind, Lock, Storage};

/// A zip's files under its own path, or why it was refused.
type Unpacked = Result<Arc<Memory>, String>;

/// Another storage, in which `pack.zip` is a folder that can only be read, and `pack.zip/1.toml` a file.
///
/// A folder's listing still shows a zip as a file, so that one lying in a pack is not taken for a chapter.
pub struct Zips {
    outer: Arc<dyn Storage>,
    unpacked: Cache<(PathBuf, Option<SystemTime>), Unpacked>,
}

impl Zips {
    pub fn over(outer: Arc<dyn Storage>) -> Self {
        Self { outer, unpacked: Cache::new(16) }
    }

    /// The zip that a path is or leads through.
    fn zip_of<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.ancestors().find(|zip| archive::is_zip(zip) && self.outer.kind(zip) == Some(FileKind::File))
    }

    fn open(&self, zip: &Path) -> io::Result<Arc<Memory>> {
        let key = (zip.to_owned(), self.outer.modified(zip));
        let unpacked = self.unpacked.get_or_insert_with(&key, || {
            let files = archive::unpack(&self.outer.read(zip, archive::LIMIT.bytes() + 1)?);
            io::Result::Ok(files.map_err(|refusal| refusal.to_string()).and_then(|files| {
                let memory = Memory::default();
                memory
                    .make_folder(zip)
                    .and_then(|()| memory.write_all(zip, &files))
                    .map_err(|clash| clash.to_string())?;
                Ok(memory.into())
            }))
        });
        unpacked?.map_err(io::Error::other)
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        let is_inside = self.zip_of(path).is_some_and(|zip| zip != path);
        (!is_inside).ok_or_else(|| io::Error::other("it is inside a zip; unpack that, or open it in the editor"))
    }
}

impl Storage for Zips {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        match self.zip_of(path).filter(|&zip| zip != path) {
            Some(zip) => self.open(zip)?.read(path, most),
            None => self.outer.read(path, most),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        match self.zip_of(folder) {
            Some(zip) => self.open(zip)?.list(folder),
            None => self.outer.list(folder),
        }
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        match self.zip_of(path) {
            Some(zip) if zip == path => Some(FileKind::Folder),
            Some(zip) => self.open(zip).ok()?.kind(path),
            None => self.outer.kind(path),
        }
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        match self.zip_of(path).filter(|&zip| zip != path) {
            Some(zip) => self.outer.resolve(zip).join(path.trim_prefix(zip)),
            None => self.outer.resolve(path),
        }
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        self.outer.modified(self.zip_of(path).unwrap_or(path))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.check_writable(path)?;
        // Not every storage knows when a file was written.
        if archive::is_zip(path) {
            self.unpacked.clear();
        }
        self.outer.write(path, bytes)
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        self.check_writable(folder)?;
        self.outer.make_folder(folder)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.outer.rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.outer.remove(path)
    }

    fn try_lock(&self, path: &Path) -> io::Result<Lock> {
        self.outer.try_lock(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        self.outer.lock(path)
    }
}
