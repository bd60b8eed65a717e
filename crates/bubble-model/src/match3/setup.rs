//! What a level says about a match-3 game.

use super::WIDEST;
use super::board::Board;
use super::grid::Grid;
use crate::bits::Bits;
use crate::cell::{Cell, Piece, Place, Rows};
use crate::colour::Palette;
use crate::dice::{Dice, Stream};

/// The board and rules of a valid match-3 level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The whole rectangle, random rows included.
    pub rows: Rows,
    /// Layers of jelly, in the same rectangle or none at all.
    pub jelly: Vec<Vec<u8>>,
    /// Whether long matches make special gems.
    pub specials: bool,
    /// Whether a board with no legal swap is shuffled, rather than lost.
    pub shuffle: bool,
    /// One colouring that is playable, for a seed that finds none of its own.
    pub(super) proof: Rows,
}

/// Why a picture cannot start a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadStart {
    /// These painted gems are already in runs.
    Runs(Vec<Place>),
    /// No colouring of the random gems has a legal swap and no run.
    Unplayable,
}

impl Setup {
    /// Proves that a rectangular picture can start a game.
    pub(crate) fn new(
        rows: Rows,
        jelly: Vec<Vec<u8>>,
        specials: bool,
        shuffle: bool,
        palette: Palette,
    ) -> Result<Self, BadStart> {
        let grid = Grid::<WIDEST>::new(&rows);
        let (mut board, random) = lay_out(&grid, &rows, &jelly);
        let mut painted = board;
        painted.remove(random);
        let runs = grid.runs(&painted).cells();
        if runs.any() {
            return Err(BadStart::Runs(grid.places(runs)));
        }
        if !grid.colour(&mut board, random, palette, &mut Dice::new(0, Stream::Board)) {
            return Err(BadStart::Unplayable);
        }
        Ok(Self { proof: board.rows(&grid), rows, jelly, specials, shuffle })
    }

    /// The bits that a set of its cells needs.
    pub fn slots(&self) -> usize {
        (self.rows.len() + 1) * self.rows[0].len()
    }
}

/// A picture as a board, and the gems of it that are still to be coloured.
pub(super) fn lay_out<const N: usize>(grid: &Grid<N>, rows: &[Vec<Cell>], jelly: &[Vec<u8>]) -> (Board<N>, Bits<N>) {
    let (mut board, mut random) = (Board::EMPTY, Bits::EMPTY);
    for (place, cell) in Place::each(rows) {
        board.put(grid.slot(place), cell);
        random |= Bits::single(grid.slot(place)).only_if(cell.piece == Piece::Random);
    }
    for (place, layers) in Place::each(jelly) {
        board.jelly.set(Bits::single(grid.slot(place)), layers);
    }
    (board, random)
}
