//! Noticing that another program has changed a file.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

/// A save can be several events, so files are read only once they have stopped for this long.
const QUIET: Duration = Duration::from_millis(120);

/// It watches folders rather than files, since most programs save by replacing the file.
pub struct Watcher {
    /// Without one, changes are still noticed before each save.
    system: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    last_event: Arc<Mutex<Option<Instant>>>,
}

impl Watcher {
    pub fn new(context: &egui::Context) -> Self {
        let (last_event, context) = (Arc::new(Mutex::new(None)), context.clone());
        let noted = last_event.clone();
        let system = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if let (false, Ok(mut noted)) = (event.is_ok_and(|event| event.kind.is_access()), noted.lock()) {
                *noted = Some(Instant::now());
                context.request_repaint_after(QUIET);
            }
        });
        Self { system: system.ok(), folders: BTreeSet::new(), last_event }
    }

    /// A folder that is not there is tried again at the next call.
    pub fn watch(&mut self, mut folders: BTreeSet<PathBuf>) {
        let Some(system) = &mut self.system else { return };
        self.folders.difference(&folders).for_each(|folder| _ = system.unwatch(folder));
        folders.retain(|folder| {
            self.folders.contains(folder) || system.watch(folder, RecursiveMode::NonRecursive).is_ok()
        });
        self.folders = folders;
    }

    /// True once after each burst of changes.
    pub fn has_news(&mut self, context: &egui::Context) -> bool {
        let Ok(mut last_event) = self.last_event.lock() else { return false };
        let has_news = last_event.take_if(|at| at.elapsed() >= QUIET).is_some();
        if last_event.is_some() {
            context.request_repaint_after(QUIET);
        }
        // `unwatch` waits for the thread that reports events, which may be waiting for this lock.
        drop(last_event);
        if has_news {
            // A folder may have been replaced by another of its name, so each is watched afresh.
            let folders = std::mem::take(&mut self.folders);
            self.system.iter_mut().for_each(|system| folders.iter().for_each(|folder| _ = system.unwatch(folder)));
        }
        has_news
    }
}
