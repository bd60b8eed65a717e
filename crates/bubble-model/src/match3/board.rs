//! What lies on a match-3 board.

use super::grid::Grid;
use crate::bits::Bits;
use crate::cell::{Cell, Piece, Power, Rows};
use crate::colour::Colour;
use crate::counters::Counters;

/// The layers that describe a piece that can move. There are few, since a fall shifts them all.
///
/// Three hold a gem's colour in binary, so that one comparison finds equal neighbours of every
/// colour. The two marks mean a power on a gem (both: wrapped), and a piece of their own off one.
const COLOUR_DIGITS: usize = 3;
const GEM: usize = 3;
const ROW_OR_BOMB: usize = 4;
const COLUMN_OR_CREATURE: usize = 5;

/// The gems, blockers and jelly of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<const N: usize> {
    pub(super) layers: [Bits<N>; 6],
    pub(super) locked: Bits<N>,
    pub(super) crate_life: Counters<N, 4>,
    pub(super) jelly: Counters<N, 2>,
}

impl<const N: usize> Board<N> {
    pub(super) const EMPTY: Self =
        Self { layers: [Bits::EMPTY; 6], locked: Bits::EMPTY, crate_life: Counters::ZERO, jelly: Counters::ZERO };

    /// Everything that has a colour, locked or not.
    #[inline(always)]
    pub fn gems(&self) -> Bits<N> {
        self.layers[GEM]
    }

    #[inline(always)]
    pub fn of_colour(&self, colour: Colour) -> Bits<N> {
        (0..COLOUR_DIGITS).fold(self.gems(), |gems, digit| {
            gems - (self.layers[digit] ^ gems.only_if(colour as usize >> digit & 1 == 1))
        })
    }

    /// The colour of a slot that holds a gem.
    #[inline(always)]
    pub(crate) fn colour_at(&self, slot: usize) -> Colour {
        let digits = self.layers[..COLOUR_DIGITS].iter();
        Colour::ALL[digits.rfold(0, |colour, digit| 2 * colour + usize::from(digit.contains(slot)))]
    }

    /// The gems whose colour is also that of the gem `distance` slots on.
    #[inline(always)]
    pub(super) fn alike(&self, distance: usize) -> Bits<N> {
        let digits = self.layers[..COLOUR_DIGITS].iter();
        digits.fold(self.gems() & self.gems() >> distance, |alike, &digit| alike - (digit ^ digit >> distance))
    }

    #[inline(always)]
    pub(crate) fn with_power(&self, power: Power) -> Bits<N> {
        let (row, column) = (self.layers[ROW_OR_BOMB], self.layers[COLUMN_OR_CREATURE]);
        self.gems()
            & match power {
                Power::Row => row - column,
                Power::Column => column - row,
                Power::Wrapped => row & column,
            }
    }

    #[inline(always)]
    pub(super) fn power_at(&self, slot: usize) -> Option<Power> {
        Power::ALL.into_iter().find(|&power| self.with_power(power).contains(slot))
    }

    #[inline(always)]
    pub fn colour_bombs(&self) -> Bits<N> {
        self.layers[ROW_OR_BOMB] - self.gems()
    }

    #[inline(always)]
    pub fn creatures(&self) -> Bits<N> {
        self.layers[COLUMN_OR_CREATURE] - self.gems()
    }

    /// Striped and wrapped gems, and colour bombs.
    #[inline(always)]
    pub fn specials(&self) -> Bits<N> {
        self.layers[ROW_OR_BOMB] | self.layers[COLUMN_OR_CREATURE] & self.gems()
    }

    #[inline(always)]
    pub fn locked(&self) -> Bits<N> {
        self.locked
    }

    #[inline(always)]
    pub fn crates(&self) -> Bits<N> {
        self.crate_life.above_zero()
    }

    #[inline(always)]
    pub fn jellied(&self) -> Bits<N> {
        self.jelly.above_zero()
    }

    /// The cells that are [`Cell::is_mobile`], all at once.
    #[inline(always)]
    pub(crate) fn mobile(&self) -> Bits<N> {
        (self.gems() | self.layers[ROW_OR_BOMB] | self.layers[COLUMN_OR_CREATURE]) - self.locked
    }

    pub fn cell(&self, grid: &Grid<N>, slot: usize) -> Cell {
        let kinds = [
            (self.gems(), Piece::Colour(self.colour_at(slot))),
            (self.colour_bombs(), Piece::Rainbow),
            (self.creatures(), Piece::Creature),
            (self.crates(), Piece::Block),
            (grid.cells, Piece::Vacant),
        ];
        Cell {
            piece: kinds.into_iter().find(|(slots, _)| slots.contains(slot)).map_or(Piece::Empty, |kind| kind.1),
            life: self.crate_life.get(slot).max(1),
            power: self.power_at(slot),
            locked: self.locked.contains(slot),
        }
    }

    pub fn rows(&self, grid: &Grid<N>) -> Rows {
        grid.picture(|slot| self.cell(grid, slot))
    }

    /// The layers of jelly in each place.
    pub fn jelly_rows(&self, grid: &Grid<N>) -> Vec<Vec<u8>> {
        grid.picture(|slot| self.jelly.get(slot))
    }

    /// Fills a vacant slot. A `?` is red until it is coloured.
    pub(super) fn put(&mut self, slot: usize, cell: Cell) {
        let bit = Bits::single(slot);
        match cell.piece {
            Piece::Colour(colour) => self.paint(bit, colour),
            Piece::Random => self.paint(bit, Colour::Red),
            Piece::Rainbow => self.make_colour_bombs(bit),
            Piece::Creature => self.layers[COLUMN_OR_CREATURE] |= bit,
            Piece::Block => self.crate_life.set(bit, cell.life),
            _ => {}
        }
        if let Some(power) = cell.power {
            self.empower(bit, power);
        }
        self.locked |= bit.only_if(cell.locked);
    }

    /// Gives gems a colour, or puts plain ones in vacant slots.
    #[inline(always)]
    pub(super) fn paint(&mut self, slots: Bits<N>, colour: Colour) {
        for (digit, layer) in self.layers[..COLOUR_DIGITS].iter_mut().enumerate() {
            *layer = (*layer - slots) | slots.only_if(colour as usize >> digit & 1 == 1);
        }
        self.layers[GEM] |= slots;
    }

    #[inline(always)]
    pub(super) fn empower(&mut self, gems: Bits<N>, power: Power) {
        for (layer, without) in [(ROW_OR_BOMB, Power::Column), (COLUMN_OR_CREATURE, Power::Row)] {
            self.layers[layer] = (self.layers[layer] - gems) | gems.only_if(power != without);
        }
    }

    #[inline(always)]
    pub(super) fn make_colour_bombs(&mut self, slots: Bits<N>) {
        self.remove(slots);
        self.layers[ROW_OR_BOMB] |= slots;
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, slots: Bits<N>) {
        self.layers = self.layers.map(|layer| layer - slots);
    }

    /// Exchanges two mobile pieces.
    #[inline(always)]
    pub(super) fn exchange(&mut self, a: usize, b: usize) {
        let (a, b) = (Bits::single(a), Bits::single(b));
        for layer in &mut self.layers {
            *layer = *layer ^ (a | b).only_if(layer.meets(a) != layer.meets(b));
        }
    }
}
