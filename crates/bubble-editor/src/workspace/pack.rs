//! Steps that change a pack. Each is ordered so that a crash part of the way through loses no level.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bubble_model::level::{EditError, Value};
use bubble_model::manifest::{self, Manifest, ManifestEdit, Slot};
use bubble_model::{About, Draft, Key, Words};
use bubble_storage::{Pack, names};

use super::Workspace;
use super::change::Change;
use super::document::{Document, DocumentId, name_of};
use super::templates::TEMPLATES;

/// The hidden folder in a pack that deleted levels go to.
const BIN: &str = ".deleted";

impl Workspace {
    /// Starts a level from some text: after the active one if a pack is open, and otherwise with no file.
    pub fn add_level(&mut self, text: &str) -> Result<()> {
        if self.pack.is_some() {
            let name = name_of(&Draft::read("level", text));
            return self.add_to_pack(format!("Add {name}"), &name, text);
        }
        // A template is always there to be had again, but a generated level is not.
        let is_template = TEMPLATES.iter().any(|template| template.1 == text);
        let id = self.insert(if is_template { Document::untitled(text) } else { Document::unsaved(None, text, None) });
        self.activate(id);
        Ok(())
    }

    /// A copy has its own progress, so it does not keep the `id`.
    pub fn duplicate(&mut self) -> Result<()> {
        let draft = self.active().draft().clone();
        let copy = if draft.has(Key::Id) { &draft.with(Key::Id, None)? } else { &*draft };
        self.add_to_pack(format!("Duplicate {}", name_of(&draft)), &format!("{} copy", draft.stem()), copy.text())
    }

    fn add_to_pack(&mut self, step: String, name: &str, text: &str) -> Result<()> {
        let pack = self.open_pack()?;
        let path = self.free_path(&pack.folder, name, None)?;
        let slot = self.listed_path().map_or(Ok(Slot::Last), |active| listed_name(pack, &active).map(Slot::After))?;
        let list = ManifestEdit::Place { name: listed_name(pack, &path)?, slot };
        let document = DocumentId::next();
        let changes = with_list(pack, [Change::Create { path, text: text.into(), document }, list.into()]);
        self.perform(step, changes, |workspace| workspace.activate(document))
    }

    /// Moves the active level to the pack's bin.
    pub fn delete(&mut self) -> Result<()> {
        let (path, index) = (self.listed_path()?, self.position().unwrap_or(0));
        let unlist = ManifestEdit::Remove { name: listed_name(self.open_pack()?, &path)? };
        let changes = vec![unlist.into(), Change::Move { to: self.place_in_bin(&path)?, from: path }];
        let step = format!("Delete {}", name_of(self.active().draft()));
        self.perform(step, changes, |workspace| workspace.activate_near(index))
    }

    /// Renames the active level and its file. Its `id` keeps players' progress, and its unsaved changes stay unsaved.
    pub fn rename(&mut self, name: &str) -> Result<()> {
        self.end_gesture();
        self.look_at_file(self.active);
        let (path, document, pack) = (self.listed_path()?, self.active(), self.open_pack()?);
        ensure!(!document.has_conflict(), "the file has changed on disk; load it or keep yours first");
        let is_moved = names::stem(&path) != names::slug(name);
        let with_name = |draft: &Draft| renamed(draft, name, is_moved).map(|renamed| renamed.text().into());

        let mut changes = if is_moved { with_list(pack, []) } else { Vec::new() };
        changes.push(Change::Text {
            document: document.id(),
            from: document.text().into(),
            to: with_name(document.draft())?,
        });
        if let Some(from) = document.saved.clone()
            && let Ok(to) = with_name(&Draft::read(document.draft().stem(), &from))
        {
            changes.push(Change::Rewrite { path: path.clone(), from, to });
        }
        if is_moved {
            let to = self.free_path(names::folder_of(&path), name, Some(&path))?;
            let relist = ManifestEdit::Rename { from: listed_name(pack, &path)?, to: listed_name(pack, &to)? };
            changes.extend([Change::Move { from: path, to }, relist.into()]);
        }
        self.perform(format!("Rename {} to {name}", name_of(document.draft())), changes, |_| {})
    }

    /// Moves a level to a place in the pack, and makes it the active one.
    pub fn reorder(&mut self, level: &Path, to: usize) -> Result<()> {
        // A level that cannot be opened can still be moved.
        _ = self.activate_path(level);
        let pack = self.open_pack()?;
        let others = pack.levels.iter().filter(|other| *other != level);
        let slot =
            others.take(to).last().map_or(Ok(Slot::First), |before| listed_name(pack, before).map(Slot::After))?;
        let place = ManifestEdit::Place { name: listed_name(pack, level)?, slot };
        self.perform(format!("Move {}", name_of(&self.draft_at(level))), with_list(pack, [place.into()]), |_| {})
    }

