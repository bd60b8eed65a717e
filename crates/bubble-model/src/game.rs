//! A game of either puzzle, with its history.

use std::fmt::{self, Display};
use std::hash::Hasher;
use std::sync::Arc;

use fnv::FnvHasher;

use crate::cell::{Rows, row_text};
use crate::dice::Seed;
use crate::goal::{Left, Task};
use crate::level::{Level, Setup};
use crate::match3::{self, Match3};
use crate::progress::Progress;
use crate::puzzle::{IllegalMove, Puzzle, PuzzleGame};
use crate::shooter::{self, Shooter, VersusSide};

/// A move in either puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Shooter(shooter::Move),
    Match3(match3::Swap),
}

impl Move {
    /// Whether it only exchanges the launcher's bubbles, and so uses up no move.
    pub fn is_exchange(self) -> bool {
        self == Self::Shooter(shooter::Move::Swap)
    }
}

impl From<shooter::Move> for Move {
    fn from(played: shooter::Move) -> Self {
        Self::Shooter(played)
    }
}

impl From<match3::Swap> for Move {
    fn from(swap: match3::Swap) -> Self {
        Self::Match3(swap)
    }
}

impl Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shooter(played) => played.fmt(out),
            Self::Match3(swap) => swap.fmt(out),
        }
    }
}

/// What a move did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    Shooter(Vec<shooter::Event>),
    Match3(Vec<match3::Event>),
}

/// The board of either puzzle between moves.
#[derive(Clone, Debug)]
pub enum Position {
    Shooter(Box<PuzzleGame<Shooter>>),
    Match3(Box<PuzzleGame<Match3>>),
}

/// Runs the same code on whichever puzzle a position holds.
macro_rules! either {
    ($position:expr, $playing:ident => $body:expr) => {
        match $position {
            Position::Shooter($playing) => $body,
            Position::Match3($playing) => $body,
        }
    };
}

/// One attempt at a level. The same level, seed and moves always give the same game.
#[derive(Clone, Debug)]
pub struct Game {
    level: Arc<Level>,
    seed: Seed,
    position: Position,
    at_start: Left,
    history: Vec<Move>,
    /// Only in a match.
    pub(crate) versus_side: Option<VersusSide>,
}

impl Game {
    pub fn new(level: Arc<Level>, seed: Seed) -> Self {
        let position = match &level.setup {
            Setup::Shooter(setup) => Position::Shooter(PuzzleGame::new(Shooter::new(level.rules, setup), seed).into()),
            Setup::Match3(setup) => Position::Match3(PuzzleGame::new(Match3::new(level.rules, setup), seed).into()),
        };
        let at_start = either!(&position, playing => playing.puzzle.left(&playing.state));
        Self { level, seed, position, at_start, history: Vec::new(), versus_side: None }
    }

    /// The game as it was after its first `moves`, with each `swap` counting as one.
    pub fn rewound(&self, moves: usize) -> Self {
        let mut game = Self::new(self.level.clone(), self.seed);
        for &played in self.history.iter().take(moves) {
            game.play(played).expect("a game's own moves are legal");
        }
        game
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played so far.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    pub fn progress(&self) -> &Progress {
        either!(&self.position, playing => playing.progress())
    }

    pub fn rows(&self) -> Rows {
        either!(&self.position, playing => playing.rows())
    }

    /// Each part of the goal and how far it has got.
    pub fn tasks(&self) -> Vec<Task> {
        let left = either!(&self.position, playing => playing.puzzle.left(&playing.state));
        self.level.rules.goal.tasks(self.progress(), left, self.at_start)
    }

    /// A legal move for each different thing that the player could do now.
    pub fn moves(&self) -> Vec<Move> {
        either!(&self.position, playing => playing.moves().into_iter().map(Move::from).collect())
    }

    /// Reads a move of this game's puzzle.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        match self.position {
            Position::Shooter(_) => text.parse().map(Move::Shooter),
            Position::Match3(_) => text.parse().map(Move::Match3),
        }
    }

    /// Plays a move. An illegal one changes nothing.
    pub fn play(&mut self, played: Move) -> Result<Turn, IllegalMove> {
        let turn = match (&mut self.position, played) {
            (Position::Shooter(playing), Move::Shooter(played)) => Turn::Shooter(match &mut self.versus_side {
                Some(versus_side) => versus_side.play(&playing.puzzle, &mut playing.state, played)?,
                None => playing.play(played)?,
            }),
            (Position::Match3(playing), Move::Match3(swap)) => Turn::Match3(playing.play(swap)?),
            (Position::Shooter(_), _) => return Err(IllegalMove::NotAShot),
            (Position::Match3(_), _) => return Err(IllegalMove::NotASwap),
        };
        self.history.push(played);
        Ok(turn)
    }

    /// A fingerprint of all that a player sees. Recordings store it, so it must never change.
    pub(crate) fn digest(&self) -> String {
        let rows: Vec<String> = self.rows().iter().map(|row| row_text(row)).collect();
        let details = either!(&self.position, playing => playing.puzzle.details(&playing.state));
        let Progress { status, score, moves, .. } = self.progress();
        let mut hasher = FnvHasher::default();
        hasher.write(format!("{}\n{details}\n{status} {score} {moves}", rows.join("\n")).as_bytes());
        format!("{:016x}", hasher.finish())
    }
}
