//! Every cell that can be painted, as one grid.

use bubble_model::level::{EditError, Jelly, Painting};
use bubble_model::shooter::Layout;
use bubble_model::{Cell, Draft, Kind, Piece, Place, Rows};
use bubble_view::Rect;
use bubble_view::board::{match3_board, shooter_board};
use glam::{IVec2, Vec2, ivec2, vec2};

/// A cell's position in half cells across and rows down. Moving a shape by the difference between
/// two spots keeps which of its cells touch, whichever rows are indented.
pub type Spot = IVec2;

/// What a tool puts in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Cell(Cell),
    Jelly(Jelly),
}

/// All that one cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contents {
    pub cell: Cell,
    pub jelly: Jelly,
}

/// The incoming rows, then the starting board, then a shooter's empty rows down to the last.
#[derive(Clone, Debug, PartialEq)]
pub struct EditGrid {
    /// What it was made from. Its pictures are replaced by `cells` and `jelly`.
    pub(super) painting: Painting,
    /// The rows above the ceiling.
    pub above: usize,
    pub cells: Rows,
    pub jelly: Vec<Vec<Jelly>>,
}

/// A draft after an operation on its grid.
pub fn repaint(draft: &Draft, change: impl FnOnce(&mut EditGrid)) -> Result<Draft, EditError> {
    let mut grid = EditGrid::new(draft.painting().ok_or(EditError::Unreadable)?);
    change(&mut grid);
    draft.with_painting(&grid.into_painting())
}

impl EditGrid {
    pub fn new(painting: &Painting) -> Self {
        let cells = painting.incoming.iter().cloned().chain(painting.starting_rows()).collect();
        let mut grid =
            Self { painting: painting.clone(), above: painting.incoming.len(), cells, jelly: painting.jelly.clone() };
        grid.square_up();
        grid
    }

    /// Gives every row its length, and the grid its rows, after a change of shape.
    pub(super) fn square_up(&mut self) {
        let least = if self.is_shooter() { self.above + self.painting.shape.max_rows } else { 0 };
        let (layout, blank) = (self.layout(), self.blank());
        self.cells.resize(self.cells.len().max(least), Vec::new());
        self.jelly.resize(self.cells.len(), Vec::new());
        for (row, (cells, jelly)) in self.cells.iter_mut().zip(&mut self.jelly).enumerate() {
            let is_random = !cells.is_empty() && cells.iter().all(|&cell| cell == Cell::of(Piece::Random));
            cells.resize(layout.row_length(row), if is_random { Cell::of(Piece::Random) } else { blank });
            jelly.resize(cells.len(), Jelly(0));
        }
    }

    /// Rows that the file painted stay painted, so that one changed cell is one changed line.
    fn into_painting(mut self) -> Painting {
        let mut rows = self.cells.split_off(self.above);
        let kept = self.painting.rows.len().min(rows.len());
        let is_all = |row: &[Cell], piece| row.iter().all(|&cell| cell == Cell::of(piece));
        while self.is_shooter() && rows.len() > kept && rows.pop_if(|row| is_all(row, Piece::Empty)).is_some() {}
        let depth = rows.len();
        while rows.len() > kept && rows.pop_if(|row| is_all(row, Piece::Random)).is_some() {}

        let is_pictured = self.is_shooter() && !(rows.is_empty() && self.cells.is_empty());
        let has_jelly = self.jelly.iter().flatten().any(|jelly| jelly.0 > 0);
        Painting {
            indent_first_row: self.painting.indent_first_row.or(is_pictured.then_some(false)),
            random_rows: depth - rows.len(),
            rows,
            incoming: self.cells,
            jelly: if has_jelly { self.jelly } else { Vec::new() },
            ..self.painting
        }
    }

    pub fn kind(&self) -> Kind {
        self.painting.kind
    }

    pub fn is_shooter(&self) -> bool {
        self.kind() == Kind::Shooter
    }

    /// The layout of the starting board.
    pub fn field(&self) -> Layout {
        self.painting.layout()
    }

    /// The layout in which the grid's first row is row 0.
    pub(super) fn layout(&self) -> Layout {
        self.field().with_rows_added(self.above)
    }

