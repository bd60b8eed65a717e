//! Making a board playable: no run, and at least one legal swap.

use super::board::Board;
use super::grid::Grid;
use crate::bits::Bits;
use crate::colour::{Colour, Palette};
use crate::dice::Dice;

/// The rarest swap needs three random gems alike, one chance in 64, so this many tries miss a
/// playable board less than once in a million million.
const TRIES: u32 = 2000;

/// A try that cannot get rid of its runs counts as this many, since it is slow and seldom luck.
const FAILED_TRY: u32 = 50;

impl<const N: usize> Grid<N> {
    /// Draws the colours of the `free` gems until the board is playable, and says whether it is.
    pub(super) fn colour(&self, board: &mut Board<N>, free: Bits<N>, palette: Palette, dice: &mut Dice) -> bool {
        let scatter = |board: &mut Board<N>, dice: &mut Dice| {
            free.slots().for_each(|slot| board.paint(Bits::single(slot), dice.colour(palette)));
        };
        let mend = |board: &mut Board<N>, slot, dice: &mut Dice| board.paint(Bits::single(slot), dice.colour(palette));
        self.search(board, free, dice, scatter, mend)
    }

    /// Rearranges the gems, or failing that draws their colours again, and says whether the board
    /// is then playable. If not, it is left as it was.
    pub(super) fn shuffle(&self, board: &mut Board<N>, palette: Palette, dice: &mut Dice) -> bool {
        let loose = board.mobile() - board.creatures();
        let mut exchange = |board: &mut Board<N>, slot, dice: &mut Dice| {
            if let Some(other) = loose.nth(dice.below(loose.count())) {
                board.exchange(slot, other);
            }
        };
        let scatter = |board: &mut Board<N>, dice: &mut Dice| {
            for (index, slot) in (1..).zip(loose.slots()) {
                board.exchange(slot, loose.nth(dice.below(index)).unwrap_or(slot));
            }
        };
        let has_three_alike = Colour::ALL.into_iter().any(|colour| board.of_colour(colour).count() >= 3);
        (has_three_alike || board.specials().any()) && self.search(board, loose, dice, scatter, &mut exchange)
            || self.colour(board, loose & board.gems(), palette, dice)
    }

    /// Scatters the `free` slots, then mends one slot of a run at a time, keeping each change that
    /// leaves no more gems in runs. Starts again if that ends without a legal swap.
    fn search(
        &self,
        board: &mut Board<N>,
        free: Bits<N>,
        dice: &mut Dice,
        mut scatter: impl FnMut(&mut Board<N>, &mut Dice),
        mut mend: impl FnMut(&mut Board<N>, usize, &mut Dice),
    ) -> bool {
        let mut tries = 0;
        while tries < TRIES {
            let mut trial = *board;
            scatter(&mut trial, dice);
            let mut runs = self.runs(&trial).cells();
            for _ in 0..20 * free.count() {
                let culprits = runs & free;
                let Some(slot) = culprits.nth(dice.below(culprits.count())) else { break };
                let mut mended = trial;
                mend(&mut mended, slot, dice);
                let left = self.runs(&mended).cells();
                if left.count() <= runs.count() {
                    (trial, runs) = (mended, left);
                }
            }
            if runs.is_empty() && !self.swaps(&trial).is_empty() {
                *board = trial;
                return true;
            }
            tries += if runs.any() || free.is_empty() { FAILED_TRY } else { 1 };
        }
        false
    }
}
