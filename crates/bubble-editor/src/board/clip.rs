//! A shape lifted off a sheet: for moving, flipping, copying and pasting.

use std::collections::BTreeSet;

use bubble_model::level::{picture_text, read_cells};
use bubble_model::{Cell, Kind, Place};
use glam::{IVec2, ivec2};

use super::sheet::{Paint, Sheet, Spot};

/// More lines than any board has.
const LONGEST_PASTE: usize = 1100;

/// Pieces at spots. It holds no empty cell, so pasting leaves what is round the shape alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip(Vec<(Spot, Cell)>);

impl Clip {
    /// `None` if there is nothing in those cells.
    pub fn copy(sheet: &Sheet, places: &BTreeSet<Place>) -> Option<Self> {
        Self::of(
            sheet.places().filter(|place| places.contains(place)).map(|place| (sheet.spot(place), sheet.cell(place))),
        )
    }

    /// Reads rows as a level file writes them. `None` if they are not cells of this kind of level.
    pub fn read(text: &str, kind: Kind) -> Option<Self> {
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).take(LONGEST_PASTE).collect();
        let indent = |row: usize| lines.get(row).map(|line| line.len() - line.trim_start().len());
        let is_first_indented = lines.len() > 1 && indent(0) > indent(1);
        let rows: Vec<Vec<Cell>> = lines.iter().map(|line| read_cells(line, kind)).collect::<Option<_>>()?;
        let shift = |row: usize| i32::from(kind == Kind::Shooter && is_first_indented == row.is_multiple_of(2));
        Self::of(
            Place::each(&rows)
                .map(|(place, cell)| (ivec2(2 * place.column as i32 + shift(place.row), place.row as i32), cell)),
        )
    }

    fn of(cells: impl Iterator<Item = (Spot, Cell)>) -> Option<Self> {
        Some(Self(cells.filter(|(_, cell)| !cell.is_empty()).collect())).filter(|clip| !clip.0.is_empty())
    }

    pub fn text(&self, kind: Kind) -> String {
        let (min, max) = self.bounds();
        let mut rows = vec![vec![Cell::EMPTY; (max.x - min.x) as usize / 2 + 1]; (max.y - min.y) as usize + 1];
        for &(spot, cell) in &self.0 {
            rows[(spot.y - min.y) as usize][(spot.x - min.x) as usize / 2] = cell;
        }
        let is_first_indented = (self.0[0].0 - min).element_sum() % 2 == 1;
        picture_text(&rows, (kind == Kind::Shooter).then_some(is_first_indented))
    }

    fn bounds(&self) -> (Spot, Spot) {
        self.0.iter().fold((IVec2::MAX, IVec2::MIN), |(min, max), &(spot, _)| (min.min(spot), max.max(spot)))
    }

    /// The cell of the shape that is nearest its middle, to hold it by.
    pub fn handle(&self) -> Spot {
        let (min, max) = self.bounds();
        let spots = self.0.iter().map(|&(spot, _)| spot);
        spots.min_by_key(|&spot| ((2 * spot - min - max) * ivec2(1, 2)).length_squared()).unwrap_or_default()
    }

    pub fn moved(&self, by: IVec2) -> Self {
        Self(self.0.iter().map(|&(spot, cell)| (spot + by, cell)).collect())
    }

    /// Left to right, or top to bottom.
    pub fn turned_over(&self, is_vertical: bool) -> Self {
        let (min, max) = self.bounds();
        let flip = |spot: Spot| {
            if is_vertical { spot.with_y(min.y + max.y - spot.y) } else { spot.with_x(min.x + max.x - spot.x) }
        };
        Self(self.0.iter().map(|&(spot, cell)| (flip(spot), cell)).collect())
    }

    /// Turned over in its place on a sheet.
    pub fn flipped(&self, sheet: &Sheet, is_vertical: bool) -> Self {
        let flipped = self.turned_over(is_vertical);
        // On staggered rows the mirror image may fall between cells, half a cell from either side.
        [0, -1, 1]
            .map(|x| flipped.moved(ivec2(x, 0)))
            .into_iter()
            .rev()
            .max_by_key(|clip| clip.on(sheet).count())
            .unwrap_or(flipped)
    }

    /// The pieces that fall on a sheet, and where.
    pub fn on(&self, sheet: &Sheet) -> impl Iterator<Item = (Place, Cell)> {
        self.0.iter().filter_map(|&(spot, cell)| Some((sheet.at_spot(spot)?, cell)))
    }

    pub fn stamp(&self, sheet: &mut Sheet) {
        self.on(sheet).collect::<Vec<_>>().into_iter().for_each(|(place, cell)| sheet.put(place, Paint::Cell(cell)));
    }

    /// Clears the cells that it covers.
    pub fn lift(&self, sheet: &mut Sheet) {
        let blank = sheet.blank();
        Self(self.0.iter().map(|&(spot, _)| (spot, blank)).collect()).stamp(sheet);
    }
}
