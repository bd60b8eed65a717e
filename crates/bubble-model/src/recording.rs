//! A game as a file: the level, the seed and the moves, with enough to tell if a replay differs.

use serde::{Deserialize, Serialize};

use crate::dice::Seed;
use crate::format::{self, FormatError, Limit, TooLarge};
use crate::game::{Game, Turn};
use crate::game_or_match::GameOrMatch;
use crate::level::Draft;
use crate::puzzle::IllegalMove;
use crate::versus::{Match, Opponent, Stamp};

const FORMAT: u32 = 1;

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
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<Opponent>,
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
    fn of(played: &GameOrMatch) -> Self {
        let progress = played.game(None).progress();
        let status = match played {
            GameOrMatch::Alone(_) => progress.status.to_string(),
            GameOrMatch::Versus(contest) => {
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
    #[error("it cannot be read as a recording: {0}")]
    Format(FormatError),
    #[error("it has over {} moves, the limit for a recording", Recording::MAX_MOVES)]
    TooLong,
    #[error("the level in this recording has errors:\n{0}")]
    BadLevel(String),
    #[error("move {number} (`{}`) is illegal: {cause}", played.escape_debug())]
    Illegal { number: usize, played: String, cause: IllegalMove },
    #[error("the replay differs from the recording at move {number} (`{}`)", played.escape_debug())]
    Differs { number: usize, played: String },
    #[error("the replay differs from the recording: it ends {replayed}, not {recorded}")]
    OtherResult { replayed: String, recorded: String },
    #[error("it takes too long to replay")]
    Stopped,
}

/// Why a game was not recorded: the file could not have been read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("the game has over {} moves, the limit for a recording", Recording::MAX_MOVES)]
    TooLong,
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("it would not read back as it was played")]
    Garbled,
}

impl Recording {
    /// The extension of recording files.
    pub const EXTENSION: &str = "replay";
    pub const MAX_MOVES: usize = 20_000;
    /// Room for the largest level and the most moves.
    pub const LIMIT: Limit = Limit { mebibytes: 3, of: "a recording" };

    /// Of all the moves so far.
    pub fn of(played: impl Into<GameOrMatch>) -> Self {
        let played = played.into();
        let (mut again, level) = (played.rewound(0), played.game(None).level());
        let moves = played.moves_to_record().into_iter().map(|(stamp, played)| {
            again.play(stamp, played).expect("a game's own moves are legal");
            Recorded { stamp, played: played.to_string(), digest: again.game(stamp).digest() }
        });
        let moves = moves.collect();
        Self {
            format: FORMAT,
            stem: level.stem.clone(),
            seed: played.seed(),
            level: level.text.clone(),
            versus: played.contest().map(|contest| Versus { chains: contest.has_chains(), opponent: contest.opponent }),
            // A match may since have set up its next round, which no move records.
            result: Outcome::of(&again),
            moves,
        }
    }

    /// Its moves are not checked until they are replayed.
    pub fn read(text: &str) -> Result<Self, ReplayError> {
        let recording: Self = format::parse(text, FORMAT).map_err(ReplayError::Format)?;
        (recording.moves.len() <= Self::MAX_MOVES).ok_or(ReplayError::TooLong)?;
        Ok(recording)
    }

    /// The text of its file, which has been read back.
    pub fn to_toml(&self) -> Result<String, RecordError> {
        (self.moves.len() <= Self::MAX_MOVES).ok_or(RecordError::TooLong)?;
        let text = toml::to_string(self).map_err(|_| RecordError::Garbled)?;
        Self::LIMIT.check(text.len())?;
        Self::read(&text).is_ok_and(|read| read == *self).ok_or(RecordError::Garbled)?;
        Ok(text)
    }

    pub fn stem(&self) -> &str {
        &self.stem
    }

    pub fn level_text(&self) -> &str {
        &self.level
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// Whether a game is the one that this recorded, as it was then or later.
    pub fn is_start_of(&self, game: &Game) -> bool {
        let mut played = game.history().iter().map(ToString::to_string);
        (self.seed, self.level.as_str()) == (game.seed(), game.level().text())
            && self.moves.iter().all(|recorded| played.next().as_ref() == Some(&recorded.played))
    }

    /// What was recorded, before its first move.
    pub fn start(&self) -> Result<GameOrMatch, ReplayError> {
        let draft = Draft::read(&self.stem, &self.level);
        let level = draft.level().ok_or_else(|| ReplayError::BadLevel(draft.report(&self.stem, false)))?.clone();
        Ok(match self.versus {
            Some(Versus { chains, opponent }) => Match::new(level, self.seed, chains).against(opponent).into(),
            None => Game::new(level, self.seed).into(),
        })
    }

    /// Plays every move, showing each to `watch`, and checks them and the result.
    pub fn replay(&self, mut watch: impl FnMut(&Game, Turn, Option<Stamp>)) -> Result<GameOrMatch, ReplayError> {
        self.replay_while(|game, turn, stamp| {
            watch(game, turn, stamp);
            true
        })
    }

    /// The same, but `watch` says whether to go on.
    pub fn replay_while(
        &self,
        mut watch: impl FnMut(&Game, Turn, Option<Stamp>) -> bool,
    ) -> Result<GameOrMatch, ReplayError> {
        let mut replayed = self.start()?;
        for (number, &Recorded { stamp, ref played, ref digest }) in (1..).zip(&self.moves) {
            let turn = replayed.game(stamp).parse_move(played).and_then(|played| replayed.play(stamp, played));
            let turn = turn.map_err(|cause| ReplayError::Illegal { number, played: played.clone(), cause })?;
            if replayed.game(stamp).digest() != *digest {
                return Err(ReplayError::Differs { number, played: played.clone() });
            }
            watch(replayed.game(stamp), turn, stamp).ok_or(ReplayError::Stopped)?;
        }
        match Outcome::of(&replayed) {
            outcome if outcome == self.result => Ok(replayed),
            outcome => Err(ReplayError::OtherResult { replayed: outcome.words(), recorded: self.result.words() }),
        }
    }
}
