//! How well a bot sees, thinks and aims, as a file says it.

use bubble_model::Dice;
use bubble_model::format::{self, FormatError};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

/// Shares run from 0 to 1, and errors are standard deviations in degrees. `docs/bots.md` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The share of turns on which it swaps though it has no pop in mind.
    #[serde(default)]
    pub idle_swaps: f32,
    /// The share of turns on which it bounces a pop in though a straight shot would do.
    #[serde(default)]
    pub needless_banks: f32,
    /// The share of shots that it fires at any angle, and at any cell that it can reach.
    #[serde(default)]
    pub wild_shots: f32,
    #[serde(default)]
    pub careless_shots: f32,
    /// The share of misses that it leaves anywhere that does not lose.
    #[serde(default)]
    pub stray_misses: f32,
    /// The share of misses that it leaves as low as it can, rather than as high.
    #[serde(default)]
    pub low_misses: f32,
    /// What a pop is worth more for each row down, and for each bounce, in popped bubbles.
    #[serde(default)]
    pub taste_for_low_shots: f32,
    #[serde(default)]
    pub taste_for_banks: f32,
    /// The same, for each shell that it cracks.
    #[serde(default)]
    pub taste_for_cracks: f32,
    /// The share of pops that it never looks at, however big.
    #[serde(default)]
    pub unseen_shots: f32,

    /// The share of the smallest matches that it fails to notice.
    pub overlooked_swaps: f32,
    /// The steps of a cascade that it works out among the gems that it can see.
    pub foresight: u32,
    /// The share of turns on which it makes any swap.
    #[serde(default)]
    pub careless_swaps: f32,
    /// The share of swaps that it never looks at, however good.
    #[serde(default)]
    pub unseen_swaps: f32,
    /// What a swap is worth more for each row down, in gems.
    #[serde(default)]
    pub taste_for_low_swaps: f32,
    /// The share by which it values making a special more than is usual.
    #[serde(default)]
    pub taste_for_specials: f32,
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
    /// The first line of a file that was fitted.
    pub const HEADING: &str = "# A bot fitted to recorded games. The manual's page on bots says what each key means.\n";

    pub fn read(text: &str) -> Result<Self, SkillError> {
        let mut skill: Self = format::parse(text, FORMAT)?;
        let foresight = ("foresight", &mut (skill.foresight as f32), 1.0, 10.0);
        for (key, value, least, most) in skill.numbers().into_iter().chain([foresight]) {
            (least..=most).contains(value).ok_or(SkillError::OutOfRange { key, least, most })?;
        }
        Ok(skill)
    }

    /// The text of its file.
    pub fn to_toml(&self) -> String {
        format!("{}{}", Self::HEADING, toml::to_string(self).expect("a skill is only numbers"))
    }

    /// Each that is not whole, with its key and its limits.
    fn numbers(&mut self) -> [(&'static str, &mut f32, f32, f32); 26] {
        [
            ("thinking_seconds", &mut self.thinking_seconds, 0.0, 600.0),
            ("focus", &mut self.focus, 0.0, 1.0),
            ("misjudgement", &mut self.misjudgement, 0.0, 1.0),
            ("planning", &mut self.planning, 0.0, 1.0),
            ("guided_error", &mut self.guided_error, 0.0, 45.0),
            ("aim_error", &mut self.aim_error, 0.0, 45.0),
            ("bounce_error", &mut self.bounce_error, 0.0, 45.0),
            ("overlooked_shots", &mut self.overlooked_shots, 0.0, 1.0),
            ("overlooked_banks", &mut self.overlooked_banks, 0.0, 1.0),
            ("caution", &mut self.caution, 0.0, 1.0),
            ("swapping", &mut self.swapping, 0.0, 1.0),
            ("needless_banks", &mut self.needless_banks, 0.0, 1.0),
            ("idle_swaps", &mut self.idle_swaps, 0.0, 1.0),
            ("wild_shots", &mut self.wild_shots, 0.0, 1.0),
            ("careless_shots", &mut self.careless_shots, 0.0, 1.0),
            ("stray_misses", &mut self.stray_misses, 0.0, 1.0),
            ("low_misses", &mut self.low_misses, 0.0, 1.0),
            ("taste_for_low_shots", &mut self.taste_for_low_shots, -20.0, 20.0),
            ("taste_for_banks", &mut self.taste_for_banks, -20.0, 20.0),
            ("taste_for_cracks", &mut self.taste_for_cracks, -20.0, 20.0),
            ("unseen_shots", &mut self.unseen_shots, 0.0, 1.0),
            ("unseen_swaps", &mut self.unseen_swaps, 0.0, 1.0),
            ("taste_for_low_swaps", &mut self.taste_for_low_swaps, -20.0, 20.0),
            ("taste_for_specials", &mut self.taste_for_specials, -20.0, 20.0),
            ("overlooked_swaps", &mut self.overlooked_swaps, 0.0, 1.0),
            ("careless_swaps", &mut self.careless_swaps, 0.0, 1.0),
        ]
    }

    /// To three places, and within its limits.
    pub(crate) fn rounded(mut self) -> Self {
        for (_, value, least, most) in self.numbers() {
            *value = (1000.0 * value.clamp(least, most)).round() / 1000.0;
        }
        self
    }

    pub(crate) fn set_median_time(&mut self, seconds: f32) {
        self.thinking_seconds = seconds / time_taken(0.5);
    }

    pub(crate) fn with_no_need_of_time(self) -> Self {
        Self { thinking_seconds: 0.0, ..self }
    }

    /// Whether it always makes the same move in the same position.
    pub(crate) fn is_unvarying(&self) -> bool {
        let errors = [self.guided_error, self.aim_error, self.bounce_error, self.misjudgement, self.thinking_seconds];
        let shares = [self.focus, self.planning, self.swapping];
        let slips = [
            self.idle_swaps,
            self.needless_banks,
            self.wild_shots,
            self.careless_shots,
            self.stray_misses,
            self.low_misses,
            self.unseen_shots,
            self.careless_swaps,
            self.unseen_swaps,
        ];
        let overlooked = [self.overlooked_shots, self.overlooked_banks, self.overlooked_swaps];
        errors.iter().chain(&overlooked).chain(&slips).all(|&value| value == 0.0)
            && shares.iter().all(|share| [0.0, 1.0].contains(share))
    }

    /// Someone who needs longer than the timer gives hurries, and the more they must, the less they see.
    #[inline]
    pub(crate) fn pace(&self, seconds_allowed: f32, dice: &mut Dice) -> Pace {
        let needed = self.thinking_seconds * time_taken(dice.fraction());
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

/// The time within which a share of moves are made, beside that of a typical one.
#[inline]
fn time_taken(share: f32) -> f32 {
    0.4 + 1.8 * share * share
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
