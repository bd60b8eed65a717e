//! Finding the skill that best explains some people's games.
//!
//! First `habits` makes a bot do, in the very positions that the people met, what they did as often as they did it.
//! People also have habits that no skill describes, so `strength` then makes it play the same deals about as well.

mod habits;
mod strength;
mod study;

use std::collections::BTreeMap;
use std::sync::Arc;

use bubble_model::{Game, Kind, Level, Move, Seed};

use self::study::Study;
use crate::bot::Bot;
use crate::playtest::Playtest;
use crate::skill::Skill;

/// More games than this add time, and little else.
const MOST_GAMES: usize = 120;
/// About the most positions in which one skill is measured.
const SAMPLE: usize = 1200;
/// Of either puzzle, for a fit that is worth trusting.
const ENOUGH_GAMES: usize = 10;
const ENOUGH_MOVES: usize = 200;
/// For each prediction of a win rate.
const GAMES: u32 = 200;

/// A game that somebody played. Its moves are legal.
#[derive(Clone, Debug)]
pub struct Observed {
    pub level: Arc<Level>,
    pub seed: Seed,
    pub moves: Vec<Move>,
    /// The milliseconds before each move that counts, or 0 where that is not known. It may be empty.
    pub thinking: Vec<u32>,
    /// For each hint that was shown, the moves that had been made. The move after one is not the player's own.
    pub hints: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Fit {
    pub skill: Skill,
    /// The games that were used, and the moves in them.
    pub attempts: usize,
    pub moves: usize,
    /// `None` unless games were finished in two levels or more.
    pub held_out: Option<HeldOut>,
    /// Each says that there is too little data for something.
    pub warnings: Vec<String>,
}

/// How well each half of the levels is predicted by a bot that is fitted to the other half. All run from 0 to 1.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct HeldOut {
    pub levels: usize,
    /// The mean gap between a level's predicted win rate and the share of its finished games that were won.
    pub error: f64,
    /// The gap that even a true prediction would have, with so few games in each level.
    pub chance: f64,
    /// Over all those games.
    pub predicted: f64,
    pub observed: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is too little data to fit a bot: no game has a move")]
pub struct NoMoves;

impl Observed {
    pub fn of(game: &Game) -> Self {
        let (level, moves) = (game.level().clone(), game.history().to_vec());
        Self { level, seed: game.seed(), moves, thinking: Vec::new(), hints: Vec::new() }
    }
}

impl Fit {
    /// The same games always give the same bot.
    pub fn to(games: &[&Observed]) -> Result<Self, NoMoves> {
        let games: Vec<&Observed> = games.iter().copied().filter(|game| !game.moves.is_empty()).collect();
        let mut by_level: BTreeMap<String, Vec<&Observed>> = BTreeMap::new();
        for index in spread(games.len(), MOST_GAMES) {
            by_level.entry(games[index].level.fingerprint()).or_default().push(games[index]);
        }
        let studies: Vec<Box<dyn Study>> = by_level.values().map(|games| study::of(games)).collect();
        let mut studies: Vec<&dyn Study> = studies.iter().map(AsRef::as_ref).collect();
        // Each half then has its share of each puzzle.
        studies.sort_by_key(|study| study.level().kind() == Kind::Match3);
        let moves: usize = studies.iter().map(|study| study.moves()).sum();
        (moves > 0).ok_or(NoMoves)?;

        let (start, every) = (starting_skill(&games), moves.div_ceil(SAMPLE));
        let (skill, held_out) = rayon::join(|| best_skill(&studies, start, every), || held_out(&studies, start, every));
        let warnings = [Kind::Shooter, Kind::Match3].into_iter().filter_map(|kind| warning(&studies, kind)).collect();
        Ok(Self { skill, attempts: games.len().min(MOST_GAMES), moves, held_out, warnings })
    }

