//! Win rates for a whole pack, found on one thread so that the live playtest comes first.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;

use bubble_bot::Bot;
use bubble_model::{Draft, Level};
use bubble_storage::Storage;

use super::live_playtest::{GAMES, playtest};
use crate::task::{Reporter, Task};
use crate::workspace::{Document, DocumentId, Workspace};

/// How the casual bot did at a level.
#[derive(Clone, Debug)]
struct Rating {
    /// The level as it was played.
    text: Arc<str>,
    /// `None` for a level that has errors or is endless.
    win_rate: Option<f64>,
    target: Option<u32>,
}

type Ratings = HashMap<PathBuf, Rating>;

#[derive(Default)]
pub struct PackPlaytest {
    /// Of the files.
    task: Option<Task<Ratings>>,
    /// What the live playtest found for each level, the last time that it was active.
    live: HashMap<DocumentId, (Arc<Draft>, f64)>,
}

impl PackPlaytest {
    /// Rates the pack's files, but for those that are as they were when they were last rated.
    pub fn restart(&mut self, context: &egui::Context, workspace: &Workspace) {
        let known = self.task.take().map_or_default(|task| task.value().clone());
        let (storage, paths) = (workspace.shared_storage(), workspace.levels().to_vec());
        if !paths.is_empty() {
            self.task = Some(Task::starting_with(context, known.clone(), move |reporter| {
                rate(&*storage, paths, &known, reporter)
            }));
        }
    }

    pub fn remember(&mut self, document: &Document, win_rate: Option<f64>) {
        self.live.extend(win_rate.map(|rate| (document.id(), (document.draft().clone(), rate))));
    }

    /// For each level of the pack, if bots have played it as it now stands.
    pub fn win_rates(&self, workspace: &Workspace) -> Vec<Option<f64>> {
        let open = open_documents(workspace);
        let ratings = self.task.as_ref().map(Task::value);
        let rate = |path: &PathBuf| {
            let of_file = ratings.as_ref().and_then(|ratings| ratings.get(path));
            let Some(document) = open.get(path.as_os_str()) else { return of_file?.win_rate };
            let live = self.live.get(&document.id()).filter(|(draft, _)| draft.text() == document.text());
            of_file
                .filter(|rating| *rating.text == *document.text())
                .map_or(live.map(|live| live.1), |rating| rating.win_rate)
        };
        workspace.levels().iter().map(rate).collect()
    }

    /// For each level of the pack, from 0 to 1, if it has one and has been read.
    pub fn targets(&self, workspace: &Workspace) -> Vec<Option<f64>> {
        let open = open_documents(workspace);
        let ratings = self.task.as_ref().map(Task::value);
        let percent = |path: &PathBuf| match open.get(path.as_os_str()) {
            Some(document) => document.draft().level()?.target,
            None => ratings.as_ref()?.get(path)?.target,
        };
        workspace.levels().iter().map(|path| Some(f64::from(percent(path)?) / 100.0)).collect()
    }

    pub fn is_running(&self) -> bool {
        self.task.as_ref().is_some_and(Task::is_running)
    }
}

fn open_documents(workspace: &Workspace) -> HashMap<&OsStr, &Document> {
    workspace.documents().filter_map(|document| Some((document.path()?.as_os_str(), document))).collect()
}

fn rate(storage: &dyn Storage, mut paths: Vec<PathBuf>, known: &Ratings, reporter: &Reporter<Ratings>) {
    paths.retain(|path| {
        known.get(path).is_none_or(|rating| storage.read_level(path).unwrap_or_default() != *rating.text)
    });
    reporter.report(|ratings| paths.iter().for_each(|stale| _ = ratings.remove(stale)));
    let Ok(one_thread) = super::thread_pool().num_threads(1).build() else { return };
    let play = |level: &Level| {
        let tally =
            one_thread.install(|| playtest(Bot::Casual, GAMES).run_part(level, 0..GAMES, &|_| reporter.is_wanted()));
        (tally.finished() > 0).then(|| tally.win_rate())
    };
    for path in paths.into_iter().take_while(|_| reporter.is_wanted()) {
        let draft = storage.draft(&path);
        let level = draft.level().filter(|level| !level.rules.goal.is_endless());
        let rating = Rating {
            text: draft.text().into(),
            win_rate: level.and_then(|level| play(level)),
            target: level.and_then(|level| level.target),
        };
        reporter.report(|ratings| _ = ratings.insert(path, rating));
    }
}
