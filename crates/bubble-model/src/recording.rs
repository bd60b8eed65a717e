//! A game as a file: the level, the seed and the moves, with enough to tell if a replay differs.

use std::num::NonZeroU32;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::dice::Seed;
use crate::file::{self, FileError, Limit};
use crate::game::{Game, Turn};
use crate::level::Draft;
use crate::puzzle::IllegalMove;

const FORMAT: u32 = 1;

/// Room for the largest level and over 100,000 moves.
const LIMIT: Limit = Limit { mebibytes: 8, of: "a recording" };

/// The contents of a `.replay` file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    format: u32,
    /// The stem of the level's file, which names a level that has no name.
    stem: String,
    seed: Seed,
    level: String,
    result: Outcome,
    #[serde(default)]
    moves: Vec<Recorded>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Recorded {
    #[serde(rename = "move")]
    played: String,
    /// Of the state after the move.
    digest: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Outcome {
    status: String,
    score: u64,
}

impl Outcome {
    fn of(game: &Game) -> Self {
        Self { status: game.progress().status.to_string(), score: game.progress().score }
    }

    fn words(&self) -> String {
        format!("{} with {} points", self.status.escape_debug(), self.score)
    }
}

/// Why a recording cannot be read, or does not play as it says.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("this is not a recording: {0}")]
    Malformed(toml::de::Error),
    #[error("this recording was made by a newer version of Bubbleworks (format {0})")]
    Newer(u32),
    #[error("the level in this recording has errors:\n{0}")]
    BadLevel(String),
    #[error("move {number} (`{}`) is illegal: {cause}", played.escape_debug())]
    Illegal { number: usize, played: String, cause: IllegalMove },
    #[error("the replay differs from the recording at move {number} (`{played}`)")]
    Differs { number: usize, played: String },
    #[error("the replay differs from the recording: it ends {replayed}, not {recorded}")]
    OtherResult { replayed: String, recorded: String },
}

impl Recording {
    /// The extension of recording files.
    pub const EXTENSION: &str = "replay";

    pub fn of(game: &Game) -> Self {
        let mut again = Game::new(game.level().clone(), game.seed());
        let moves = game.history().iter().map(|&played| {
            again.play(played).expect("a game's own moves are legal");
            Recorded { played: played.to_string(), digest: again.digest() }
        });
        let level = game.level();
        let (stem, text) = (level.stem.clone(), level.text.clone());
        Self { format: FORMAT, stem, seed: game.seed(), level: text, result: Outcome::of(game), moves: moves.collect() }
    }

    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        Self::read(&file::read(path, LIMIT)?)
    }

    pub fn read(text: &str) -> Result<Self, ReplayError> {
        #[derive(Deserialize)]
        struct Header {
            format: NonZeroU32,
        }
        match toml::from_str(text).map_err(ReplayError::Malformed)? {
            Header { format } if format.get() > FORMAT => Err(ReplayError::Newer(format.get())),
            Header { .. } => toml::from_str(text).map_err(ReplayError::Malformed),
        }
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recording holds only strings and numbers")
    }

    /// The recorded game before its first move.
    pub fn start(&self) -> Result<Game, ReplayError> {
        let draft = Draft::read(&self.stem, &self.level);
        let level = draft.level().ok_or_else(|| ReplayError::BadLevel(draft.report(&self.stem, false)))?;
        Ok(Game::new(level.clone(), self.seed))
    }

    /// Plays every move, showing each to `watch`, and checks them and the result.
    pub fn replay(&self, mut watch: impl FnMut(&Game, Turn)) -> Result<Game, ReplayError> {
        let mut game = self.start()?;
        for (number, Recorded { played, digest }) in (1..).zip(&self.moves) {
            let turn = game.parse_move(played).and_then(|played| game.play(played));
            let turn = turn.map_err(|cause| ReplayError::Illegal { number, played: played.clone(), cause })?;
            if game.digest() != *digest {
                return Err(ReplayError::Differs { number, played: played.clone() });
            }
            watch(&game, turn);
        }
        match Outcome::of(&game) {
            outcome if outcome == self.result => Ok(game),
            outcome => Err(ReplayError::OtherResult { replayed: outcome.words(), recorded: self.result.words() }),
        }
    }
}
