//! A storage that fails when it is told to, and notes what a kill would leave after each write.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bubble_storage::{Entry, FileKind, Lock, Memory, Storage};

pub type Files = BTreeMap<PathBuf, Arc<[u8]>>;

#[derive(Default)]
struct Log {
    writes: u32,
    failing: Range<u32>,
    moments: Vec<Files>,
}

pub struct Faulty {
    pub memory: Memory,
    log: Mutex<Log>,
}

impl Faulty {
    pub fn new(files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>) -> Arc<Self> {
        Arc::new(Self { memory: Memory::with_files(files), log: Mutex::default() })
    }

    /// Counts writes afresh, has some of them fail, and gives the files as each write since the last call left them.
    pub fn fail(&self, failing: Range<u32>) -> Vec<Files> {
        std::mem::replace(&mut *self.log.lock().unwrap(), Log { failing, ..Log::default() }).moments
    }

    fn change(&self, change: impl FnOnce(&Memory) -> io::Result<()>) -> io::Result<()> {
        let mut log = self.log.lock().unwrap();
        log.writes += 1;
        if log.failing.contains(&(log.writes - 1)) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        change(&self.memory)?;
        log.moments.push(self.memory.files());
        Ok(())
    }
}

impl Storage for Faulty {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        self.memory.read(path, most)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        self.memory.list(folder)
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        self.memory.kind(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.change(|memory| memory.write(path, bytes))
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        self.change(|memory| memory.make_folder(folder))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.change(|memory| memory.rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.change(|memory| memory.remove(path))
    }

    fn try_lock(&self, path: &Path) -> io::Result<Lock> {
        self.memory.try_lock(path)
    }
}
