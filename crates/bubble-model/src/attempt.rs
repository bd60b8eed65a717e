//! One try at a level by a tester, as it is kept, sent and stored: a line of JSON.

use std::fmt::{self, Display};
use std::num::{NonZeroU32, ParseIntError};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::format::{Limit, TooLarge};
use crate::game::Game;
use crate::recording::Recording;

const FORMAT: u32 = 1;

/// A random number that names a tester or an attempt. It is written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Id(u64);

/// What a tester thought of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Rating {
    TooEasy,
    JustRight,
    TooHard,
}

/// It says nothing of when or on what it was played. How it ended is found by replaying it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    format: u32,
    /// The id of the pack.
    pub pack: String,
    /// A tester has another in each pack.
    pub tester: Id,
    pub nickname: String,
    pub id: Id,
    /// Orders one tester's attempts.
    pub number: u32,
    /// It rises with each change, so that of two copies the later is known.
    pub revision: u32,
    /// Whether the game may yet be carried on.
    pub is_open: bool,
    /// The milliseconds before each move that counts, or 0 where that is not known.
    pub thinking: Vec<u32>,
    /// For each hint that was shown, the moves that had been made.
    pub hints: Vec<u32>,
    pub rating: Option<Rating>,
    pub note: String,
    pub recording: Recording,
}

#[derive(Debug, thiserror::Error)]
pub enum AttemptError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("it was made by a newer version of Bubbleworks (format {0})")]
    Newer(u32),
    #[error("it cannot be read as an attempt: {:.200}", .0.to_string())]
    Malformed(#[from] serde_json::Error),
    #[error("it has over {most} {things}, the limit for an attempt")]
    TooMany { most: usize, things: &'static str },
}

impl Rating {
    pub const ALL: [Self; 3] = [Self::TooEasy, Self::JustRight, Self::TooHard];
}

impl Attempt {
    /// Of files that hold attempts, one to a line.
    pub const EXTENSION: &str = "results";
    pub const LIMIT: Limit = Limit { mebibytes: 1, of: "an attempt" };
    /// Each `swap` counts as one.
    pub const MAX_MOVES: usize = 2000;
    /// In characters.
    pub const MAX_NICKNAME: usize = 24;
    pub const MAX_NOTE: usize = 500;

    pub fn new(pack: String, tester: Id, id: Id, number: u32, game: &Game) -> Self {
        Self {
            format: FORMAT,
            pack,
            tester,
            nickname: String::new(),
            id,
            number,
            revision: 0,
            is_open: true,
            thinking: Vec::new(),
            hints: Vec::new(),
            rating: None,
            note: String::new(),
            recording: Recording::of(game.clone()),
        }
    }

    /// Its moves are not checked until they are replayed.
    pub fn read(line: &[u8]) -> Result<Self, AttemptError> {
        #[derive(Deserialize)]
        struct Header {
            format: NonZeroU32,
        }
        Self::LIMIT.check(line.len())?;
        let Header { format } = serde_json::from_slice(line)?;
        (format.get() <= FORMAT).ok_or(AttemptError::Newer(format.get()))?;
        let attempt: Self = serde_json::from_slice(line)?;
        for (count, most, things) in [
            (attempt.recording.move_count(), Self::MAX_MOVES, "moves"),
            (attempt.thinking.len(), Self::MAX_MOVES, "thinking times"),
            (attempt.hints.len(), Self::MAX_MOVES, "hints"),
            (attempt.nickname.chars().count(), Self::MAX_NICKNAME, "characters in its nickname"),
            (attempt.note.chars().count(), Self::MAX_NOTE, "characters in its note"),
        ] {
            (count <= most).ok_or(AttemptError::TooMany { most, things })?;
        }
        Ok(attempt)
    }

    /// With its line end.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("an attempt holds nothing that JSON cannot") + "\n"
    }
}

impl Id {
    pub fn draw(dice: &mut Dice) -> Self {
        Self(u64::from(dice.bits()) << 32 | u64::from(dice.bits()))
    }
}

impl Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

impl FromStr for Id {
    type Err = ParseIntError;

    fn from_str(digits: &str) -> Result<Self, ParseIntError> {
        u64::from_str_radix(digits, 16).map(Self)
    }
}

impl TryFrom<String> for Id {
    type Error = ParseIntError;

    fn try_from(digits: String) -> Result<Self, ParseIntError> {
        digits.parse()
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}
