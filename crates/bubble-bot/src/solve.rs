//! Searching for a short win. Unlike a bot, the solver sees the draws to come.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use bubble_model::{Dice, Game, Level, Move, Rules, Seed, Status, Stream};

use crate::bot::Bot;
use crate::bot_puzzle::{self, BotPuzzle, Job, Plan, shortfall};
use crate::playtest::MAX_MOVES;

/// How many games are kept after each move. A wider search follows when one fails, or was quick.
const WIDTHS: [usize; 4] = [48, 256, 1024, 4096];

/// The turns that one width may try, which bounds the search to some seconds.
const TURNS_A_WIDTH: usize = 2_000_000;

/// A search that found a win in fewer turns than this was quick.
const QUICK: usize = 10_000;

/// The expert's games that follow each search. They see goals that are far off, such as
/// a creature at the top of a tall level, better than the search's measure of distance does.
const PLAYOUTS: u32 = 100;

/// If those find nothing, every bot plays, up to this many games or turns in all. Each loses deals that another wins.
const OTHER_PLAYOUTS: u32 = 1500;
const OTHER_TURNS: u32 = 150_000;

/// A wider search does not make up more than this share of the points and pieces that the goal counts.
const HOPELESS: f32 = 0.5;

/// A won game with this seed, if the search finds one. `None` does not mean that there is none.
pub fn solve(level: &Arc<Level>, seed: Seed) -> Option<Game> {
    let mut game = Game::new(level.clone(), seed);
    for played in bot_puzzle::run(level, Solve { rules: level.rules, seed })? {
        game.play(played).expect("the search makes only legal moves");
    }
    Some(game)
}

struct Solve {
    rules: Rules,
    seed: Seed,
}

impl Job for Solve {
    type Output = Option<Vec<Move>>;

    fn run<P: BotPuzzle>(self, prepare: impl Fn(Rules) -> P) -> Self::Output {
        let puzzle = &(!self.rules.goal.is_endless()).then(|| prepare(self.rules))?;
        let at_start = shortfall(puzzle, &puzzle.start(self.seed));
        let mut search = Search { puzzle, seed: self.seed, shortest: None, least_shortfall: at_start };
        for (stage, width) in (0..).zip(WIDTHS) {
            let is_quick = search.beam(width) < QUICK;
            for index in stage * PLAYOUTS..(stage + 1) * PLAYOUTS {
                search.playout(Bot::Expert, index);
            }
            if search.shortest.is_none() {
                search.let_every_bot_play(stage * OTHER_PLAYOUTS);
            }
            let is_done =
                if search.shortest.is_some() { !is_quick } else { search.least_shortfall > HOPELESS * at_start };
            if is_done {
                break;
            }
        }
        Some(search.shortest?.into_iter().flat_map(Plan::moves).map(Into::into).collect())
    }
}

struct Search<'a, P: BotPuzzle> {
    puzzle: &'a P,
    seed: Seed,
    shortest: Option<Vec<Plan<P::Move>>>,
    least_shortfall: f32,
}

/// How a game in the beam was reached: from which game of the beam before, and by what turn.
type Link<M> = (usize, Plan<M>);

impl<P: BotPuzzle> Search<'_, P> {
    /// The most turns that a win may take and still be the shortest yet.
    fn most_turns(&self) -> usize {
        self.shortest.as_ref().map_or(MAX_MOVES as usize, |win| win.len() - 1)
    }

    fn let_every_bot_play(&mut self, first: u32) {
        let mut turns = 0;
        for (index, &bot) in (first..first + OTHER_PLAYOUTS).zip(Bot::ALL.iter().cycle()) {
            turns += self.playout(bot, index);
            if turns > OTHER_TURNS {
                break;
            }
        }
    }

    /// It gives the turns that it took.
    fn playout(&mut self, bot: Bot, index: u32) -> u32 {
        let (mut state, mut turns) = (self.puzzle.start(self.seed), Vec::new());
        let dice = &mut Dice::new(self.seed, Stream::Bot(index));
        self.puzzle.play_on(&mut state, bot.unhurried(), dice, self.most_turns() as u32, |_, plan| turns.push(plan));
        self.least_shortfall = self.least_shortfall.min(shortfall(self.puzzle, &state));
        if self.puzzle.progress(&state).status == Status::Won {
            self.shortest = Some(turns);
        }
        self.puzzle.progress(&state).moves
    }

    /// Tries every turn from each of the most promising games, one move deeper at a time. It gives the turns tried.
    fn beam(&mut self, width: usize) -> usize {
        let puzzle = self.puzzle;
        let after = |beam: &[P::State], (parent, plan): Link<P::Move>| {
            let mut state = beam[parent].clone();
            puzzle.follow(&mut state, plan);
            state
        };
        let mut beam = vec![puzzle.start(self.seed)];
        let mut links: Vec<Vec<Link<P::Move>>> = Vec::new();
        let mut tried = 0;
        while !beam.is_empty() && links.len() < self.most_turns() && tried < TURNS_A_WIDTH {
            let mut children = Vec::new();
            for (parent, state) in beam.iter().enumerate() {
                for link in puzzle.plans(state).into_iter().map(|plan| (parent, plan)) {
                    let state = after(&beam, link);
                    match puzzle.progress(&state).status {
                        Status::Won => {
                            self.shortest = Some(trace_back(&links, link));
                            return tried;
                        }
                        Status::Playing => children.push((puzzle.distance(&state), link)),
                        Status::Lost(_) => {}
                    }
                    self.least_shortfall = self.least_shortfall.min(shortfall(puzzle, &state));
                    tried += 1;
                }
            }
            children.sort_by(|a, b| a.0.total_cmp(&b.0));

            let (mut known, hasher) = (HashSet::new(), BuildHasherDefault::<DefaultHasher>::default());
            let states = children.into_iter().map(|(_, link)| (after(&beam, link), link));
            let kept;
            (beam, kept) =
                states.filter(|(state, _)| known.insert(hasher.hash_one(P::seen(state)))).take(width).unzip();
            links.push(kept);
        }
        tried
    }
}

fn trace_back<M: Copy>(links: &[Vec<Link<M>>], last: Link<M>) -> Vec<Plan<M>> {
    let mut path = vec![last];
    for step in links.iter().rev() {
        path.push(step[path[path.len() - 1].0]);
    }
    path.into_iter().rev().map(|(_, plan)| plan).collect()
}
