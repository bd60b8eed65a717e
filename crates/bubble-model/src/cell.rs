//! What a cell holds and where it is, as level files and pictures of a game show it.

use std::fmt::{self, Display, Write};

use crate::colour::Colour;

/// The base character of a cell. Some mean one thing in each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Colour(Colour),
    /// `?`: a colour drawn when the game starts.
    Random,
    /// `.`: no bubble, or in match-3 a hole in the board.
    Empty,
    /// `#`: a stone, or in match-3 a crate.
    Block,
    Bomb,
    /// `@`: a rainbow, or in match-3 a colour bomb.
    Rainbow,
    Lightning,
    Creature,
    /// `_`: a match-3 cell that no gem has reached. It cannot be painted.
    Vacant,
}

impl Piece {
    pub fn symbol(self) -> char {
        match self {
            Self::Colour(colour) => colour.letter(),
            Self::Random => '?',
            Self::Empty => '.',
            Self::Block => '#',
            Self::Bomb => '*',
            Self::Rainbow => '@',
            Self::Lightning => '!',
            Self::Creature => '$',
            Self::Vacant => '_',
        }
    }

    /// The piece that a character paints, in either letter case.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        use Piece::*;
        let symbol = if symbol == '-' { '.' } else { symbol.to_ascii_uppercase() };
        let others = [Empty, Random, Block, Bomb, Rainbow, Lightning, Creature];
        let mut pieces = crate::colour::Colour::ALL.map(Colour).into_iter().chain(others);
        pieces.find(|piece| piece.symbol() == symbol)
    }

    pub fn colour(self) -> Option<Colour> {
        match self {
            Self::Colour(colour) => Some(colour),
            _ => None,
        }
    }

    /// Whether it has a colour, or will once the game starts.
    pub fn is_coloured(self) -> bool {
        matches!(self, Self::Colour(_) | Self::Random)
    }

    /// Whether a launcher can hold it, once any random colour has been drawn.
    pub fn can_be_fired(self) -> bool {
        match self {
            Self::Colour(_) | Self::Random | Self::Bomb | Self::Rainbow | Self::Lightning => true,
            Self::Empty | Self::Vacant | Self::Block | Self::Creature => false,
        }
    }
}

/// What a special match-3 gem clears when it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Power {
    Row,
    Column,
    Wrapped,
}

impl Power {
    pub const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Wrapped];

    pub fn mark(self) -> char {
        match self {
            Self::Row => '=',
            Self::Column => '|',
            Self::Wrapped => '+',
        }
    }
}

/// A piece and its marks. It is shown as a level file writes it: `R2`, `G=%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub piece: Piece,
    /// How many matches it takes to remove, from 1 to 9.
    pub life: u8,
    pub power: Option<Power>,
    pub locked: bool,
}

impl Cell {
    pub const EMPTY: Self = Self::of(Piece::Empty);
    pub const MOST_LIFE: u8 = 9;

    /// A piece with no marks.
    pub const fn of(piece: Piece) -> Self {
        Self { piece, life: 1, power: None, locked: false }
    }

    pub fn is_empty(self) -> bool {
        self.piece == Piece::Empty
    }

    /// In match-3, whether it can be swapped and can fall.
    pub fn is_mobile(self) -> bool {
        !self.locked && !matches!(self.piece, Piece::Empty | Piece::Vacant | Piece::Block)
    }
}

impl Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let life = char::from_digit(self.life.into(), 10).filter(|_| self.life > 1);
        let marks = [life, self.power.map(Power::mark), self.locked.then_some('%')];
        out.write_char(self.piece.symbol())?;
        marks.into_iter().flatten().try_for_each(|mark| out.write_char(mark))
    }
}

/// A row and column, counted from 0 at the top left. People are shown them counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub row: usize,
    pub column: usize,
}

impl Place {
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Everything in `rows` with its place, in reading order.
    pub fn each<T: Copy>(rows: &[Vec<T>]) -> impl Iterator<Item = (Self, T)> {
        rows.iter()
            .enumerate()
            .flat_map(|(row, cells)| cells.iter().enumerate().map(move |(column, &cell)| (Self { row, column }, cell)))
    }
}

impl Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

/// A picture of a board, top row first.
pub type Rows = Vec<Vec<Cell>>;

/// A row with one space between its cells.
pub fn row_text(row: &[impl Display]) -> String {
    row.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
