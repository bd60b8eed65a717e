//! The shipped levels, and which of them a player has reached.

use super::shelf::{Entry, Shelf};
use super::source::Source;
use crate::saves::{Best, Progress};

/// A win opens this many levels, so that one hard level stops no one.
const OPENED_BY_A_WIN: isize = 2;

pub struct Campaign {
    pub shelf: Shelf,
    /// By pack, then level.
    keys: Vec<Vec<String>>,
}

impl Campaign {
    pub fn new() -> Self {
        let shelf = Shelf::shipped();
        let mut keys = vec![Vec::new(); shelf.packs.len()];
        shelf.entries().for_each(|entry| keys[entry.pack].push(shelf.save_key(entry)));
        Self { shelf, keys }
    }

    pub fn source(&self, entry: Entry) -> Source {
        Source::Level(self.shelf.clone(), entry)
    }

    pub fn best(&self, entry: Entry, progress: &Progress) -> Option<Best> {
        progress.best(&self.keys[entry.pack][entry.level])
    }

    pub fn find(&self, key: &str) -> Option<Entry> {
        self.shelf.entries().find(|entry| self.keys[entry.pack][entry.level] == key)
    }

    /// The regions are the numbered packs. Their levels open one after another; the others are all open.
    pub fn is_open(&self, entry: Entry, progress: &Progress) -> bool {
        let is_region = self.shelf.packs[entry.pack].folder.to_string_lossy().starts_with(char::is_numeric);
        let is_won =
            |back: isize| self.shelf.beside(entry, -back).is_some_and(|entry| self.best(entry, progress).is_some());
        !is_region || entry == Entry::default() || (0..=OPENED_BY_A_WIN).any(is_won)
    }

    /// The first open level that is not won, from the one that was played last.
    pub fn next(&self, progress: &Progress) -> Entry {
        let last = progress.last_played.as_deref().and_then(|key| self.find(key)).unwrap_or_default();
        let mut entries = self.shelf.entries().skip_while(|&entry| entry != last).chain(self.shelf.entries());
        entries.find(|&entry| self.best(entry, progress).is_none() && self.is_open(entry, progress)).unwrap_or(last)
    }
}
