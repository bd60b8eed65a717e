//! Some packs in which progress is kept, and which of their levels a player has reached.

use std::cell::OnceCell;

use bubble_model::Unlock;

use super::pack_list::{Entry, PackList};
use super::source::Source;
use crate::saves::{Best, Progress};

/// A win opens this many levels, so that one hard level stops no one.
const OPENED_BY_A_WIN: isize = 2;

pub struct Campaign {
    pub pack_list: PackList,
    /// By pack, then level. Finding one means reading its level, so that waits until it is needed.
    keys: Vec<Vec<OnceCell<Option<String>>>>,
}

impl Campaign {
    pub fn of(pack_list: PackList) -> Self {
        Self { keys: pack_list.packs.iter().map(|pack| vec![OnceCell::new(); pack.levels.len()]).collect(), pack_list }
    }

    pub fn source(&self, entry: Entry) -> Source {
        Source::Level(self.pack_list.clone(), entry)
    }

    fn key(&self, entry: Entry) -> Option<&str> {
        self.keys[entry.pack][entry.level].get_or_init(|| self.pack_list.save_key(entry)).as_deref()
    }

    pub fn best(&self, entry: Entry, progress: &Progress) -> Option<Best> {
        progress.best(self.key(entry)?)
    }

    pub fn find(&self, key: &str) -> Option<Entry> {
        let mut entries = self.pack_list.entries().filter(|entry| self.pack_list.could_hold(entry.pack, key));
        entries.find(|&entry| self.key(entry) == Some(key))
    }

    pub fn is_open(&self, entry: Entry, progress: &Progress) -> bool {
        let is_in_order = self.pack_list.packs[entry.pack].about.unlock == Some(Unlock::InOrder);
        let is_won =
            |back: isize| self.pack_list.beside(entry, -back).is_some_and(|entry| self.best(entry, progress).is_some());
        !(is_in_order && self.pack_list.keeps_progress(entry))
            || entry == Entry::default()
            || (0..=OPENED_BY_A_WIN).any(is_won)
    }

    /// The first open level that is not won, from the one that was played last.
    pub fn next(&self, progress: &Progress) -> Entry {
        let last = progress.last_played.as_deref().and_then(|key| self.find(key)).unwrap_or_default();
        let mut entries = self.pack_list.entries().skip_while(|&entry| entry != last).chain(self.pack_list.entries());
        entries.find(|&entry| self.best(entry, progress).is_none() && self.is_open(entry, progress)).unwrap_or(last)
    }
}
