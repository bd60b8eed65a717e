//! All that the designer has open, and every way to change it. Nothing here knows about egui.
//!
//! A [`Workspace`] holds [`Document`]s, one of them active, perhaps their pack, and one history. Each
//! step of that history is a list of `Change`s, and making a change gives the one that takes it back.
//! `edit` changes a level's text, `pack` a pack's files, and `saving` keeps documents and files together.

mod change;
mod document;
mod edit;
mod grid;
mod history;
mod level_cache;
mod pack;
mod recovery;
mod saving;
mod set_key;
mod templates;
pub mod transfer;
mod undo;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use bubble_model::{Draft, Problem, Theme};
use bubble_storage::{Pack, Storage, names};

pub use self::document::{Document, DocumentId, FileState, name_of};
use self::edit::Gesture;
pub use self::edit::{Edit, GestureId};
pub use self::grid::{Axis, Clip, EditGrid, Flip, Paint, Spot};
use self::history::History;
use self::level_cache::LevelCache;
pub use self::recovery::{Orphan, Recovery};
pub use self::saving::SaveOutcome;
pub use self::templates::{BLANK, TEMPLATES};
pub use self::undo::Overtaken;

pub struct Workspace {
    storage: Arc<dyn Storage>,
    /// Every level that has been shown. No two have the same path.
    documents: BTreeMap<DocumentId, Document>,
    active: DocumentId,
    pack: Option<Pack>,
    /// The folder that was opened, which is the pack's or holds it, and the packs in that.
    collection: Option<(PathBuf, Vec<Pack>)>,
    history: History,
    gesture: Option<Gesture>,
    cache: LevelCache,
}

