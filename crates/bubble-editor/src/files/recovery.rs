//! Copies of unsaved work, to be offered back after a crash.
//!
//! Each running editor holds a lock beside its copy, so a copy whose lock is free is an orphan.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bubble_library::Home;
use bubble_model::file::{self, Limit};
use serde::{Deserialize, Serialize};

use crate::document::Document;

const FORMAT: u32 = 1;
const LIMIT: Limit = Limit { mebibytes: 256, of: "unsaved work" };

/// The seconds after an edit by which it has been copied.
const DELAY: f64 = 0.5;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Copy {
    format: u32,
    levels: Vec<Unsaved>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Unsaved {
    path: Option<String>,
    text: String,
    saved: Option<String>,
}

pub struct Recovery {
    path: PathBuf,
    lock: Option<File>,
    /// The texts that are in the copy.
    copied: Vec<String>,
    behind_since: Option<f64>,
}

/// The unsaved work of an editor that is no longer running.
pub struct Orphan {
    path: PathBuf,
    copy: Copy,
    _lock: File,
}

impl Recovery {
    pub fn new(home: &Home) -> Self {
        let path = home.0.join("unsaved").join(format!("{:016x}.toml", rand::random::<u64>()));
        Self { path, lock: None, copied: Vec::new(), behind_since: None }
    }

    pub fn orphans(&self) -> Vec<Orphan> {
        let entries = self.path.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
        let adopt = |path: PathBuf| {
            let lock = lock(&path).ok()?;
            let copy: Copy = file::parse(&file::read(&path, LIMIT).ok()?, FORMAT).ok()?;
            Some(Orphan { path, copy, _lock: lock })
        };
        entries.map(|entry| entry.path()).filter(|path| file::has_extension(path, "toml")).filter_map(adopt).collect()
    }

    /// Brings the copy up to date once it has been behind for a moment.
    pub fn follow(&mut self, context: &egui::Context, unsaved: &[&Document]) -> Result<()> {
        if unsaved.iter().map(|document| document.draft().text()).eq(&self.copied) {
            self.behind_since = None;
            return Ok(());
        }
        let now = context.input(|input| input.time);
        let wait = *self.behind_since.get_or_insert(now) + DELAY - now;
        if wait > 0.0 && !unsaved.is_empty() {
            context.request_repaint_after_secs(wait as f32);
            return Ok(());
        }
        self.keep(unsaved)
    }

    /// Makes the copy hold just these levels, at once.
    pub fn keep(&mut self, unsaved: &[&Document]) -> Result<()> {
        self.copied = unsaved.iter().map(|document| document.draft().text().to_owned()).collect();
        self.behind_since = None;
        if unsaved.is_empty() {
            self.lock = None;
            erase(&self.path);
            return Ok(());
        }
        let levels = unsaved.iter().map(|document| Unsaved {
            path: document.path().and_then(Path::to_str).map(str::to_owned),
            text: document.draft().text().to_owned(),
            saved: document.saved().map(str::to_owned),
        });
        let text = toml::to_string(&Copy { format: FORMAT, levels: levels.collect() })?;
        let mut write = || {
            if self.lock.is_none() {
                self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
                self.lock = Some(lock(&self.path)?);
            }
            file::save(&self.path, &text)
        };
        write().context("cannot keep a safety copy of unsaved work")
    }
}

impl Orphan {
    pub fn documents(&self) -> impl Iterator<Item = Document> {
        self.copy
            .levels
            .iter()
            .map(|level| Document::new(level.path.clone().map(PathBuf::from), &level.text, level.saved.clone()))
    }

    pub fn erase(self) {
        erase(&self.path);
    }
}

fn lock(copy: &Path) -> std::io::Result<File> {
    let file = File::create(copy.with_extension("lock"))?;
    file.try_lock()?;
    Ok(file)
}

fn erase(copy: &Path) {
    _ = fs::remove_file(copy);
    _ = fs::remove_file(copy.with_extension("lock"));
}
