//! Which cells touch, and which are in each row, as operations on sets.

use super::board::Board;
use super::layout::{Layout, Shape};
use crate::bits::Bits;
use crate::cell::{Cell, Place};

/// The cells of a shape of field.
#[derive(Clone, Debug)]
pub struct Field<const N: usize> {
    /// A cell's lower neighbours are this many slots on, and one more.
    stride: usize,
    /// By phase, then depth below the original ceiling: that row and all below it.
    from_depth: [Vec<Bits<N>>; 2],
}

impl<const N: usize> Field<N> {
    pub fn new(shape: Shape) -> Self {
        assert!(shape.slots() <= Bits::<N>::CAPACITY, "{shape:?} does not fit in {N} blocks");
        let from_depth = [false, true].map(|phase| {
            let layout = shape.layout(phase);
            let mut rows = vec![Bits::EMPTY; shape.max_rows + 1];
            for row in (0..shape.max_rows).rev() {
                rows[row] = rows[row + 1] | layout.places_in(row).map(|place| layout.slot(place)).collect();
            }
            rows
        });
        Self { stride: shape.pitch() / 2, from_depth }
    }

    /// The cells of a row and of all below it. Row 0 gives the whole field.
    #[inline(always)]
    pub fn rows_from(&self, layout: Layout, row: usize) -> Bits<N> {
        self.from_depth[usize::from(layout.phase())][layout.ceiling + row]
    }

    #[inline(always)]
    pub fn row(&self, layout: Layout, row: usize) -> Bits<N> {
        self.rows_from(layout, row) - self.rows_from(layout, row + 1)
    }

    /// The slots and their neighbours. Some of those may lie outside the field.
    #[inline(always)]
    pub fn around(&self, slots: Bits<N>) -> Bits<N> {
        let (and_right, and_left) = (slots | slots << 1, slots | slots >> 1);
        and_right | and_left | and_right << self.stride | and_left >> self.stride
    }

    /// The slots that touch at least one of `slots`, and those that touch at least two.
    #[inline(always)]
    pub fn touching(&self, slots: Bits<N>) -> (Bits<N>, Bits<N>) {
        [1, self.stride, self.stride + 1].into_iter().fold(Default::default(), |(once, twice), step| {
            let (before, after) = (slots << step, slots >> step);
            (once | before | after, twice | once & (before | after) | before & after)
        })
    }

    /// The part of `within` that is joined to `from`.
    #[inline(always)]
    pub fn joined(&self, from: Bits<N>, within: Bits<N>) -> Bits<N> {
        (from & within).flood(|found| self.around(found) & within)
    }

    /// The bubbles that hang from nothing.
    ///
    /// A bubble is held if an earlier one holds it: one above, one to its left, or one above its
    /// right neighbour. So all are held up to the first that has none of those, and a search is
    /// needed only from there, and only until it has found every such doubtful one.
    #[inline(always)]
    pub fn loose(&self, layout: Layout, bubbles: Bits<N>) -> Bits<N> {
        let top = bubbles & self.row(layout, 0);
        let hung = top | bubbles & (bubbles | bubbles << 1) << self.stride;
        let doubtful = bubbles - hung - (bubbles << 1) - (hung >> 1);
        let mut held = top | bubbles & doubtful.below_all();
        while (doubtful - held).any() {
            let grown = self.around(held) & bubbles;
            if (grown ^ held).is_empty() {
                return bubbles - held;
            }
            held = grown;
        }
        Bits::EMPTY
    }

    /// The same, for a picture of a board.
    pub fn loose_places(&self, layout: Layout, rows: &[Vec<Cell>]) -> Vec<Place> {
        let bubbles = Place::each(rows).filter(|(_, cell)| !cell.is_empty()).map(|(place, _)| layout.slot(place));
        self.loose(layout, bubbles.collect()).slots().map(|slot| layout.place(slot)).collect()
    }

    /// The cells that hold nothing.
    #[inline(always)]
    pub fn free(&self, board: &Board<N>) -> Bits<N> {
        self.rows_from(board.layout(), 0) - board.occupied()
    }

    /// The empty cells that have something for a shot to stick to.
    #[inline(always)]
    pub fn sticky_cells(&self, board: &Board<N>) -> Bits<N> {
        self.free(board) & (self.around(board.occupied()) | self.row(board.layout(), 0))
    }

    /// Those that are not walled in. Every landing is one of these, though not all of them can be aimed at.
    #[inline(always)]
    pub fn landing_cells(&self, board: &Board<N>) -> Bits<N> {
        self.sticky_cells(board) & self.joined(board.occupied().above_all(), self.free(board))
    }

    /// Whether a bubble rests in the row that loses.
    #[inline(always)]
    pub fn overflows(&self, board: &Board<N>) -> bool {
        let layout = board.layout();
        board.occupied().meets(self.rows_from(layout, layout.losing_row()))
    }
}
