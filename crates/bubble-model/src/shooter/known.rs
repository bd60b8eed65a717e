//! What a player may know of a level. Bots think with this, so they cannot see the queue or the rows to come.

use super::board::Board;
use super::field::Field;
use super::setup::Guide;
use super::sight::Sight;
use super::turn::Shooter;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

/// A shooter level without its secrets.
#[derive(Clone, Copy, Debug)]
pub struct Known<'a, const N: usize>(&'a Shooter<N>);

impl<'a, const N: usize> Known<'a, N> {
    #[inline(always)]
    pub fn of(puzzle: &'a Shooter<N>) -> Self {
        Self(puzzle)
    }

    #[inline(always)]
    pub fn rules(self) -> &'a Rules {
        self.0.rules()
    }

    #[inline(always)]
    pub fn field(self) -> &'a Field<N> {
        self.0.field()
    }

    #[inline(always)]
    pub fn sight(self, board: &Board<N>) -> Sight<'a, N> {
        self.0.sight(board)
    }

    #[inline(always)]
    pub fn allows_swap(self) -> bool {
        self.0.setup().swap
    }

    #[inline(always)]
    pub fn guide(self) -> Guide {
        self.0.setup().guide
    }

    #[inline(always)]
    pub fn bank_bonus(self) -> u32 {
        self.0.setup().bank_bonus
    }
}
