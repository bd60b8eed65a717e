//! A game as a file: the level, the seed and the moves, with enough to tell if a replay differs.

use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::dice::Seed;
use crate::file::{self, FileError, FormatError, Limit};
use crate::game::{Game, Move, Turn};
use crate::level::Draft;
use crate::puzzle::IllegalMove;
use crate::versus::{Match, Player, Stamp};

const FORMAT: u32 = 1;

const MAX_MOVES: usize = 20_000;

/// Room for the largest level and the most moves.
const LIMIT: Limit = Limit { mebibytes: 3, of: "a recording" };

/// The contents of a `.replay` file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    format: u32,
    /// The stem of the level's file, which names a level that has no name.
    stem: String,
    seed: Seed,
    level: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    versus: Option<Versus>,
    result: Outcome,
    #[serde(default)]
    moves: Vec<Recorded>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Versus {
    chains: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Recorded {
    #[serde(flatten)]
    stamp: Option<Stamp>,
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
    /// In a match, as the left player saw it.
    fn of(played: &Played) -> Self {
        let progress = played.game(None).progress();
        let status = match played {
            Played::Alone(_) => progress.status.to_string(),
            Played::Versus(contest) => {
                contest.winner().map_or("playing".to_owned(), |player| format!("won by {player}"))
            }
        };
        Self { status, score: progress.score }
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
    #[error("it cannot be read as a recording: {0}")]
    Format(FormatError),
    #[error("it has over {MAX_MOVES} moves, the limit for a recording")]
    TooLong,
    #[error("the level in this recording has errors:\n{0}")]
    BadLevel(String),
    #[error("move {number} (`{}`) is illegal: {cause}", played.escape_debug())]
    Illegal { number: usize, played: String, cause: IllegalMove },
    #[error("the replay differs from the recording at move {number} (`{}`)", played.escape_debug())]
    Differs { number: usize, played: String },
    #[error("the replay differs from the recording: it ends {replayed}, not {recorded}")]
    OtherResult { replayed: String, recorded: String },
}

/// What a recording holds: a game or a match, with its moves so far.
#[derive(Clone, Debug)]
pub enum Played {
    Alone(Game),
    Versus(Box<Match>),
}

impl From<Game> for Played {
    fn from(game: Game) -> Self {
        Self::Alone(game)
    }
}

impl From<Match> for Played {
    fn from(contest: Match) -> Self {
        Self::Versus(contest.into())
    }
}

impl Played {
    /// The board on which a move with this stamp is played.
    pub fn game(&self, stamp: Option<Stamp>) -> &Game {
        match self {
            Self::Alone(game) => game,
            Self::Versus(contest) => contest.game(stamp.map_or(Player::Left, |stamp| stamp.player)),
        }
    }

    pub fn seed(&self) -> Seed {
        match self {
            Self::Alone(game) => game.seed(),
            Self::Versus(contest) => contest.seed(),
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Alone(game) => game.progress().is_over(),
            Self::Versus(contest) => contest.winner().is_some(),
        }
    }

    /// Every move so far. Only those of a match have stamps.
    pub fn history(&self) -> Vec<(Option<Stamp>, Move)> {
        match self {
            Self::Alone(game) => game.history().iter().map(|&played| (None, played)).collect(),
            Self::Versus(contest) => contest.history().iter().map(|&(stamp, played)| (Some(stamp), played)).collect(),
        }
    }

    /// As it was after its first `moves`.
    pub fn rewound(&self, moves: usize) -> Self {
        match self {
            Self::Alone(game) => game.rewound(moves).into(),
            Self::Versus(contest) => contest.rewound(moves).into(),
        }
    }

    fn play(&mut self, stamp: Option<Stamp>, played: Move) -> Result<Turn, IllegalMove> {
        match self {
            Self::Alone(game) => game.play(played),
            Self::Versus(contest) => contest.play(stamp.ok_or(IllegalMove::NoPlayer)?, played),
        }
    }
}

impl Recording {
    /// The extension of recording files.
    pub const EXTENSION: &str = "replay";

    /// Of all the moves so far.
    pub fn of(played: impl Into<Played>) -> Self {
        let played = played.into();
        let (mut again, level) = (played.rewound(0), played.game(None).level());
        let moves = played.history().into_iter().map(|(stamp, played)| {
            again.play(stamp, played).expect("a game's own moves are legal");
            Recorded { stamp, played: played.to_string(), digest: again.game(stamp).digest() }
        });
        let moves = moves.collect();
        Self {
            format: FORMAT,
            stem: level.stem.clone(),
            seed: played.seed(),
            level: level.text.clone(),
            versus: if let Played::Versus(contest) = &played {
                Some(Versus { chains: contest.has_chains() })
            } else {
                None
            },
            // A match may since have set up its next round, which no move records.
            result: Outcome::of(&again),
            moves,
        }
    }

    /// What a file holds, with every move checked.
    pub fn load(path: &Path) -> Result<Played, ReplayError> {
        Self::open(path)?.replay(|_, _, _| {})
    }

    /// Writes the file all at once, making its folder if need be.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| file::save(path, self.to_toml()))
    }

    /// Reads a file. Its moves are not checked until they are replayed.
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        Self::read(&file::read(path, LIMIT)?)
    }

    /// As [`Recording::open`], from text.
    pub fn read(text: &str) -> Result<Self, ReplayError> {
        let recording: Self = file::parse(text, FORMAT).map_err(ReplayError::Format)?;
        if recording.moves.len() > MAX_MOVES { Err(ReplayError::TooLong) } else { Ok(recording) }
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recording holds only strings and numbers")
    }

    /// What was recorded, before its first move.
    pub fn start(&self) -> Result<Played, ReplayError> {
        let draft = Draft::read(&self.stem, &self.level);
        let level = draft.level().ok_or_else(|| ReplayError::BadLevel(draft.report(&self.stem, false)))?.clone();
        Ok(match self.versus {
            Some(Versus { chains }) => Match::new(level, self.seed, chains).into(),
            None => Game::new(level, self.seed).into(),
        })
    }

    /// Plays every move, showing each to `watch`, and checks them and the result.
    pub fn replay(&self, mut watch: impl FnMut(&Game, Turn, Option<Stamp>)) -> Result<Played, ReplayError> {
        let mut replayed = self.start()?;
        for (number, &Recorded { stamp, ref played, ref digest }) in (1..).zip(&self.moves) {
            let turn = replayed.game(stamp).parse_move(played).and_then(|played| replayed.play(stamp, played));
            let turn = turn.map_err(|cause| ReplayError::Illegal { number, played: played.clone(), cause })?;
            if replayed.game(stamp).digest() != *digest {
                return Err(ReplayError::Differs { number, played: played.clone() });
            }
            watch(replayed.game(stamp), turn, stamp);
        }
        match Outcome::of(&replayed) {
            outcome if outcome == self.result => Ok(replayed),
            outcome => Err(ReplayError::OtherResult { replayed: outcome.words(), recorded: self.result.words() }),
        }
    }
}
