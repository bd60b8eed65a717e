//! What changes in a shooter's turn when there is an opponent: chain reactions and attacks.

use super::aim::Move;
use super::event::Event;
use super::turn::{Seen, Shooter, State};
use crate::bits::Bits;
use crate::cell::{Cell, Piece, Place};
use crate::dice::{Dice, Seed, Stream};
use crate::puzzle::{IllegalMove, Puzzle};

/// A match of three sends nothing; each bubble more that a turn removes is sent across.
const FREE: u32 = 3;

/// One player's side of a round.
#[derive(Clone, Debug)]
pub(crate) struct VersusSide {
    /// Whether dropped bubbles rise again to make matches.
    chains: bool,
    /// The bubbles that will land after this player's next shot.
    pub announced: u32,
    /// The bubbles that this player's last move sent.
    pub sent: u32,
    dice: Dice,
}

impl VersusSide {
    pub fn new(seed: Seed, chains: bool) -> Self {
        Self { chains, announced: 0, sent: 0, dice: Dice::new(seed, Stream::Attacks) }
    }

    pub fn play(&mut self, puzzle: &Shooter, state: &mut State, played: Move) -> Result<Vec<Event>, IllegalMove> {
        let mut events = Vec::new();
        self.sent = 0;
        let (Move::Shoot(aim), false) = (played, state.seen.progress.is_over()) else {
            return puzzle.play(state, played, &mut events).map(|()| events);
        };
        let before = state.seen.board;
        let impact = puzzle.strike(&mut state.seen, aim, puzzle.sight(&before).landing(aim), &mut events);
        if self.chains {
            chain(puzzle, &mut state.seen, before.cells(impact.dropped), &mut events);
        }
        self.sent = (before.occupied().count() + 1).saturating_sub(state.seen.board.occupied().count() + FREE);
        if impact.is_miss() || !puzzle.award_win(&mut state.seen) {
            self.bombard(puzzle, &mut state.seen, &mut events);
            puzzle.end_turn(state, impact.is_miss(), &mut events);
        }
        Ok(events)
    }

    /// The announced bubbles stick in open cells, and pop nothing. They lose the round only if
    /// there is no room above the line.
    fn bombard(&mut self, puzzle: &Shooter, seen: &mut Seen, events: &mut Vec<Event>) {
        let (field, layout, mut landed) = (puzzle.field(), seen.board.layout(), Bits::EMPTY);
        let palette = if seen.board.coloured().any() { seen.board.palette() } else { puzzle.rules().palette(0) };
        for _ in 0..std::mem::take(&mut self.announced) {
            let landing_cells = field.landing_cells(&seen.board);
            let safe = landing_cells - field.rows_from(layout, layout.losing_row());
            let cells = if safe.any() { safe } else { landing_cells };
            let Some(slot) = cells.nth(self.dice.below(cells.count())) else { break };
            seen.board.put(slot, Cell::of(Piece::Colour(self.dice.colour(palette))));
            landed |= Bits::single(slot);
        }
        if landed.any() {
            events.push(Event::Attacked(seen.board.cells(landed)));
        }
    }
}

/// Each dropped bubble rises to the open cell where it removes the most, if it makes a match anywhere.
fn chain(puzzle: &Shooter, seen: &mut Seen, mut falling: Vec<(Place, Cell)>, events: &mut Vec<Event>) {
    while let Some((_, Cell { piece, .. })) = falling.pop() {
        let (field, before) = (puzzle.field(), seen.board);
        let tried = field.landing_cells(&before).slots().map(|slot| (slot, field.impact(&before, slot, piece)));
        let matches = tried.filter(|(_, impact)| piece.is_coloured() && !impact.is_miss());
        if let Some((slot, _)) = matches.max_by_key(|(_, impact)| impact.removed().count()) {
            events.push(Event::Rose { place: before.layout().place(slot), piece });
            falling.extend(before.cells(puzzle.land(seen, slot, piece, 0, events).dropped));
        }
    }
}
