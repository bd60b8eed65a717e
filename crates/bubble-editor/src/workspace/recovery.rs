//! Copies of unsaved work, to be offered back after a crash.
//!
//! Each running editor holds a lock beside its copy, so a copy whose lock is free is an orphan.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Error, Result};
use bubble_model::format::{self, Limit};
use bubble_storage::{Home, Lock, Storage, Worker, names};
use serde::{Deserialize, Serialize};

use super::Workspace;
use super::document::Document;

const FORMAT: u32 = 1;
const LIMIT: Limit = Limit { mebibytes: 256, of: "unsaved work" };

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct RecoveryFile {
    format: u32,
    levels: Vec<Unsaved>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Unsaved {
    path: Option<String>,
    text: String,
    saved: Option<String>,
}

impl Unsaved {
    fn of(document: &Document) -> Self {
        Self {
            path: document.path().and_then(Path::to_str).map(str::to_owned),
            text: document.text().to_owned(),
            saved: document.saved.as_deref().map(str::to_owned),
        }
    }

    fn document(&self) -> Document {
        Document::unsaved(self.path.clone().map(PathBuf::from), &self.text, self.saved.as_deref().map(Arc::from))
    }
}

pub struct Recovery {
    worker: Arc<dyn Worker>,
    writer: Arc<Writer>,
    /// What the writer was last given.
    copied: Vec<Unsaved>,
}

/// The part that works in the background.
struct Writer {
    storage: Arc<dyn Storage>,
    path: PathBuf,
    /// Only the latest work is written, however many edits come during one write.
    waiting: Mutex<Option<Vec<Unsaved>>>,
    failure: Mutex<Option<Error>>,
    lock: Mutex<Option<Lock>>,
}

/// The unsaved work of an editor that is no longer running.
pub struct Orphan {
    path: PathBuf,
    levels: Vec<Unsaved>,
    _lock: Option<Lock>,
}

impl Recovery {
    pub fn new(home: &Home, worker: Arc<dyn Worker>) -> Self {
        let writer = Writer {
            storage: home.storage.clone(),
            path: home.folder.join("unsaved").join(format!("{:016x}.toml", rand::random::<u64>())),
            waiting: Mutex::default(),
            failure: Mutex::default(),
            lock: Mutex::default(),
        };
        Self { worker, writer: writer.into(), copied: Vec::new() }
    }

    /// Has the copy follow a workspace. It gives the failure of an earlier write, if there was one, and tries again.
    pub fn follow(&mut self, workspace: &Workspace) -> Result<()> {
        self.keep(workspace.unsaved().map(Unsaved::of).collect())
    }

    /// For when the designer has chosen to leave whatever is unsaved.
    pub fn discard(&mut self) {
        _ = self.keep(Vec::new());
        self.worker.wait();
    }

    fn keep(&mut self, levels: Vec<Unsaved>) -> Result<()> {
        let failure = locked(&self.writer.failure).take();
        if levels != self.copied || failure.is_some() {
            self.copied.clone_from(&levels);
            *locked(&self.writer.waiting) = Some(levels);
            let writer = self.writer.clone();
            self.worker.run(Box::new(move || writer.write_waiting()));
        }
        failure.map_or(Ok(()), Err)
    }

    pub fn orphans(&self) -> Vec<Orphan> {
        let storage = &self.writer.storage;
        let adopt = |path: PathBuf| {
            let lock = match storage.try_lock(&lock_path(&path)) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return None,
                lock => lock.ok(),
            };
            let file: RecoveryFile = format::parse(&storage.read_text(&path, LIMIT).ok()?, FORMAT).ok()?;
            Some(Orphan { path, levels: file.levels, _lock: lock })
        };
        let paths =
            storage.list(names::folder_of(&self.writer.path)).unwrap_or_default().into_iter().map(|entry| entry.path);
        paths.filter(|path| names::has_extension(path, "toml") && *path != self.writer.path).filter_map(adopt).collect()
    }

    /// Opens the orphans' work. Their copies go only once there is a new one.
    pub fn recover(&mut self, orphans: Vec<Orphan>, workspace: &mut Workspace) -> Result<()> {
        for document in orphans.iter().flat_map(Orphan::documents) {
            workspace.restore(document);
        }
        _ = self.follow(workspace);
        self.worker.wait();
        self.follow(workspace)?;
        self.erase(orphans);
        Ok(())
    }

    pub fn erase(&self, orphans: Vec<Orphan>) {
        for orphan in orphans {
            _ = erase(self.writer.storage.as_ref(), &orphan.path);
        }
    }
}

/// The lock must not outlive its editor in a job.
impl Drop for Recovery {
    fn drop(&mut self) {
        self.worker.wait();
    }
}

impl Writer {
    fn write_waiting(&self) {
        let Some(levels) = locked(&self.waiting).take() else { return };
        let outcome = self.write(levels).context("cannot keep a safety copy of unsaved work");
        *locked(&self.failure) = outcome.err();
    }

    fn write(&self, levels: Vec<Unsaved>) -> Result<()> {
        let mut lock = locked(&self.lock);
        if levels.is_empty() {
            erase(self.storage.as_ref(), &self.path)?;
            *lock = None;
            return Ok(());
        }
        let file = RecoveryFile { format: FORMAT, levels };
        let text = toml::to_string(&file)?;
        anyhow::ensure!(format::parse::<RecoveryFile>(&text, FORMAT)? == file, "it would not read back as it is");
        self.storage.make_folder(names::folder_of(&self.path))?;
        if lock.is_none() {
            // Where there are no locks, a copy without one is better than none.
            *lock = self.storage.try_lock(&lock_path(&self.path)).ok();
        }
        Ok(self.storage.write_text(&self.path, &text, LIMIT)?)
    }
}

impl Orphan {
    pub fn documents(&self) -> impl Iterator<Item = Document> {
        self.levels.iter().map(Unsaved::document)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn lock_path(copy: &Path) -> PathBuf {
    copy.with_extension("lock")
}

fn erase(storage: &dyn Storage, copy: &Path) -> Result<()> {
    if storage.exists(copy) {
        storage.remove(copy)?;
    }
    _ = storage.remove(&lock_path(copy));
    Ok(())
}
