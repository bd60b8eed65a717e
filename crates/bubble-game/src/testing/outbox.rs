//! The attempts on this device, each in a file of its own until a server has it for good.
//!
//! One is sent again until it is acknowledged. The server knows it by its id, so it counts once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bubble_model::attempt::{Attempt, AttemptError, Id};
use bubble_storage::{Home, SaveError, names};

use crate::saves::Saves;

/// Only this acknowledges an attempt. A network's sign-in page may answer anything with 200.
const CREATED: u16 = 201;
/// These would be the answer every time.
const REFUSALS: [u16; 2] = [413, 422];
/// The seconds before another try, after each failure in a row.
const WAITS: [f32; 5] = [2.0, 4.0, 8.0, 15.0, 30.0];

#[derive(Clone, Copy, PartialEq)]
enum Delivery {
    Waiting,
    /// Only a game that may be carried on is still kept.
    Done,
    /// It is tried again in the next run, and can be saved as a file.
    Refused,
}

struct Kept {
    attempt: Attempt,
    delivery: Delivery,
    /// Those that have failed least go first, so that one server that is down holds no other up.
    failures: usize,
}

#[derive(Default)]
pub(super) struct Outbox {
    kept: BTreeMap<Id, Kept>,
    /// With its revision.
    sending: Option<(Id, u32)>,
    wait: f32,
    failures: usize,
}

fn folder(tester: Id) -> PathBuf {
    Path::new("attempts").join(tester.to_string())
}

fn file(attempt: &Attempt) -> PathBuf {
    folder(attempt.tester).join(attempt.id.to_string()).with_extension(Attempt::EXTENSION)
}

impl Outbox {
    /// Reads the files of a tester that it does not have.
    pub fn load(&mut self, home: &Home, saves: &Saves, tester: Id) {
        let storage = home.storage.as_ref();
        for entry in storage.list(&home.folder.join(folder(tester))).unwrap_or_default() {
            let is_known = names::stem(&entry.path).parse().is_ok_and(|id| self.kept.contains_key(&id));
            if is_known || names::is_hidden(&entry.path) || !names::has_extension(&entry.path, Attempt::EXTENSION) {
                continue;
            }
            match storage.read(&entry.path, Attempt::LIMIT.bytes() + 1).map(|line| Attempt::read(&line)) {
                Ok(Ok(attempt)) => self.add(attempt),
                Ok(Err(newer @ AttemptError::Newer(_))) => saves.report(SaveError::failed(&entry.path, newer)),
                Ok(Err(damage)) => saves.report(SaveError::set_aside(storage, &entry.path, damage)),
                Err(error) => saves.report(SaveError::failed(&entry.path, error)),
            }
        }
    }

    fn add(&mut self, attempt: Attempt) {
        self.kept.insert(attempt.id, Kept { attempt, delivery: Delivery::Waiting, failures: 0 });
    }

    pub fn keep(&mut self, saves: &Saves, attempt: Attempt) {
        let line = attempt.to_line();
        if Attempt::LIMIT.check(line.len()).is_ok() {
            saves.keep_file(file(&attempt), Some(line));
            self.add(attempt);
        }
    }

    pub fn of(&self, tester: Id) -> impl Iterator<Item = &Attempt> {
        self.kept.values().map(|kept| &kept.attempt).filter(move |attempt| attempt.tester == tester)
    }

    pub fn unsent(&self, tester: Id) -> usize {
        self.kept.values().filter(|kept| kept.attempt.tester == tester && kept.delivery != Delivery::Done).count()
    }

    /// Moves time on, and gives the attempt that is due to be sent.
    pub fn next(&mut self, elapsed: f32, is_in_play: bool, may_send: impl Fn(Id) -> bool) -> Option<&Attempt> {
        self.wait -= elapsed;
        if self.sending.is_some() || self.wait > 0.0 {
            return None;
        }
        let is_due = |kept: &&Kept| {
            kept.delivery == Delivery::Waiting && !(is_in_play && kept.attempt.is_open) && may_send(kept.attempt.tester)
        };
        let first = self.kept.values().filter(is_due).min_by_key(|kept| (kept.failures, kept.attempt.number));
        first.map(|kept| &kept.attempt)
    }

    pub fn note_sending(&mut self, id: Id) {
        self.sending = self.kept.get(&id).map(|kept| (id, kept.attempt.revision));
    }

    pub fn note_answer(&mut self, saves: &Saves, status: Option<u16>) {
        let Some((id, revision)) = self.sending.take() else { return };
        let Some(kept) = self.kept.get_mut(&id) else { return };
        let delivery = match status {
            Some(CREATED) => Delivery::Done,
            Some(status) if REFUSALS.contains(&status) => Delivery::Refused,
            _ => {
                self.wait = WAITS[self.failures.min(WAITS.len() - 1)];
                self.failures += 1;
                kept.failures += 1;
                return;
            }
        };
        self.failures = 0;
        // It may have changed while it was on its way.
        if kept.attempt.revision == revision {
            kept.delivery = delivery;
        }
        if kept.delivery == Delivery::Done && !kept.attempt.is_open {
            saves.keep_file(file(&kept.attempt), None);
            self.kept.remove(&id);
        }
    }
}
