//! The shipped levels, and which of them a player has reached.

use super::pack_list::{Entry, PackList};
use super::source::Source;
use crate::saves::{Best, Progress};

/// A win opens this many levels, so that one hard level stops no one.
const OPENED_BY_A_WIN: isize = 2;

/// The shipped packs whose levels open one after another. All the levels of any other are open.
const REGIONS: [&str; 5] = ["1-shallows", "2-reef", "3-kelp", "4-wreck", "5-abyss"];

pub struct Campaign {
    pub pack_list: PackList,
    /// By pack, then level.
    keys: Vec<Vec<String>>,
}

impl Campaign {
    pub fn new() -> Self {
        let pack_list = PackList::shipped();
        let mut keys = vec![Vec::new(); pack_list.packs.len()];
        pack_list.entries().for_each(|entry| keys[entry.pack].push(pack_list.save_key(entry)));
        Self { pack_list, keys }
    }

    pub fn source(&self, entry: Entry) -> Source {
        Source::Level(self.pack_list.clone(), entry)
    }

    pub fn best(&self, entry: Entry, progress: &Progress) -> Option<Best> {
        progress.best(&self.keys[entry.pack][entry.level])
    }

    pub fn find(&self, key: &str) -> Option<Entry> {
        self.pack_list.entries().find(|entry| self.keys[entry.pack][entry.level] == key)
    }

    pub fn is_open(&self, entry: Entry, progress: &Progress) -> bool {
        let is_region = REGIONS.iter().any(|region| self.pack_list.packs[entry.pack].folder.ends_with(region));
        let is_won =
            |back: isize| self.pack_list.beside(entry, -back).is_some_and(|entry| self.best(entry, progress).is_some());
        !is_region || entry == Entry::default() || (0..=OPENED_BY_A_WIN).any(is_won)
    }

    /// The first open level that is not won, from the one that was played last.
    pub fn next(&self, progress: &Progress) -> Entry {
        let last = progress.last_played.as_deref().and_then(|key| self.find(key)).unwrap_or_default();
        let mut entries = self.pack_list.entries().skip_while(|&entry| entry != last).chain(self.pack_list.entries());
        entries.find(|&entry| self.best(entry, progress).is_none() && self.is_open(entry, progress)).unwrap_or(last)
    }
}
