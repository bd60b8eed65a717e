//! Describing a shot, so that a bot can be fitted to people.

use bubble_model::shooter::{Guide, Known, Landing, Seen};
use bubble_model::{Dice, Stream};

use super::Thinker;
use crate::bot::Bot;
use crate::bot_puzzle::Habits;

/// What a shot is like, as a bot with no faults would see it.
pub fn habits<const N: usize>(puzzle: Known<N>, seen: &Seen<N>, swaps: bool, landing: Landing) -> Habits {
    let Seen { board, launcher, progress, .. } = seen;
    let (piece, then) = if swaps { (launcher.next(), launcher.loaded()) } else { (launcher.loaded(), launcher.next()) };
    let (skill, dice) = (Bot::Greedy.skill().expect("the greedy bot has a skill"), &mut Dice::new(0, Stream::Other));
    let mut thinker = Thinker::new(puzzle, board, Some(progress), skill, dice);
    let impact = puzzle.field().impact(board, landing.slot(), piece);
    let (hit, miss) = (f32::from(!impact.is_miss()), f32::from(impact.is_miss()));
    let depth = |slot: usize| board.layout().place(slot).row as f32 / board.layout().rows() as f32;
    // Which of several shots with one effect was taken is no habit that matters.
    let is_straight = |slot| thinker.sight.window_into(slot, 0).is_some();
    let mut hits = puzzle.field().hits(board, thinker.sticky_cells, piece).map(|(cells, _)| cells);
    let needs_bounce =
        landing.bounces > 0 && hits.any(|cells| cells.contains(landing.slot()) && !cells.slots().any(is_straight));
    [
        hit,
        hit * f32::from(puzzle.guide() != Guide::Full),
        hit * f32::from(needs_bounce),
        hit * f32::from(landing.bounces > 0 && !needs_bounce),
        hit * thinker.worth(&impact, landing.bounces).sqrt(),
        (impact.removed().count() as f32).sqrt(),
        f32::from(swaps && piece != then),
        miss * f32::from(!puzzle.field().around(board.all(piece)).contains(landing.slot())),
        miss * depth(landing.slot()),
        ((impact.popped | impact.cracked) & board.occupied()).first().map_or(0.0, depth),
        f32::from(impact.dropped.any()),
        (impact.cracked.count() as f32).sqrt(),
        thinker.prospect(&board.after(landing.slot(), piece, &impact), then).max(0.0).sqrt(),
    ]
}
