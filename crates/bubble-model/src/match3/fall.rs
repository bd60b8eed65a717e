//! Gravity and refill.

use super::board::Board;
use super::event::{Event, Fall};
use super::grid::Grid;
use crate::bits::Bits;
use crate::colour::Colour;
use crate::puzzle::Events;

impl<const N: usize> Grid<N> {
    /// Lets everything fall until nothing can. New gems enter for as long as `draw` gives colours.
    ///
    /// Gems slide sideways only once nothing can fall straight. Every move is downward, so it ends.
    #[inline(always)]
    pub(super) fn settle(
        &self,
        board: &mut Board<N>,
        mut draw: Option<impl FnMut() -> Colour>,
        events: &mut impl Events<Event>,
    ) {
        let blocked = board.locked | board.crates();
        loop {
            let mobile = board.mobile();
            let gaps = self.cells - blocked - mobile;
            if gaps.is_empty() {
                return;
            }
            let over_gaps = gaps.carried_through(self.frame - blocked);
            let (falling, entering) = (over_gaps & mobile, (over_gaps & self.entries).only_if(draw.is_some()));
            if (falling | entering).any() {
                self.fall(board, falling, entering, &mut draw, events);
            } else if !self.slide(board, mobile, gaps.only_if(blocked.any()), events) {
                return;
            }
        }
    }

    /// Moves `falling` to the next cell down, and puts new gems in `entering`.
    #[inline(always)]
    fn fall(
        &self,
        board: &mut Board<N>,
        falling: Bits<N>,
        entering: Bits<N>,
        draw: &mut Option<impl FnMut() -> Colour>,
        events: &mut impl Events<Event>,
    ) {
        let before = board.layers;
        board.remove(falling);
        for &(distance, cells) in &self.drops {
            for (layer, old) in board.layers.iter_mut().zip(before) {
                *layer |= (old & falling & cells) >> distance;
            }
        }
        if let Some(draw) = draw {
            let mut rest = entering;
            while rest.any() {
                board.paint(rest.lowest(), draw());
                rest -= rest.lowest();
            }
        }
        events.emit(|| {
            let moved = self.drops.iter().flat_map(|&(distance, cells)| {
                (falling & cells).slots().map(move |slot| (Some(slot), slot - distance))
            });
            self.fell(board, moved.chain(entering.slots().map(|slot| (None, slot))))
        });
    }

    /// Slides pieces diagonally into the gaps under blockers: from the left if any can, else from
    /// the right. Says whether any did.
    fn slide(&self, board: &mut Board<N>, mobile: Bits<N>, gaps: Bits<N>, events: &mut impl Events<Event>) -> bool {
        let (rightward, leftward) = (self.stride() - 1, self.stride() + 1);
        let from_left = (mobile & gaps >> rightward).any();
        let slid = |slots: Bits<N>| if from_left { slots << rightward } else { slots >> leftward };
        let sliding = mobile & if from_left { gaps >> rightward } else { gaps << leftward };
        if sliding.any() {
            board.layers = board.layers.map(|layer| (layer - sliding) | slid(layer & sliding));
            events.emit(|| self.fell(board, sliding.slots().map(Some).zip(slid(sliding).slots())));
        }
        sliding.any()
    }

    fn fell(&self, board: &Board<N>, moves: impl Iterator<Item = (Option<usize>, usize)>) -> Event {
        let fall = |(from, to): (Option<usize>, usize)| Fall {
            from: from.map(|slot| self.place(slot)),
            to: self.place(to),
            cell: board.cell(self, to),
        };
        Event::Fell(moves.map(fall).collect())
    }
}
