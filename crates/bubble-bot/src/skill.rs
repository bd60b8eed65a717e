//! How well a bot sees, thinks and aims, as a file says it.

use bubble_model::Dice;
use bubble_model::format::{self, FormatError};
use serde::Deserialize;

const FORMAT: u32 = 1;

/// Shares run from 0 to 1, and errors are standard deviations in degrees. `docs/bots.md` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    format: u32,
    /// For a typical move.
    pub thinking_seconds: f32,
    /// The share of turns on which it thinks of the goal, rather than only of the biggest match.
    pub focus: f32,
    /// How far out its idea of a move's worth is, as a share of that.
    pub misjudgement: f32,
    /// The share of turns on which it also weighs what a move leaves for the next.
    pub planning: f32,

    /// Of any shot with the full guide, of a straight shot with none, and what each bounce adds to that.
    pub guided_error: f32,
    pub aim_error: f32,
    pub bounce_error: f32,
    /// The most bounces that it thinks of.
    pub bounces: u8,
    /// The share of the smallest pops that it fails to notice, and of the rest, that each bounce hides.
    pub overlooked_shots: f32,
    pub overlooked_banks: f32,
    /// The share of a shot's risk of missing that it holds against the shot.
    pub caution: f32,
    /// The share of turns on which it also considers the next bubble.
    pub swapping: f32,

    /// The share of the smallest matches that it fails to notice.
    pub overlooked_swaps: f32,
    /// The steps of a cascade that it works out among the gems that it can see.
    pub foresight: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum SkillError {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("`{key}` must be from {least} to {most}")]
    OutOfRange { key: &'static str, least: f32, most: f32 },
}

/// How the hurry timer bears on one move.
pub(crate) enum Pace {
    Calm,
    Rushed(Skill),
    /// The timer makes the move.
    Late,
}

impl Skill {
    pub fn read(text: &str) -> Result<Self, SkillError> {
        let skill: Self = format::parse(text, FORMAT)?;
        for (key, value, least, most) in [
            ("thinking_seconds", skill.thinking_seconds, 0.0, 600.0),
            ("focus", skill.focus, 0.0, 1.0),
            ("misjudgement", skill.misjudgement, 0.0, 1.0),
            ("planning", skill.planning, 0.0, 1.0),
            ("guided_error", skill.guided_error, 0.0, 45.0),
            ("aim_error", skill.aim_error, 0.0, 45.0),
            ("bounce_error", skill.bounce_error, 0.0, 45.0),
            ("overlooked_shots", skill.overlooked_shots, 0.0, 1.0),
            ("overlooked_banks", skill.overlooked_banks, 0.0, 1.0),
            ("caution", skill.caution, 0.0, 1.0),
            ("swapping", skill.swapping, 0.0, 1.0),
            ("overlooked_swaps", skill.overlooked_swaps, 0.0, 1.0),
            ("foresight", skill.foresight as f32, 1.0, 10.0),
        ] {
            (least..=most).contains(&value).ok_or(SkillError::OutOfRange { key, least, most })?;
        }
        Ok(skill)
    }

    pub(crate) fn with_no_need_of_time(self) -> Self {
        Self { thinking_seconds: 0.0, ..self }
    }

    /// Whether it always makes the same move in the same position.
    pub(crate) fn is_unvarying(&self) -> bool {
        let errors = [self.guided_error, self.aim_error, self.bounce_error, self.misjudgement, self.thinking_seconds];
        let shares = [self.focus, self.planning, self.swapping];
        let overlooked = [self.overlooked_shots, self.overlooked_banks, self.overlooked_swaps];
        errors.iter().chain(&overlooked).all(|&value| value == 0.0)
            && shares.iter().all(|share| [0.0, 1.0].contains(share))
    }

    /// Someone who needs longer than the timer gives hurries, and the more they must, the less they see.
    #[inline]
    pub(crate) fn pace(&self, seconds_allowed: f32, dice: &mut Dice) -> Pace {
        let draw = dice.fraction();
        let needed = self.thinking_seconds * (0.4 + 1.8 * draw * draw);
        let haste = 1.0 - seconds_allowed / needed;
        if haste <= 0.0 {
            return Pace::Calm;
        } else if happens(haste * haste, dice) {
            return Pace::Late;
        }
        let worse = |share: f32| share + (1.0 - share) * haste;
        Pace::Rushed(Self {
            planning: 0.0,
            swapping: self.swapping * (1.0 - haste),
            guided_error: self.guided_error + self.aim_error * haste,
            overlooked_shots: worse(self.overlooked_shots),
            overlooked_swaps: worse(self.overlooked_swaps),
            ..*self
        })
    }

    #[inline]
    pub(crate) fn judged(&self, worth: f32, dice: &mut Dice) -> f32 {
        if self.misjudgement == 0.0 { worth } else { worth + worth.abs() * self.misjudgement * normal(dice) }
    }
}

/// Whether something that happens this share of the time happens now.
#[inline]
pub(crate) fn happens(share: f32, dice: &mut Dice) -> bool {
    share >= 1.0 || share > 0.0 && dice.fraction() < share
}

/// What is obvious is noticed: a move that is `size` times the smallest is overlooked `size` squared times less often.
#[inline]
pub(crate) fn is_overlooked(share: f32, size: f32, dice: &mut Dice) -> bool {
    share > 0.0 && happens(share / (size * size).max(1.0), dice)
}

/// The sum of four random bytes is close to normal, and exact on every machine.
#[inline]
pub(crate) fn normal(dice: &mut Dice) -> f32 {
    (dice.bits().to_le_bytes().map(f32::from).iter().sum::<f32>() - 510.0) / 147.8
}
