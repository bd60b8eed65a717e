//! Finding runs, and the swaps that would make one, with shifts and masks.

use super::board::Board;
use super::grid::Grid;
use super::swap::Swap;
use crate::bits::Bits;

/// The runs along one direction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lines<const N: usize> {
    /// The slots from one cell of a line to the next.
    step: usize,
    /// The first gem of every three alike in a row. A run of four has two.
    threes: Bits<N>,
}

impl<const N: usize> Lines<N> {
    #[inline(always)]
    fn find(board: &Board<N>, step: usize) -> Self {
        let pairs = board.alike(step);
        Self { step, threes: pairs & pairs >> step }
    }

    #[inline(always)]
    pub fn cells(self) -> Bits<N> {
        self.threes | self.threes << self.step | self.threes << (2 * self.step)
    }

    /// The first gem of every `length` alike in a row, for a length of four or five.
    #[inline(always)]
    pub fn of_length(self, length: usize) -> Bits<N> {
        self.threes & self.threes >> ((length - 3) * self.step)
    }

    /// The slots, and their neighbours within these runs.
    #[inline(always)]
    pub fn spread(self, slots: Bits<N>) -> Bits<N> {
        let links = self.threes | self.threes << self.step;
        slots | (slots & links) << self.step | (slots >> self.step) & links
    }
}

/// Every run on a board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Runs<const N: usize> {
    pub across: Lines<N>,
    pub upright: Lines<N>,
}

impl<const N: usize> Runs<N> {
    #[inline(always)]
    pub fn cells(self) -> Bits<N> {
        self.across.cells() | self.upright.cells()
    }
}

/// The legal swaps of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Swaps<const N: usize> {
    /// The pieces that can be swapped with the one above.
    upward: Bits<N>,
    /// The pieces that can be swapped with the one on the right.
    rightward: Bits<N>,
}

impl<const N: usize> Swaps<N> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        (self.upward | self.rightward).is_empty()
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.upward.count() + self.rightward.count()
    }

    #[inline(always)]
    pub fn iter(&self, grid: &Grid<N>) -> impl Iterator<Item = Swap> {
        let pairs = |slots: Bits<N>, step| slots.slots().map(move |slot| grid.swap(slot, step));
        pairs(self.upward, 1).chain(pairs(self.rightward, grid.stride()))
    }

    /// The swap at `index` in the order of `iter`.
    #[inline(always)]
    pub fn nth(&self, grid: &Grid<N>, index: u32) -> Option<Swap> {
        let (slots, index, step) = match index.checked_sub(self.upward.count()) {
            None => (self.upward, index, 1),
            Some(index) => (self.rightward, index, grid.stride()),
        };
        Some(grid.swap(slots.nth(index)?, step))
    }

    /// Whether two slots that share a side can be swapped.
    #[inline(always)]
    pub(super) fn contains(&self, a: usize, b: usize) -> bool {
        if a.abs_diff(b) == 1 { self.upward } else { self.rightward }.contains(a.min(b))
    }
}

impl<const N: usize> Grid<N> {
    #[inline(always)]
    fn swap(&self, slot: usize, step: usize) -> Swap {
        Swap { from: self.place(slot), to: self.place(slot + step) }
    }

    #[inline(always)]
    pub(super) fn runs(&self, board: &Board<N>) -> Runs<N> {
        Runs { across: Lines::find(board, self.stride()), upright: Lines::find(board, 1) }
    }

    /// The legal swaps of a board that has no run.
    #[inline(always)]
    pub fn swaps(&self, board: &Board<N>) -> Swaps<N> {
        let (up, right) = (1, self.stride());
        let (pair_up, pair_right) = (board.alike(up), board.alike(right));

        // The gems that are like the one diagonally next to them, by the direction of that one.
        let (up_right, down_right) = (board.alike(right + up), board.alike(right - up));
        let (down_left, up_left) = (up_right << (right + up), down_right << (right - up));

        // Those that would end a line by stepping next to that one: it has a partner further on.
        let (above, below) = (pair_up, pair_up << up);
        let (to_right, to_left) = (pair_right, pair_right << right);
        let moving_right = up_right & above >> (right + up) | down_right & below >> (right - up);
        let moving_left = up_left & above << (right - up) | down_left & below << (right + up);
        let moving_up = up_right & to_right >> (right + up) | up_left & to_left << (right - up);
        let moving_down = down_right & to_right >> (right - up) | down_left & to_left << (right + up);

        // A gem can also step between two diagonal ones, or close a gap in its own line.
        let closing = |step: usize, pairs: Bits<N>| {
            let apart = board.alike(2 * step);
            apart & pairs >> (2 * step) | (apart & pairs << step) << step
        };
        let rightward = moving_right
            | up_right & down_right
            | (moving_left | up_left & down_left) >> right
            | closing(right, pair_right);
        let upward =
            moving_up | up_right & up_left | (moving_down | down_right & down_left) >> up | closing(up, pair_up);

        let (mobile, specials, bombs, gems) = (board.mobile(), board.specials(), board.colour_bombs(), board.gems());
        let legal = |making_runs: Bits<N>, step: usize| {
            let firing = specials & specials >> step | bombs & gems >> step | gems & bombs >> step;
            (making_runs | firing) & mobile & mobile >> step
        };
        Swaps { upward: legal(upward, up), rightward: legal(rightward, right) }
    }
}
