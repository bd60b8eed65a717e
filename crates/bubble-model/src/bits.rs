//! The set of cells that both puzzles are built from.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Shl, Shr, Sub, SubAssign};

/// A set of slots, one bit each, in `N` words.
///
/// Each puzzle numbers its cells so that a step in any direction is a shift. `a - b` is the slots
/// of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);
    /// How many slots fit.
    pub const CAPACITY: usize = 64 * N;

    #[inline]
    pub fn single(slot: usize) -> Self {
        Self(from_fn(|word| u64::from(word == slot / 64) << (slot % 64)))
    }

    #[inline]
    pub fn contains(self, slot: usize) -> bool {
        self.meets(Self::single(slot))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn any(self) -> bool {
        !self.is_empty()
    }

    /// Whether the two sets share a slot.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The slots that fit in fewer words.
    #[inline]
    pub(crate) fn narrowed<const M: usize>(self) -> Bits<M> {
        Bits(from_fn(|word| self.0[word]))
    }

    /// Quicker than counting.
    #[inline]
    pub(crate) fn has_three(self) -> bool {
        self.without_lowest().without_lowest().any()
    }

    /// The set if `keep`, else nothing, without a branch.
    #[inline]
    pub fn only_if(self, keep: bool) -> Self {
        Self(self.0.map(|word| word & u64::from(keep).wrapping_neg()))
    }

    /// The lowest slot.
    #[inline]
    pub fn first(self) -> Option<usize> {
        let from_word = |later, word: u64| word.lowest_one().unwrap_or(64 + later);
        let slot = self.0.into_iter().rfold(0, from_word) as usize;
        (slot < Self::CAPACITY).then_some(slot)
    }

    /// The slot that has `index` others below it.
    #[inline]
    pub fn nth(self, mut index: u32) -> Option<usize> {
        for (position, word) in self.0.into_iter().enumerate() {
            if index < word.count_ones() {
                let rest = (0..index).fold(word, |word, _| word ^ word.isolate_lowest_one());
                return Some(64 * position + rest.lowest_one()? as usize);
            }
            index -= word.count_ones();
        }
        None
    }

    /// The slots, lowest first.
    #[inline]
    pub fn slots(self) -> Slots<N> {
        Slots(self)
    }

    /// The lowest slot alone, or nothing.
    #[inline]
    pub fn lowest(self) -> Self {
        self - self.without_lowest()
    }

    #[inline]
    fn without_lowest(self) -> Self {
        self & self.less_one()
    }

    /// Every slot that is lower than all of these.
    #[inline]
    pub(crate) fn below_all(self) -> Self {
        self.less_one() - self
    }

    /// The set as one long number, with one taken off.
    #[inline]
    fn less_one(self) -> Self {
        let mut borrow = true;
        Self(from_fn(|word| {
            let less;
            (less, borrow) = self.0[word].borrowing_sub(0, borrow);
            less
        }))
    }

    /// Every slot that is higher than all of these.
    #[inline]
    pub(crate) fn above_all(mut self) -> Self {
        let mut is_above = true;
        for word in self.0.iter_mut().rev() {
            let above = u64::MAX.unbounded_shl(word.bit_width());
            (*word, is_above) = (above & u64::from(is_above).wrapping_neg(), is_above && *word == 0);
        }
        self
    }

    /// Repeats `grow`, which must keep what it is given, until it adds nothing.
    #[inline]
    pub fn flood(mut self, grow: impl Fn(Self) -> Self) -> Self {
        loop {
            let grown = grow(self);
            if (grown ^ self).is_empty() {
                return self;
            }
            self = grown;
        }
    }

    /// Extends each slot upward to the end of its unbroken stretch of `through`, which holds it.
    /// Adding the two sets sends a carry along exactly that stretch.
    #[inline]
    pub(crate) fn carried_through(self, through: Self) -> Self {
        let mut carry = false;
        let sum = Self(from_fn(|word| {
            let sum;
            (sum, carry) = through.0[word].carrying_add(self.0[word], carry);
            sum
        }));
        ((sum ^ through) | self) & through
    }
}

/// The slots of a set, lowest first.
#[derive(Clone, Debug)]
pub struct Slots<const N: usize>(Bits<N>);

impl<const N: usize> Iterator for Slots<N> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let slot = self.0.first()?;
        self.0 = self.0.without_lowest();
        Some(slot)
    }

    /// A word at a time, which is quicker than `next` when every slot is wanted.
    #[inline]
    fn fold<T, F: FnMut(T, usize) -> T>(self, mut total: T, mut add: F) -> T {
        for (index, mut word) in self.0.0.into_iter().enumerate() {
            while let Some(bit) = word.lowest_one() {
                total = add(total, 64 * index + bit as usize);
                word ^= word.isolate_lowest_one();
            }
        }
        total
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(slots: I) -> Self {
        slots.into_iter().fold(Self::EMPTY, |set, slot| set | Self::single(slot))
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident $apply:expr;)*) => {$(
        impl<const N: usize> $operator for Bits<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let apply: fn(u64, u64) -> u64 = $apply;
                Self(from_fn(|word| apply(self.0[word], other.0[word])))
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    BitXor bitxor |a, b| a ^ b;
    Sub sub |a, b| a & !b;
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> SubAssign for Bits<N> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// Moves every slot up by 1 to 63.
impl<const N: usize> Shl<usize> for Bits<N> {
    type Output = Self;

    #[inline]
    fn shl(self, by: usize) -> Self {
        Self(from_fn(|word| {
            let below = if word > 0 { self.0[word - 1] } else { 0 };
            self.0[word] << (by % 64) | below >> (by.wrapping_neg() % 64)
        }))
    }
}

/// Moves every slot down by 1 to 63.
impl<const N: usize> Shr<usize> for Bits<N> {
    type Output = Self;

    #[inline]
    fn shr(self, by: usize) -> Self {
        Self(from_fn(|word| {
            let above = if word + 1 < N { self.0[word + 1] } else { 0 };
            self.0[word] >> (by % 64) | above << (by.wrapping_neg() % 64)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(slots: impl IntoIterator<Item = usize>) -> Bits<3> {
        slots.into_iter().collect()
    }

    #[test]
    fn shifts_cross_words_and_lose_what_leaves_the_ends() {
        assert_eq!(set([0, 60, 127, 190]) << 5, set([5, 65, 132]));
        assert_eq!(set([2, 64, 130]) >> 5, set([59, 125]));
    }

    #[test]
    fn slots_come_lowest_first() {
        let slots = [0, 63, 64, 191];
        assert!(set(slots).slots().eq(slots));
        assert_eq!(set(slots).slots().sum::<usize>(), 318);
        assert_eq!(set([130, 140]).lowest(), set([130]));
        assert_eq!(set([3, 70]).above_all(), set(71..192));
        assert_eq!(set([70, 130]).below_all(), set(0..70));
        assert_eq!(set([]).first(), None);
        assert_eq!([2, 4].map(|index| set(slots).nth(index)), [Some(64), None]);
    }

    #[test]
    fn a_carry_stops_at_the_first_break() {
        let through = set((58..70).chain(71..75));
        assert_eq!(set([60, 62]).carried_through(through), set(60..70));
    }
}
