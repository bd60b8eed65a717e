//! The tool in use, and what it paints with.

use bubble_model::level::Jelly;
use bubble_model::{Cell, Colour, Kind, Piece, Power};

use crate::workspace::Paint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Line,
    Fill,
    Erase,
    Pick,
    Replace,
    Select,
    Preview,
}

impl Tool {
    pub const ALL: [Self; 8] =
        [Self::Brush, Self::Line, Self::Fill, Self::Erase, Self::Pick, Self::Replace, Self::Select, Self::Preview];

    pub fn name(self, kind: Kind) -> &'static str {
        let preview = if kind == Kind::Shooter { "Aim" } else { "Swap" };
        ["Brush", "Line", "Fill", "Erase", "Pick", "Replace", "Select", preview][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Brush => "Paint cells. Right-click erases, and Alt+click picks a piece up.",
            Self::Line => "Drag a straight line of cells.",
            Self::Fill => "Paint all the touching cells that are alike.",
            Self::Erase => "Erase cells.",
            Self::Pick => "Take a cell's piece as the paint.",
            Self::Replace => "Repaint every cell that is like the one clicked.",
            Self::Select => "Drag a box to select, with Shift to add. Drag a selection to move it, with Ctrl to copy.",
            Self::Preview => "See what a move would do. Click to make it on a copy; right-click takes it back.",
        }
    }
}

/// Something in the palette.
#[derive(Clone, Debug, PartialEq)]
pub struct Swatch {
    pub name: String,
    pub meaning: &'static str,
    /// What to type for it: for most, the character that a level file has.
    pub key: char,
    choice: Choice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Piece(Piece),
    Jelly(Jelly),
    Power(Power),
    Lock,
}

impl Swatch {
    pub fn all(kind: Kind) -> Vec<Self> {
        let swatch = |name: &str, key, choice, meaning| Self { name: name.to_owned(), meaning, key, choice };
        let piece = |name, piece: Piece, meaning| swatch(name, piece.symbol(), Choice::Piece(piece), meaning);
        let power = |name, power: Power, meaning| swatch(name, power.mark(), Choice::Power(power), meaning);
        let colours = ('1'..).zip(Colour::ALL).map(|(key, colour)| {
            swatch(
                &capitalised(&colour.to_string()),
                key,
                Choice::Piece(Piece::Colour(colour)),
                "Three or more together match.",
            )
        });
        let random = piece("Random colour", Piece::Random, "One of the level's colours, drawn when a game starts.");
        let others = match kind {
            Kind::Shooter => vec![
                piece("Stone", Piece::Block, "Never matches, but can fall."),
                piece("Bomb", Piece::Bomb, "Blasts everything within two cells."),
                piece("Rainbow", Piece::Rainbow, "Matches any colour."),
                piece("Lightning", Piece::Lightning, "Clears a row."),
                piece("Creature", Piece::Creature, "Rescued when it drops."),
            ],
            Kind::Match3 => vec![
                piece("Hole", Piece::Empty, "No cell here. Gems fall past it."),
                piece("Crate", Piece::Block, "Stays put until matches beside it break it."),
                piece("Colour bomb", Piece::Rainbow, "Clears every gem of the colour that it is swapped with."),
                piece("Creature", Piece::Creature, "Rescued at the bottom of its column."),
                swatch("Jelly", 'j', Choice::Jelly(Jelly(1)), "Cleared by a match on it."),
                swatch("Double jelly", 'k', Choice::Jelly(Jelly(2)), "Cleared by two matches on it."),
                power("Row stripes", Power::Row, "The gems that are painted clear their row."),
                power("Column stripes", Power::Column, "The gems that are painted clear their column."),
                power("Wrapped", Power::Wrapped, "The gems that are painted clear the cells round them."),
                swatch("Locked", '%', Choice::Lock, "The gems that are painted cannot move until they are matched."),
            ],
        };
        colours.chain([random]).chain(others).collect()
    }

    /// What it looks like in the palette.
    pub fn sample(&self) -> Paint {
        let gem = Cell::of(Piece::Colour(Colour::Cyan));
        match self.choice {
            Choice::Piece(piece) => Paint::Cell(Cell::of(piece)),
            Choice::Jelly(jelly) => Paint::Jelly(jelly),
            Choice::Power(power) => Paint::Cell(Cell { power: Some(power), ..gem }),
            Choice::Lock => Paint::Cell(Cell { locked: true, ..gem }),
        }
    }
}

#[derive(Debug)]
pub struct Toolbox {
    pub tool: Tool,
    pub is_mirrored: bool,
    /// With every mark that is switched on, whether its piece can take it or not.
    pub cell: Cell,
    jelly: Option<Jelly>,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self { tool: Tool::Brush, is_mirrored: false, cell: Cell::of(Piece::Colour(Colour::Red)), jelly: None }
    }
}

impl Toolbox {
    /// The chosen piece with as many of the marks as suit it in this kind of level.
    pub fn paint(&self, kind: Kind) -> Paint {
        let (cell, plain) = (self.cell, Cell::of(self.cell.piece));
        let choices = [cell, Cell { life: 1, ..cell }, Cell { life: cell.life, ..plain }, plain];
        match self.jelly.filter(|_| kind == Kind::Match3) {
            Some(jelly) => Paint::Jelly(jelly),
            None => Paint::Cell(choices.into_iter().find(|cell| cell.suits(kind)).unwrap_or(Cell::of(Piece::Random))),
        }
    }

    pub fn pick_up(&mut self, cell: Cell) {
        self.cell = cell;
        self.jelly = None;
        if self.tool == Tool::Pick {
            self.tool = Tool::Brush;
        }
    }

    pub fn add_life(&mut self, more: i8) {
        self.cell.life = self.cell.life.saturating_add_signed(more).clamp(1, Cell::MOST_LIFE);
    }

    pub fn has_chosen(&self, swatch: &Swatch, kind: Kind) -> bool {
        match (swatch.choice, self.paint(kind)) {
            (Choice::Piece(piece), Paint::Cell(cell)) => cell.piece == piece,
            (Choice::Power(power), Paint::Cell(cell)) => cell.power == Some(power),
            (Choice::Lock, Paint::Cell(cell)) => cell.locked,
            (Choice::Jelly(jelly), paint) => paint == Paint::Jelly(jelly),
            _ => false,
        }
    }

    /// Choosing paint also takes up the brush, unless the present tool uses paint.
    pub fn choose(&mut self, swatch: &Swatch) {
        self.jelly = None;
        match swatch.choice {
            Choice::Piece(piece) => self.cell.piece = piece,
            Choice::Jelly(jelly) => self.jelly = Some(jelly),
            Choice::Power(power) => self.cell.power = (self.cell.power != Some(power)).then_some(power),
            Choice::Lock => self.cell.locked.toggle(),
        }
        if matches!(swatch.choice, Choice::Power(_) | Choice::Lock) && !self.cell.piece.is_coloured() {
            self.cell.piece = Piece::Random;
        }
        if matches!(self.tool, Tool::Erase | Tool::Pick | Tool::Select) {
            self.tool = Tool::Brush;
        }
    }
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}
