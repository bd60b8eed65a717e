//! The levels that can be chosen in this run of the game.

use std::path::Path;

use bubble_library::{Home, Shipped};
use bubble_model::pack::{Disk, Pack, Store};
use bubble_model::{Draft, Level, Seed, Theme};
use bubble_view::{Caption, words};
use rust_i18n::t;

/// One level of one pack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entry {
    pub pack: usize,
    pub level: usize,
}

pub struct Library {
    /// Never empty, and neither is any of them.
    packs: Vec<Pack>,
    /// How many of the first packs are built in. The rest are on the disk.
    shipped: usize,
    /// Overrides the levels' own seeds.
    pub seed: Option<Seed>,
}

impl Library {
    /// The shipped packs, and then those in the user's folder.
    pub fn usual(home: &Home, seed: Option<Seed>) -> Self {
        let mut packs = Shipped::packs();
        let shipped = packs.len();
        packs.extend(Self::at(&home.levels(), seed).into_iter().flat_map(|own| own.packs));
        Self { packs, shipped, seed }
    }

    /// The levels at a path, or what is wrong if there are none.
    pub fn at(path: &Path, seed: Option<Seed>) -> Result<Self, String> {
        let (packs, empty): (Vec<Pack>, Vec<Pack>) =
            Pack::open_all(&Disk, path).into_iter().partition(|pack| !pack.levels.is_empty());
        if packs.is_empty() {
            return Err(empty
                .iter()
                .flat_map(|pack| &pack.problems)
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join("; "));
        }
        Ok(Self { packs, shipped: 0, seed })
    }

    pub fn packs(&self) -> &[Pack] {
        &self.packs
    }

    pub fn path(&self, entry: Entry) -> &Path {
        &self.packs[entry.pack].levels[entry.level]
    }

    /// Reads a level afresh, so that a designer's latest save is what is played.
    pub fn draft(&self, entry: Entry) -> Draft {
        let store: &dyn Store = if entry.pack < self.shipped { &Shipped } else { &Disk };
        store.draft(self.path(entry))
    }

    pub fn after(&self, entry: Entry) -> Option<Entry> {
        let next = [Entry { level: entry.level + 1, ..entry }, Entry { pack: entry.pack + 1, level: 0 }];
        next.into_iter().find(|next| self.packs.get(next.pack).is_some_and(|pack| next.level < pack.levels.len()))
    }

    pub fn theme(&self, entry: Entry, level: Option<&Level>) -> Theme {
        level.and_then(|level| level.theme).or(self.packs[entry.pack].theme).unwrap_or_default()
    }

    pub fn caption(&self, entry: Entry, level: &Level) -> Caption {
        let pack = &self.packs[entry.pack];
        let heading = t!("play.level", pack = words::localised(&pack.name), number = entry.level + 1).into_owned();
        if pack.levels.len() == 1 { Caption::alone(level) } else { Caption { heading, ..Caption::alone(level) } }
    }
}
