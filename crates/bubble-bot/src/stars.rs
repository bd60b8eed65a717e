//! Suggesting what a level's second and third star should take.

use bubble_model::level::{EditError, Value};
use bubble_model::{Draft, Key, Level, Seed, Stars};

use crate::bot::Bot;
use crate::playtest::Playtest;

/// The share of the expert's wins that earn three stars. Better play than a bot's then earns them on nearly every deal.
const THIRD: f64 = 0.6;
/// The share of the casual bot's wins that earn two or more.
const SECOND: f64 = 0.6;
/// The expert is slow, and more games than this hardly move a quantile.
const MOST_GAMES: u32 = 600;

/// The draft with the stars that the bots suggest, unless they have none to suggest or those would add a problem.
pub fn with_suggested_stars(draft: &Draft, games: u32, seed: Seed) -> Result<Option<Draft>, EditError> {
    let stars = draft.level().and_then(|level| suggest_stars(level, games, seed));
    let starred = stars.map(|stars| with_stars(draft, stars)).transpose()?;
    Ok(starred.filter(|starred| !starred.is_worse_than(draft)))
}

/// Two stars for a fair `casual` win and three for a fair `expert` one, unless neither wins.
///
/// They are for moves: a quicker win may score less than a slow one, and must not earn fewer stars for that.
pub fn suggest_stars(level: &Level, games: u32, seed: Seed) -> Option<Stars> {
    let [casual, expert] = [(Bot::Casual, SECOND), (Bot::Expert, THIRD)].map(|(bot, share)| {
        let tally = Playtest { bot, games: games.min(MOST_GAMES), seed }.run(level);
        tally.moves_needed.quantile(share, tally.wins()).filter(|_| tally.wins() > 0).map(|moves| moves as u32)
    });
    let third = expert.or(casual)?;
    Some(Stars::Moves([casual.unwrap_or(0).max(third + 1), third]))
}

/// A draft with these stars in place of any that it had.
pub(crate) fn with_stars(draft: &Draft, stars: Stars) -> Result<Draft, EditError> {
    let (key, other, pair) = match stars {
        Stars::Score(scores) => (Key::StarScores, Key::StarMoves, scores),
        Stars::Moves(moves) => (Key::StarMoves, Key::StarScores, moves),
    };
    draft.with(key, Some(Value::Pair(pair)))?.with(other, None)
}
