//! A small number for every cell, such as its spare life.

use crate::bits::Bits;

/// One counter a slot, stored as `DIGITS` sets of binary digits so that many count down at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Counters<const N: usize, const DIGITS: usize>(pub [Bits<N>; DIGITS]);

impl<const N: usize, const DIGITS: usize> Counters<N, DIGITS> {
    pub const ZERO: Self = Self([Bits::EMPTY; DIGITS]);

    #[inline(always)]
    pub fn get(&self, slot: usize) -> u8 {
        self.0.iter().rfold(0, |value, digit| 2 * value + u8::from(digit.contains(slot)))
    }

    #[inline(always)]
    pub fn set(&mut self, slots: Bits<N>, value: u8) {
        for (place, digit) in self.0.iter_mut().enumerate() {
            *digit = (*digit - slots) | slots.only_if(value >> place & 1 == 1);
        }
    }

    #[inline(always)]
    pub fn above_zero(&self) -> Bits<N> {
        self.0.iter().fold(Bits::EMPTY, |all, &digit| all | digit)
    }

    #[inline(always)]
    pub fn total(&self) -> u32 {
        self.0.iter().rfold(0, |total, digit| 2 * total + digit.count())
    }

    /// Takes one from each of `slots` that is above zero.
    #[inline(always)]
    pub fn count_down(&mut self, slots: Bits<N>) {
        let mut borrow = slots & self.above_zero();
        for digit in &mut self.0 {
            (*digit, borrow) = (*digit ^ borrow, borrow - *digit);
        }
    }
}
