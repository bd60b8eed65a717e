//! Where each aim lands on one board, and which aims land in a cell.

use super::aim::Aim;
use super::aim_table::{AimTable, Approach, FAN, FANS, Landing, Steps};
use crate::bits::Bits;

/// Neighbouring aims that all land in the same cell after the same number of bounces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub leftmost: Aim,
    /// How many aims, each a quarter of a degree.
    pub width: u32,
    pub bounces: u8,
}

impl Window {
    #[inline]
    pub fn middle(self) -> Aim {
        self.leftmost.turned(self.width as i32 / 2)
    }
}

/// The launcher's view of a board. Each fan of aims is looked up when it is first needed.
#[derive(Debug)]
pub struct Sight<'a, const N: usize> {
    table: &'a AimTable,
    /// The bubbles that a shot could touch first.
    exposed: Bits<N>,
    ceiling: usize,
    stops: [Option<Steps>; FANS],
}

impl<'a, const N: usize> Sight<'a, N> {
    #[inline]
    pub(super) fn new(table: &'a AimTable, exposed: Bits<N>, ceiling: usize) -> Self {
        Self { table, exposed, ceiling, stops: [None; FANS] }
    }

    #[inline]
    pub fn landing(&mut self, aim: Aim) -> Landing {
        let step = self.stops(aim.index() / FAN).as_array()[aim.index() % FAN];
        self.table.landings[aim.index()][usize::from(step)]
    }

    /// One aim that lands in `slot` with the fewest bounces, if any of the 641 does.
    #[inline]
    pub fn aim_at(&mut self, slot: usize) -> Option<Window> {
        self.table.approaches[slot].iter().find_map(|approach| {
            let lane = self.arriving(approach).lowest_one()?;
            Some(Window { leftmost: aim_of(approach, lane), width: 1, bounces: approach.bounces })
        })
    }

    /// The widest window into `slot` among those with the fewest bounces, up to `max_bounces`.
    #[inline]
    pub fn window_into(&mut self, slot: usize, max_bounces: u8) -> Option<Window> {
        let (mut widest, mut last) = (None::<Window>, None::<Window>);
        for approach in &self.table.approaches[slot] {
            if approach.bounces > widest.map_or(max_bounces, |window| window.bounces) {
                break;
            }
            let mut lanes = u64::from(self.arriving(approach));
            while let Some(first) = lanes.lowest_one() {
                let width = (lanes >> first).trailing_ones();
                lanes &= u64::MAX << (first + width);
                let leftmost = aim_of(approach, first);
                // A window may carry on from the fan before.
                let window = match last {
                    Some(last) if last.leftmost.index() + last.width as usize == leftmost.index() => {
                        Window { width: last.width + width, ..last }
                    }
                    _ => Window { leftmost, width, bounces: approach.bounces },
                };
                last = Some(window);
                widest = widest.filter(|widest| widest.width >= window.width).or(last);
            }
        }
        widest
    }

    /// A bit for each aim of the approach that does land in its cell.
    #[inline]
    fn arriving(&mut self, approach: &Approach) -> u32 {
        self.stops(approach.fan.into()).simd_eq(Steps::from_array(approach.steps)).to_bitmask()
    }

    #[inline]
    fn stops(&mut self, fan: usize) -> Steps {
        *self.stops[fan].get_or_insert_with(|| {
            let (bubbles, ceiling) = (&self.table.bubbles[fan], self.table.ceilings[fan][self.ceiling]);
            (self.exposed & self.table.swept[fan].narrowed())
                .slots()
                .fold(ceiling, |stops, slot| stops.min(bubbles[slot]))
        })
    }
}

#[inline]
fn aim_of(approach: &Approach, lane: u32) -> Aim {
    Aim::from_index(usize::from(approach.fan) * FAN + lane as usize)
}
