//! The bots, and how well each plays.

use bubble_model::Dice;
use strum::{Display, EnumString, VariantArray, VariantNames};

/// Who plays. Shown and parsed by name: `casual`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Bot {
    /// Any legal move.
    Random,
    /// The best landing or swap one move deep, aimed perfectly. It never uses `swap`.
    Greedy,
    Novice,
    #[default]
    Casual,
    Expert,
}

/// How a bot sees, thinks and aims. Shares run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Skill {
    /// The standard deviation of a straight shot with the full guide, in degrees.
    pub aim_error: f32,
    /// What each bounce adds to that, in degrees.
    pub bounce_error: f32,
    /// The most bounces that it plans.
    pub bounces: u8,
    /// The share of popping shots that it fails to notice.
    pub overlooked_shots: f32,
    /// The share of legal swaps of gems that it fails to notice.
    pub overlooked_swaps: f32,
    /// The share of a shot's risk of missing that it holds against the shot.
    pub caution: f32,
    /// The share of turns on which it also considers the next bubble.
    pub swapping: f32,
    /// The share of turns on which it thinks of the goal, rather than only of the biggest match.
    pub focus: f32,
    /// The steps of a cascade that it works out among the gems that it can see.
    pub foresight: u32,
}

impl Bot {
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    /// `None` for `random`, which does not think.
    #[rustfmt::skip]
    pub(crate) fn skill(self) -> Option<&'static Skill> {
        match self {
            Self::Random => None,
            Self::Greedy => Some(&Skill { aim_error: 0.0, bounce_error: 0.0, bounces: u8::MAX, overlooked_shots: 0.0,  overlooked_swaps: 0.0,  caution: 0.0, swapping: 0.0, focus: 1.0,  foresight: 1 }),
            Self::Novice => Some(&Skill { aim_error: 1.6, bounce_error: 1.6, bounces: 1,       overlooked_shots: 0.25, overlooked_swaps: 0.7,  caution: 1.0, swapping: 0.1, focus: 0.5,  foresight: 1 }),
            Self::Casual => Some(&Skill { aim_error: 0.9, bounce_error: 0.7, bounces: 1,       overlooked_shots: 0.1,  overlooked_swaps: 0.35, caution: 0.9, swapping: 0.5, focus: 0.85, foresight: 1 }),
            Self::Expert => Some(&Skill { aim_error: 0.3, bounce_error: 0.2, bounces: 2,       overlooked_shots: 0.02, overlooked_swaps: 0.05, caution: 0.8, swapping: 1.0, focus: 1.0,  foresight: 3 }),
        }
    }
}

/// Whether something that happens this share of the time happens now.
#[inline]
pub(crate) fn happens(share: f32, dice: &mut Dice) -> bool {
    share >= 1.0 || share > 0.0 && dice.fraction() < share
}
