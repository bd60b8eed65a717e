//! The set of cells that both puzzles are built from.

use std::array::from_fn;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Shl, Shr, Sub, SubAssign};

use wide::u64x2;

/// Two words, which every processor that we build for works on at once.
type Block = u64x2;
const BLOCK: usize = 128;

/// A set of slots, one bit each, in `N` blocks.
///
/// Each puzzle numbers its cells so that a step in any direction is a shift. `a - b` is the slots
/// of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const N: usize>([Block; N]);

/// Loading a block with one bit is quicker than making it.
static SINGLES: [Block; BLOCK] = {
    let mut singles = [Block::splat(0); BLOCK];
    let mut bit = 0;
    while bit < BLOCK {
        singles[bit].as_mut_array()[bit / 64] = 1 << (bit % 64);
        bit += 1;
    }
    singles
};

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([Block::splat(0); N]);
    /// How many slots fit.
    pub const CAPACITY: usize = BLOCK * N;

    #[inline(always)]
    fn words(self) -> [[u64; 2]; N] {
        from_fn(|block| self.0[block].to_array())
    }

    /// Makes each word from the one in its place, lowest first.
    #[inline(always)]
    fn map_words(self, mut change: impl FnMut(usize, u64) -> u64) -> Self {
        Self(from_fn(|block| {
            let [low, high] = self.0[block].to_array();
            Block::from_array([change(2 * block, low), change(2 * block + 1, high)])
        }))
    }

    #[inline(always)]
    pub fn single(slot: usize) -> Self {
        let mut set = Self::EMPTY;
        set.0[slot / BLOCK % N] = SINGLES[slot % BLOCK];
        set
    }

    #[inline(always)]
    pub fn contains(self, slot: usize) -> bool {
        self.meets(Self::single(slot))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let [low, high] = (1..N).fold(self.0[0], |all, block| all | self.0[block]).to_array();
        low | high == 0
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        !self.is_empty()
    }

    /// Whether the two sets share a slot.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.words().as_flattened().iter().map(|word| word.count_ones()).sum()
    }

    /// The slots that fit in fewer blocks.
    #[inline(always)]
    pub(crate) fn narrowed<const M: usize>(&self) -> Bits<M> {
        Bits(from_fn(|block| self.0[block]))
    }

    /// The set if `keep`, else nothing, without a branch.
    #[inline(always)]
    pub fn only_if(self, keep: bool) -> Self {
        self & Self([Block::splat(u64::from(keep).wrapping_neg()); N])
    }

    /// The lowest slot.
    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        let from_word = |later, word: &u64| word.lowest_one().unwrap_or(64 + later);
        let slot = self.words().as_flattened().iter().rfold(0, from_word) as usize;
        (slot < Self::CAPACITY).then_some(slot)
    }

    /// The slot that has `index` others below it.
    #[inline(always)]
    pub fn nth(self, mut index: u32) -> Option<usize> {
        for (position, &word) in self.words().as_flattened().iter().enumerate() {
            if index < word.count_ones() {
                let rest = (0..index).fold(word, |word, _| word ^ word.isolate_lowest_one());
                return Some(64 * position + rest.lowest_one()? as usize);
            }
            index -= word.count_ones();
        }
        None
    }

    /// The slots, lowest first.
    #[inline(always)]
    pub fn slots(self) -> Slots<N> {
        Slots(self)
    }

    /// The lowest slot alone, or nothing.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        self - self.less_one()
    }

    /// Every slot that is lower than all of these.
    #[inline(always)]
    pub(crate) fn below_all(self) -> Self {
        self.less_one() - self
    }

    /// The set as one long number, with one taken off.
    #[inline(always)]
    fn less_one(self) -> Self {
        let mut borrow = true;
        self.map_words(|_, word| {
            let less;
            (less, borrow) = word.borrowing_sub(0, borrow);
            less
        })
    }

    /// Every slot that is higher than all of these.
    #[inline(always)]
    pub(crate) fn above_all(self) -> Self {
        let (mut words, mut is_above) = (self.words(), true);
        for word in words.as_flattened_mut().iter_mut().rev() {
            let above = u64::MAX.unbounded_shl(word.bit_width());
            (*word, is_above) = (above & u64::from(is_above).wrapping_neg(), is_above && *word == 0);
        }
        Self(from_fn(|block| Block::from_array(words[block])))
    }

    /// Repeats `grow`, which must keep what it is given, until it adds nothing.
    #[inline(always)]
    pub fn flood(mut self, grow: impl Fn(Self) -> Self) -> Self {
        loop {
            let grown = grow(self);
            if (grown - self).is_empty() {
                return self;
            }
            self = grown;
        }
    }

    /// Extends each slot upward to the end of its unbroken stretch of `through`, which holds it.
    /// Adding the two sets sends a carry along exactly that stretch.
    #[inline(always)]
    pub(crate) fn carried_through(self, through: Self) -> Self {
        let (words, mut carry) = (self.words(), false);
        let sum = through.map_words(|index, word| {
            let sum;
            (sum, carry) = word.carrying_add(words.as_flattened()[index], carry);
            sum
        });
        ((sum ^ through) | self) & through
    }
}

