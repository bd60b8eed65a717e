//! What is certain about a level with one seed. Like the solver, the prover sees the draws to come.

mod search;

use std::sync::Arc;

use bubble_model::shooter::{self, Aim};
use bubble_model::{Dice, Game, Level, Move, Position, PuzzleGame, Rules, Seed, Stream};

use self::search::{Effort, Searched, search};
use crate::bot::Bot;
use crate::bot_puzzle::{self, BotPuzzle, Job, Plan, suggest};
use crate::solve::solve;

/// The turns that each sort of search may try. They stand for time, so that a verdict is the same on every machine:
/// a few seconds, a few tenths of one, and less than a frame.
const THOROUGH: usize = 30_000_000;
const QUICK: usize = 1_500_000;
const FOR_A_HINT: usize = 60_000;

/// With more moves than this left, a quick search cannot reach the end.
pub const PUZZLE_MOVES: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Solvable,
    Impossible,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Proof {
    pub verdict: Verdict,
    /// Every line was followed for this many moves.
    pub searched: u32,
    /// The fewest moves that win, if that is proven.
    pub shortest: Option<u32>,
    /// The distinct wins within the move limit, if all were counted.
    pub solutions: Option<u64>,
    /// A shortest win that was found.
    pub win: Option<Game>,
}

impl Proof {
    /// Where the search does not reach, the solver is asked for a win.
    pub fn thorough(level: &Arc<Level>, seed: Seed) -> Self {
        let proof = Self::of(level, seed, THOROUGH, &|| true);
        match (proof.verdict == Verdict::Unknown).then(|| solve(level, seed)).flatten() {
            Some(win) => {
                let shortest = Some(win.progress().moves).filter(|&moves| moves == proof.searched + 1);
                Self { verdict: Verdict::Solvable, shortest, win: Some(win), ..proof }
            }
            None => proof,
        }
    }

    /// It does not try a level with too many moves. Once `go_on` refuses, it gives what it has.
    pub fn quick(level: &Arc<Level>, seed: Seed, go_on: &dyn Fn() -> bool) -> Self {
        let is_short = level.rules.moves.is_some_and(|limit| limit.get() <= PUZZLE_MOVES);
        Self::of(level, seed, if is_short { QUICK } else { 0 }, go_on)
    }

    fn of(level: &Arc<Level>, seed: Seed, turns: usize, go_on: &dyn Fn() -> bool) -> Self {
        if level.rules.goal.is_endless() || level.unreachable().is_some() {
            return Self { verdict: Verdict::Impossible, searched: 0, shortest: None, solutions: Some(0), win: None };
        }
        let effort = Effort { turns, counts_wins: level.rules.moves.is_some(), go_on };
        let Searched { depth, is_complete, wins, best } =
            bot_puzzle::run(level, Prove { rules: level.rules, seed, effort });
        let win = best.map(|plans| {
            let mut game = Game::new(level.clone(), seed);
            for played in plans.into_iter().flat_map(Plan::moves) {
                game.play(played).expect("the search makes only legal moves");
            }
            game
        });
        Self {
            verdict: match win {
                Some(_) => Verdict::Solvable,
                None if is_complete => Verdict::Impossible,
                None => Verdict::Unknown,
            },
            searched: depth,
            shortest: win.as_ref().map(|win| win.progress().moves),
            solutions: wins.filter(|_| is_complete),
            win,
        }
    }

    /// For a shooter's win: the narrowest range of aims that any of its shots has, in degrees.
    pub fn tolerance(&self) -> Option<f64> {
        let win = self.win.as_ref()?;
        let (mut game, mut fewest) = (win.rewound(0), None);
        for &played in win.history() {
            if let (Move::Shooter(shooter::Move::Shoot(aim)), Position::Shooter(playing)) = (played, game.position()) {
                let windows = playing.puzzle.sight(&playing.state.seen().board).windows();
                let window = windows.into_iter().find(|window| window.contains(aim))?;
                fewest = Some(window.width.min(fewest.unwrap_or(u32::MAX)));
            }
            game.play(played).ok()?;
        }
        fewest.map(|aims| f64::from(aims) * Aim::default().turned(1).degrees())
    }

    /// In a few words, for a designer.
    pub fn summary(&self) -> String {
        let counted = |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let mut parts = vec![self.verdict.to_string()];
        match (self.verdict, self.shortest, &self.win) {
            (_, Some(moves), _) => parts.push(format!("{} at the least", counted(moves.into(), "move"))),
            (_, None, Some(win)) => parts.push(format!("in {} or fewer", counted(win.progress().moves.into(), "move"))),
            (Verdict::Unknown, ..) => parts.push(format!("no win within {}", counted(self.searched.into(), "move"))),
            _ => {}
        }
        parts.extend(self.solutions.filter(|&count| count > 0).map(|count| counted(count, "solution")));
        parts.extend(self.tolerance().map(|degrees| format!("aim within {degrees}°")));
        parts.join(", ")
    }
}

struct Prove<'a> {
    rules: Rules,
    seed: Seed,
    effort: Effort<'a>,
}

impl Job for Prove<'_> {
    type Output = Searched<Move>;

    fn run<P: BotPuzzle>(self, prepare: impl Fn(Rules) -> P) -> Searched<Move> {
        let puzzle = prepare(self.rules);
        let Searched { depth, is_complete, wins, best } = search(&puzzle, puzzle.start(self.seed), self.effort);
        let widened =
            |plan: Plan<P::Move>| Plan { prepare: plan.prepare.map(Into::into), ..Plan::only(plan.play.into()) };
        Searched { depth, is_complete, wins, best: best.map(|plans| plans.into_iter().map(widened).collect()) }
    }
}

/// The moves of a good next turn: the start of a proven win if one is in reach, and otherwise the expert's.
pub fn hint(game: &Game) -> Vec<Move> {
    fn proven<P: BotPuzzle>(playing: &PuzzleGame<P>) -> Option<Vec<Move>> {
        let effort = Effort { turns: FOR_A_HINT, counts_wins: false, go_on: &|| true };
        let first = *search(playing.puzzle.as_ref(), playing.state.clone(), effort).best?.first()?;
        Some(first.moves().map(Into::into).collect())
    }
    let moves_left = game.level().rules.moves_left(game.progress());
    let proven = match game.position() {
        _ if game.progress().is_over() || moves_left.is_none_or(|left| left > PUZZLE_MOVES) => None,
        Position::Shooter(playing) => proven(playing),
        Position::Match3(playing) => proven(playing),
    };
    proven.unwrap_or_else(|| {
        suggest(game, Bot::Expert.unhurried(), &mut Dice::new(game.progress().moves, Stream::Bot(0)))
    })
}
