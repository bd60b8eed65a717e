//! The playtest of the level that is being edited.

use std::sync::{Arc, MutexGuard};

use bubble_bot::{Bot, Playtest, Tally};
use bubble_model::Level;

use crate::task::Task;

/// Of the casual bot. A pack's cards have as many, so that a level shows one rate whether it is active or not.
pub(super) const GAMES: u32 = 1000;

/// A quick first estimate, and then better ones: each bot, and its games once the stage is done.
const STAGES: [(Bot, u32); 5] =
    [(Bot::Casual, 32), (Bot::Casual, 256), (Bot::Casual, GAMES), (Bot::Novice, 500), (Bot::Expert, 500)];

/// What the bots have found so far. A tally with no games is still to come.
#[derive(Debug, Default)]
pub struct Findings {
    pub novice: Tally,
    pub casual: Tally,
    pub expert: Tally,
}

impl Findings {
    fn of(&mut self, bot: Bot) -> &mut Tally {
        match bot {
            Bot::Novice => &mut self.novice,
            Bot::Expert => &mut self.expert,
            _ => &mut self.casual,
        }
    }

    /// A game that was won: the bot's playtest, and the game's index in it.
    pub fn a_win(&self) -> Option<(Playtest, u32)> {
        let tallies = [(Bot::Casual, &self.casual), (Bot::Expert, &self.expert)];
        tallies.into_iter().find_map(|(bot, tally)| Some((playtest(bot, tally.games), tally.first_win?)))
    }
}

/// The same games as `bubble playtest` plays by default.
pub(super) fn playtest(bot: Bot, games: u32) -> Playtest {
    Playtest { bot, games, seed: 0 }
}

#[derive(Default)]
pub struct LivePlaytest(Option<(Arc<Level>, Task<Findings>)>);

impl LivePlaytest {
    /// Starts afresh if the level is not the one being tested. A draft with errors has none.
    pub fn follow(&mut self, context: &egui::Context, level: Option<&Arc<Level>>) {
        if self.0.as_ref().map(|(tested, _)| tested) == level {
            return;
        }
        self.0 = level.map(|level| {
            let tested = level.clone();
            let task = Task::spawn(context, move |reporter| {
                let mut findings = Findings::default();
                for (bot, games) in STAGES {
                    let tally = findings.of(bot);
                    let more = playtest(bot, games).run_part(&tested, tally.games..games, &|_| reporter.is_wanted());
                    *tally = std::mem::take(tally).merged(more);
                    reporter.report(|shown: &mut Findings| *shown.of(bot) = tally.clone());
                }
            });
            (level.clone(), task)
        });
    }

    /// The findings, if they are for this very level.
    pub fn findings(&self, level: Option<&Arc<Level>>) -> Option<MutexGuard<'_, Findings>> {
        self.0.as_ref().filter(|(tested, _)| Some(tested) == level).map(|(_, task)| task.value())
    }

    /// The casual bot's so far, unless the level is endless.
    pub fn win_rate(&self) -> Option<f64> {
        let (level, task) = self.0.as_ref()?;
        let casual = &task.value().casual;
        (casual.games > 0 && !level.rules.goal.is_endless()).then(|| casual.win_rate())
    }

    pub fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, task)| task.is_running())
    }
}
