//! What a player has achieved.

use std::collections::{BTreeMap, BTreeSet};

use bubble_library::Kept;
use bubble_model::{Game, Seed};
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

impl Kept for Progress {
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
        table.push(score);
        table.sort_by(|a, b| b.cmp(a));
        table.dedup();
        table.truncate(HighScore::KEPT);
    }

    /// Keeps the better of each result, so that no save can undo another.
    pub fn merge(&mut self, newer: Self) {
        self.last_played = newer.last_played.or(self.last_played.take());
        self.taught.extend(newer.taught);
        newer.levels.iter().for_each(|(key, &best)| self.add_win(key, best));
        for (key, table) in newer.high_scores {
            table.into_iter().for_each(|score| self.add_high_score(&key, score));
        }
    }
}
