//! The cells that each tool covers.

use std::collections::BTreeSet;

use bubble_model::{Colour, Palette, Piece, Place};
use glam::ivec2;

use super::edit_grid::{EditGrid, Paint};

impl EditGrid {
    /// Passes over any place that it does not have.
    pub fn paint(&mut self, places: impl IntoIterator<Item = Place>, paint: Paint, is_mirrored: bool) {
        for place in places {
            if self.holds(place) {
                self.put(place, paint);
                self.put(if is_mirrored { self.mirror(place) } else { place }, paint);
            }
        }
    }

    /// The cells that share a side with one.
    pub fn neighbours(&self, place: Place) -> impl Iterator<Item = Place> {
        let steps: &[_] = match self.is_shooter() {
            true => &[(-2, 0), (2, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)],
            false => &[(-2, 0), (2, 0), (0, -1), (0, 1)],
        };
        steps.iter().filter_map(move |&(x, y)| self.at_spot(self.spot(place) + ivec2(x, y)))
    }

    /// A shortest chain of touching cells from one to another, as straight as it can be.
    pub fn line(&self, from: Place, to: Place) -> Vec<Place> {
        let (start, end) = (self.centre(from), self.centre(to));
        let (mut line, across) = (vec![from], (end - start).normalize_or_zero().perp());
        let mut here = from;
        while here != to {
            let nearer = self.neighbours(here).filter(|&next| self.steps(next, to) < self.steps(here, to));
            let stray = |place: &Place| (self.centre(*place) - start).dot(across).abs();
            let Some(next) = nearer.min_by(|a, b| stray(a).total_cmp(&stray(b))) else { break };
            here = *line.push_mut(next);
        }
        line
    }

    fn steps(&self, from: Place, to: Place) -> i32 {
        let apart = (self.spot(to) - self.spot(from)).abs();
        apart.y + if self.is_shooter() { (apart.x - apart.y).max(0) } else { apart.x } / 2
    }

    /// The touching cells that hold the same as one, on its side of the ceiling and above the last row.
    pub fn region(&self, from: Place, layer: Paint) -> BTreeSet<Place> {
        if !self.holds(from) {
            return BTreeSet::new();
        }
        let zone = |place: Place| (place.row < self.above, self.is_losing(place.row));
        let (mut found, mut edge) = (BTreeSet::from([from]), vec![from]);
        while let Some(place) = edge.pop() {
            let alike = self
                .neighbours(place)
                .filter(|&next| self.get(next, layer) == self.get(from, layer) && zone(next) == zone(from));
            edge.extend(alike.filter(|&next| found.insert(next)));
        }
        found
    }

    /// The cell across the middle of the unindented rows. An indented row may have one more at its
    /// end, which is its own mirror.
    pub fn mirror(&self, place: Place) -> Place {
        let is_indented = self.is_shooter() && self.layout().is_indented(place.row);
        let last = self.painting.shape.columns - 1 - usize::from(is_indented);
        Place { column: last.checked_sub(place.column).unwrap_or(place.column), ..place }
    }

    /// Replaces all that is like one cell. From one colour to another, each cell keeps its marks.
    pub fn replace(&mut self, like: Place, paint: Paint) {
        if !self.holds(like) {
            return;
        }
        let (old, old_piece) = (self.get(like, paint), self.cell(like).piece);
        for place in self.places().collect::<Vec<_>>() {
            match paint {
                Paint::Cell(new) if new.piece.is_coloured() && old_piece.is_coloured() && new.piece != old_piece => {
                    let cell = &mut self.cells[place.row][place.column];
                    cell.piece = if cell.piece == old_piece { new.piece } else { cell.piece };
                }
                _ if self.get(place, paint) == old => self.put(place, paint),
                _ => {}
            }
        }
    }

    pub fn colours(&self) -> Palette {
        self.cells.iter().flatten().filter_map(|cell| cell.piece.colour()).collect()
    }

    /// Gives each painted colour that is outside the palette the one in it that is least painted.
    pub fn remap(&mut self, palette: Palette) {
        for outside in (self.colours() - palette).colours() {
            let uses = |colour: &Colour| {
                self.cells.iter().flatten().filter(|cell| cell.piece == Piece::Colour(*colour)).count()
            };
            let Some(inside) = palette.colours().min_by_key(uses) else { return };
            let cells = self.cells.iter_mut().flatten().filter(|cell| cell.piece == Piece::Colour(outside));
            cells.for_each(|cell| cell.piece = Piece::Colour(inside));
        }
    }

    /// Paints each `?` of the starting board with the piece that `drawn` has there.
    pub fn fix_colours(&mut self, drawn: &[Vec<bubble_model::Cell>]) {
        for (place, drawn) in Place::each(drawn) {
            let cell = self.cells.get_mut(place.row + self.above).and_then(|row| row.get_mut(place.column));
            if let Some(cell) = cell.filter(|cell| cell.piece == Piece::Random) {
                cell.piece = drawn.piece;
            }
        }
    }
}
