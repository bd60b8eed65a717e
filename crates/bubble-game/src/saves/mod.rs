//! All that the game keeps between runs.

mod progress;
mod settings;
mod writer;

use std::path::PathBuf;
use std::sync::Arc;

use bubble_model::GameOrMatch;
use bubble_storage::{Home, ReadError, RecordingError, SaveError, SaveFile, Worker};

pub use self::progress::{Best, HighScore, Progress};
pub use self::settings::{Language, Settings};
use self::writer::{Unwritten, Writer};
use crate::testing::Enrolments;

/// The seconds between tries at what could not be written.
const RETRY_EVERY: f32 = 2.0;

/// Changes take effect at once, and are written by a worker until that succeeds.
pub struct Saves {
    progress: Progress,
    settings: Settings,
    writer: Arc<Writer>,
    worker: Arc<dyn Worker>,
    since_retry: f32,
}

impl Saves {
    /// A file that cannot be read gives the defaults, and an error to tell the player.
    pub fn open(home: &Home, worker: Arc<dyn Worker>) -> Self {
        let writer = Arc::new(Writer::new(home.clone()));
        let progress = Progress::load(home).map_err(|error| writer.report(error)).unwrap_or_default();
        let settings = Settings::load(home).map_err(|error| writer.report(error)).unwrap_or_default();
        Self { progress, settings, writer, worker, since_retry: 0.0 }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For the player to be told.
    pub fn report(&self, error: SaveError) {
        self.writer.report(error);
    }

    pub fn keep_enrolments(&self, enrolments: Enrolments) {
        self.write(Unwritten { enrolments: Some(enrolments), ..Unwritten::default() });
    }

    /// Writes a file within the user's folder, or with no text, removes it.
    pub fn keep_file(&self, name: PathBuf, text: Option<String>) {
        self.write(Unwritten { files: [(name, text)].into(), ..Unwritten::default() });
    }

    pub fn take_errors(&self) -> Vec<SaveError> {
        self.writer.take_errors()
    }

    pub fn change_progress(&mut self, change: impl FnOnce(&mut Progress)) {
        change(&mut self.progress);
        self.write(Unwritten { progress: Some(self.progress.clone()), ..Unwritten::default() });
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        self.write(Unwritten { settings: Some((before, self.settings.clone())), ..Unwritten::default() });
    }

    /// Keeps a game that is not over, as a recording.
    pub fn keep_unfinished(&mut self, key: &str, played: GameOrMatch) {
        self.write(Unwritten::unfinished(key, Some(played)));
        if self.progress.last_played.as_deref() != Some(key) {
            self.change_progress(|progress| progress.last_played = Some(key.to_owned()));
        }
    }

    pub fn forget_unfinished(&self, key: &str) {
        self.write(Unwritten::unfinished(key, None));
    }

    /// Keeps what a game has earned, and forgets the game only once that has been written.
    pub fn finish(&mut self, key: &str, earn: impl FnOnce(&mut Progress)) {
        earn(&mut self.progress);
        self.progress.last_played = Some(key.to_owned());
        let progress = Some(self.progress.clone());
        self.write(Unwritten { progress, results: [key.to_owned()].into(), ..Unwritten::unfinished(key, None) });
    }

    pub fn unfinished(&self, key: &str) -> Option<GameOrMatch> {
        self.worker.wait();
        if let Some(unwritten) = self.writer.unwritten_game(key) {
            return unwritten;
        }
        let (storage, path) = (self.writer.home.storage.as_ref(), self.writer.unfinished_path(key));
        self.writer.report(match storage.replay(&path) {
            Ok(played) => return Some(played),
            Err(_) if !storage.exists(&path) => return None,
            Err(RecordingError::Read(unread @ ReadError::Io(_))) => SaveError::failed(&path, unread),
            // Even one from a newer version is moved, since the next move would replace it.
            Err(damage) => SaveError::set_aside(storage, &path, damage),
        });
        None
    }

    pub fn has_work(&self) -> bool {
        self.writer.has_work()
    }

    /// Moves time on, and now and then tries again whatever has failed.
    pub fn update(&mut self, elapsed: f32) {
        self.since_retry += elapsed;
        if self.since_retry >= RETRY_EVERY && self.writer.has_work() {
            self.since_retry = 0.0;
            self.write(Unwritten::default());
        }
    }

    /// Makes one more try at all that has yet to be written, and waits for it.
    pub fn flush(&self) {
        self.write(Unwritten::default());
        self.worker.wait();
    }

    fn write(&self, changes: Unwritten) {
        self.writer.add(changes);
        let writer = self.writer.clone();
        self.worker.run(Box::new(move || writer.write()));
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.flush();
    }
}
