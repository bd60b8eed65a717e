//! The outline of a board, and how its cells are numbered.

use crate::bits::Bits;
use crate::cell::{Cell, Place};

/// The cells of a board.
///
/// Slots run up each column from the bottom, with an unused one between columns. So "up" is the
/// next bit, which lets a carry find everything above a gap, and no run wraps round an edge.
#[derive(Clone, Debug)]
pub struct Grid<const N: usize> {
    rows: usize,
    columns: usize,
    /// The whole rectangle, holes included.
    pub(super) frame: Bits<N>,
    pub(super) cells: Bits<N>,
    /// The highest cell of each column, where new gems enter.
    pub(super) entries: Bits<N>,
    /// The lowest cell of each column, where creatures leave.
    pub(super) exits: Bits<N>,
    /// Each distance from a cell to the next one below it, with the cells that have that distance.
    pub(super) drops: Vec<(usize, Bits<N>)>,
    by_row: Vec<Bits<N>>,
    by_column: Vec<Bits<N>>,
    places: Vec<Place>,
}

impl<const N: usize> Grid<N> {
    /// The outline of a rectangular picture, whose empty cells are holes.
    pub(super) fn new(picture: &[Vec<Cell>]) -> Self {
        let (rows, columns) = (picture.len(), picture[0].len());
        assert!(columns * (rows + 1) <= Bits::<N>::CAPACITY, "{columns}×{rows} does not fit in {N} blocks");
        let slot = |row, column| column * (rows + 1) + rows - 1 - row;
        let mut grid = Self {
            rows,
            columns,
            frame: Place::each(picture).map(|(place, _)| slot(place.row, place.column)).collect(),
            cells: Place::each(picture)
                .filter(|(_, cell)| !cell.is_empty())
                .map(|(place, _)| slot(place.row, place.column))
                .collect(),
            entries: Bits::EMPTY,
            exits: Bits::EMPTY,
            drops: Vec::new(),
            by_row: (0..rows).map(|row| (0..columns).map(|column| slot(row, column)).collect()).collect(),
            by_column: (0..columns).map(|column| (0..rows).map(|row| slot(row, column)).collect()).collect(),
            places: vec![Place::default(); Bits::<N>::CAPACITY],
        };
        let mut drops = vec![Bits::EMPTY; rows];
        for &column in &grid.by_column {
            let slots: Vec<usize> = (column & grid.cells).slots().collect();
            grid.exits |= slots.first().copied().into_iter().collect();
            grid.entries |= slots.last().copied().into_iter().collect();
            for &[below, above] in slots.array_windows() {
                drops[above - below] |= Bits::single(above);
            }
        }
        grid.drops = drops.into_iter().enumerate().filter(|(_, cells)| cells.any()).collect();
        for (place, _) in Place::each(picture) {
            grid.places[slot(place.row, place.column)] = place;
        }
        grid
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every cell that is not a hole.
    #[inline(always)]
    pub fn cells(&self) -> Bits<N> {
        self.cells
    }

    /// The slots from a cell to the one on its right.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.rows + 1
    }

    #[inline(always)]
    pub fn contains(&self, place: Place) -> bool {
        place.row < self.rows && place.column < self.columns
    }

    #[inline(always)]
    pub fn slot(&self, place: Place) -> usize {
        place.column * self.stride() + self.rows - 1 - place.row
    }

    #[inline(always)]
    pub fn place(&self, slot: usize) -> Place {
        self.places[slot]
    }

    /// The places of some slots, in reading order.
    pub fn places(&self, slots: Bits<N>) -> Vec<Place> {
        let mut places: Vec<Place> = slots.slots().map(|slot| self.place(slot)).collect();
        places.sort();
        places
    }

    /// Something for each place, as rows.
    pub(super) fn picture<T>(&self, at_slot: impl Fn(usize) -> T) -> Vec<Vec<T>> {
        let row = |row| (0..self.columns).map(|column| at_slot(self.slot(Place { row, column }))).collect();
        (0..self.rows).map(row).collect()
    }

    #[inline(always)]
    pub(super) fn row_of(&self, slot: usize) -> Bits<N> {
        self.by_row[self.place(slot).row]
    }

    #[inline(always)]
    pub(super) fn column_of(&self, slot: usize) -> Bits<N> {
        self.by_column[self.place(slot).column]
    }

    /// The slots and those just above and below them.
    #[inline(always)]
    pub(super) fn heightened(&self, slots: Bits<N>) -> Bits<N> {
        (slots | slots << 1 | slots >> 1) & self.frame
    }

    /// The slots and those just left and right of them.
    #[inline(always)]
    pub(super) fn widened(&self, slots: Bits<N>) -> Bits<N> {
        (slots | slots << self.stride() | slots >> self.stride()) & self.frame
    }

    /// The slots and those that share a side with them.
    #[inline(always)]
    pub fn around(&self, slots: Bits<N>) -> Bits<N> {
        self.heightened(slots) | self.widened(slots)
    }

    /// The slots and everything below them.
    #[inline(always)]
    pub fn beneath(&self, slots: Bits<N>) -> Bits<N> {
        slots.flood(|found| (found | found >> 1) & self.frame)
    }
}