    /// Only what differs from how the pack is shown now is written.
    pub fn describe_pack(&mut self, mut to: About) -> Result<()> {
        let pack = self.open_pack()?;
        let from =
            Manifest::parse(pack.manifest().unwrap_or(manifest::EMPTY)).map_err(|_| EditError::Unreadable)?.about;
        let by_language = |words: &Option<Words>| words.as_ref().map(Words::by_language);
        if by_language(&to.name) == Some(pack.name.by_language()) {
            to.name.clone_from(&from.name);
        }
        if by_language(&to.description) == by_language(&from.description) {
            to.description.clone_from(&from.description);
        }
        if to.theme.unwrap_or_default() == from.theme.unwrap_or_default() {
            to.theme = from.theme;
        }
        if to.unlock.unwrap_or_default() == from.unlock.unwrap_or_default() {
            to.unlock = from.unlock;
        }
        let changes = Vec::from_iter((from != to).then(|| ManifestEdit::describe(from, to).into()));
        self.perform("Change the pack's settings".to_owned(), changes, |_| {})
    }

    pub(super) fn open_pack(&self) -> Result<&Pack> {
        self.pack.as_ref().context("no pack is open")
    }

    pub(super) fn read_pack_again(&mut self) {
        if let Some(pack) = &mut self.pack {
            *pack = Pack::open(self.storage.as_ref(), &pack.folder);
        }
    }

    fn listed_path(&self) -> Result<PathBuf> {
        Ok(self.levels()[self.position().context("this level is not in a pack")?].clone())
    }

    /// A file name that no file has, that the pack does not list, and that is no level's `id`, but perhaps
    /// that of the one being `renamed`.
    fn free_path(&self, folder: &Path, name: &str, renamed: Option<&Path>) -> Result<PathBuf> {
        let is_free = |path: &PathBuf| {
            let id_owner = self.cache.other_with_id(&names::stem(path), path, Some(self.levels()));
            self.document_at(path).is_none()
                && self.position_of(path).is_none()
                && id_owner.is_none_or(|owner| Some(&*owner) == renamed)
        };
        names::candidates(self.storage(), folder, &names::slug(name), ".toml")
            .find(is_free)
            .context("no file name is free")
    }

    pub(super) fn is_in_bin(&self, path: &Path) -> bool {
        let folder = names::folder_of(path);
        folder.ends_with(BIN) && self.pack.as_ref().is_some_and(|pack| folder.parent() == Some(&pack.folder))
    }

    pub(super) fn place_in_bin(&self, level: &Path) -> Result<PathBuf> {
        let (bin, stem) = (self.open_pack()?.folder.join(BIN), names::slug(&names::stem(level)));
        let is_free = |path: &PathBuf| self.document_at(path).is_none() && !self.storage.exists(&unsaved_beside(path));
        names::candidates(self.storage(), &bin, &stem, ".toml").find(is_free).context("no file name is free")
    }
}

/// Some changes that need the manifest to give the order.
fn with_list(pack: &Pack, changes: impl IntoIterator<Item = Change>) -> Vec<Change> {
    (!pack.has_list).then_some(Change::StartList).into_iter().chain(changes).collect()
}

/// Where the unsaved changes of a level in the bin are.
pub(super) fn unsaved_beside(binned: &Path) -> PathBuf {
    binned.with_extension("unsaved.toml")
}

/// A level's path as `levels` writes it.
pub(super) fn listed_name(pack: &Pack, level: &Path) -> Result<String> {
    let parts: Option<Vec<&str>> = level.trim_prefix(&pack.folder).iter().map(|part| part.to_str()).collect();
    Ok(parts.with_context(|| format!("a pack cannot list {}, whose name is not text", level.display()))?.join("/"))
}

/// A level whose file `is_moved` takes its old stem as its `id`, unless it has one.
fn renamed(draft: &Draft, name: &str, is_moved: bool) -> Result<Draft, EditError> {
    let words = match draft.value(Key::Name) {
        Some(Value::Words(Words::ByLanguage(mut texts))) => {
            texts.insert("en".to_owned(), name.to_owned());
            Words::ByLanguage(texts)
        }
        _ => Words::Plain(name.to_owned()),
    };
    let draft = draft.with(Key::Name, Some(Value::Words(words)))?;
    if is_moved && !draft.has(Key::Id) { draft.with(Key::Id, Some(Value::text(draft.stem()))) } else { Ok(draft) }
}
