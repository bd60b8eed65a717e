//! What a playtest found. It holds only whole numbers, so the order of merging never shows.

use bubble_model::{Level, Loss, Place, shooter};

use crate::histogram::Histogram;

/// The widest board, and the tallest.
const COLUMNS: usize = *shooter::COLUMNS.end();
const ROWS: usize = *shooter::MAX_ROWS.end();

/// The games whose results are kept one by one, so that two versions of a level can be compared on the same seeds.
const COMPARED: usize = 1024;

/// For 95% intervals.
const Z: f64 = 1.959_964;

/// The 95% Wilson score interval of a win rate.
pub fn wilson_interval(rate: f64, games: u32) -> (f64, f64) {
    if games == 0 {
        return (0.0, 1.0);
    }
    let games = f64::from(games);
    let centre = rate + Z * Z / (2.0 * games);
    let spread = Z * (rate * (1.0 - rate) / games + (Z / (2.0 * games)).powi(2)).sqrt();
    let scale = 1.0 + Z * Z / games;
    (((centre - spread) / scale).clamp(0.0, rate), ((centre + spread) / scale).clamp(rate, 1.0))
}

/// Why a game was not won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Lost(Loss),
    /// It reached [`MAX_MOVES`](crate::MAX_MOVES).
    Unfinished,
}

impl Ending {
    const ALL: [Self; 4] =
        [Self::Lost(Loss::Overflow), Self::Lost(Loss::OutOfMoves), Self::Lost(Loss::Stuck), Self::Unfinished];

    pub fn reason(self) -> &'static str {
        match self {
            Self::Lost(loss) => loss.reason(),
            Self::Unfinished => "unfinished at 1000 moves",
        }
    }
}

/// The results of some games of one level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u32,
    /// Every shot or swap of gems, those past the move limit included.
    pub moves: u64,
    pub shuffles: u64,
    /// The moves of each game that met the goal, within the limit or by playing on past it.
    pub moves_needed: Histogram,
    /// The final score of every game.
    pub scores: Histogram,
    pub winning_scores: Histogram,
    /// The wins with one, two and three stars.
    pub stars: [u32; 3],
    /// The index of the first game that was won.
    pub first_win: Option<u32>,
    /// Whether neither the level nor the bot leaves anything to chance, so that all the games are one game.
    pub is_one_game: bool,
    /// For each traced win: the percentage of its moves that went on the last tenth of the goal.
    pub endgames: Histogram,
    /// A bit for each of the first games, set if it was won.
    won: [u64; COMPARED / 64],
    endings: [u32; Ending::ALL.len()],
    /// By place, in the traced games: the moves at whose start it was still to be dealt with.
    survival: Vec<u32>,
    pub(crate) traced_games: u32,
}

impl Tally {
    pub fn wins(&self) -> u32 {
        self.winning_scores.total()
    }

    /// The games that were stopped before they ended. They count as neither won nor lost.
    pub fn cut_off(&self) -> u32 {
        self.endings().into_iter().find(|&(ending, _)| ending == Ending::Unfinished).map_or(0, |(_, games)| games)
    }

    pub fn finished(&self) -> u32 {
        self.games - self.cut_off()
    }

    /// From 0 to 1, of the games that were finished.
    pub fn win_rate(&self) -> f64 {
        f64::from(self.wins()) / f64::from(self.finished().max(1))
    }

    /// How much the win rate has risen since a playtest on the same seeds, and the half-width of that change's 95%
    /// interval. Games that come out the same in both add no noise.
    pub fn change_from(&self, earlier: &Self) -> Option<(f64, f64)> {
        let games = (self.games.min(earlier.games) as usize).min(COMPARED);
        if games == 0 || self.cut_off() + earlier.cut_off() > 0 {
            return None;
        }
        let changes = || (0..games as u32).map(|game| f64::from(self.has_won(game)) - f64::from(earlier.has_won(game)));
        let mean = changes().sum::<f64>() / games as f64;
        let variance = changes().map(|change| (change - mean).powi(2)).sum::<f64>() / games as f64;
        Some((mean, Z * (variance / games as f64).sqrt()))
    }

    /// The 95% Wilson score interval of the win rate.
    pub fn interval(&self) -> (f64, f64) {
        wilson_interval(self.win_rate(), if self.is_one_game { self.finished().min(1) } else { self.finished() })
    }

    /// The moves within which a share of all the games met the goal, if that many did.
    pub fn moves_for(&self, share: f64) -> Option<u64> {
        self.moves_needed.quantile(share, self.games)
    }

    /// Why games were not won, commonest first.
    pub fn endings(&self) -> Vec<(Ending, u32)> {
        let mut endings: Vec<_> = Ending::ALL.into_iter().zip(self.endings).filter(|&(_, games)| games > 0).collect();
        endings.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
        endings
    }

    pub fn shuffles_a_game(&self) -> f64 {
        self.shuffles as f64 / f64::from(self.games.max(1))
    }

    /// More than one shuffle a game is a sign of too many colours, unless the game has no end.
    pub fn shuffles_too_often(&self, level: &Level) -> bool {
        self.shuffles_a_game() > 1.0 && !(level.rules.goal.is_endless() && level.rules.moves.is_none())
    }

    /// The moves that each starting cell lasts on average, longest first.
    pub fn survival(&self) -> Vec<(Place, f64)> {
        let mut cells: Vec<_> = self.survival.iter().copied().enumerate().filter(|&(_, moves)| moves > 0).collect();
        cells.sort_by_key(|&(_, moves)| std::cmp::Reverse(moves));
        let mean = |moves| f64::from(moves) / f64::from(self.traced_games);
        cells.into_iter().map(|(index, moves)| (Place::new(index / COLUMNS, index % COLUMNS), mean(moves))).collect()
    }

    /// Only for the first games.
    fn has_won(&self, index: u32) -> bool {
        self.won[index as usize / 64] >> (index % 64) & 1 == 1
    }

    pub(crate) fn count_win(&mut self, index: u32, score: u64, stars: usize) {
        self.winning_scores.add(score, 1);
        self.stars[stars - 1] += 1;
        self.first_win.get_or_insert(index);
        if let Some(word) = self.won.get_mut(index as usize / 64) {
            *word |= 1 << (index % 64);
        }
    }

    pub(crate) fn count_ending(&mut self, ending: Ending) {
        for (games, kind) in self.endings.iter_mut().zip(Ending::ALL) {
            *games += u32::from(kind == ending);
        }
    }

    pub(crate) fn count_survivors(&mut self, places: impl Iterator<Item = Place>) {
        self.survival.resize(ROWS * COLUMNS, 0);
        places.for_each(|place| self.survival[place.row * COLUMNS + place.column] += 1);
    }

    /// Adds in the results of other games of the same level.
    pub fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.moves += other.moves;
        self.shuffles += other.shuffles;
        self.traced_games += other.traced_games;
        self.moves_needed.merge(&other.moves_needed);
        self.scores.merge(&other.scores);
        self.winning_scores.merge(&other.winning_scores);
        self.endgames.merge(&other.endgames);
        self.is_one_game |= other.is_one_game;
        self.won = std::array::from_fn(|word| self.won[word] | other.won[word]);
        self.stars = std::array::from_fn(|star| self.stars[star] + other.stars[star]);
        self.first_win = self.first_win.into_iter().chain(other.first_win).min();
        self.survival.resize(self.survival.len().max(other.survival.len()), 0);
        let counts = self.endings.iter_mut().zip(other.endings).chain(self.survival.iter_mut().zip(other.survival));
        counts.for_each(|(count, more)| *count += more);
        self
    }
}
