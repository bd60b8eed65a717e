//! Suggesting what a level's second and third star should take.

use std::num::NonZeroU32;

use bubble_model::level::{EditError, Value};
use bubble_model::{Draft, Key, Level, Seed, Stars};

use crate::bot::Bot;
use crate::playtest::Playtest;

/// The share of a bot's wins that count as good ones.
const GOOD_WINS: f64 = 1.0 / 3.0;

/// The draft with the stars that the bots suggest, unless they have none to suggest or those would add a problem.
pub fn with_suggested_stars(draft: &Draft, games: u32, seed: Seed) -> Result<Option<Draft>, EditError> {
    let stars = draft.level().and_then(|level| suggest_stars(level, games, seed));
    let starred = stars.map(|stars| with_stars(draft, stars)).transpose()?;
    Ok(starred.filter(|starred| !starred.is_worse_than(draft)))
}

/// Two stars for a good `casual` win and three for a good `expert` one, unless neither wins.
///
/// They are for score if there is a move limit, unless the level already has stars for moves.
pub fn suggest_stars(level: &Level, games: u32, seed: Seed) -> Option<Stars> {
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
pub(crate) fn with_stars(draft: &Draft, stars: Stars) -> Result<Draft, EditError> {
    let (key, other, pair) = match stars {
        Stars::Score(scores) => (Key::StarScores, Key::StarMoves, scores),
        Stars::Moves(moves) => (Key::StarMoves, Key::StarScores, moves),
    };
    draft.with(key, Some(Value::Pair(pair)))?.with(other, None)
}
