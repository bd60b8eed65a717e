//! What the two puzzles have in common, so that history, recordings and bots are written once.

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::sync::Arc;

use crate::cell::Rows;
use crate::dice::Seed;
use crate::goal::Left;
use crate::progress::Progress;
use crate::rules::Rules;

/// A level made ready to play. All that changes in a game is in its small `State`.
pub trait Puzzle: Send + Sync {
    type State: Clone + Debug + Eq + Send;
    type Move: Copy + Debug + PartialEq + Display + FromStr<Err = IllegalMove> + Send;
    type Event: Clone + Debug;

    fn rules(&self) -> &Rules;

    fn start(&self, seed: Seed) -> Self::State {
        self.start_on_board_of(seed, seed)
    }

    /// The board that one seed gives, rows to come included, with the bubbles or gems that another deals.
    fn start_on_board_of(&self, board_seed: Seed, seed: Seed) -> Self::State;

    /// Resolves a move at once. An illegal one changes nothing.
    fn play(
        &self,
        state: &mut Self::State,
        played: Self::Move,
        events: &mut impl Events<Self::Event>,
    ) -> Result<(), IllegalMove>;

    /// A legal move for each different thing that the player could do now.
    fn moves(&self, state: &Self::State) -> Vec<Self::Move>;

    fn progress<'a>(&self, state: &'a Self::State) -> &'a Progress;

    fn left(&self, state: &Self::State) -> Left;

    fn rows(&self, state: &Self::State) -> Rows;

    /// What a player sees besides the rows and totals, as text. Recordings hold a digest of it.
    fn details(&self, state: &Self::State) -> String;
}

/// Hears what happens during a move. `()` hears nothing, so a move costs bots no allocation.
pub trait Events<E> {
    fn emit(&mut self, event: impl FnOnce() -> E);
}

impl<E> Events<E> for () {
    #[inline]
    fn emit(&mut self, _: impl FnOnce() -> E) {}
}

impl<E> Events<E> for Vec<E> {
    fn emit(&mut self, event: impl FnOnce() -> E) {
        self.push(event());
    }
}

/// Why a move was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    #[error("a shooter move is `swap` or an angle from -80 to 80 in steps of 0.25, such as `-12.25`")]
    NotAShot,
    #[error("this level does not allow `swap`")]
    SwapForbidden,
    #[error("a match-3 move is the row and column of two gems, such as `3,4:3,5`")]
    NotASwap,
    #[error("one of the cells is off the board")]
    OffTheBoard,
    #[error("the two cells do not share a side")]
    NotNeighbours,
    #[error("one of the cells holds nothing that can move")]
    Immovable,
    #[error("the swap makes no run of three")]
    NoRun,
    #[error("a move of a match needs a `tick` and a `player`")]
    NoPlayer,
}

/// A puzzle together with one of its states.
#[derive(Debug)]
pub struct PuzzleGame<P: Puzzle> {
    pub puzzle: Arc<P>,
    pub state: P::State,
}

impl<P: Puzzle> PuzzleGame<P> {
    pub fn new(puzzle: P, seed: Seed) -> Self {
        Self { state: puzzle.start(seed), puzzle: Arc::new(puzzle) }
    }

    /// Plays a move and lists what happened.
    pub fn play(&mut self, played: P::Move) -> Result<Vec<P::Event>, IllegalMove> {
        let mut events = Vec::new();
        self.puzzle.play(&mut self.state, played, &mut events)?;
        Ok(events)
    }

    /// What a move would do.
    pub fn preview(&self, played: P::Move) -> Result<Vec<P::Event>, IllegalMove> {
        self.clone().play(played)
    }

    pub fn moves(&self) -> Vec<P::Move> {
        self.puzzle.moves(&self.state)
    }

    pub fn progress(&self) -> &Progress {
        self.puzzle.progress(&self.state)
    }

    pub fn rows(&self) -> Rows {
        self.puzzle.rows(&self.state)
    }
}

impl<P: Puzzle> Clone for PuzzleGame<P> {
    fn clone(&self) -> Self {
        Self { puzzle: self.puzzle.clone(), state: self.state.clone() }
    }
}
