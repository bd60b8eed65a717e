//! What a player has achieved.

use std::collections::{BTreeMap, BTreeSet};

use bubble_model::{Game, Recording, Seed};
use bubble_storage::SaveFile;
use serde::{Deserialize, Serialize};

/// A level's most stars and highest score, which may be from different wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub stars: u8,
    pub score: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct HighScore {
    pub score: u64,
    pub moves: u32,
    /// Tells apart two games that scored the same.
    pub seed: Seed,
}

impl HighScore {
    pub const KEPT: usize = 8;

    pub fn of(game: &Game) -> Self {
        Self { score: game.progress().score, moves: game.progress().moves, seed: game.seed() }
    }

    /// A game that outgrows a recording has its score kept at every move instead, and those are one game.
    fn is_same_game(&self, other: &Self) -> bool {
        let is_long = |score: &Self| 2 * score.moves as usize >= Recording::MAX_MOVES;
        self == other || self.seed == other.seed && is_long(self) && is_long(other)
    }
}

/// Levels and modes are named by their save keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub last_played: Option<String>,
    pub taught: BTreeSet<String>,
    levels: BTreeMap<String, Best>,
    /// The highest first.
    high_scores: BTreeMap<String, Vec<HighScore>>,
}

impl SaveFile for Progress {
    const FILE: &str = "progress.toml";
    const FORMAT: u32 = 1;
}

impl Progress {
    /// `None` if the level has not been won.
    pub fn best(&self, key: &str) -> Option<Best> {
        self.levels.get(key).copied()
    }

    pub fn high_scores(&self, key: &str) -> &[HighScore] {
        self.high_scores.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn add_win(&mut self, key: &str, win: Best) {
        let best = self.levels.entry(key.to_owned()).or_default();
        *best = Best { stars: best.stars.max(win.stars), score: best.score.max(win.score) };
    }

    pub fn add_high_score(&mut self, key: &str, score: HighScore) {
        let table = self.high_scores.entry(key.to_owned()).or_default();
        let best = table.extract_if(.., |old| old.is_same_game(&score)).fold(score, Ord::max);
        table.push(best);
        table.sort_by(|a, b| b.cmp(a));
        table.truncate(HighScore::KEPT);
    }

    /// Keeps the better of each result, so that no save can undo another.
    pub fn merge(&mut self, newer: Self) {
        self.last_played = newer.last_played.or(self.last_played.take());
        self.taught.extend(newer.taught);
        for (key, best) in newer.levels {
            self.add_win(&key, best);
        }
        for (key, table) in newer.high_scores {
            for score in table {
                self.add_high_score(&key, score);
            }
        }
    }
}
