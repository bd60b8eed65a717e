//! Turning a selection over in its place. Cells only change places, so nothing is lost.

use std::collections::BTreeSet;

use bubble_model::Place;
use glam::{IVec2, ivec2};

use super::edit_grid::{EditGrid, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    LeftToRight,
    TopToBottom,
}

impl Axis {
    /// Across the middle of some bounds, given the sum of their corners.
    pub(super) fn reflect(self, spot: Spot, sum: Spot) -> Spot {
        match self {
            Self::LeftToRight => spot.with_x(sum.x - spot.x),
            Self::TopToBottom => spot.with_y(sum.y - spot.y),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flip {
    pub axis: Axis,
    /// Where each cell's contents go.
    moves: Vec<(Place, Place)>,
    selected_before: BTreeSet<Place>,
    pub selected_after: BTreeSet<Place>,
}

impl Flip {
    /// `None` if the selection holds no piece.
    ///
    /// On staggered rows the mirror image falls half a cell to one side. A piece that this pushes
    /// through the wall, or lands on, takes one of the cells that are left free.
    pub fn of(grid: &EditGrid, selection: &BTreeSet<Place>, axis: Axis) -> Option<Self> {
        let is_filled = |place: &Place| grid.holds(*place) && !(grid.is_shooter() && grid.cell(*place).is_empty());
        let filled_rows =
            selection.iter().copied().find(is_filled)?.row..=selection.iter().copied().rfind(is_filled)?.row;
        let cells: BTreeSet<Place> =
            selection.iter().copied().filter(|&place| grid.holds(place) && filled_rows.contains(&place.row)).collect();
        let spots = || cells.iter().map(|&place| grid.spot(place));
        let sum = spots().fold(IVec2::MAX, IVec2::min) + spots().fold(IVec2::MIN, IVec2::max);

        let image = |place: Place, shift: i32| grid.at_spot(axis.reflect(grid.spot(place), sum) + ivec2(shift, 0));
        let upset = |&shift: &i32| {
            let stranded = || cells.iter().filter(|&&place| image(place, shift).is_none());
            let covered = cells.iter().filter_map(|&place| image(place, shift)).filter(|to| !cells.contains(to));
            (stranded().filter(|place| is_filled(place)).count(), covered.filter(is_filled).count(), stranded().count())
        };
        let shift = [0, -1, 1].into_iter().min_by_key(upset)?;
        let mut moves: Vec<(Place, Place)> =
            cells.iter().filter_map(|&from| Some((from, image(from, shift)?))).collect();

        let taken: BTreeSet<Place> = moves.iter().map(|&(_, to)| to).collect();
        let stranded = cells.iter().filter(|&&place| image(place, shift).is_none());
        let mut homeless: Vec<(i32, Place)> =
            stranded.map(|&place| (axis.reflect(grid.spot(place), sum).y, place)).collect();
        homeless.extend(taken.difference(&cells).map(|&place| (grid.spot(place).y, place)));
        homeless.sort();
        moves.extend(homeless.into_iter().map(|(_, place)| place).zip(cells.difference(&taken).copied()));

        let followed = moves.iter().filter(|(from, _)| cells.contains(from)).map(|&(_, to)| to);
        let selected_after = followed.chain(selection.difference(&cells).copied()).collect();
        Some(Self { axis, moves, selected_before: selection.clone(), selected_after })
    }

    /// The flip that puts everything back.
    pub fn reversed(self) -> Self {
        Self {
            axis: self.axis,
            moves: self.moves.into_iter().map(|(from, to)| (to, from)).collect(),
            selected_before: self.selected_after,
            selected_after: self.selected_before,
        }
    }

    pub fn fits(&self, grid: &EditGrid) -> bool {
        self.moves.iter().all(|&(from, _)| grid.holds(from))
    }

    pub fn apply(&self, grid: &mut EditGrid) {
        if self.fits(grid) {
            for (to, held) in self.moves.iter().map(|&(from, to)| (to, grid.contents(from))).collect::<Vec<_>>() {
                grid.set(to, held);
            }
        }
    }
}
