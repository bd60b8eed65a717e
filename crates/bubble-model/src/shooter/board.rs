//! The bubbles on a field, as one set for each colour and kind.

use super::impact::Impact;
use super::layout::Layout;
use crate::bits::Bits;
use crate::cell::{Cell, Piece, Place, Rows};
use crate::colour::{Colour, Palette};
use crate::counters::Counters;

/// The pieces that have no colour, in the order of their sets after the colours'.
const OTHERS: [Piece; 5] = [Piece::Block, Piece::Bomb, Piece::Rainbow, Piece::Lightning, Piece::Creature];

/// The bubbles on a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<const N: usize> {
    layout: Layout,
    occupied: Bits<N>,
    pieces: [Bits<N>; 8 + OTHERS.len()],
    spare_life: Counters<N, 4>,
    /// The bubbles that have been there since the start, and how many rows have been added above.
    original: Bits<N>,
    rows_added: usize,
}

#[inline(always)]
fn set_of(piece: Piece) -> Option<usize> {
    match piece {
        Piece::Colour(colour) => Some(colour as usize),
        _ => OTHERS.iter().position(|&other| other == piece).map(|index| 8 + index),
    }
}

impl<const N: usize> Board<N> {
    pub(super) fn empty(layout: Layout) -> Self {
        let (occupied, original, pieces) = Default::default();
        Self { layout, occupied, pieces, spare_life: Counters::ZERO, original, rows_added: 0 }
    }

    /// Takes the bubbles now on the board as the ones that it started with.
    pub(super) fn begin(&mut self) {
        self.original = self.occupied;
    }

    /// Where on the starting board each of its bubbles that is still here was.
    pub fn survivors(&self) -> impl Iterator<Item = Place> {
        let places = self.original.slots().map(|slot| self.layout.place(slot));
        places.map(|place| Place { row: place.row - self.rows_added, ..place })
    }

    #[inline(always)]
    pub fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bits<N> {
        self.occupied
    }

    /// Where a kind of piece is.
    #[inline(always)]
    pub fn all(&self, piece: Piece) -> Bits<N> {
        set_of(piece).map_or(Bits::EMPTY, |set| self.pieces[set])
    }

    #[inline(always)]
    pub fn coloured(&self) -> Bits<N> {
        self.pieces[8..].iter().fold(self.occupied, |rest, &other| rest - other)
    }

    /// The bubbles that would survive a match.
    #[inline(always)]
    pub fn tough(&self) -> Bits<N> {
        self.spare_life.above_zero()
    }

    /// The colours on the board.
    #[inline(always)]
    pub fn palette(&self) -> Palette {
        Palette::such_that(|colour| self.pieces[colour as usize].any())
    }

    pub fn cell(&self, slot: usize) -> Cell {
        let mut pieces = Colour::ALL.map(Piece::Colour).into_iter().chain(OTHERS);
        let piece = pieces.find(|&piece| self.all(piece).contains(slot)).unwrap_or(Piece::Empty);
        Cell { life: 1 + self.spare_life.get(slot), ..Cell::of(piece) }
    }

    /// What is in `slots`, in reading order.
    pub fn cells(&self, slots: Bits<N>) -> Vec<(Place, Cell)> {
        slots.slots().map(|slot| (self.layout.place(slot), self.cell(slot))).collect()
    }

    pub fn row(&self, row: usize) -> Vec<Cell> {
        self.layout.places_in(row).map(|place| self.cell(self.layout.slot(place))).collect()
    }

    /// The rows down to the lowest bubble.
    pub fn rows(&self) -> Rows {
        let depth = self.occupied.slots().last().map_or(0, |slot| self.layout.place(slot).row + 1);
        (0..depth).map(|row| self.row(row)).collect()
    }

    /// What a player can work out of a shot: the board once it has landed, before any pressure.
    #[inline(always)]
    pub fn after(mut self, slot: usize, piece: Piece, impact: &Impact<N>) -> Self {
        self.put(slot, Cell::of(piece));
        if !impact.is_miss() {
            self.crack(impact.cracked);
            self.remove(impact.removed());
        }
        self
    }

    /// Fills an empty slot. A `?` leaves only its life there, for the colour that is put in later.
    #[inline(always)]
    pub(super) fn put(&mut self, slot: usize, cell: Cell) {
        let bit = Bits::single(slot);
        if let Some(set) = set_of(cell.piece) {
            self.pieces[set] |= bit;
            self.occupied |= bit;
        }
        if cell.life > 1 {
            self.spare_life.set(bit, cell.life - 1);
        }
    }

    #[inline(always)]
    pub(super) fn crack(&mut self, slots: Bits<N>) {
        self.spare_life.count_down(slots);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, slots: Bits<N>) {
        self.change_sets(|set| set - slots);
    }

    /// Moves every bubble down a row, into a layout with a row added or the ceiling lowered.
    pub(super) fn descend(&mut self, layout: Layout) {
        let by = self.layout.shape.pitch() / 2 + usize::from(self.layout.phase());
        self.change_sets(|set| set << by);
        self.rows_added += usize::from(layout.ceiling == self.layout.ceiling);
        self.layout = layout;
    }

    #[inline(always)]
    fn change_sets(&mut self, change: impl Fn(Bits<N>) -> Bits<N>) {
        self.occupied = change(self.occupied);
        self.original = change(self.original);
        for set in &mut self.pieces {
            *set = change(*set);
        }
        for set in &mut self.spare_life.0 {
            *set = change(*set);
        }
    }
}
