//! Some packs that are played in order.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use bubble_model::{Draft, Level};
use bubble_storage::{Home, Pack, Shipped, Storage};

/// One level of one pack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub pack: usize,
    pub level: usize,
}

#[derive(Clone)]
pub struct PackList {
    /// Never empty, and neither is any of them.
    pub packs: Rc<[Pack]>,
    /// Where they are, unless they are shipped.
    custom: Option<Arc<dyn Storage>>,
}

impl PackList {
    pub fn shipped() -> Self {
        Self { packs: Shipped::packs().into(), custom: None }
    }

    /// `None` if they hold no level.
    pub fn custom(home: &Home, packs: impl IntoIterator<Item = Pack>) -> Option<Self> {
        let packs: Rc<[Pack]> = packs.into_iter().filter(|pack| !pack.levels.is_empty()).collect();
        (!packs.is_empty()).then_some(Self { packs, custom: Some(home.storage.clone()) })
    }

    pub fn is_shipped(&self) -> bool {
        self.custom.is_none()
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let levels =
            |(pack, Pack { levels, .. }): (usize, &Pack)| (0..levels.len()).map(move |level| Entry { pack, level });
        self.packs.iter().enumerate().flat_map(levels)
    }

    /// The level that is some places later, or earlier.
    pub fn beside(&self, entry: Entry, step: isize) -> Option<Entry> {
        let index = self.entries().position(|other| other == entry)?;
        self.entries().nth(index.checked_add_signed(step)?)
    }

    pub fn path(&self, entry: Entry) -> &Path {
        &self.packs[entry.pack].levels[entry.level]
    }

    /// Reads a level afresh, so that a designer's latest save is what is played.
    pub fn draft(&self, entry: Entry) -> Draft {
        self.custom.as_deref().unwrap_or(&Shipped).draft(self.path(entry))
    }

    /// A custom pack has progress only if it has an id.
    pub fn keeps_progress(&self, entry: Entry) -> bool {
        self.is_shipped() || self.packs[entry.pack].about.id.is_some()
    }

    /// What progress in a level is kept under. In a custom pack, a level that has been changed has another.
    pub fn save_key(&self, entry: Entry) -> Option<String> {
        let pack = &self.packs[entry.pack];
        if self.is_shipped() {
            let draft = self.draft(entry);
            Some(format!("{}/{}", pack.folder.display(), draft.level().map_or(draft.stem(), |level| &level.id)))
        } else {
            let id = pack.about.id.as_ref()?;
            Some(sent_key(self.draft(entry).level()?, id))
        }
    }

    /// Whether a save key is of the sort that a pack's levels have.
    pub fn could_hold(&self, pack: usize, key: &str) -> bool {
        match &self.packs[pack].about.id {
            _ if self.is_shipped() => Path::new(key).starts_with(&self.packs[pack].folder),
            id => key.split_once('@').map(|(_, id)| id) == id.as_deref(),
        }
    }
}

/// The digest comes first, since an unfinished game's file is named after the start of its key.
pub(super) fn sent_key(level: &Level, pack_id: &str) -> String {
    format!("{}@{pack_id}", level.fingerprint())
}
