//! What bots need from a puzzle, and picking the narrowest sets that hold a level.

use std::hash::Hash;

use bubble_model::match3::{self, Match3};
use bubble_model::shooter::{self, Shooter};
use bubble_model::{Bits, Dice, Game, Level, Move, Place, Position, Puzzle, PuzzleGame, Rules, Setup};

use crate::bot::Bot;

/// One turn: perhaps an exchange of bubbles, which is free, and then a move that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan<M> {
    pub prepare: Option<M>,
    pub play: M,
}

impl<M> Plan<M> {
    pub fn only(play: M) -> Self {
        Self { prepare: None, play }
    }

    pub fn moves(self) -> impl Iterator<Item = M> {
        self.prepare.into_iter().chain([self.play])
    }
}

pub(crate) trait BotPuzzle: Puzzle<Move: Into<Move>> {
    /// What a player can see. It holds no generator, queue or incoming row, so no bot can peek.
    type Seen: Hash;

    fn seen(state: &Self::State) -> &Self::Seen;

    /// A bot's turn in a game that is not over.
    fn choose(&self, seen: &Self::Seen, bot: Bot, dice: &mut Dice) -> Plan<Self::Move>;

    /// Every different turn that could be taken, for the solver.
    fn plans(&self, state: &Self::State) -> Vec<Plan<Self::Move>>;

    /// Roughly how much is left to do before the goal is met, for the solver.
    fn distance(&self, state: &Self::State) -> f32;

    /// The cells of the starting board that have not been dealt with yet.
    fn survivors(&self, seen: &Self::Seen) -> impl Iterator<Item = Place>;

    #[inline]
    fn follow(&self, state: &mut Self::State, plan: Plan<Self::Move>) {
        for played in plan.moves() {
            self.play(state, played, &mut ()).expect("a plan holds only legal moves");
        }
    }

    /// Has a bot play until the game is over or has reached `most_moves`. `watch` is shown each turn before it is taken.
    #[inline]
    fn play_on(
        &self,
        state: &mut Self::State,
        bot: Bot,
        dice: &mut Dice,
        most_moves: u32,
        mut watch: impl FnMut(&Self::State, Plan<Self::Move>),
    ) {
        while !self.progress(state).is_over() && self.progress(state).moves < most_moves {
            let plan = self.choose(Self::seen(state), bot, dice);
            watch(state, plan);
            self.follow(state, plan);
        }
    }
}

/// Work that is written once, for any puzzle of any width.
pub(crate) trait Job {
    type Output;

    /// `prepare` makes the level ready to play under the given rules.
    fn run<P: BotPuzzle>(self, prepare: impl Fn(Rules) -> P) -> Self::Output;
}

pub(crate) fn run<J: Job>(level: &Level, job: J) -> J::Output {
    const SMALL: usize = Bits::<2>::CAPACITY;
    const MEDIUM: usize = Bits::<4>::CAPACITY;
    match &level.setup {
        Setup::Shooter(setup) => match setup.shape.slots() {
            ..=SMALL => job.run(|rules| Shooter::<2>::new(rules, setup)),
            slots if slots <= MEDIUM => job.run(|rules| Shooter::<4>::new(rules, setup)),
            _ => job.run(|rules| Shooter::<{ shooter::WIDEST }>::new(rules, setup)),
        },
        Setup::Match3(setup) => match setup.slots() {
            ..=SMALL => job.run(|rules| Match3::<2>::new(rules, setup)),
            _ => job.run(|rules| Match3::<{ match3::WIDEST }>::new(rules, setup)),
        },
    }
}

/// The moves of a bot's next turn: a hint, or an opponent's play. None if the game is over.
pub fn suggest(game: &Game, bot: Bot, dice: &mut Dice) -> Vec<Move> {
    fn plan<P: BotPuzzle>(playing: &PuzzleGame<P>, bot: Bot, dice: &mut Dice) -> Vec<Move> {
        playing.puzzle.choose(P::seen(&playing.state), bot, dice).moves().map(Into::into).collect()
    }
    match game.position() {
        _ if game.progress().is_over() => Vec::new(),
        Position::Shooter(playing) => plan(playing, bot, dice),
        Position::Match3(playing) => plan(playing, bot, dice),
    }
}

/// The points and pieces that the goal still needs, in pieces.
pub(crate) fn shortfall<P: Puzzle>(puzzle: &P, state: &P::State) -> f32 {
    let (rules, progress) = (puzzle.rules(), puzzle.progress(state));
    let points = rules.goal.score.map_or(0, |score| score.saturating_sub(progress.score));
    let pieces =
        rules.goal.collect.iter().zip(progress.collected).map(|(wanted, got)| wanted.saturating_sub(got) as f32);
    points as f32 / rules.points.max(1) as f32 + 3.0 * pieces.sum::<f32>()
}
