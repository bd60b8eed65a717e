//! The parts that a step is made of. Each is made on things as they are now, which another program
//! may have changed since the step was recorded, and none erases anything but its own work.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use bubble_model::Draft;
use bubble_model::format::Limit;
use bubble_model::manifest::{self, MANIFEST, Manifest, ManifestEdit};
use bubble_storage::{Pack, names};

use super::Workspace;
use super::document::{Document, DocumentId};
use super::pack::{listed_name, unsaved_beside};
use super::undo::Overtaken;

type Text = Arc<str>;

#[derive(Clone, Debug)]
pub(super) enum Change {
    /// Of a document. If it no longer has the first text, only the lines that differ are changed.
    Text { document: DocumentId, from: Text, to: Text },
    /// Has a document forget what its file held, and look again. If the two differ, that is a conflict.
    Recheck(DocumentId),
    /// Of a file, if it still has the first text.
    Rewrite { path: PathBuf, from: Text, to: Text },
    /// Writes a new file, and opens it.
    Create { path: PathBuf, text: Text, document: DocumentId },
    /// Closes and removes a file that was created with this text.
    Remove { path: PathBuf, text: Text },
    /// Of a file, and of the document that is open on it.
    Move { from: PathBuf, to: PathBuf },
    /// Lists the pack's levels in its manifest, unless that has a list, so that they keep their order.
    StartList,
    /// Puts back the very bytes if the manifest is as expected, and otherwise makes the edit.
    Manifest { exact: Option<Bytes>, edit: Option<ManifestEdit> },
}

/// The manifest before and after. `None` is no file.
#[derive(Clone, Debug)]
pub(super) struct Bytes {
    from: Option<Text>,
    to: Option<Text>,
}

impl From<ManifestEdit> for Change {
    fn from(edit: ManifestEdit) -> Self {
        Self::Manifest { exact: None, edit: Some(edit) }
    }
}

impl Change {
    /// Roughly what it costs to keep.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Text { from, to, .. } | Self::Rewrite { from, to, .. } => from.len() + to.len(),
            Self::Create { text, .. } | Self::Remove { text, .. } => text.len(),
            Self::Manifest { exact: Some(Bytes { from, to }), .. } => {
                from.iter().chain(to).map(|text| text.len()).sum()
            }
            _ => 0,
        }
    }

    pub fn is_to_pack(&self) -> bool {
        !matches!(self, Self::Text { .. } | Self::Recheck(_))
    }
}

impl Workspace {
    /// Makes a change wholly or not at all, and gives the one that takes it back.
    pub(super) fn apply(&mut self, change: &Change) -> Result<Change> {
        match change.clone() {
            Change::Text { document, from, to } => self.change_text(document, &from, to),
            Change::Recheck(document) => {
                self.open_document(document)?.saved = None;
                self.look_at_file(document);
                Ok(Change::Recheck(document))
            }
            Change::Rewrite { path, from, to } => {
                if self.storage.read_level(&path).is_ok_and(|text| *text == *from) {
                    self.write_level(&path, &to)?;
                    if let Some(document) =
                        self.document_at_mut(&path).filter(|open| open.saved.as_ref() == Some(&from))
                    {
                        document.saved = Some(to.clone());
                    }
                }
                Ok(Change::Rewrite { path, from: to, to: from })
            }
            Change::Create { path, text, document } => {
                self.ensure_free(&path)?;
                self.write_level(&path, &text)?;
                self.insert(Document::of_file(document, &path, &text));
                Ok(Change::Remove { path, text })
            }
            Change::Remove { path, text } => self.remove_file(path, text),
            Change::Move { from, to } => {
                let is_taken_in_bin = self.is_in_bin(&to) && self.storage.exists(&to);
                let to = if is_taken_in_bin { self.place_in_bin(&from)? } else { to };
                self.move_file(&from, &to)?;
                Ok(Change::Move { from: to, to: from })
            }
            Change::StartList => {
                self.read_pack_again();
                let pack = self.open_pack()?;
                let names = pack.levels.iter().map(|level| listed_name(pack, level)).collect::<Result<_>>()?;
                self.change_manifest(None, Some(&ManifestEdit::StartList(names)))
            }
            Change::Manifest { exact, edit } => {
                let inverse = self.change_manifest(exact, edit.as_ref())?;
                // A list is started afresh, since the folder may have gained a level meanwhile.
                Ok(if edit.is_none() { Change::StartList } else { inverse })
            }
        }
    }

    fn open_document(&mut self, id: DocumentId) -> Result<&mut Document, Overtaken> {
        self.documents.get_mut(&id).ok_or_else(|| Overtaken("its level is no longer open".to_owned()))
    }

