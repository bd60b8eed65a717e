//! The playtest of the level that is being edited.

use std::sync::{Arc, MutexGuard};

use bubble_bot::{Bot, Playtest, Proof, Review, Tally};
use bubble_model::Level;

use crate::task::{Reporter, Task};

/// Of the casual bot. A pack's cards have as many, so that a level shows one rate whether it is active or not.
pub(super) const GAMES: u32 = 1000;

#[derive(Clone, Copy)]
enum Stage {
    /// A bot, and its games once the stage is done.
    Play(Bot, u32),
    /// The bot that was fitted to the testers, if there is one.
    Testers,
    Prove,
    Review,
}

/// A quick first estimate, and then better ones and all the rest.
const STAGES: [Stage; 8] = [
    Stage::Play(Bot::Casual, 32),
    Stage::Play(Bot::Casual, 256),
    Stage::Play(Bot::Casual, GAMES),
    Stage::Testers,
    Stage::Prove,
    Stage::Play(Bot::Novice, 500),
    Stage::Review,
    Stage::Play(Bot::Expert, 500),
];

/// What the bots have found so far. A tally with no games is still to come.
#[derive(Debug, Default)]
pub struct Results {
    pub novice: Tally,
    pub casual: Tally,
    pub expert: Tally,
    pub testers: Option<Tally>,
    /// For the level's own seed, or else 0.
    pub proof: Option<Proof>,
    pub review: Review,
    /// The casual bot's games before the last edit, on the same seeds.
    pub before: Option<Tally>,
}

impl Results {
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
pub struct LivePlaytest {
    current: Option<(Arc<Level>, Task<Results>)>,
    testers: Option<Bot>,
    /// The last playtest of this document that was finished with no stroke in progress.
    baseline: Option<Tally>,
}

impl LivePlaytest {
    /// Starts afresh if the level is not the one being tested. A draft with errors has none.
    pub fn follow(
        &mut self,
        context: &egui::Context,
        level: Option<&Arc<Level>>,
        testers: Option<Bot>,
        is_in_mid_stroke: bool,
    ) {
        let is_new_level = self.current.as_ref().map(|(tested, _)| tested) != level;
        if is_new_level || self.testers != testers {
            self.testers = testers;
            let before = self.baseline.clone().filter(|_| is_new_level);
            self.current = level.map(|level| {
                let tested = level.clone();
                let results = Results { before, ..Results::default() };
                (level.clone(), Task::starting_with(context, results, move |reporter| test(&tested, testers, reporter)))
            });
        } else if let Some((_, task)) = self.current.as_ref().filter(|_| !is_in_mid_stroke) {
            let casual = &task.value().casual;
            if casual.games == GAMES && self.baseline.as_ref() != Some(casual) {
                self.baseline = Some(casual.clone());
            }
        }
    }

    /// For when another level has become the active one.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// The results, if they are for this very level.
    pub fn results(&self, level: Option<&Arc<Level>>) -> Option<MutexGuard<'_, Results>> {
        self.current.as_ref().filter(|(tested, _)| Some(tested) == level).map(|(_, task)| task.value())
    }

    /// The casual bot's so far, unless the level is endless.
    pub fn win_rate(&self) -> Option<f64> {
        let (level, task) = self.current.as_ref()?;
        let casual = &task.value().casual;
        (casual.finished() > 0 && !level.rules.goal.is_endless()).then(|| casual.win_rate())
    }

    pub fn is_running(&self) -> bool {
        self.current.as_ref().is_some_and(|(_, task)| task.is_running())
    }
}

fn test(level: &Arc<Level>, testers: Option<Bot>, reporter: &Reporter<Results>) {
    let mut results = Results::default();
    for stage in STAGES.into_iter().take_while(|_| reporter.is_wanted()) {
        match stage {
            Stage::Play(bot, games) => {
                let tally = results.of(bot);
                let more = playtest(bot, games).run_part(level, tally.games..games, &|_| reporter.is_wanted());
                *tally = std::mem::take(tally).merged(more);
                reporter.report(|shown| *shown.of(bot) = tally.clone());
            }
            Stage::Testers => {
                let tally =
                    testers.map(|bot| playtest(bot, GAMES).run_part(level, 0..GAMES, &|_| reporter.is_wanted()));
                reporter.report(|shown| shown.testers = tally);
            }
            Stage::Prove => {
                let proof = Proof::quick(level, level.seed_for(None, 0), &|| reporter.is_wanted());
                reporter.report(|shown| shown.proof = Some(proof));
            }
            Stage::Review => {
                let review = playtest(Bot::Casual, GAMES).review(level, &results.casual, &|_| reporter.is_wanted());
                reporter.report(|shown| shown.review = review);
            }
        }
    }
}
