//! Finding the setting that gives a level a win rate, and stars to go with it.

use std::num::NonZeroU32;

use bubble_model::level::{EditError, Form, Value};
use bubble_model::{Draft, Key, Level, Setup, Stars};
use strum::{Display, EnumString, VariantNames};

use crate::bot::Bot;
use crate::playtest::Playtest;
use crate::tally::Tally;

/// A setting that comes this close ends the search for a better one.
const CLOSE_ENOUGH: f64 = 0.04;
const MOST_MISSES: u32 = 30;

/// The share of a bot's wins that count as good ones.
const GOOD_WINS: f64 = 1.0 / 3.0;

/// Whether a win rate is within five points of its target.
pub fn is_near(rate: f64, target: f64) -> bool {
    (rate - target).abs() <= 0.05
}

/// A setting that makes a level easier or harder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Knob {
    Moves,
    Misses,
    #[strum(to_string = "colours", serialize = "colors")]
    Colours,
}

impl Knob {
    pub fn key(self) -> Key {
        match self {
            Self::Moves => Key::Moves,
            Self::Misses => Key::PressureAfter,
            Self::Colours => Key::Colours,
        }
    }

    /// The knobs that a level has, the ones that it already uses first.
    fn of(level: &Level) -> Vec<Self> {
        let has_pressure = matches!(&level.setup, Setup::Shooter(setup) if setup.pressure_limit(0).is_some());
        let order = if level.rules.moves.is_some() {
            [Self::Moves, Self::Misses, Self::Colours]
        } else {
            [Self::Misses, Self::Moves, Self::Colours]
        };
        order.into_iter().filter(|&knob| knob != Self::Misses || has_pressure).collect()
    }
}

/// Why a level was not tuned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TuneError {
    #[error("the level has errors")]
    Invalid,
    #[error("an endless level is never won, so it has no win rate to tune")]
    Endless,
    #[error("the level has no pressure that counts misses or shots")]
    NoPressure,
    #[error("the bot never meets the goal, however many moves it has")]
    NeverWon,
    #[error(transparent)]
    Edit(#[from] EditError),
}

/// What to tune a level to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// The games that try each setting.
    pub playtest: Playtest,
    /// From 0 to 1.
    pub win_rate: f64,
    /// `None` tries each in turn, until one comes close.
    pub knob: Option<Knob>,
}

/// The nearest setting that was found.
#[derive(Clone, Debug)]
pub struct Tuned {
    pub knob: Knob,
    pub value: u32,
    /// The level with that setting.
    pub draft: Draft,
    /// Games with that setting, on seeds that played no part in choosing it.
    pub confirmed: Tally,
}

impl Tuning {
    pub fn run(self, draft: &Draft) -> Result<Tuned, TuneError> {
        let level = draft.level().ok_or(TuneError::Invalid)?;
        let mut knobs = Knob::of(level);
        knobs.retain(|&knob| self.knob.is_none_or(|chosen| chosen == knob));
        if level.rules.goal.is_endless() || knobs.is_empty() {
            return Err(if knobs.is_empty() { TuneError::NoPressure } else { TuneError::Endless });
        }

        let mut nearest: Option<(f64, Knob, u32)> = None;
        for knob in knobs {
            // Of settings that do equally well, the one nearest to the designer's own comes first.
            let mut rates = self.rates(draft, level, knob);
            if let Some(Value::Number(own)) = draft.value(knob.key()) {
                rates.sort_by_key(|(value, _)| value.abs_diff(own));
            }
            for (value, rate) in rates {
                let gap = (rate - self.win_rate).abs();
                // Another kind of setting must be clearly better than the one already found.
                let margin = |other: Knob| if other == knob { 0.0 } else { CLOSE_ENOUGH / 2.0 };
                nearest =
                    nearest.filter(|&(least, other, _)| least <= gap + margin(other)).or(Some((gap, knob, value)));
            }
            if nearest.is_some_and(|(gap, ..)| gap <= CLOSE_ENOUGH) {
                break;
            }
        }
        let (_, knob, value) = nearest.ok_or(TuneError::NeverWon)?;
        let draft = draft.with(knob.key(), Some(Value::Number(value)))?;
        let fresh = self.playtest.games..self.playtest.games.saturating_mul(2);
        let confirmed = self.playtest.run_part(draft.level().ok_or(TuneError::Invalid)?, fresh, &|_| true);
        Ok(Tuned { knob, value, draft, confirmed })
    }

    /// The win rates of some values of a knob, the nearest to the target among them.
    fn rates(self, draft: &Draft, level: &Level, knob: Knob) -> Vec<(u32, f64)> {
        let rate = |value| {
            let changed = draft.with(knob.key(), Some(Value::Number(value))).ok()?;
            Some((value, self.playtest.run(changed.level()?).win_rate()))
        };
        match (knob, knob.key().spec(level.kind()).form) {
            // Bots do not look at the limit, so games with none give the win rate of every limit.
            (Knob::Moves, _) => {
                let mut unlimited = level.clone();
                unlimited.rules.moves = None;
                let Tally { moves_needed, games, .. } = self.playtest.run(&unlimited);
                moves_needed
                    .iter()
                    .map(|(moves, _)| (moves as u32, f64::from(moves_needed.up_to(moves)) / f64::from(games)))
                    .collect()
            }
            (Knob::Colours, Form::Number(counts)) => counts.filter_map(rate).collect(),
            _ => {
                let (mut tried, mut range) = (Vec::new(), 1..MOST_MISSES + 1);
                while let Some((misses, rate)) = range.clone().nth(range.len() / 3).and_then(rate) {
                    range = if rate < self.win_rate { misses + 1..range.end } else { range.start..misses };
                    tried.push((misses, rate));
                }
                tried
            }
        }
    }
}

/// Two stars for a good `casual` win and three for a good `expert` one, unless neither wins.
///
/// They are for score if there is a move limit, unless the level already has stars for moves.
pub fn suggest_stars(level: &Level, games: u32, seed: u32) -> Option<Stars> {
    let limit = level.rules.moves.map(NonZeroU32::get);
    let is_for_score = limit.is_some() && !matches!(level.rules.stars, Some(Stars::Moves(_)));
    let [casual, expert] = [Bot::Casual, Bot::Expert].map(|bot| {
        let tally = Playtest { bot, games, seed }.run(level);
        let (values, share) =
            if is_for_score { (&tally.winning_scores, 1.0 - GOOD_WINS) } else { (&tally.moves_needed, GOOD_WINS) };
        values.quantile(share, tally.wins()).filter(|_| tally.wins() > 0).map(|value| value.min(999_999_000) as u32)
    });
    let (second, third) = (casual.or(expert)?, expert.or(casual)?);
    Some(if is_for_score {
        // Where the two bots score alike, the second star comes down, so that the third stays within reach.
        let (round, third) = (|score: u32| (score / 10 * 10).max(1), third.max(second).max(10));
        Stars::Score([round(second.min(round(third) - round(third).div_ceil(20))), round(third)])
    } else {
        Stars::Moves([second, third.min(second - 1).max(1)])
    })
}

/// A draft with these stars in place of any that it had.
pub fn with_stars(draft: &Draft, stars: Stars) -> Result<Draft, EditError> {
    let (key, other, pair) = match stars {
        Stars::Score(scores) => (Key::StarScores, Key::StarMoves, scores),
        Stars::Moves(moves) => (Key::StarMoves, Key::StarScores, moves),
    };
    draft.with(key, Some(Value::Pair(pair)))?.with(other, None)
}