    fn change_text(&mut self, id: DocumentId, from: &str, to: Text) -> Result<Change> {
        let document = self.open_document(id)?;
        let now = Text::from(document.text());
        let to = if *now == *from {
            to
        } else {
            let is_readable = |text: &str| Draft::read("", text).painting().is_some();
            let merged = diffy::merge(from, &now, &to).ok().filter(|merged| is_readable(merged) || !is_readable(&now));
            let cause =
                || Overtaken(format!("another program has since changed that part of {}", document.file_name()));
            merged.ok_or_else(cause)?.into()
        };
        document.set_text(&to);
        Ok(Change::Text { document: id, from: to, to: now })
    }

    fn ensure_free(&self, path: &Path) -> Result<(), Overtaken> {
        let is_free = !self.storage.exists(path) && self.document_at(path).is_none();
        is_free.ok_or_else(|| Overtaken(format!("there is now another {}", path.display())))
    }

    fn remove_file(&mut self, path: PathBuf, text: Text) -> Result<Change> {
        let open = self.document_at(&path).map(Document::id);
        if let Some(id) = open {
            self.look_at_file(id);
        }
        let is_there = self.storage.exists(&path);
        let is_as_created = self.storage.read_level(&path).is_ok_and(|now| *now == *text);
        let is_all_ours = match self.document_at(&path) {
            Some(document) => document.text() == &*text && !document.has_conflict(),
            None => is_as_created || !is_there,
        };
        is_all_ours.ok_or_else(|| Overtaken(format!("{} has other changes in it now", names::file_name(&path))))?;

        let cannot = || format!("cannot remove {}", path.display());
        if is_as_created {
            self.storage.remove(&path).with_context(cannot)?;
        } else if is_there {
            // What was saved in it has been undone, but saved work is never erased.
            let binned = self.place_in_bin(&path)?;
            self.storage.make_folder(names::folder_of(&binned)).with_context(cannot)?;
            self.storage.rename(&path, &binned).with_context(cannot)?;
        }
        self.cache.forget(|cached| cached == path);
        let document = open.unwrap_or_else(DocumentId::next);
        self.documents.remove(&document);
        Ok(Change::Create { path, text, document })
    }

    /// A level that goes to the bin with unsaved changes has them written beside it. They stay there when it
    /// comes back, since for a moment no other file has them.
    fn move_file(&mut self, from: &Path, to: &Path) -> Result<()> {
        self.ensure_free(to)?;
        let unsaved = self.document_at(from).filter(|open| open.is_unsaved()).map(|open| Text::from(open.text()));
        let cannot = || format!("cannot move {}", from.display());
        if self.is_in_bin(to) {
            self.storage.make_folder(names::folder_of(to)).with_context(cannot)?;
            if let Some(text) = &unsaved {
                self.write_level(&unsaved_beside(to), text)?;
            }
        }
        if self.storage.exists(from) {
            self.storage.rename(from, to).with_context(cannot)?;
        }
        if self.is_in_bin(from) {
            // This does nothing unless the bin is now empty.
            _ = self.storage.remove(names::folder_of(from));
        }
        if let Some(document) = self.document_at_mut(from) {
            document.set_path(to);
        }
        self.cache.forget(|cached| cached == from || cached == to);
        Ok(())
    }

    fn change_manifest(&mut self, exact: Option<Bytes>, edit: Option<&ManifestEdit>) -> Result<Change> {
        let (storage, folder) = (self.storage(), &self.open_pack()?.folder);
        let found = Pack::find_manifest(storage, folder);
        let path = found.clone().unwrap_or_else(|| folder.join(MANIFEST));
        let mend = || format!("cannot change {}", path.display());
        let before: Option<Text> =
            found.map(|path| storage.read_level(&path)).transpose().with_context(mend)?.map(Text::from);
        let text = before.as_deref().unwrap_or(manifest::EMPTY);
        let after = match (exact, edit) {
            (Some(Bytes { from, to }), _) if from == before => to,
            (_, Some(edit)) => match edit.apply(text).with_context(mend)? {
                unchanged if unchanged == text => before.clone(),
                edited => Some(edited.into()),
            },
            (_, None) => before.clone(),
        };
        match &after {
            _ if after == before => {}
            Some(text) => {
                if before.is_none() {
                    ensure_no_level_is_named_as_manifest(&self.open_pack()?.levels)?;
                }
                storage
                    .write_text(&path, text, Limit::LEVEL)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
            None => storage.remove(&path).with_context(|| format!("cannot remove {}", path.display()))?,
        }
        let inverse = edit.zip(Manifest::parse(text).ok()).and_then(|(edit, manifest)| edit.inverse(&manifest));
        Ok(Change::Manifest { exact: Some(Bytes { from: after, to: before }), edit: inverse })
    }
}

/// Windows and macOS would take `Pack.toml` and a new `pack.toml` for one file.
fn ensure_no_level_is_named_as_manifest(levels: &[PathBuf]) -> Result<()> {
    match levels.iter().find(|level| names::is_named_as_manifest(level)) {
        Some(level) => bail!("{} has the name of a pack's own file; save it under another name first", level.display()),
        None => Ok(()),
    }
}
