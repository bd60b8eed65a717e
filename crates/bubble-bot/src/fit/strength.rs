//! Making a skill do as well as people did, on the deals that they played.

use bubble_model::Kind;
use rayon::prelude::*;

use super::study::Study;
use crate::skill::Skill;

/// The bot's games for each measure of a skill, of all the deals together.
const GAMES: usize = 600;
/// How far the mean margin of a bot with the right habits is apt to be from people's, as a standard deviation.
const DOUBT: f64 = 0.035;

/// A few games say little, so the fewer there are, the less of the gap is closed.
pub(super) fn matched(studies: &[&dyn Study], kind: Kind, skill: Skill) -> Skill {
    let games: Vec<_> =
        studies.iter().flat_map(|&study| study.results().iter().map(move |result| (study, result))).collect();
    if games.len() < 2 {
        return skill;
    }
    let (count, tries) = (games.len() as f64, GAMES.div_ceil(games.len()).min(40) as u32);
    // By how much the people did better, in each game.
    let leads = |change: f32| -> Vec<f64> {
        let skill = changed(skill, kind, change);
        let lead = games.par_iter().map(|&(study, result)| {
            let margins = (0..tries).map(|index| study.play(&skill, result.seed, index).margin);
            result.margin - margins.sum::<f64>() / f64::from(tries)
        });
        lead.collect()
    };
    let mean = |leads: &[f64]| leads.iter().sum::<f64>() / count;
    let at_first = leads(0.0);
    let lead = mean(&at_first);
    // One usual game more keeps a few games that happen to agree from seeming certain.
    let variance = (at_first.iter().map(|each| (each - lead).powi(2)).sum::<f64>() + 0.04) / count / count;
    let lead_to_keep = lead * variance / (variance + DOUBT * DOUBT);

    let (mut near, mut far) = (0.0, 1f32.copysign(lead as f32));
    for _ in 0..6 {
        let middle = f32::midpoint(near, far);
        let is_short = (mean(&leads(middle)) - lead_to_keep) * lead > 0.0;
        *(if is_short { &mut near } else { &mut far }) = middle;
    }
    changed(skill, kind, f32::midpoint(near, far))
}

/// At 1 it makes no slip in one puzzle, and at -1 it plays half its other moves at random.
fn changed(mut skill: Skill, kind: Kind, change: f32) -> Skill {
    let (careless, slips) = match kind {
        Kind::Shooter => (
            &mut skill.careless_shots,
            vec![
                &mut skill.overlooked_shots,
                &mut skill.overlooked_banks,
                &mut skill.unseen_shots,
                &mut skill.wild_shots,
                &mut skill.stray_misses,
                &mut skill.guided_error,
            ],
        ),
        Kind::Match3 => (&mut skill.careless_swaps, vec![&mut skill.overlooked_swaps, &mut skill.unseen_swaps]),
    };
    if change < 0.0 {
        *careless += (1.0 - *careless) * change * change / 2.0;
    } else {
        for share in slips.into_iter().chain([careless]) {
            *share *= 1.0 - change;
        }
    }
    skill
}