impl<const N: usize> Hash for Bits<N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        u64::hash_slice(self.words().as_flattened(), hasher);
    }
}

/// The slots of a set, lowest first.
#[derive(Clone, Debug)]
pub struct Slots<const N: usize>(Bits<N>);

impl<const N: usize> Iterator for Slots<N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let slot = self.0.first()?;
        self.0 = self.0 & self.0.less_one();
        Some(slot)
    }

    /// A block at a time, which is quicker than `next` when every slot is wanted.
    #[inline(always)]
    fn fold<T, F: FnMut(T, usize) -> T>(self, mut total: T, mut add: F) -> T {
        for (index, [low, high]) in self.0.words().into_iter().enumerate() {
            let mut block = u128::from(high) << 64 | u128::from(low);
            while let Some(bit) = block.lowest_one() {
                total = add(total, BLOCK * index + bit as usize);
                block &= block - 1;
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

macro_rules! block_by_block {
    ($($operator:ident $method:ident |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl<const N: usize> $operator for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for block in 0..N {
                    let ($a, $b) = (self.0[block], other.0[block]);
                    self.0[block] = $result;
                }
                self
            }
        }
    )*};
}

block_by_block! {
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    BitXor bitxor |a, b| a ^ b;
    Sub sub |a, b| a & !b;
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> SubAssign for Bits<N> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// The two words where one block meets the next.
#[inline(always)]
fn seam(below: Block, above: Block) -> Block {
    Block::from_array([below.to_array()[1], above.to_array()[0]])
}

/// Moves every slot up by 1 to 63.
impl<const N: usize> Shl<usize> for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn shl(mut self, by: usize) -> Self {
        let mut below = Block::splat(0);
        for block in &mut self.0 {
            (below, *block) = (*block, *block << by as u32 | seam(below, *block) >> (64 - by) as u32);
        }
        self
    }
}

/// Moves every slot down by 1 to 63.
impl<const N: usize> Shr<usize> for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn shr(mut self, by: usize) -> Self {
        let mut above = Block::splat(0);
        for block in self.0.iter_mut().rev() {
            (above, *block) = (*block, *block >> by as u32 | seam(*block, above) << (64 - by) as u32);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(slots: impl IntoIterator<Item = usize>) -> Bits<2> {
        slots.into_iter().collect()
    }

    #[test]
    fn shifts_cross_words_and_lose_what_leaves_the_ends() {
        assert_eq!(set([0, 60, 127, 254]) << 5, set([5, 65, 132]));
        assert_eq!(set([2, 64, 130]) >> 5, set([59, 125]));
    }

    #[test]
    fn slots_come_lowest_first() {
        let slots = [0, 63, 64, 191];
        assert!(set(slots).slots().eq(slots));
        assert_eq!(set(slots).slots().sum::<usize>(), 318);
        assert_eq!(set([130, 140]).lowest(), set([130]));
        assert_eq!(set([3, 70]).above_all(), set(71..256));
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
