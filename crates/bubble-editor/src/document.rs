//! One open level: its text, its history, and how it stands to its file.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use bubble_model::file::FileError;
use bubble_model::level::EditError;
use bubble_model::pack::{Disk, Store};
use bubble_model::{Draft, file};
use egui::Id;

/// The most text that a document's history keeps: tens of thousands of steps of a usual level.
const HISTORY_BYTES: usize = 64 << 20;

/// Orders the steps of all the histories, so that Undo takes back the latest of any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stamp(u64);

impl Stamp {
    pub fn now() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Relaxed))
    }
}

pub struct Document {
    /// Stays the same through saves and renames.
    pub(crate) key: Stamp,
    path: Option<PathBuf>,
    draft: Draft,
    /// The text that needs no saving: the file's, or what a new level began as.
    saved: Option<String>,
    /// What another program has put in the file, until the designer decides about it.
    conflict: Option<String>,
    past: VecDeque<(Stamp, String)>,
    future: Vec<(Stamp, String)>,
    /// The stroke, drag or typing that is under way, and the level before it.
    gesture: Option<(Id, Draft)>,
    /// From the live playtest, as of the last frame that this was in hand.
    pub(crate) win_rate: Option<f64>,
}

impl Document {
    pub(crate) fn new(path: Option<PathBuf>, text: &str, saved: Option<String>) -> Self {
        let (draft, (past, future)) = (Draft::read(&stem(path.as_deref()), text), Default::default());
        Self { key: Stamp::now(), path, draft, saved, conflict: None, past, future, gesture: None, win_rate: None }
    }

    pub(crate) fn untitled(text: &str) -> Self {
        Self::new(None, text, Some(text.to_owned()))
    }

    pub(crate) fn open(path: &Path) -> Result<Self> {
        let text = Disk.read(path).with_context(|| path.display().to_string())?;
        Ok(Self::new(Some(path.to_owned()), &text, Some(text.clone())))
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.as_deref() != Some(self.draft.text())
    }

    pub(crate) fn saved(&self) -> Option<&str> {
        self.saved.as_deref()
    }

    pub(crate) fn name(&self) -> String {
        self.path().and_then(Path::file_name).map_or("Untitled".into(), |name| name.to_string_lossy().into_owned())
    }

    /// The file's name, marked if there are unsaved changes.
    pub(crate) fn title(&self) -> String {
        format!("{}{}", self.name(), if self.is_unsaved() { " •" } else { "" })
    }

    /// Makes one step of a change.
    pub(crate) fn change(&mut self, change: impl FnOnce(&Draft) -> Result<Draft, EditError>) -> Result<(), EditError> {
        self.end_gesture();
        let changed = self.adjust(Id::NULL, change);
        self.end_gesture();
        changed
    }

    /// Makes or remakes the one step of a gesture. `change` is given the level as it was before the
    /// gesture, so dragging a size down and up again loses nothing.
    pub(crate) fn adjust(
        &mut self,
        gesture: Id,
        change: impl FnOnce(&Draft) -> Result<Draft, EditError>,
    ) -> Result<(), EditError> {
        if self.gesture.as_ref().is_some_and(|(current, _)| *current != gesture) {
            self.end_gesture();
        }
        let (_, before) = self.gesture.get_or_insert_with(|| (gesture, self.draft.clone()));
        self.draft = change(before)?;
        Ok(())
    }

    pub(crate) fn end_gesture(&mut self) {
        if let Some((_, before)) = self.gesture.take().filter(|(_, before)| before.text() != self.draft.text()) {
            self.past.push_back((Stamp::now(), before.text().to_owned()));
            self.future.clear();
            let mut bytes: usize = self.past.iter().map(|(_, text)| text.len()).sum();
            while let Some((_, oldest)) = self.past.pop_front_if(|_| bytes > HISTORY_BYTES) {
                bytes -= oldest.len();
            }
        }
    }

    /// When the step that Undo would take back was made, or with `forward` the one that Redo would make.
    pub(crate) fn next_step(&self, forward: bool) -> Option<Stamp> {
        match &self.gesture {
            _ if forward => self.future.last().map(|step| step.0),
            Some((_, before)) if before.text() != self.draft.text() => Some(Stamp(u64::MAX)),
            _ => self.past.back().map(|step| step.0),
        }
    }

    /// Takes back the last step, or with `forward` makes it again.
    pub(crate) fn step(&mut self, forward: bool) {
        self.end_gesture();
        let Some((stamp, text)) = (if forward { self.future.pop() } else { self.past.pop_back() }) else { return };
        let left = (stamp, self.draft.text().to_owned());
        if forward {
            self.past.push_back(left)
        } else {
            self.future.push(left)
        }
        self.draft = Draft::read(&stem(self.path()), &text);
    }

    /// After a failure, the file and the unsaved mark are as they were.
    pub(crate) fn save_to(&mut self, path: &Path) -> Result<()> {
        self.end_gesture();
        file::save(path, self.draft.text())
            .with_context(|| format!("cannot save {} (Save as can put it elsewhere)", path.display()))?;
        (self.saved, self.conflict) = (Some(self.draft.text().to_owned()), None);
        self.move_to(path);
        Ok(())
    }

    pub(crate) fn move_to(&mut self, path: &Path) {
        if self.path.replace(path.to_owned()).as_deref() != Some(path) {
            self.draft = Draft::read(&file::stem(path), self.draft.text());
        }
    }

    /// Compares the file with what was last read or saved.
    ///
    /// A level with no unsaved changes follows its file, unless that has errors: it may be only
    /// half written. Anything else is left for the designer to decide.
    pub(crate) fn look_at_file(&mut self) {
        let Some(path) = &self.path else { return };
        match Disk.read(path) {
            Ok(text) if text == self.draft.text() || self.saved() == Some(&text) => {
                (self.saved, self.conflict) = (Some(text), None)
            }
            Ok(text) => {
                let is_whole = Draft::read("", &text).level().is_some();
                self.conflict = Some(text);
                if is_whole && !self.is_unsaved() {
                    self.settle_conflict(true);
                }
            }
            Err(FileError::Io(error)) if error.kind() == ErrorKind::NotFound => {
                (self.saved, self.conflict) = (None, None)
            }
            // What cannot be read must not be overwritten unasked either. Its reason stands in for its text.
            Err(error) => {
                self.conflict =
                    Some(format!("# The file cannot be loaded: {error}\n")).filter(|text| self.saved() != Some(text))
            }
        }
    }

    pub(crate) fn has_conflict(&self) -> bool {
        self.conflict.is_some()
    }

    /// Takes the file's text, as a step that can be undone, or keeps the editor's.
    pub(crate) fn settle_conflict(&mut self, take_file: bool) {
        let Some(text) = self.conflict.take() else { return };
        if take_file {
            _ = self.change(|draft| Ok(Draft::read(draft.stem(), &text)));
        }
        self.saved = Some(text);
    }
}

fn stem(path: Option<&Path>) -> String {
    path.map_or("Untitled".to_owned(), file::stem)
}
