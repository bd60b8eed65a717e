//! Keeping the saves on the disk. Writing waits for the disk, so it is done on another thread.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use bubble_library::names::slug;
use bubble_library::{Home, KeepError, Kept};
use bubble_model::file::FileError;
use bubble_model::{Played, Recording, ReplayError};

use super::progress::Progress;
use super::settings::Settings;

type Job = Box<dyn FnOnce(&Home) -> Result<(), KeepError> + Send>;

pub struct Saves {
    home: Home,
    progress: Progress,
    settings: Settings,
    jobs: Sender<Job>,
    errors: (Sender<KeepError>, Receiver<KeepError>),
}

impl Saves {
    /// A file that cannot be read gives the defaults, and an error to tell the player.
    pub fn open(home: &Home) -> Self {
        let ((jobs, queue), errors) = (channel::<Job>(), channel());
        let (folder, failures) = (home.clone(), errors.0.clone());
        std::thread::spawn(move || {
            queue.iter().filter_map(|job| job(&folder).err()).for_each(|error| _ = failures.send(error))
        });
        let report = |error| _ = errors.0.send(error);
        let progress = Progress::load(home).map_err(report).unwrap_or_default();
        let settings = Settings::load(home).map_err(report).unwrap_or_default();
        Self { home: home.clone(), progress, settings, jobs, errors }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn take_error(&self) -> Option<KeepError> {
        self.errors.1.try_recv().ok()
    }

    pub fn change_progress(&mut self, change: impl FnOnce(&mut Progress)) {
        change(&mut self.progress);
        let progress = self.progress.clone();
        self.write(move |home| Progress::update(home, |kept| kept.merge(progress)));
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        let after = self.settings.clone();
        self.write(move |home| Settings::update(home, |kept| kept.take_changes(&before, &after)));
    }

    /// Keeps a game that is not over, as a recording.
    pub fn keep_unfinished(&mut self, key: &str, played: Played) {
        let path = self.unfinished_path(key);
        self.write(move |_| Recording::of(played).save(&path).map_err(|cause| KeepError::failed(&path, cause)));
        if self.progress.last_played.as_deref() != Some(key) {
            self.change_progress(|progress| progress.last_played = Some(key.to_owned()));
        }
    }

    pub fn forget_unfinished(&self, key: &str) {
        let path = self.unfinished_path(key);
        self.write(move |_| match path.exists() {
            true => fs::remove_file(&path).map_err(|cause| KeepError::failed(&path, cause)),
            false => Ok(()),
        });
    }

    pub fn unfinished(&self, key: &str) -> Option<Played> {
        self.flush();
        let path = Some(self.unfinished_path(key)).filter(|path| path.exists())?;
        let error = match Recording::load(&path) {
            Ok(played) => return Some(played),
            Err(ReplayError::File(unread @ FileError::Io(_))) => KeepError::failed(&path, unread),
            // Even one from a newer version is moved, since the next move would replace it.
            Err(damage) => KeepError::set_aside(&path, damage),
        };
        _ = self.errors.0.send(error);
        None
    }

    fn unfinished_path(&self, key: &str) -> PathBuf {
        self.home.0.join("unfinished").join(slug(key)).with_added_extension(Recording::EXTENSION)
    }

    fn write(&self, job: impl FnOnce(&Home) -> Result<(), KeepError> + Send + 'static) {
        _ = self.jobs.send(Box::new(job));
    }

    /// Waits until all that was asked for has been written.
    pub fn flush(&self) {
        let (done, wait) = channel::<()>();
        self.write(move |_| {
            drop(done);
            Ok(())
        });
        _ = wait.recv();
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.flush();
    }
}
