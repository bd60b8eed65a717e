//! Noticing that another program has changed a file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use bubble_storage::names;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

/// A save can be several events, so a file is read only once its own have stopped for this long.
const QUIET: Duration = Duration::from_millis(120);

/// How often a folder that has gone is looked for.
const SEARCH: Duration = Duration::from_millis(500);

/// It watches folders rather than files, since most programs save by replacing the file.
pub struct Watcher {
    /// Without one, changes are still noticed before each save and on gaining the focus.
    system: Option<RecommendedWatcher>,
    events: Receiver<(PathBuf, Instant)>,
    watched: BTreeSet<PathBuf>,
    missing: BTreeSet<PathBuf>,
    /// When each path that has yet to be reported last changed.
    changing: BTreeMap<PathBuf, Instant>,
}

impl Watcher {
    pub fn new(context: &egui::Context) -> Self {
        let (sender, events) = channel();
        let context = context.clone();
        let system = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let paths = event.ok().filter(|event| !event.kind.is_access()).map_or_default(|event| event.paths);
            for path in paths {
                _ = sender.send((path, Instant::now()));
                context.request_repaint_after(QUIET);
            }
        });
        Self {
            system: system.ok(),
            events,
            watched: BTreeSet::new(),
            missing: BTreeSet::new(),
            changing: BTreeMap::new(),
        }
    }

    /// Watches just these folders, and gives the files and folders that have changed and then come to rest.
    pub fn changes(&mut self, context: &egui::Context, folders: BTreeSet<PathBuf>) -> Vec<PathBuf> {
        let Some(system) = &mut self.system else { return Vec::new() };
        for (path, at) in self.events.try_iter() {
            // A folder may have been replaced by another of its name, so it is watched afresh.
            if self.watched.remove(&path) {
                _ = system.unwatch(&path);
            }
            if folders.contains(&path) || path.extension().is_none() || names::has_extension(&path, "toml") {
                self.changing.insert(path, at);
            }
        }
        for unwanted in self.watched.extract_if(.., |folder| !folders.contains(folder)) {
            _ = system.unwatch(&unwanted);
        }
        self.missing.retain(|folder| folders.contains(folder));
        for folder in &folders - &self.watched {
            if system.watch(&folder, RecursiveMode::NonRecursive).is_ok() {
                self.changing.extend(self.missing.take(&folder).map(|returned| (returned, Instant::now())));
                self.watched.insert(folder);
            } else {
                self.missing.insert(folder);
                context.request_repaint_after(SEARCH);
            }
        }
        let rested = self.changing.extract_if(.., |_, at| at.elapsed() >= QUIET).map(|(path, _)| path).collect();
        if !self.changing.is_empty() {
            context.request_repaint_after(QUIET);
        }
        rested
    }
}
