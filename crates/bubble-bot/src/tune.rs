//! Finding the setting that gives a level a win rate.

use bubble_model::level::{EditError, Form, Value};
use bubble_model::{Draft, Key, Level, Setup};
use strum::{Display, EnumString, VariantNames};

use crate::playtest::{MAX_MOVES, Playtest};
use crate::prove::Proof;
use crate::stars::with_suggested_stars;
use crate::tally::Tally;

/// A setting that comes this close ends the search for a better one.
const CLOSE_ENOUGH: f64 = 0.04;
const MOST_MISSES: u32 = 30;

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
    #[error("the bot's games were cut off at {MAX_MOVES} moves before any met the goal")]
    CutOff,
    #[error("the goal is out of reach, however many moves there are")]
    Unreachable,
    #[error(
        "it is a puzzle: it leaves nothing to chance, and can be won in {0} moves. A win rate says little of a puzzle, \
         and more moves would spoil it; to tune it all the same, name the setting to change"
    )]
    Puzzle(u32),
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
    /// Whether the stars are set to suit the new setting.
    pub sets_stars: bool,
}

/// The nearest setting that was found.
#[derive(Clone, Debug)]
pub struct Tuned {
    pub knob: Knob,
    pub value: u32,
    /// Whether that is another value than the level had.
    pub is_new: bool,
    /// The level with that setting, and perhaps with new stars.
    pub draft: Draft,
    pub has_suggested_stars: bool,
    /// Games with that setting, on seeds that played no part in choosing it.
    pub confirmed: Tally,
}

impl Tuning {
    /// It never makes a level worse: a setting that adds a problem, or is no nearer than the level's own, is passed over.
    pub fn run(self, draft: &Draft) -> Result<Tuned, TuneError> {
        let level = draft.level().ok_or(TuneError::Invalid)?;
        level.unreachable().is_none().ok_or(TuneError::Unreachable)?;
        if self.knob.is_none()
            && level.is_fixed()
            && let Some(moves) = Proof::quick(level, level.seed_for(None, 0), &|| true).shortest
        {
            return Err(TuneError::Puzzle(moves));
        }
        let keeps_sound = |knob, value| {
            let Ok(changed) = knob_at(draft, knob, value) else { return true };
            !changed.is_worse_than(draft)
                || self
                    .starred(&changed)
                    .is_ok_and(|starred| starred.is_some_and(|starred| !starred.is_worse_than(draft)))
        };
        let gap = |tuned: &Tuned| (tuned.confirmed.win_rate() - self.win_rate).abs();
        let nearest = self.nearest(draft, keeps_sound)?;
        let knob = nearest.as_ref().map_or(self.knobs(draft)?[0], |tuned| tuned.knob);
        let own = self.confirm(draft, knob, None)?;
        let tuned = nearest.filter(|tuned| gap(tuned) < gap(&own)).unwrap_or(own);
        Ok(match self.starred(&tuned.draft)? {
            Some(draft) => Tuned { draft, has_suggested_stars: true, ..tuned },
            None => tuned,
        })
    }

    /// The nearest of the settings that pass a test, if any does.
    pub(crate) fn nearest(
        self,
        draft: &Draft,
        is_allowed: impl Fn(Knob, u32) -> bool,
    ) -> Result<Option<Tuned>, TuneError> {
        let mut nearest: Option<(f64, Knob, u32)> = None;
        let mut has_rates = false;
        for knob in self.knobs(draft)? {
            let mut gaps: Vec<(f64, u32)> = self
                .rates(draft, knob)?
                .into_iter()
                .map(|(value, rate)| ((rate - self.win_rate).abs(), value))
                .collect();
            has_rates |= !gaps.is_empty();
            // Of settings that do equally well, the one nearest to the designer's own comes first.
            let distance = |value: u32| value.abs_diff(value_of(draft, knob));
            gaps.sort_by(|a, b| a.0.total_cmp(&b.0).then(distance(a.1).cmp(&distance(b.1))));
            // Another kind of setting must be clearly better than the one already found.
            if let Some((gap, value)) = gaps.into_iter().find(|&(_, value)| is_allowed(knob, value))
                && nearest.is_none_or(|(least, ..)| gap + CLOSE_ENOUGH / 2.0 < least)
            {
                nearest = Some((gap, knob, value));
            }
            if nearest.is_some_and(|(gap, ..)| gap <= CLOSE_ENOUGH) {
                break;
            }
        }
        has_rates.ok_or(TuneError::NeverWon)?;
        nearest.map(|(_, knob, value)| self.confirm(draft, knob, Some(value))).transpose()
    }

    /// The knobs to try, of which there is at least one.
    fn knobs(self, draft: &Draft) -> Result<Vec<Knob>, TuneError> {
        let level = draft.level().ok_or(TuneError::Invalid)?;
        let mut knobs = Knob::of(level);
        knobs.retain(|&knob| self.knob.is_none_or(|chosen| chosen == knob));
        (!knobs.is_empty()).ok_or(TuneError::NoPressure)?;
        (!level.rules.goal.is_endless()).ok_or(TuneError::Endless)?;
        Ok(knobs)
    }

    /// Plays fresh games with a knob at some value, or else as the level has it.
    fn confirm(self, draft: &Draft, knob: Knob, value: Option<u32>) -> Result<Tuned, TuneError> {
        let own = value_of(draft, knob);
        let draft = value.map_or(Ok(draft.clone()), |value| knob_at(draft, knob, value))?;
        let fresh = self.playtest.games..self.playtest.games.saturating_mul(2);
        let confirmed = self.playtest.run_part(draft.level().ok_or(TuneError::Invalid)?, fresh, &|_| true);
        let value = value.unwrap_or(own);
        Ok(Tuned { knob, value, is_new: value != own, draft, has_suggested_stars: false, confirmed })
    }

    fn starred(self, draft: &Draft) -> Result<Option<Draft>, EditError> {
        if self.sets_stars { with_suggested_stars(draft, self.playtest.games, self.playtest.seed) } else { Ok(None) }
    }

    /// The win rates of some values of a knob, the nearest to the target among them.
    fn rates(self, draft: &Draft, knob: Knob) -> Result<Vec<(u32, f64)>, TuneError> {
        let rate = |value| Some((value, self.playtest.run(knob_at(draft, knob, value).ok()?.level()?).win_rate()));
        let kind = draft.level().ok_or(TuneError::Invalid)?.kind();
        Ok(match (knob, knob.key().spec(kind).form) {
            // Bots do not look at the limit, so games with none give the win rate of every limit.
            (Knob::Moves, _) => {
                let unlimited = knob_at(draft, knob, 0)?;
                let tally = self.playtest.run(unlimited.level().ok_or(TuneError::Invalid)?);
                (tally.finished() > 0).ok_or(TuneError::CutOff)?;
                let Tally { moves_needed, games, .. } = tally;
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
        })
    }
}

fn value_of(draft: &Draft, knob: Knob) -> u32 {
    if let Some(Value::Number(value)) = draft.value(knob.key()) { value } else { 0 }
}

fn knob_at(draft: &Draft, knob: Knob, value: u32) -> Result<Draft, EditError> {
    draft.with(knob.key(), Some(Value::Number(value)))
}
