//! Keeping documents and their files together: saving, and following other programs' changes.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use bubble_model::format::Limit;
use bubble_model::manifest::{ManifestEdit, Slot};
use bubble_storage::names;

use super::Workspace;
use super::change::Change;
use super::document::{Document, DocumentId, FileState};
use super::pack::listed_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveOutcome {
    Saved,
    /// The level has no file yet.
    NeedsPath,
    /// Nothing was written, since another program has changed the file.
    Conflict,
}

impl Workspace {
    /// Saves the active level. After a failure, the file and the unsaved mark are as they were.
    pub fn save(&mut self) -> Result<SaveOutcome> {
        self.end_gesture();
        self.look_at_file(self.active);
        let document = self.active();
        match document.path().map(Path::to_owned) {
            None => return Ok(SaveOutcome::NeedsPath),
            Some(_) if document.has_conflict() => return Ok(SaveOutcome::Conflict),
            Some(path) if document.is_unsaved() => self.save_over(&path)?,
            Some(_) => {}
        }
        Ok(SaveOutcome::Saved)
    }

    /// Saves the active level whatever its file holds.
    pub fn overwrite(&mut self) -> Result<()> {
        let path = self.active().path().context("the level has no file")?.to_owned();
        self.save_over(&path)
    }

    /// Saves the active level at a path, over anything that is there.
    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        let path = &self.storage.resolve(names::folder_of(path)).join(path.file_name().unwrap_or_default());
        if self.active().path() != Some(path) {
            names::check_level_name(self.storage(), path)?;
        }
        let other = self.document_at(path).filter(|other| other.id() != self.active);
        ensure!(!other.is_some_and(Document::is_edited), "that level is open, with unsaved changes");
        self.save_over(path)
    }

    /// A file that is new to the pack's folder is listed in it.
    fn save_over(&mut self, path: &Path) -> Result<()> {
        self.end_gesture();
        let (active, draft) = (self.active, self.active().draft().clone());
        let is_new = self.active().path() != Some(path) || self.active().saved.is_none();
        self.write_level(path, draft.text()).context("the level was not saved (Save as can put it elsewhere)")?;
        self.documents.retain(|&id, other| id == active || other.path() != Some(path));
        let document = self.active_mut();
        document.set_path(path);
        document.saved = Some(draft.text().into());
        document.file = FileState::AsKnown;

        if let Some(pack) = self.pack.as_ref().filter(|pack| is_new && pack.folder == names::folder_of(path)) {
            if self.position_of(path).is_none() {
                let list = ManifestEdit::Place { name: listed_name(pack, path)?, slot: Slot::Last };
                self.apply(&list.into()).context("the level was saved, but the pack does not list it")?;
            }
            self.read_pack_again();
        }
        Ok(())
    }

    pub(super) fn write_level(&self, path: &Path, text: &str) -> Result<()> {
        self.cache.forget(|cached| cached == path);
        self.storage.write_text(path, text, Limit::LEVEL).with_context(|| format!("cannot save {}", path.display()))
    }

    /// Settles a conflict for the file, as a step that can be undone. It writes nothing.
    pub fn load_file(&mut self) -> Result<()> {
        self.end_gesture();
        self.look_at_file(self.active);
        let document = self.active();
        match &document.file {
            FileState::Changed(text) => {
                // Whichever way the step is crossed it ends in a check, so undoing brings the conflict back.
                let changes = vec![
                    Change::Recheck(document.id()),
                    Change::Text { document: document.id(), from: document.text().into(), to: text.clone() },
                    Change::Recheck(document.id()),
                ];
                self.perform(format!("Load {}", document.file_name()), changes, |_| {})
            }
            FileState::Unreadable(why) => anyhow::bail!("{} cannot be loaded: {why}", document.file_name()),
            FileState::AsKnown | FileState::Missing => Ok(()),
        }
    }

    /// Settles a conflict for the editor's text, so that the next save does not ask. It writes nothing.
    pub fn keep_mine(&mut self) {
        let document = self.active_mut();
        if let FileState::Changed(text) = &document.file {
            document.saved = Some(text.clone());
            document.file = FileState::AsKnown;
        }
    }

    /// Catches up with the files that pass a test, and with the pack.
    pub fn refresh(&mut self, may_have_changed: impl Fn(&Path) -> bool) {
        let stale = self.documents().filter(|document| document.path().is_some_and(&may_have_changed));
        for id in stale.map(Document::id).chain([self.active]).collect::<Vec<_>>() {
            self.look_at_file(id);
        }
        self.cache.forget(may_have_changed);
        self.read_pack_again();
    }

    pub(super) fn look_at_file(&mut self, id: DocumentId) {
        let Some(path) = self.documents.get(&id).and_then(Document::path) else { return };
        let file = self.storage.read_level(path);
        // A gesture remakes its step from the text that it began with, which would bury the new one.
        if id == self.active && file.as_deref().is_ok_and(|text| self.active().saved.as_deref() != Some(text)) {
            self.end_gesture();
        }
        if let Some(document) = self.documents.get_mut(&id) {
            document.compare_with(file);
        }
    }

    /// Takes in work that an earlier run left unsaved. If its level is open with other changes, it gets no file.
    pub(super) fn restore(&mut self, mut recovered: Document) {
        self.end_gesture();
        let path = recovered.path().map(Path::to_owned);
        if let Some(path) = &path {
            self.open_pack_around(path);
        }
        self.active = match path.and_then(|path| self.document_at_mut(&path)) {
            Some(open) if !open.is_edited() => {
                open.draft = recovered.draft;
                open.saved = recovered.saved.take();
                open.id()
            }
            Some(_) => self.insert(Document::unsaved(None, recovered.text(), None)),
            None => self.insert(recovered),
        };
        self.look_at_file(self.active);
    }
}
