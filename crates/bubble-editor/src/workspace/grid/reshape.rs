//! Changing the size and stagger of a grid.

use bubble_model::{Cell, Piece, match3};

use super::edit_grid::EditGrid;

impl EditGrid {
    pub fn set_columns(&mut self, columns: usize) {
        self.painting.shape.columns = columns;
        self.square_up();
    }

    pub fn set_short_rows(&mut self, short_rows: bool) {
        self.painting.shape.short_rows = short_rows;
        self.square_up();
    }

    pub fn set_indent(&mut self, indent_first_row: Option<bool>) {
        self.painting.indent_first_row = indent_first_row;
        self.square_up();
    }

    /// Cuts the starting board down to some rows, or adds random ones below it.
    pub fn set_height(&mut self, rows: usize) {
        self.cells.truncate(self.above + rows.min(self.painting.rows.len() + self.painting.random_rows));
        self.cells.resize(self.above + rows, vec![Cell::of(Piece::Random)]);
        self.painting.rows.truncate(rows);
        self.square_up();
    }

    /// Puts this many random rows straight after the last painted row that holds anything.
    pub fn set_random_rows(&mut self, rows: usize) {
        let painted =
            self.painting.rows.iter().rposition(|row| !self.is_shooter() || row.iter().any(|cell| !cell.is_empty()));
        self.painting.rows.truncate(painted.map_or(0, |last| last + 1));
        self.cells.truncate(self.above + self.painting.rows.len());
        self.cells.resize(self.cells.len() + rows, vec![Cell::of(Piece::Random)]);
        self.square_up();
    }

    /// Adds random rows at the very top, or takes rows from there.
    pub fn set_incoming(&mut self, rows: usize) {
        let added = vec![vec![Cell::of(Piece::Random)]; rows.saturating_sub(self.above)];
        self.cells.splice(..self.above.saturating_sub(rows), added);
        self.above = rows;
        self.square_up();
    }

    /// Adds a random row, which keeps what hangs below it attached.
    pub fn insert_row(&mut self, row: usize) {
        if row < self.cells.len() && (self.is_shooter() || self.cells.len() < *match3::ROWS.end()) {
            self.cells.insert(row, vec![Cell::of(Piece::Random)]);
            self.jelly.insert(row, Vec::new());
            self.renumber(row, 1);
        }
    }

    pub fn delete_row(&mut self, row: usize) {
        if row < self.cells.len() && (self.is_shooter() || self.cells.len() > *match3::ROWS.start()) {
            self.cells.remove(row);
            self.jelly.remove(row);
            self.renumber(row, -1);
        }
    }

    /// How many pieces, other than plain random ones, are not in some rows.
    pub fn painted_outside(&self, rows: &[usize]) -> usize {
        let held = self.places().filter(|place| !rows.contains(&place.row)).map(|place| self.contents(place));
        held.filter(|&held| self.is_piece(held) && (held.cell != Cell::of(Piece::Random) || held.jelly.0 > 0)).count()
    }

    /// The rows from `first` down have changed their indent. Moving them all half a cell to one side
    /// keeps their shape, and is done if there is room.
    fn restagger(&mut self, first: usize) {
        let layout = self.layout();
        let moved = |is_rightwards: bool| {
            let rows = (first..).zip(&self.cells[first..]).map(|(row, cells)| {
                let mut cells = cells.clone();
                match (is_rightwards, layout.is_indented(row)) {
                    (true, false) => cells.insert(0, Cell::EMPTY),
                    (false, true) if cells[0].is_empty() => _ = cells.remove(0),
                    (false, true) => return None,
                    _ => {}
                }
                cells.iter().skip(layout.row_length(row)).all(|lost| lost.is_empty()).then_some(cells)
            });
            rows.collect::<Option<Vec<_>>>()
        };
        if let Some(rows) = moved(true).or_else(|| moved(false)) {
            self.cells.splice(first.., rows);
        }
    }

    fn renumber(&mut self, row: usize, change: isize) {
        match row.checked_sub(self.above) {
            None => self.above = self.above.saturating_add_signed(change),
            Some(row) if row < self.painting.rows.len() => {
                self.painting.rows.resize(self.painting.rows.len().saturating_add_signed(change), Vec::new());
                // A change at the very top leaves the other rows' stagger, and so their shape, alone.
                if row == 0 && self.above == 0 {
                    self.painting.indent_first_row = self.painting.indent_first_row.map(|indent| !indent);
                } else if self.is_shooter() {
                    self.restagger(self.above + row + usize::from(change > 0));
                }
            }
            Some(_) => {}
        }
        self.square_up();
    }
}
