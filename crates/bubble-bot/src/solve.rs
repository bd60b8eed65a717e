//! Searching for a short win. Unlike a bot, the solver sees the draws to come.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use bubble_model::{Dice, Game, Level, Move, Rules, Seed, Status};

use crate::bot::Bot;
use crate::playable::{self, Job, Plan, Playable};
use crate::playtest::MAX_MOVES;

/// How many games are kept after each move. A wider search follows when one fails.
const WIDTHS: [usize; 4] = [48, 256, 1024, 4096];

/// The turns that one width may try, which bounds the search to some seconds.
const TURNS_A_WIDTH: usize = 2_000_000;

/// The expert's games that follow each search that fails. They see goals that are far off, such as
/// a creature at the top of a tall level, better than the search's measure of distance does.
const PLAYOUTS: u32 = 100;

/// A won game with this seed, if the search finds one. `None` does not mean that there is none.
pub fn solve(level: &Arc<Level>, seed: Seed) -> Option<Game> {
    let mut game = Game::new(level.clone(), seed);
    for played in playable::run(level, Search { rules: level.rules, seed })? {
        game.play(played).expect("the search makes only legal moves");
    }
    Some(game)
}

struct Search {
    rules: Rules,
    seed: Seed,
}

impl Job for Search {
    type Output = Option<Vec<Move>>;

    fn run<P: Playable>(self, prepare: impl Fn(Rules) -> P) -> Self::Output {
        let puzzle = Some(prepare(self.rules)).filter(|_| !self.rules.goal.is_endless())?;
        WIDTHS.into_iter().enumerate().find_map(|(stage, width)| {
            let playouts = stage as u32 * PLAYOUTS..(stage as u32 + 1) * PLAYOUTS;
            let shortest = || playouts.filter_map(|index| playout(&puzzle, self.seed, index)).min_by_key(Vec::len);
            beam_search(&puzzle, self.seed, width).or_else(shortest)
        })
    }
}

fn playout<P: Playable>(puzzle: &P, seed: Seed, index: u32) -> Option<Vec<Move>> {
    let (mut state, mut dice, mut moves) = (puzzle.start(seed), Dice::new(seed, !index), Vec::new());
    puzzle.play_on(&mut state, Bot::Expert, &mut dice, MAX_MOVES, |_, plan| moves.extend(plan.moves().map(Into::into)));
    (puzzle.progress(&state).status == Status::Won).then_some(moves)
}

/// How a game in the beam was reached: from which game of the beam before, and by what turn.
type Link<M> = (usize, Plan<M>);

/// Tries every turn from each of the most promising games, one move deeper at a time.
fn beam_search<P: Playable>(puzzle: &P, seed: Seed, width: usize) -> Option<Vec<Move>> {
    let (mut beam, mut links, mut tried) = (vec![puzzle.start(seed)], Vec::<Vec<Link<P::Move>>>::new(), 0);
    let after = |beam: &[P::State], (parent, plan): Link<P::Move>| {
        let mut state = beam[parent].clone();
        puzzle.follow(&mut state, plan);
        state
    };
    while !beam.is_empty() && links.len() < MAX_MOVES as usize && tried < TURNS_A_WIDTH {
        let mut children = Vec::new();
        for link in beam
            .iter()
            .enumerate()
            .flat_map(|(parent, state)| puzzle.plans(state).into_iter().map(move |plan| (parent, plan)))
        {
            let state = after(&beam, link);
            match puzzle.progress(&state).status {
                Status::Won => return Some(trace_back(&links, link)),
                Status::Playing => children.push((puzzle.distance(&state), link)),
                Status::Lost(_) => {}
            }
            tried += 1;
        }
        children.sort_by(|a, b| a.0.total_cmp(&b.0));

        let (mut known, hasher) = (HashSet::new(), BuildHasherDefault::<DefaultHasher>::default());
        let states = children.into_iter().map(|(_, link)| (after(&beam, link), link));
        let kept;
        (beam, kept) = states.filter(|(state, _)| known.insert(hasher.hash_one(P::seen(state)))).take(width).unzip();
        links.push(kept);
    }
    None
}

fn trace_back<M: Copy + Into<Move>>(links: &[Vec<Link<M>>], last: Link<M>) -> Vec<Move> {
    let mut path = vec![last];
    for step in links.iter().rev() {
        path.push(step[path[path.len() - 1].0]);
    }
    path.into_iter().rev().flat_map(|(_, plan)| plan.moves()).map(Into::into).collect()
}