impl Workspace {
    /// With one blank level.
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self::of(storage, Document::untitled(BLANK))
    }

    fn of(storage: Arc<dyn Storage>, document: Document) -> Self {
        Self {
            cache: LevelCache::new(storage.clone()),
            storage,
            active: document.id(),
            documents: BTreeMap::from([(document.id(), document)]),
            pack: None,
            collection: None,
            history: History::default(),
            gesture: None,
        }
    }

    /// Opens a level or a pack. A level brings its pack with it if its folder has a manifest.
    pub fn open(storage: Arc<dyn Storage>, path: &Path) -> Result<Self> {
        let path = &storage.resolve(&std::path::absolute(path)?);
        if storage.is_folder(path) {
            return Ok(Self::of_folder(storage, path));
        } else if Pack::is_manifest(storage.as_ref(), path) {
            return Ok(Self::of_folder(storage, names::folder_of(path)));
        }
        let is_new =
            !storage.exists(path) && storage.is_folder(names::folder_of(path)) && names::has_extension(path, "toml");
        let document = if is_new {
            names::check_level_name(storage.as_ref(), path)?;
            Document::unsaved(Some(path.clone()), BLANK, None)
        } else {
            Document::open(storage.as_ref(), path)?
        };
        let mut workspace = Self::of(storage, document);
        workspace.open_pack_around(path);
        Ok(workspace)
    }

    fn of_folder(storage: Arc<dyn Storage>, folder: &Path) -> Self {
        let mut packs = Pack::open_all(storage.as_ref(), folder);
        packs.retain(|pack| !pack.levels.is_empty());
        let mut workspace = Self::new(storage);
        workspace.pack = Some(Pack::open(workspace.storage(), packs.first().map_or(folder, |first| &first.folder)));
        workspace.collection = Some((folder.to_owned(), packs));
        workspace.activate_near(0);
        workspace
    }

    /// A workspace for something else. It keeps this one's list of packs if it is among them.
    pub fn open_next(&self, path: &Path) -> Result<Self> {
        let mut next = Self::open(self.storage.clone(), path)?;
        if self.sister_packs().iter().any(|pack| pack.folder == path) {
            next.collection.clone_from(&self.collection);
        }
        Ok(next)
    }

    fn open_pack_around(&mut self, level: &Path) {
        let folder = names::folder_of(level);
        if self.pack.is_none() && Pack::find_manifest(self.storage(), folder).is_some() {
            self.pack = Some(Pack::open(self.storage(), folder));
        }
    }

    pub fn storage(&self) -> &dyn Storage {
        self.storage.as_ref()
    }

    /// For work on another thread.
    pub fn shared_storage(&self) -> Arc<dyn Storage> {
        self.storage.clone()
    }

    /// The level that is being edited.
    pub fn active(&self) -> &Document {
        &self.documents[&self.active]
    }

    fn active_mut(&mut self) -> &mut Document {
        self.documents.get_mut(&self.active).expect("the active document is never closed")
    }

    /// Oldest first, without those that have been deleted from the pack.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.values().filter(|document| !document.path().is_some_and(|path| self.is_in_bin(path)))
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Document> {
        self.documents().filter(|document| document.is_unsaved())
    }

    pub fn document_at(&self, path: &Path) -> Option<&Document> {
        self.documents.values().find(|document| document.path() == Some(path))
    }

    fn document_at_mut(&mut self, path: &Path) -> Option<&mut Document> {
        self.documents.values_mut().find(|document| document.path() == Some(path))
    }

    /// The levels that are worth listing and that the pack does not list.
    pub fn loose_documents(&self) -> impl Iterator<Item = &Document> {
        let is_wanted = |document: &&Document| document.id() == self.active || document.is_unsaved();
        self.documents().filter(move |document| match document.path() {
            Some(_) if self.pack.is_none() => true,
            Some(path) => is_wanted(document) && self.position_of(path).is_none(),
            None => is_wanted(document),
        })
    }

    /// Does nothing if that level has been closed or deleted.
    pub fn activate(&mut self, id: DocumentId) {
        self.end_gesture();
        if self.documents().any(|document| document.id() == id) {
            self.active = id;
        }
    }

    /// Opens the level first if need be.
    pub fn activate_path(&mut self, path: &Path) -> Result<()> {
        let id = match self.document_at(path) {
            Some(document) => document.id(),
            None => self.insert(Document::open(self.storage(), path)?),
        };
        self.activate(id);
        Ok(())
    }

    /// Goes some levels on in the pack, or back, and past any that cannot be opened.
    pub fn activate_neighbour(&mut self, step: isize) {
        let mut index = self.position().and_then(|index| index.checked_add_signed(step));
        while let Some(path) = index.and_then(|index| self.levels().get(index)).cloned()
            && self.activate_path(&path).is_err()
        {
            index = index.and_then(|index| index.checked_add_signed(step));
        }
    }

    /// The first level from `index` on that can be opened, else the last before it, else a blank one.
    fn activate_near(&mut self, index: usize) {
        let (before, after) = self.levels().split_at(index.min(self.levels().len()));
        let nearest: Vec<PathBuf> = after.iter().chain(before.iter().rev()).cloned().collect();
        if !nearest.iter().any(|path| self.activate_path(path).is_ok()) {
            self.active = self.insert(Document::untitled(BLANK));
        }
    }

    fn insert(&mut self, document: Document) -> DocumentId {
        let id = document.id();
        self.documents.insert(id, document);
        id
    }

    pub fn pack(&self) -> Option<&Pack> {
        self.pack.as_ref()
    }

    /// The pack's, in order.
    pub fn levels(&self) -> &[PathBuf] {
        self.pack.as_ref().map_or(&[], |pack| &pack.levels)
    }

    pub fn pack_theme(&self) -> Option<Theme> {
        self.pack.as_ref()?.about.theme
    }

    /// Every pack in the folder that was opened.
    pub fn sister_packs(&self) -> &[Pack] {
        self.collection.as_ref().map_or(&[], |(_, packs)| packs)
    }

    /// The folder that was opened, with all its chapters.
    pub fn top_folder(&self) -> Option<&Path> {
        Some(self.collection.as_ref().map_or(&self.pack.as_ref()?.folder, |(folder, _)| folder))
    }

    /// The active level's place in the pack.
    pub fn position(&self) -> Option<usize> {
        self.position_of(self.active().path()?)
    }

    pub fn position_of(&self, path: &Path) -> Option<usize> {
        self.levels().iter().position(|level| level == path)
    }

    /// A level as it now stands, with any unsaved changes.
    pub fn draft_at(&self, path: &Path) -> Arc<Draft> {
        self.document_at(path).map_or_else(|| self.cache.draft(path), |document| document.draft().clone())
    }

    /// The active level's, as `bubble check` would find them in its folder once it was saved.
    pub fn problems(&self) -> Vec<Problem> {
        let document = self.active();
        let twin = || {
            let (path, level) = document.path().zip(document.draft().level())?;
            let levels = self.position_of(path).map(|_| self.levels());
            self.cache.other_with_id(&level.id, path, levels)
        };
        let shared_id = twin().map(|twin| document.draft().shares_id_with(&names::file_name(&twin)));
        document.draft().problems().iter().cloned().chain(shared_id).collect()
    }

    /// Where another program's changes would matter.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let of_levels = self.documents().filter_map(|document| document.path()?.parent());
        of_levels.chain(self.pack.as_ref().map(|pack| pack.folder.as_path())).map(Path::to_owned).collect()
    }
}