    /// Whether a bubble in a row would lose the level.
    pub fn is_losing(&self, row: usize) -> bool {
        self.is_shooter() && row >= self.above + self.field().losing_row()
    }

    /// What is left where something is moved away from.
    pub fn blank(&self) -> Cell {
        if self.is_shooter() { Cell::EMPTY } else { Cell::of(Piece::Random) }
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        Place::each(&self.cells).map(|(place, _)| place)
    }

    pub fn holds(&self, place: Place) -> bool {
        self.cells.get(place.row).is_some_and(|row| place.column < row.len())
    }

    pub fn cell(&self, place: Place) -> Cell {
        self.cells[place.row][place.column]
    }

    pub fn contents(&self, place: Place) -> Contents {
        Contents { cell: self.cell(place), jelly: self.jelly[place.row][place.column] }
    }

    pub(super) fn set(&mut self, place: Place, Contents { cell, jelly }: Contents) {
        self.put(place, Paint::Cell(cell));
        self.put(place, Paint::Jelly(jelly));
    }

    /// Whether a cell holds more than the eraser would leave.
    pub fn is_piece(&self, held: Contents) -> bool {
        held != Contents { cell: self.blank(), jelly: Jelly(0) }
    }

    pub fn pieces(&self) -> usize {
        self.places().filter(|&place| self.is_piece(self.contents(place))).count()
    }

    /// What is in a cell, on the same layer as `like`.
    pub fn get(&self, place: Place, like: Paint) -> Paint {
        match like {
            Paint::Cell(_) => Paint::Cell(self.cell(place)),
            Paint::Jelly(_) => Paint::Jelly(self.jelly[place.row][place.column]),
        }
    }

    /// A hole takes no jelly.
    pub fn put(&mut self, place: Place, paint: Paint) {
        let (cell, jelly) = (&mut self.cells[place.row][place.column], &mut self.jelly[place.row][place.column]);
        match paint {
            Paint::Cell(new) => *cell = new,
            Paint::Jelly(new) => *jelly = new,
        }
        if cell.is_empty() {
            *jelly = Jelly(0);
        }
    }

    pub fn spot(&self, place: Place) -> Spot {
        let indent = self.is_shooter() && self.layout().is_indented(place.row);
        ivec2(2 * place.column as i32 + i32::from(indent), place.row as i32)
    }

    pub fn at_spot(&self, spot: Spot) -> Option<Place> {
        let place = Place::new(usize::try_from(spot.y).ok()?, usize::try_from(spot.x).ok()? / 2);
        (self.holds(place) && self.spot(place) == spot).then_some(place)
    }

    /// The grid's place for a cell of the starting board.
    pub fn of_board(&self, place: Place) -> Place {
        Place { row: place.row + self.above, ..place }
    }

    /// In the game's units, in which the ceiling is at y = 0.
    pub fn centre(&self, place: Place) -> Vec2 {
        match self.kind() {
            Kind::Shooter => {
                shooter_board::centre(self.layout(), place) - vec2(0.0, self.above as f32 * shooter_board::ROW)
            }
            Kind::Match3 => match3_board::centre(place),
        }
    }

    /// The area of the cells.
    pub fn extent(&self) -> Rect {
        match self.kind() {
            Kind::Shooter => {
                let height = (self.cells.len() - 1) as f32 * shooter_board::ROW + 1.0;
                Rect::new(0.0, -(self.above as f32) * shooter_board::ROW, self.painting.shape.width() as f32, height)
            }
            Kind::Match3 => match3_board::cells(&self.cells),
        }
    }

    /// The cell nearest to a point, however far away that is.
    pub fn nearest(&self, point: Vec2) -> Option<Place> {
        let distance = |place: &Place| self.centre(*place).distance_squared(point);
        self.places().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The cell under a point.
    pub fn at(&self, point: Vec2) -> Option<Place> {
        self.extent().contains(point).then(|| self.nearest(point)).flatten()
    }

    /// As the status bar and problems count: from 1, with incoming rows counted up from the ceiling.
    pub fn describe(&self, place: Place) -> String {
        match place.row.checked_sub(self.above) {
            Some(row) => Place { row, ..place }.to_string(),
            None => format!("incoming row {}, column {}", self.above - place.row, place.column + 1),
        }
    }
}
