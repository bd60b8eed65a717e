//! One open level: its text, and how that stands to its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use bubble_model::level::Value;
use bubble_model::{Draft, Key};
use bubble_storage::{ReadError, Storage, names};

/// Stays the same through saves and renames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DocumentId(u64);

impl DocumentId {
    pub(super) fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Relaxed))
    }
}

/// What was found when a document's file was last looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileState {
    /// As it was last read or saved; or the document has no file yet.
    AsKnown,
    Missing,
    /// Another program has put this in it, and the designer has yet to decide about that.
    Changed(Arc<str>),
    /// Why it cannot be loaded.
    Unreadable(String),
}

#[derive(Debug)]
pub struct Document {
    id: DocumentId,
    path: Option<PathBuf>,
    pub(super) draft: Arc<Draft>,
    /// The text that needs no saving: the file's, or the template that a new level began as.
    pub(super) saved: Option<Arc<str>>,
    pub(super) file: FileState,
}

impl Document {
    pub(super) fn unsaved(path: Option<PathBuf>, text: &str, saved: Option<Arc<str>>) -> Self {
        let draft = Draft::read(&path.as_deref().map_or("Untitled".to_owned(), names::stem), text).into();
        Self { id: DocumentId::next(), path, draft, saved, file: FileState::AsKnown }
    }

    pub(super) fn untitled(template: &str) -> Self {
        Self::unsaved(None, template, Some(template.into()))
    }

    /// For a file that holds this text.
    pub(super) fn of_file(id: DocumentId, path: &Path, text: &str) -> Self {
        Self { id, ..Self::unsaved(Some(path.to_owned()), text, Some(text.into())) }
    }

    pub(super) fn open(storage: &dyn Storage, path: &Path) -> Result<Self> {
        let text = storage.read_level(path).with_context(|| path.display().to_string())?;
        Ok(Self::of_file(DocumentId::next(), path, &text))
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn draft(&self) -> &Arc<Draft> {
        &self.draft
    }

    pub fn text(&self) -> &str {
        self.draft.text()
    }

    pub fn file_state(&self) -> &FileState {
        &self.file
    }

    pub fn has_conflict(&self) -> bool {
        matches!(self.file, FileState::Changed(_) | FileState::Unreadable(_))
    }

    pub(super) fn is_edited(&self) -> bool {
        self.saved.as_deref() != Some(self.text())
    }

    /// Whether closing it would lose its text.
    pub fn is_unsaved(&self) -> bool {
        self.is_edited() || matches!(self.file, FileState::Missing | FileState::Unreadable(_))
    }

    pub fn file_name(&self) -> String {
        self.path().map_or("Untitled".to_owned(), names::file_name)
    }

    /// The file's name, marked if there are unsaved changes.
    pub fn title(&self) -> String {
        format!("{}{}", self.file_name(), if self.is_unsaved() { " •" } else { "" })
    }

    /// The file's name, and the level's if it has one.
    pub fn description(&self) -> String {
        if self.draft.has(Key::Name) {
            format!("{} ({})", name_of(&self.draft), self.file_name())
        } else {
            self.file_name()
        }
    }

    pub(super) fn set_text(&mut self, text: &str) {
        self.draft = Draft::read(self.draft.stem(), text).into();
    }

    pub(super) fn set_path(&mut self, path: &Path) {
        self.path = Some(path.to_owned());
        self.draft = Draft::read(&names::stem(path), self.text()).into();
    }

    /// Takes note of what its file holds now.
    ///
    /// A level that has not been edited follows its file, unless that has errors: it may be only
    /// half written. Anything else is left for the designer to decide.
    pub(super) fn compare_with(&mut self, file: Result<String, ReadError>) {
        self.file = match file {
            Ok(text) if text == self.text() || self.saved.as_deref() == Some(&text) => {
                self.saved = Some(text.into());
                FileState::AsKnown
            }
            Ok(text) if !self.is_edited() && Draft::read("", &text).level().is_some() => {
                self.set_text(&text);
                self.saved = Some(text.into());
                FileState::AsKnown
            }
            Ok(text) => FileState::Changed(text.into()),
            Err(error) if error.is_not_found() => FileState::Missing,
            Err(error) => FileState::Unreadable(error.to_string()),
        };
    }
}

/// A level's name in English, or else its file's.
pub fn name_of(draft: &Draft) -> String {
    match draft.value(Key::Name) {
        Some(Value::Words(name)) => name.in_language("en").chars().take(200).collect(),
        _ => draft.stem().to_owned(),
    }
}