    /// In a few sentences, for a designer.
    pub fn summary(&self) -> Vec<String> {
        let mut lines = vec![format!("Fitted to {} moves in {} of the games.", self.moves, self.attempts)];
        lines.push(match self.held_out {
            Some(HeldOut { levels, error, chance, predicted, observed }) => {
                let [error, chance, predicted, observed] = [error, chance, predicted, observed].map(|share| 100.0 * share);
                format!(
                    "On {levels} levels left out of the fit, it predicted {predicted:.0}% wins where there were {observed:.0}%. \
                     In one level it was {error:.0} points out on average; with so few games, chance alone gives {chance:.0}."
                )
            }
            None => "Its error is not known: that needs finished games in two levels or more.".to_owned(),
        });
        lines
    }
}

/// Up to `most` indices, evenly spread.
fn spread(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let taken = count.min(most);
    (0..taken).map(move |index| index * count / taken)
}

/// The casual bot, as quick as the people where their times are known.
fn starting_skill(games: &[&Observed]) -> Skill {
    let mut times: Vec<u32> = games.iter().flat_map(|game| &game.thinking).copied().filter(|&time| time > 0).collect();
    times.sort_unstable();
    let mut skill = *Bot::Casual.skill().expect("the casual bot has a skill");
    if let Some(&median) = times.get(times.len() / 2) {
        skill.set_median_time(median as f32 / 1000.0);
    }
    skill
}

fn best_skill(studies: &[&dyn Study], start: Skill, every: usize) -> Skill {
    let mut skill = habits::matched(studies, start, every);
    for kind in [Kind::Shooter, Kind::Match3] {
        let of_kind: Vec<&dyn Study> = studies.iter().copied().filter(|study| study.level().kind() == kind).collect();
        skill = strength::matched(&of_kind, kind, skill);
    }
    skill.rounded()
}

fn held_out(studies: &[&dyn Study], start: Skill, every: usize) -> Option<HeldOut> {
    let is_rated = |study: &&dyn Study| !study.results().is_empty();
    (studies.iter().copied().filter(is_rated).count() >= 2).then_some(())?;
    let half = |first: usize| studies.iter().copied().skip(first).step_by(2).collect::<Vec<_>>();
    let (mut errors, mut chances, mut predicted, mut won, mut games) = (Vec::new(), 0.0, 0.0, 0, 0);
    for (fitted, left_out) in [(half(0), half(1)), (half(1), half(0))] {
        let bot = Bot::Custom(best_skill(&fitted, start, every));
        for study in left_out.into_iter().filter(is_rated) {
            let rate = Playtest { bot, games: GAMES, seed: 0 }.run(study.level()).win_rate();
            let (count, wins) = (study.results().len(), study.results().iter().filter(|result| result.is_won).count());
            errors.push((rate - wins as f64 / count as f64).abs());
            chances += gap_by_chance(rate, count);
            predicted += rate * count as f64;
            won += wins;
            games += count;
        }
    }
    let levels = errors.len();
    Some(HeldOut {
        levels,
        error: errors.iter().sum::<f64>() / levels as f64,
        chance: chances / levels as f64,
        predicted: predicted / games as f64,
        observed: won as f64 / games as f64,
    })
}

/// The mean gap between a true win rate and the share of some games that are won.
fn gap_by_chance(rate: f64, games: usize) -> f64 {
    let (mut gap, mut ways) = (0.0, 1.0);
    for wins in 0..=games {
        let chance = ways * rate.powi(wins as i32) * (1.0 - rate).powi((games - wins) as i32);
        gap += chance * (wins as f64 / games as f64 - rate).abs();
        ways *= (games - wins) as f64 / (wins + 1) as f64;
    }
    gap
}

fn warning(studies: &[&dyn Study], kind: Kind) -> Option<String> {
    let of_kind = || studies.iter().filter(|study| study.level().kind() == kind);
    let games: usize = of_kind().map(|study| study.games()).sum();
    let moves: usize = of_kind().map(|study| study.moves()).sum();
    let puzzle = if kind == Kind::Shooter { "shooter" } else { "match-3" };
    if games == 0 {
        Some(format!("There are no {puzzle} games, so in those levels it plays much as the casual bot does."))
    } else if games < ENOUGH_GAMES || moves < ENOUGH_MOVES {
        Some(format!(
            "There is too little data to trust it in {puzzle} levels. That takes {ENOUGH_GAMES} games and \
             {ENOUGH_MOVES} moves, and it has {games} and {moves}."
        ))
    } else {
        None
    }
}
