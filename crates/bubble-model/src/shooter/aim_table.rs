//! Every possible landing of every aim, worked out once for each shape of field.
//!
//! Where a shot lands depends only on its aim and on the first thing it touches. So each aim's
//! possible landings are numbered in the order it flies past them, as *steps*, and each cell notes
//! at which step a bubble there would stop each aim. On a real board, an aim stops at the least
//! step over all the bubbles. Neighbouring aims are stored together as a *fan*, so that one vector
//! instruction takes that minimum for all of them.

use std::sync::{Arc, LazyLock};

use quick_cache::sync::Cache;
use wide::u8x32;

use super::WIDEST;
use super::aim::Aim;
use super::flight::Flight;
use super::layout::{Layout, Shape};
use crate::bits::Bits;

/// The aims in a fan.
pub(super) const FAN: usize = 32;
pub(super) const FANS: usize = Aim::COUNT.div_ceil(FAN);

/// A step for each aim of a fan.
pub(super) type Steps = u8x32;

/// The step of a bubble that an aim passes by. The longest flight has about 150 steps.
const NEVER: u8 = u8::MAX;
/// The step of a cell that an aim cannot land in. It must not equal any stop, `NEVER` included.
const NOWHERE: u8 = NEVER - 1;

/// Where a shot sticks, and how it got there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    slot: u16,
    pub bounces: u8,
}

impl Landing {
    #[inline]
    pub(super) fn new(slot: usize, bounces: u8) -> Self {
        Self { slot: slot as u16, bounces }
    }

    #[inline]
    pub fn slot(self) -> usize {
        self.slot.into()
    }
}

/// A way into a cell: the aims of one fan that pass through it after so many bounces.
#[derive(Clone, Debug)]
pub(super) struct Approach {
    /// A bubble in any one of these stops all the aims too soon. Most approaches are ruled out by this alone.
    pub blockers: Bits<WIDEST>,
    /// The slots in which a bubble would stop any of the aims, there or sooner.
    pub swept: Bits<WIDEST>,
    pub fan: u8,
    pub bounces: u8,
    /// The step at which each aim must stop to land there.
    pub steps: [u8; FAN],
}

/// The table for one of the two ways in which a field's rows can be staggered.
#[derive(Debug)]
pub(super) struct AimTable {
    /// By fan, then slot.
    pub bubbles: [Vec<Steps>; FANS],
    /// By aim: the slots in which a bubble would stop it.
    pub swept: Vec<Bits<WIDEST>>,
    /// By fan, then how far the ceiling has come down.
    pub ceilings: [Vec<Steps>; FANS],
    /// By aim, then step.
    pub landings: Vec<Vec<Landing>>,
    /// By slot: fewest bounces first, then from left to right.
    pub approaches: Vec<Vec<Approach>>,
}

impl AimTable {
    /// The tables of a shape, by phase. The largest pair takes about 2 MB.
    pub fn shared(shape: Shape) -> Arc<[Self; 2]> {
        static CACHE: LazyLock<Cache<Shape, Arc<[AimTable; 2]>>> = LazyLock::new(|| Cache::new(16));
        let build = || Ok::<_, !>(Arc::new([false, true].map(|phase| Self::new(shape.layout(phase)))));
        let Ok(tables) = CACHE.get_or_insert_with(&shape, build);
        tables
    }

    fn new(layout: Layout) -> Self {
        let never = |count| std::array::from_fn(|_| vec![Steps::splat(NEVER); count]);
        let mut table = Self {
            bubbles: never(layout.shape.slots()),
            swept: Vec::with_capacity(Aim::COUNT),
            ceilings: never(layout.rows()),
            landings: Vec::with_capacity(Aim::COUNT),
            approaches: vec![Vec::new(); layout.shape.slots()],
        };
        for aim in Aim::all() {
            table.trace(layout, aim);
        }
        for approaches in &mut table.approaches {
            approaches.sort_by_key(|approach| approach.bounces);
        }
        table
    }

    fn trace(&mut self, layout: Layout, aim: Aim) {
        enum Obstacle {
            Bubble(usize),
            Ceiling(usize),
        }

        // No shot is fired while anything is in the last row.
        let flight = Flight::unobstructed(layout.shape, aim);
        let rows = 0..layout.losing_row();
        let bubbles = rows.clone().flat_map(|row| layout.places_in(row)).filter_map(|place| {
            Some((flight.distance_to_bubble(layout.centre(place))?, Obstacle::Bubble(layout.slot(place))))
        });
        let ceilings = rows.map(|row| (flight.distance_to_ceiling(row), Obstacle::Ceiling(row)));
        let mut obstacles: Vec<_> = bubbles.chain(ceilings).collect();
        obstacles.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let landing_at = |distance| {
            Landing::new(layout.slot(layout.nearest(flight.at(distance))), flight.bounces_within(distance) as u8)
        };
        let stops: Vec<_> =
            obstacles.into_iter().map(|(distance, obstacle)| (landing_at(distance), obstacle)).collect();

        let (fan, lane) = (aim.index() / FAN, aim.index() % FAN);
        let (mut landings, mut swept) = (Vec::new(), Bits::EMPTY);
        for (step, stops) in (0..).zip(stops.chunk_by(|a, b| a.0 == b.0)) {
            let (landing, blockers) = (stops[0].0, swept);
            for (_, obstacle) in stops {
                let steps = match *obstacle {
                    Obstacle::Bubble(slot) => {
                        swept |= Bits::single(slot);
                        &mut self.bubbles[fan][slot]
                    }
                    Obstacle::Ceiling(row) => &mut self.ceilings[fan][row],
                };
                steps.as_mut_array()[lane] = step;
            }
            let approach = self.approach(landing, fan, blockers);
            approach.steps[lane] = step;
            approach.blockers = approach.blockers & blockers;
            approach.swept |= swept;
            landings.push(landing);
        }
        self.landings.push(landings);
        self.swept.push(swept);
    }

    /// A straight leg crosses a cell once, so an aim has at most one step in each approach.
    fn approach(&mut self, landing: Landing, fan: usize, blockers: Bits<WIDEST>) -> &mut Approach {
        let (fan, bounces) = (fan as u8, landing.bounces);
        let approaches = &mut self.approaches[landing.slot()];
        match approaches.iter().rposition(|known| (known.fan, known.bounces) == (fan, bounces)) {
            Some(index) => &mut approaches[index],
            None => approaches.push_mut(Approach { blockers, swept: blockers, fan, bounces, steps: [NOWHERE; FAN] }),
        }
    }
}
