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
    pub landing: Landing,
}

impl Window {
    #[inline(always)]
    pub fn middle(self) -> Aim {
        self.leftmost.turned(self.width as i32 / 2)
    }

    #[inline(always)]
    pub fn contains(self, aim: Aim) -> bool {
        aim.index().wrapping_sub(self.leftmost.index()) < self.width as usize
    }
}

/// The launcher's view of a board.
#[derive(Clone, Copy, Debug)]
pub struct Sight<'a, const N: usize> {
    table: &'a AimTable,
    /// The bubbles that a shot could touch first.
    exposed: Bits<N>,
    occupied: Bits<N>,
    ceiling: usize,
}

impl<'a, const N: usize> Sight<'a, N> {
    #[inline(always)]
    pub(super) fn new(table: &'a AimTable, exposed: Bits<N>, occupied: Bits<N>, ceiling: usize) -> Self {
        Self { table, exposed, occupied, ceiling }
    }

    #[inline(always)]
    pub fn landing(&self, aim: Aim) -> Landing {
        let stops = self.stops(aim.index() / FAN, self.table.swept[aim.index()].narrowed());
        self.table.landings[aim.index()][usize::from(stops.as_array()[aim.index() % FAN])]
    }

    /// All the aims from left to right, in the windows that they make.
    pub fn windows(&self) -> Vec<Window> {
        let stops = (0..FANS).flat_map(|fan| self.stops(fan, self.exposed).to_array());
        let mut windows: Vec<Window> = Vec::new();
        for (aim, step) in Aim::all().zip(stops) {
            let landing = self.table.landings[aim.index()][usize::from(step)];
            match windows.last_mut() {
                Some(window) if window.landing == landing => window.width += 1,
                _ => windows.push(Window { leftmost: aim, width: 1, landing }),
            }
        }
        windows
    }

    /// One aim that lands in `slot` with the fewest bounces, if any of the 641 does.
    #[inline(always)]
    pub fn aim_at(&self, slot: usize) -> Option<Window> {
        for approach in &self.table.approaches[slot] {
            if let Some(lane) = self.arriving(approach).lowest_one() {
                return Some(Window {
                    leftmost: aim_of(approach, lane),
                    width: 1,
                    landing: Landing::new(slot, approach.bounces),
                });
            }
        }
        None
    }

    /// The widest window into `slot` among those with the fewest bounces, up to `max_bounces`.
    #[inline(always)]
    pub fn window_into(&self, slot: usize, max_bounces: u8) -> Option<Window> {
        self.widest_into(slot, 0, max_bounces)
    }

    /// The same, leaving out straight shots.
    pub fn bank_into(&self, slot: usize, max_bounces: u8) -> Option<Window> {
        self.widest_into(slot, 1, max_bounces)
    }

    #[inline(always)]
    fn widest_into(&self, slot: usize, min_bounces: u8, max_bounces: u8) -> Option<Window> {
        let (mut widest, mut last) = (None::<Window>, None::<Window>);
        for approach in self.table.approaches[slot].iter().filter(|approach| approach.bounces >= min_bounces) {
            if approach.bounces > widest.map_or(max_bounces, |window| window.landing.bounces) {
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
                    _ => Window { leftmost, width, landing: Landing::new(slot, approach.bounces) },
                };
                last = Some(window);
                widest = widest.filter(|widest| widest.width >= window.width).or(last);
            }
        }
        widest
    }

    /// A bit for each aim of the approach that does land in its cell.
    #[inline(always)]
    fn arriving(&self, approach: &Approach) -> u32 {
        if self.occupied.meets(approach.blockers.narrowed()) {
            return 0;
        }
        let stops = self.stops(approach.fan.into(), approach.swept.narrowed());
        stops.simd_eq(Steps::from_array(approach.steps)).to_bitmask()
    }

    /// Where the aims of a fan stop, if only the bubbles in `swept` are in the way.
    #[inline(always)]
    fn stops(&self, fan: usize, swept: Bits<N>) -> Steps {
        let (bubbles, ceiling) = (&self.table.bubbles[fan], self.table.ceilings[fan][self.ceiling]);
        (self.exposed & swept).slots().fold(ceiling, |stops, slot| stops.min(bubbles[slot]))
    }
}

#[inline(always)]
fn aim_of(approach: &Approach, lane: u32) -> Aim {
    Aim::from_index(usize::from(approach.fan) * FAN + lane as usize)
}
