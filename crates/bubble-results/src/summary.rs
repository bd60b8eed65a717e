//! The figures of one version of a level.

use std::collections::{BTreeMap, HashMap};

use bubble_bot::wilson_interval;
use bubble_model::Place;
use bubble_model::attempt::Rating;
use serde::Serialize;

use crate::replayed::{Ending, Replayed};
use crate::results::Version;

/// With fewer testers than this, the figures say more of them than of the level.
pub const FEW_TESTERS: usize = 5;

/// Its fields are those of `bubble results --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub name: String,
    pub id: String,
    pub version: String,
    pub attempts: usize,
    pub wins: usize,
    pub abandoned: usize,
    /// An abandoned attempt counts as not won.
    pub win_rate: f64,
    pub interval: (f64, f64),
    /// All plain recordings count as one tester's.
    pub testers: usize,
    pub few_testers: bool,
    /// The testers who never won it.
    pub never_won: usize,
    /// These three are medians. The first is of the testers who have won.
    pub attempts_to_first_win: Option<usize>,
    pub abandoned_at_move: Option<u32>,
    pub thinking_seconds: Option<f64>,
    pub hints: usize,
    /// Too easy, just right and too hard: each tester's latest.
    pub ratings: [usize; 3],
    pub notes: Vec<Note>,
    /// Each from 0 to 1: beside the cell with the most shots, and as a share of the games that were not won.
    #[serde(skip)]
    pub shots: Vec<(Place, f32)>,
    #[serde(skip)]
    pub left: Vec<(Place, f32)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Note {
    pub tester: String,
    pub note: String,
}

impl Version {
    pub fn summary(&self) -> Summary {
        let games = || self.games.iter().map(AsRef::<Replayed>::as_ref);
        let ending = |ending| games().filter(move |game| game.ending() == ending);
        let mut by_tester: HashMap<_, Vec<&Replayed>> = HashMap::new();
        for game in games() {
            by_tester.entry(game.tester).or_default().push(game);
        }
        let (mut first_wins, mut ratings) = (Vec::new(), [0; Rating::ALL.len()]);
        for own in by_tester.values_mut() {
            own.sort_by_key(|game| game.number);
            first_wins.extend(own.iter().position(|game| game.ending() == Ending::Won).map(|before| before + 1));
            if let Some(rating) = own.iter().rev().find_map(|game| game.rating) {
                ratings[rating as usize] += 1;
            }
        }

        let (attempts, wins) = (self.games.len(), ending(Ending::Won).count());
        let win_rate = wins as f64 / attempts as f64;
        let thinking = games().flat_map(|game| game.observed.thinking.iter().copied()).filter(|&time| time > 0);
        let notes = games().filter(|game| !game.note.trim().is_empty());
        let shots = counted(games().flat_map(|game| &game.shots));
        let left = counted(games().filter(|game| game.ending() != Ending::Won).flat_map(|game| &game.left));
        Summary {
            name: self.level.name.in_language("en").to_owned(),
            id: self.level.id.clone(),
            version: self.name.clone(),
            attempts,
            wins,
            abandoned: ending(Ending::Abandoned).count(),
            win_rate,
            interval: wilson_interval(win_rate, attempts as u32),
            testers: by_tester.len(),
            few_testers: by_tester.len() < FEW_TESTERS,
            never_won: by_tester.len() - first_wins.len(),
            attempts_to_first_win: median(first_wins),
            abandoned_at_move: median(ending(Ending::Abandoned).map(|game| game.progress.moves)),
            thinking_seconds: median(thinking).map(|time| f64::from(time) / 1000.0),
            hints: games().map(|game| game.observed.hints.len()).sum(),
            ratings,
            notes: notes.map(|game| Note { tester: game.who(), note: game.note.clone() }).collect(),
            shots: shares(&shots, shots.values().copied().max().unwrap_or(0)),
            left: shares(&left, attempts - wins),
        }
    }
}

impl Summary {
    /// What there is to say beyond the win rate, each with a heading.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let [easy, right, hard] = self.ratings;
        let abandoned = self.abandoned_at_move.map(|moves| format!("{}, typically after move {moves}", self.abandoned));
        let facts = [
            ("First win", self.attempts_to_first_win.map(|attempt| format!("typically at attempt {attempt}"))),
            ("Never won", (self.never_won > 0).then(|| format!("{} of the {}", self.never_won, self.testers))),
            ("Abandoned", abandoned),
            ("Thinking", self.thinking_seconds.map(|seconds| format!("{seconds:.1} s a move"))),
            ("Hints", (self.hints > 0).then(|| self.hints.to_string())),
            (
                "Ratings",
                (easy + right + hard > 0).then(|| format!("{easy} too easy, {right} just right, {hard} too hard")),
            ),
        ];
        facts.into_iter().filter_map(|(heading, fact)| Some((heading, fact?))).collect()
    }
}

fn median<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    let middle = values.len().checked_sub(1)? / 2;
    values.into_iter().nth(middle)
}

fn counted<'a>(places: impl Iterator<Item = &'a Place>) -> BTreeMap<Place, usize> {
    let mut counts = BTreeMap::new();
    for &place in places {
        *counts.entry(place).or_default() += 1;
    }
    counts
}

fn shares(counts: &BTreeMap<Place, usize>, of: usize) -> Vec<(Place, f32)> {
    counts.iter().map(|(&place, &count)| (place, count as f32 / of as f32)).collect()
}
