//! Where cells are. Lengths are in bubble diameters and y points down.

use crate::cell::Place;

/// The distance between the centres of two rows: √3 / 2.
pub const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

/// Distances that differ by less than this are a tie.
const TIE: f64 = 1e-9;

/// A point on the field, from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn distance(self, other: Self) -> f64 {
        let (across, down) = (self.x - other.x, self.y - other.y);
        (across * across + down * down).sqrt()
    }
}

/// The part of a field's geometry that never changes during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub columns: usize,
    pub max_rows: usize,
    /// Whether indented rows have one cell fewer.
    pub short_rows: bool,
}

impl Shape {
    pub fn width(self) -> f64 {
        self.columns as f64 + if self.short_rows { 0.0 } else { 0.5 }
    }

    pub fn launcher(self) -> Point {
        Point { x: self.width() / 2.0, y: row_centre(self.max_rows + 1) }
    }

    /// The layout before any pressure.
    pub fn layout(self, indent_first_row: bool) -> Layout {
        Layout { shape: self, indent_first_row, ceiling: 0 }
    }

    /// The bits that a set of its cells needs.
    pub fn slots(self) -> usize {
        self.max_rows * self.pitch() / 2 + 1
    }

    /// The half cells from one row to the next in slot numbers, with a gap between the rows.
    /// It is odd, so a cell's six neighbours are the same distances away in every row.
    pub(super) fn pitch(self) -> usize {
        2 * self.columns + if self.short_rows { 1 } else { 3 }
    }
}

/// The y of the cells that are `depth` rows below the original ceiling.
pub(super) fn row_centre(depth: usize) -> f64 {
    0.5 + depth as f64 * ROW_HEIGHT
}

/// A field at one moment. Places count rows from the ceiling, wherever that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub shape: Shape,
    pub indent_first_row: bool,
    /// How many times the ceiling has come down.
    pub ceiling: usize,
}

impl Layout {
    /// The rows from the ceiling down to the one that loses, inclusive.
    pub fn rows(self) -> usize {
        self.shape.max_rows - self.ceiling
    }

    /// A bubble at rest in this row loses the level.
    #[inline]
    pub fn losing_row(self) -> usize {
        self.rows() - 1
    }

    pub fn is_indented(self, row: usize) -> bool {
        self.indent_first_row == row.is_multiple_of(2)
    }

    pub fn row_length(self, row: usize) -> usize {
        self.shape.columns - usize::from(self.shape.short_rows && self.is_indented(row))
    }

    /// Every place, in reading order.
    pub fn places(self) -> impl Iterator<Item = Place> {
        (0..self.rows()).flat_map(move |row| self.places_in(row))
    }

    pub fn places_in(self, row: usize) -> impl Iterator<Item = Place> {
        (0..self.row_length(row)).map(move |column| Place { row, column })
    }

    pub fn centre(self, place: Place) -> Point {
        let x = place.column as f64 + if self.is_indented(place.row) { 1.0 } else { 0.5 };
        Point { x, y: row_centre(place.row + self.ceiling) }
    }

    /// The cell whose centre is nearest; on a tie the upper, then the left.
    pub fn nearest(self, point: Point) -> Place {
        let above = (((point.y - row_centre(self.ceiling)) / ROW_HEIGHT) as usize).min(self.rows() - 1);
        let mut best = (Place::default(), f64::INFINITY);
        for row in above..(above + 2).min(self.rows()) {
            let last = self.row_length(row) - 1;
            let left = ((point.x - self.centre(Place::new(row, 0)).x) as usize).min(last);
            for column in left..=(left + 1).min(last) {
                let distance = self.centre(Place { row, column }).distance(point);
                if distance < best.1 - TIE {
                    best = (Place { row, column }, distance);
                }
            }
        }
        best.0
    }

    /// The layout with `count` more rows on top. Old bubbles keep their x.
    pub fn with_rows_added(self, count: usize) -> Self {
        Self { indent_first_row: self.is_indented(count), ..self }
    }

    pub fn with_ceiling_lowered(self) -> Self {
        Self { ceiling: self.ceiling + 1, ..self }
    }

    /// Whether the row at the original ceiling is, or would be, indented. Slots count from there.
    #[inline]
    pub(super) fn phase(self) -> bool {
        self.is_indented(self.ceiling)
    }

    /// The bit that stands for a place.
    #[inline]
    pub fn slot(self, place: Place) -> usize {
        let across = 2 * place.column + usize::from(self.is_indented(place.row));
        ((place.row + self.ceiling) * self.shape.pitch() + across) / 2
    }

    /// The place that a bit stands for.
    #[inline]
    pub fn place(self, slot: usize) -> Place {
        let (halves, pitch) = (2 * slot + usize::from(self.phase()), self.shape.pitch());
        Place { row: halves / pitch - self.ceiling, column: halves % pitch / 2 }
    }
}
