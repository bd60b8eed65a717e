//! People's games of one level, made ready for bots to be compared with.

use std::sync::Arc;

use bubble_model::{Dice, Level, Move, Rules, Seed, Status, Stream};

use super::{Observed, spread};
use crate::bot::Bot;
use crate::bot_puzzle::{self, BotPuzzle, HABITS, Habits, Job, Plan};
use crate::playtest::MAX_MOVES;
use crate::skill::Skill;

/// Of one game's positions, so that a long game does not outweigh the rest.
const MOST_POSITIONS: usize = 60;

/// How a game that was finished came out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    pub seed: Seed,
    pub is_won: bool,
    /// About the share of the goal that was met, and above 1 for a win with moves to spare.
    pub margin: f64,
}

/// People's moves against a bot's: for each habit, totals over some positions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Comparison {
    pub positions: u32,
    /// The person's value less the bot's mean, and the square of that.
    pub gap: [f64; HABITS],
    pub squared_gap: [f64; HABITS],
    /// The continuous ranked probability score. It is least for a bot that varies just as the person does in each position.
    pub score: [f64; HABITS],
}

impl Comparison {
    pub fn merged(self, other: Self) -> Self {
        let sum = |own: [f64; HABITS], other: [f64; HABITS]| std::array::from_fn(|habit| own[habit] + other[habit]);
        Self {
            positions: self.positions + other.positions,
            gap: sum(self.gap, other.gap),
            squared_gap: sum(self.squared_gap, other.squared_gap),
            score: sum(self.score, other.score),
        }
    }
}

/// It hides which puzzle the level is, and how wide.
pub(super) trait Study: Sync {
    fn level(&self) -> &Arc<Level>;

    fn games(&self) -> usize;

    fn moves(&self) -> usize;

    /// A level that is endless has none.
    fn results(&self) -> &[Outcome];

    /// Has a bot move twice in one position of `every`.
    fn compare(&self, skill: &Skill, seed: Seed, every: usize) -> Comparison;

    /// A bot's game of a deal.
    fn play(&self, skill: &Skill, seed: Seed, index: u32) -> Outcome;
}

/// The games must be of one level, and there must be one.
pub(super) fn of(games: &[&Observed]) -> Box<dyn Study> {
    bot_puzzle::run(&games[0].level, Prepare(games))
}

struct Prepare<'a>(&'a [&'a Observed]);

struct Games<P: BotPuzzle> {
    level: Arc<Level>,
    puzzle: P,
    games: usize,
    moves: usize,
    positions: Vec<(P::State, Habits)>,
    results: Vec<Outcome>,
}

impl Job for Prepare<'_> {
    type Output = Box<dyn Study>;

    fn run<P: BotPuzzle>(self, prepare: impl Fn(Rules) -> P) -> Box<dyn Study> {
        let level = self.0[0].level.clone();
        let (puzzle, games) = (prepare(level.rules), self.0.len());
        let mut study = Games { level, puzzle, games, moves: 0, positions: Vec::new(), results: Vec::new() };
        for game in self.0 {
            study.add(game);
        }
        Box::new(study)
    }
}

impl<P: BotPuzzle> Games<P> {
    fn add(&mut self, game: &Observed) {
        let of_puzzle = |played: &Move| played.to_string().parse::<P::Move>().expect("it is a move of this puzzle");
        let (mut state, mut positions) = (self.puzzle.start(game.seed), Vec::new());
        for turn in game.moves.split_inclusive(|played| !played.is_exchange()) {
            let Some((play, exchanges)) = turn.split_last().filter(|(last, _)| !last.is_exchange()) else { break };
            // A second exchange undoes the first.
            let prepare = exchanges.first().filter(|_| exchanges.len() % 2 == 1).map(of_puzzle);
            let plan = Plan { prepare, ..Plan::only(of_puzzle(play)) };
            if !game.hints.contains(&self.puzzle.progress(&state).moves) {
                positions.push((state.clone(), self.puzzle.habits(&state, plan)));
            }
            self.puzzle.follow(&mut state, plan);
        }
        self.moves += self.puzzle.progress(&state).moves as usize;
        self.positions.extend(spread(positions.len(), MOST_POSITIONS).map(|index| positions[index].clone()));
        if self.puzzle.progress(&state).is_over() && !self.level.rules.goal.is_endless() {
            self.results.push(self.outcome(&state, game.seed));
        }
    }

    fn outcome(&self, state: &P::State, seed: Seed) -> Outcome {
        let (puzzle, rules, progress) = (&self.puzzle, self.puzzle.rules(), self.puzzle.progress(state));
        let is_won = progress.status == Status::Won;
        let margin = if is_won {
            1.0 + rules.moves.map_or(0.2, |limit| 1.0 - f64::from(progress.moves) / f64::from(limit.get()))
        } else {
            let tasks = rules.goal.tasks(progress, puzzle.left(state), puzzle.left(&puzzle.start(seed)));
            let left = tasks.iter().map(|task| (task.left as f64 / task.total.max(1) as f64).min(1.0));
            0.9 - 0.5 * left.fold(0.0, f64::max)
        };
        Outcome { seed, is_won, margin }
    }
}

impl<P: BotPuzzle> Study for Games<P> {
    fn level(&self) -> &Arc<Level> {
        &self.level
    }

    fn games(&self) -> usize {
        self.games
    }

    fn moves(&self) -> usize {
        self.moves
    }

    fn results(&self) -> &[Outcome] {
        &self.results
    }

    fn compare(&self, skill: &Skill, seed: Seed, every: usize) -> Comparison {
        let mut total = Comparison::default();
        for (position, (state, persons)) in (0u32..).zip(&self.positions).skip(seed as usize % every).step_by(every) {
            let dice = &mut Dice::new(seed ^ (self.moves as u32) << 12, Stream::Bot(position));
            let mut try_once =
                || self.puzzle.habits(state, self.puzzle.choose_in_time(P::seen(state), Some(skill), dice));
            let (first, second) = (try_once(), try_once());
            total.positions += 1;
            for habit in 0..HABITS {
                let [person, first, second] = [persons[habit], first[habit], second[habit]].map(f64::from);
                let gap = person - first.midpoint(second);
                total.gap[habit] += gap;
                total.squared_gap[habit] += gap * gap;
                total.score[habit] += ((person - first).abs() + (person - second).abs() - (first - second).abs()) / 2.0;
            }
        }
        total
    }

    fn play(&self, skill: &Skill, seed: Seed, index: u32) -> Outcome {
        let (mut state, dice) = (self.puzzle.start(seed), &mut Dice::new(seed, Stream::Bot(index)));
        self.puzzle.play_on(&mut state, Bot::Custom(*skill), dice, MAX_MOVES, |_, _| {});
        self.outcome(&state, seed)
    }
}
