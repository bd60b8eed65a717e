//! Writing the saves. What fails is kept, to be tried again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bubble_model::{GameOrMatch, Recording};
use bubble_storage::{Home, SaveError, SaveFile, WriteError, names};

use super::progress::Progress;
use super::settings::Settings;
use crate::testing::Enrolments;

#[derive(Default)]
pub(super) struct Unwritten {
    pub progress: Option<Progress>,
    /// As they were before the changes, and after.
    pub settings: Option<(Settings, Settings)>,
    /// By save key. `None` is a game to forget.
    pub games: BTreeMap<String, Option<GameOrMatch>>,
    /// The keys of games whose results are only in `progress`. Their files stay as they are until that is written.
    pub results: BTreeSet<String>,
    pub enrolments: Option<Enrolments>,
    /// By their paths in the user's folder. `None` is one to remove.
    pub files: BTreeMap<PathBuf, Option<String>>,
}

impl Unwritten {
    pub fn unfinished(key: &str, game: Option<GameOrMatch>) -> Self {
        Self { games: [(key.to_owned(), game)].into(), ..Self::default() }
    }

    fn followed_by(mut self, newer: Self) -> Self {
        self.progress = newer.progress.or(self.progress);
        self.settings = match (self.settings, newer.settings) {
            (Some((before, _)), Some((_, after))) => Some((before, after)),
            (older, newer) => older.or(newer),
        };
        self.games.extend(newer.games);
        self.results.extend(newer.results);
        self.enrolments = newer.enrolments.or(self.enrolments);
        self.files.extend(newer.files);
        self
    }
}

pub(super) struct Writer {
    pub home: Home,
    unwritten: Mutex<Unwritten>,
    errors: Mutex<Vec<SaveError>>,
}

impl Writer {
    pub fn new(home: Home) -> Self {
        Self { home, unwritten: Mutex::default(), errors: Mutex::default() }
    }

    pub fn add(&self, changes: Unwritten) {
        let mut unwritten = locked(&self.unwritten);
        *unwritten = std::mem::take(&mut *unwritten).followed_by(changes);
    }

    pub fn has_work(&self) -> bool {
        let Unwritten { progress, settings, games, enrolments, files, .. } = &*locked(&self.unwritten);
        progress.is_some() || settings.is_some() || enrolments.is_some() || !games.is_empty() || !files.is_empty()
    }

    /// What a game's file should hold, if it does not yet.
    pub fn unwritten_game(&self, key: &str) -> Option<Option<GameOrMatch>> {
        locked(&self.unwritten).games.get(key).cloned()
    }

    pub fn report(&self, error: SaveError) {
        locked(&self.errors).push(error);
    }

    pub fn take_errors(&self) -> Vec<SaveError> {
        std::mem::take(&mut locked(&self.errors))
    }

    pub fn unfinished_path(&self, key: &str) -> PathBuf {
        self.home.folder.join("unfinished").join(names::slug(key)).with_added_extension(Recording::EXTENSION)
    }

    pub fn write(&self) {
        let mut left = std::mem::take(&mut *locked(&self.unwritten));
        if let Some(progress) = left.progress.clone()
            && self.is_done(Progress::update(&self.home, |saved| saved.merge(progress)))
        {
            left.progress = None;
            left.results.clear();
        }
        if let Some((before, after)) = &left.settings
            && self.is_done(Settings::update(&self.home, |saved| saved.take_changes(before, after)))
        {
            left.settings = None;
        }
        if let Some(enrolments) = &left.enrolments
            && self.is_done(Enrolments::update(&self.home, |saved| {
                enrolments.iter().for_each(|each| saved.merge(each.clone()))
            }))
        {
            left.enrolments = None;
        }
        for (name, text) in std::mem::take(&mut left.files) {
            if !self.is_done(self.write_file(&name, text.as_deref())) {
                left.files.insert(name, text);
            }
        }
        for (key, game) in std::mem::take(&mut left.games) {
            if left.results.contains(&key) || !self.is_done(self.write_game(&key, game.clone())) {
                left.games.insert(key, game);
            }
        }
        let mut unwritten = locked(&self.unwritten);
        *unwritten = left.followed_by(std::mem::take(&mut *unwritten));
    }

    fn write_game(&self, key: &str, game: Option<GameOrMatch>) -> Result<(), SaveError> {
        let (storage, path) = (&self.home.storage, self.unfinished_path(key));
        let written = match game {
            Some(played) => storage.write_recording(&path, played),
            None if storage.exists(&path) => storage.remove(&path).map_err(WriteError::from),
            None => Ok(()),
        };
        written.map_err(|cause| SaveError::failed(&path, cause))
    }

    fn write_file(&self, name: &Path, text: Option<&str>) -> Result<(), SaveError> {
        let (storage, path) = (&self.home.storage, self.home.folder.join(name));
        let written = match text {
            Some(text) => {
                storage.make_folder(names::folder_of(&path)).and_then(|()| storage.write(&path, text.as_bytes()))
            }
            None if storage.exists(&path) => storage.remove(&path),
            None => Ok(()),
        };
        written.map_err(|cause| SaveError::failed(&path, cause))
    }

    /// Reports any error, and says whether the write was made all the same.
    fn is_done(&self, outcome: Result<(), SaveError>) -> bool {
        let is_done = !matches!(outcome, Err(SaveError::Failed { .. }));
        if let Err(error) = outcome {
            self.report(error);
        }
        is_done
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
