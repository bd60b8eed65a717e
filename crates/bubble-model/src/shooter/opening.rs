//! What can be worked out from a level's pictures before any game starts.

use super::board::Board;
use super::setup::Setup;
use crate::bits::Bits;
use crate::cell::{Piece, Place, Rows};
use crate::goal::Left;

/// The painted bubbles of a starting board, and the slots that draw a colour.
pub(super) fn opening<const N: usize>(setup: &Setup, indent_first_row: bool) -> (Board<N>, Bits<N>) {
    let layout = setup.shape.layout(indent_first_row);
    let random_rows = (setup.painted.len()..).take(setup.random_rows).flat_map(|row| layout.places_in(row));
    let mut random: Bits<N> = random_rows.map(|place| layout.slot(place)).collect();
    let mut board = Board::empty(layout);
    for (place, cell) in Place::each(&setup.painted).filter(|(_, cell)| !cell.is_empty()) {
        board.put(layout.slot(place), cell);
        random |= Bits::single(layout.slot(place)).only_if(cell.piece == Piece::Random);
    }
    (board, random)
}

/// By the number of incoming rows that have arrived: what the others hold.
pub(super) fn to_come(incoming: &Rows) -> Vec<Left> {
    let mut to_come = vec![Left::default(); incoming.len() + 1];
    for (index, row) in incoming.iter().enumerate().rev() {
        let count = |test: fn(Piece) -> bool| row.iter().filter(|cell| test(cell.piece)).count() as u32;
        let later = to_come[index + 1];
        to_come[index] = Left {
            bubbles: later.bubbles + count(Piece::is_coloured),
            creatures: later.creatures + count(|piece| piece == Piece::Creature),
            incoming_rows: later.incoming_rows + 1,
            jelly: 0,
        };
    }
    to_come
}
