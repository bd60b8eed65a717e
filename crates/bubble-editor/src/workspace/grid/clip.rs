//! A shape lifted off a grid: for moving, copying and pasting.

use std::collections::BTreeSet;

use bubble_model::format::Limit;
use bubble_model::level::{Jelly, fields, picture_text, read_cells};
use bubble_model::{Cell, Kind, Piece, Place};
use glam::{IVec2, ivec2};

use super::edit_grid::{Contents, EditGrid, Spot};
use super::flip::Axis;

/// More lines than any board has.
const LONGEST_PASTE: usize = 1100;

/// In a clip's text, the line above its jelly.
const JELLY: &str = "jelly:";

/// In a match-3 clip's text, a cell that is not part of the shape. A `.` there is a hole.
const GAP: Cell = Cell::of(Piece::Vacant);

/// What some cells hold, by their spots. A shooter's empty cells are not part of it, so pasting
/// leaves what is round the shape alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip(Vec<(Spot, Contents)>);

impl Clip {
    /// `None` if there is nothing in those cells.
    pub fn copy(grid: &EditGrid, places: &BTreeSet<Place>) -> Option<Self> {
        let held =
            places.iter().filter(|&&place| grid.holds(place)).map(|&place| (grid.spot(place), grid.contents(place)));
        Self::of(held, grid.kind())
    }

    /// Reads rows as a level file or a spreadsheet writes them. `None` if they are not cells of this kind of level.
    pub fn read(text: &str, kind: Kind) -> Option<Self> {
        Limit::LEVEL.check(text.len()).ok()?;
        let (cells, jelly) = text.split_once(JELLY).unwrap_or((text, ""));
        let lines: Vec<&str> =
            cells.lines().filter(|line| !line.trim_matches(' ').is_empty()).take(LONGEST_PASTE).collect();
        let table = read_table(&lines, kind);
        let is_indent = |symbol: char| symbol.is_whitespace() && (symbol != '\t' || table.is_none());
        let indent = |row: usize| lines.get(row).map(|line| line.len() - line.trim_start_matches(is_indent).len());
        let is_first_indented = lines.len() > 1 && indent(0) > indent(1);
        let rows = table.or_else(|| lines.iter().map(|line| read_row(line, kind)).collect())?;

        let jelly: Vec<Vec<&str>> = jelly.trim_start().lines().map(|line| line.split_whitespace().collect()).collect();
        let layers = |place: Place| jelly.get(place.row)?.get(place.column)?.parse().ok().filter(|&layers| layers <= 2);
        let held = Place::each(&rows).map(|(place, cell)| {
            let shift = kind == Kind::Shooter && is_first_indented == place.row.is_multiple_of(2);
            let jelly = Jelly(layers(place).filter(|_| kind == Kind::Match3).unwrap_or(0));
            (ivec2(2 * place.column as i32 + i32::from(shift), place.row as i32), Contents { cell, jelly })
        });
        Self::of(held, kind)
    }

    fn of(held: impl Iterator<Item = (Spot, Contents)>, kind: Kind) -> Option<Self> {
        let held: Vec<_> = held.filter(|(_, held)| held.cell != gap(kind)).collect();
        (!held.is_empty()).then_some(Self(held))
    }

    pub fn text(&self, kind: Kind) -> String {
        let (min, max) = self.bounds();
        let (height, width) = ((max.y - min.y) as usize + 1, (max.x - min.x) as usize / 2 + 1);
        let mut cells = vec![vec![gap(kind); width]; height];
        let mut jelly = vec![vec![Jelly(0); width]; height];
        for &(spot, held) in &self.0 {
            let (row, column) = ((spot.y - min.y) as usize, (spot.x - min.x) as usize / 2);
            cells[row][column] = held.cell;
            jelly[row][column] = held.jelly;
        }
        let is_first_indented = (self.0[0].0 - min).element_sum() % 2 == 1;
        let mut text = picture_text(&cells, (kind == Kind::Shooter).then_some(is_first_indented));
        if self.0.iter().any(|(_, held)| held.jelly != Jelly(0)) {
            text += &format!("\n{JELLY}\n{}", picture_text(&jelly, None));
        }
        text
    }

    fn bounds(&self) -> (Spot, Spot) {
        self.0.iter().fold((IVec2::MAX, IVec2::MIN), |(min, max), &(spot, _)| (min.min(spot), max.max(spot)))
    }

    /// The cell of the shape that is nearest its middle, to hold it by.
    pub fn handle(&self) -> Spot {
        let (min, max) = self.bounds();
        let spots = self.0.iter().map(|&(spot, _)| spot);
        spots
            .min_by_key(|&spot| ((2 * spot - min - max) * ivec2(1, 2)).as_i64vec2().length_squared())
            .unwrap_or_default()
    }

    pub fn moved(&self, by: IVec2) -> Self {
        Self(self.0.iter().map(|&(spot, held)| (spot + by, held)).collect())
    }

    pub fn flipped(&self, axis: Axis) -> Self {
        let (min, max) = self.bounds();
        Self(self.0.iter().map(|&(spot, held)| (axis.reflect(spot, min + max), held)).collect())
    }

    /// What falls on a grid, and where.
    pub fn on(&self, grid: &EditGrid) -> impl Iterator<Item = (Place, Contents)> {
        self.0.iter().filter_map(|&(spot, held)| Some((grid.at_spot(spot)?, held)))
    }

    /// How many of its cells hold a piece, by a grid's reckoning.
    pub fn pieces(&self, grid: &EditGrid) -> usize {
        self.0.iter().filter(|(_, held)| grid.is_piece(*held)).count()
    }

    pub fn stamp(&self, grid: &mut EditGrid) {
        for (place, held) in self.on(grid).collect::<Vec<_>>() {
            grid.set(place, held);
        }
    }

    /// Clears the cells that it covers.
    pub fn lift(&self, grid: &mut EditGrid) {
        let blank = Contents { cell: grid.blank(), jelly: Jelly(0) };
        Self(self.0.iter().map(|&(spot, _)| (spot, blank)).collect()).stamp(grid);
    }
}

fn gap(kind: Kind) -> Cell {
    if kind == Kind::Shooter { Cell::EMPTY } else { GAP }
}

fn read_row(line: &str, kind: Kind) -> Option<Vec<Cell>> {
    let mut row = Vec::new();
    for part in line.split(GAP.piece.symbol()) {
        row.extend(read_cells(part, kind)?);
        row.push(gap(kind));
    }
    row.pop();
    Some(row)
}

/// Rows with a field for each cell, in which a blank is an empty one.
fn read_table(lines: &[&str], kind: Kind) -> Option<Vec<Vec<Cell>>> {
    let cell = |field: &str| match read_cells(field, kind)?[..] {
        [] => Some(Cell::EMPTY),
        [cell] => Some(cell),
        _ => None,
    };
    // A comma at the end of every row only ends it.
    let end = if lines.iter().all(|line| line.ends_with(',')) { "," } else { "" };
    lines.iter().map(|line| fields(line.trim_suffix(end))?.into_iter().map(cell).collect()).collect()
}
