//! Matching a skill to people's moves.
//!
//! Each habit is a number that describes a move, such as whether it was a miss. The skill is changed until a bot that
//! is put in the people's positions has their habits: in each position, and on the whole.

use std::array::from_fn;

use bubble_model::{Dice, Kind, Seed, Stream};
use rayon::prelude::*;

use self::Scale::{EitherWay, UpTo};
use super::study::{Comparison, Study};
use crate::bot_puzzle::HABITS;
use crate::skill::Skill;

const ROUNDS: u32 = 60;
/// The directions that are tried in each round.
const PROBES: u32 = 12;
/// As shares of a dial's width, in the first round: how far it is tried either way, and about how far it is then turned.
const REACH: f32 = 0.12;
const STEP: f32 = 0.08;
/// Costs are beside that of one habit's usual score in one position. These are for turning a dial from end to end, and
/// for a habit that is one standard error out on the whole.
const STIFFNESS: f32 = 100.0;
const ON_THE_WHOLE: f64 = 6.0;

/// A part of a skill that is fitted, and the puzzle in which it shows if there is only one.
struct Dial {
    kind: Option<Kind>,
    scale: Scale,
    part: fn(&mut Skill) -> &mut f32,
}

/// What a dial's settings from 0 to 1 stand for.
#[derive(Clone, Copy)]
enum Scale {
    UpTo(f32),
    /// Finely near zero, where most people are.
    EitherWay(f32),
}

impl Scale {
    fn value(self, setting: f32) -> f32 {
        match self {
            UpTo(most) => most * setting,
            EitherWay(most) => most * (2.0 * setting - 1.0).powi(3),
        }
    }

    fn setting(self, value: f32) -> f32 {
        match self {
            UpTo(most) => value / most,
            EitherWay(most) => (value / most).cbrt().midpoint(1.0),
        }
    }
}

const fn dial(kind: Option<Kind>, scale: Scale, part: fn(&mut Skill) -> &mut f32) -> Dial {
    Dial { kind, scale, part }
}

const KINDS: [Kind; 2] = [Kind::Shooter, Kind::Match3];
const SHOOTER: Option<Kind> = Some(Kind::Shooter);
const MATCH3: Option<Kind> = Some(Kind::Match3);
const DIALS: [Dial; 24] = [
    dial(None, UpTo(1.0), |skill| &mut skill.focus),
    dial(None, UpTo(1.0), |skill| &mut skill.misjudgement),
    dial(None, UpTo(1.0), |skill| &mut skill.planning),
    dial(SHOOTER, UpTo(4.0), |skill| &mut skill.guided_error),
    dial(SHOOTER, UpTo(6.0), |skill| &mut skill.aim_error),
    dial(SHOOTER, UpTo(1.0), |skill| &mut skill.overlooked_shots),
    dial(SHOOTER, UpTo(1.0), |skill| &mut skill.overlooked_banks),
    dial(SHOOTER, UpTo(1.0), |skill| &mut skill.swapping),
    dial(SHOOTER, UpTo(1.0), |skill| &mut skill.careless_shots),
    dial(SHOOTER, UpTo(1.0), |skill| &mut skill.idle_swaps),
    dial(SHOOTER, UpTo(1.0), |skill| &mut skill.needless_banks),
    dial(SHOOTER, UpTo(0.5), |skill| &mut skill.wild_shots),
    dial(SHOOTER, UpTo(1.0), |skill| &mut skill.stray_misses),
    dial(SHOOTER, UpTo(1.0), |skill| &mut skill.low_misses),
    dial(SHOOTER, EitherWay(20.0), |skill| &mut skill.taste_for_low_shots),
    dial(SHOOTER, EitherWay(20.0), |skill| &mut skill.taste_for_banks),
    dial(SHOOTER, EitherWay(5.0), |skill| &mut skill.taste_for_cracks),
    dial(SHOOTER, UpTo(1.0), |skill| &mut skill.unseen_shots),
    dial(SHOOTER, UpTo(3.0), |skill| &mut skill.bounce_error),
    dial(MATCH3, UpTo(1.0), |skill| &mut skill.unseen_swaps),
    dial(MATCH3, EitherWay(20.0), |skill| &mut skill.taste_for_low_swaps),
    dial(MATCH3, EitherWay(3.0), |skill| &mut skill.taste_for_specials),
    dial(MATCH3, UpTo(1.0), |skill| &mut skill.overlooked_swaps),
    dial(MATCH3, UpTo(1.0), |skill| &mut skill.careless_swaps),
];

