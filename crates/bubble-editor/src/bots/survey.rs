//! Win rates for a whole pack, found on one thread so that the live playtest comes first.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::MutexGuard;

use bubble_bot::Bot;
use bubble_model::pack::{Disk, Store};

use super::live::{GAMES, playtest};
use crate::task::Task;

/// How the casual bot did at a level's file.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    /// The file as it was played.
    pub text: String,
    /// `None` for a level that has errors or is endless.
    pub win_rate: Option<f64>,
}

pub struct Survey(Task<HashMap<PathBuf, Rating>>);

impl Survey {
    /// Rates some files, keeping from an earlier survey those that have not changed.
    pub fn start(context: &egui::Context, paths: Vec<PathBuf>, earlier: Option<Self>) -> Self {
        let mut known = earlier.map(|survey| survey.ratings().clone()).unwrap_or_default();
        Self(Task::spawn(context, move |reporter| {
            known.retain(|path, rating| Disk.read(path).is_ok_and(|text| text == rating.text));
            reporter.report(|ratings| *ratings = known.clone());
            let Ok(one_thread) = rayon::ThreadPoolBuilder::new().num_threads(1).build() else { return };
            for path in paths.into_iter().filter(|path| !known.contains_key(path)).take_while(|_| reporter.is_wanted())
            {
                let draft = Disk.draft(&path);
                let play = |level: &_| {
                    playtest(Bot::Casual, GAMES).run_part(level, 0..GAMES, &|_| reporter.is_wanted()).win_rate()
                };
                let level = draft.level().filter(|level| !level.rules.goal.is_endless());
                let rating = Rating {
                    text: draft.text().to_owned(),
                    win_rate: level.map(|level| one_thread.install(|| play(level))),
                };
                reporter.report(|ratings| _ = ratings.insert(path, rating));
            }
        }))
    }

    pub fn ratings(&self) -> MutexGuard<'_, HashMap<PathBuf, Rating>> {
        self.0.value()
    }

    pub fn is_running(&self) -> bool {
        self.0.is_running()
    }
}