/// From 0 to 1 for each dial, or a little beyond so that it can rest at an end.
type Settings = [f32; DIALS.len()];

/// A bot's moves are random, and so is each measure of its cost. So rather than trust any one, it turns all the dials a
/// little way down the slope that many show together. Each measure takes one position in `every`.
pub(super) fn matched(studies: &[&dyn Study], start: Skill, every: usize) -> Skill {
    let compare = |settings: Settings, seed: Seed| {
        KINDS.map(|kind| {
            let (of_kind, skill) =
                (studies.iter().filter(|study| study.level().kind() == kind), skill_at(start, settings));
            of_kind.map(|study| study.compare(&skill, seed, every)).fold(Comparison::default(), Comparison::merged)
        })
    };
    let usual: Settings = DIALS.map(|dial| dial.scale.setting(*(dial.part)(&mut { start })));
    let scales = compare(usual, 0);
    let (mut settings, mut sizes) = (usual, [0.0; DIALS.len()]);
    for round in 0..ROUNDS {
        let left = 1.0 - round as f32 / ROUNDS as f32;
        let reach = REACH * (0.5 + 0.5 * left);
        let probe = |seed: Seed| -> Settings {
            let dice = &mut Dice::new(seed, Stream::Other);
            let way: Settings = from_fn(|_| if dice.below(2) == 0 { -1.0 } else { 1.0 });
            let [ahead, behind] =
                [reach, -reach].map(|reach| compare(from_fn(|dial| settings[dial] + reach * way[dial]), seed));
            let rises =
                [0, 1].map(|kind| (cost(&ahead[kind], &scales[kind]) - cost(&behind[kind], &scales[kind])) as f32);
            from_fn(|dial| {
                let felt =
                    KINDS.into_iter().zip(rises).filter(|&(kind, _)| DIALS[dial].kind.is_none_or(|own| own == kind));
                felt.map(|(_, rise)| rise).sum::<f32>() * way[dial] / (2.0 * reach * PROBES as f32)
            })
        };
        let slopes: Vec<Settings> = (round * PROBES..(round + 1) * PROBES).into_par_iter().map(probe).collect();
        for (dial, (setting, size)) in settings.iter_mut().zip(&mut sizes).enumerate() {
            let slope =
                slopes.iter().map(|slopes| slopes[dial]).sum::<f32>() + 2.0 * STIFFNESS * (*setting - usual[dial]);
            *size += (slope * slope - *size) / (round + 1).min(5) as f32;
            *setting = (*setting - STEP * left * slope / size.sqrt().max(1.0)).clamp(-reach / 2.0, 1.0 + reach / 2.0);
        }
    }
    skill_at(start, settings)
}

fn skill_at(mut skill: Skill, settings: Settings) -> Skill {
    for (dial, setting) in DIALS.iter().zip(settings) {
        *(dial.part)(&mut skill) = dial.scale.value(setting.clamp(0.0, 1.0));
    }
    // Nobody aims better for having less of a guide.
    skill.aim_error = skill.aim_error.max(skill.guided_error);
    skill.bounces = 2;
    skill
}

fn cost(found: &Comparison, usual: &Comparison) -> f64 {
    let of_habit = |habit: usize| {
        let squared_errors = found.gap[habit].powi(2) / (found.squared_gap[habit] + 1.0);
        // A habit that no skill can match counts for less and less, so that it does not drag the others along.
        let on_the_whole = 16.0 * (squared_errors / 16.0).ln_1p();
        ON_THE_WHOLE * on_the_whole + f64::from(found.positions) * found.score[habit] / (usual.score[habit] + 1.0)
    };
    (0..HABITS).map(of_habit).sum()
}
