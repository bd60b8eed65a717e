//! Drawing the grid, and the marks that go on it.

use bubble_model::shooter::Aim;
use bubble_model::{Cell, Kind, Place};
use bubble_view::board::{draw_piece, match3_board, shooter_board};
use bubble_view::{Art, Camera, Ink, Panel, Rect, Scene, Text, ink};
use glam::{Vec2, vec2};

use super::gesture::GUTTER;
use crate::workspace::{EditGrid, Paint};

/// The incoming rows that the whole-board view makes room for. Any more are scrolled to.
const ROWS_ABOVE: f32 = 8.0;
const OUTLINE: Ink = Ink::rgb(0x7db8ff);

/// The part of the board that is in view before any zooming.
pub fn world(grid: &EditGrid) -> Rect {
    let (cells, shape) = (grid.extent(), grid.field().shape);
    let top = cells.min.y.max(-ROWS_ABOVE * shooter_board::ROW);
    let bottom = if grid.is_shooter() { shooter_board::inside(shape).size.y } else { cells.size.y };
    Rect::new(0.0, top, cells.size.x, bottom - top).shrunk(-GUTTER, -0.45)
}

/// One grid in one scene.
pub struct GridPainter<'a> {
    pub scene: &'a mut Scene,
    pub camera: Camera,
    pub grid: &'a EditGrid,
}

impl GridPainter<'_> {
    fn square(&self, place: Place, side: f32) -> Rect {
        self.camera.square(self.grid.centre(place), side)
    }

    fn places_in_view(&self) -> Vec<Place> {
        let view = self.scene.area().shrunk(-self.camera.scale, -self.camera.scale);
        self.grid.places().filter(|&place| view.contains(self.square(place, 1.0).centre())).collect()
    }

    /// The water or tray that the cells lie on.
    pub fn ground(&mut self) {
        let (camera, cells, shape) = (self.camera, self.grid.extent(), self.grid.field().shape);
        if !self.grid.is_shooter() {
            self.scene.add(ink::NAVY, camera.rect(cells.shrunk(-0.12, -0.12)));
            return;
        }
        self.scene.add(ink::NAVY, camera.rect(shooter_board::inside(shape).shrunk(-0.08, 0.0)));
        if self.grid.above > 0 {
            self.scene.add(Ink::rgb(0x1c2a52), camera.rect(cells.strip(0.0, -cells.min.y).shrunk(-0.08, 0.0)));
        }
        shooter_board::draw_water(self.scene, camera, shape, 0.0);
    }

    pub fn cells(&mut self) {
        let (grid, scale) = (self.grid, self.camera.scale);
        if !grid.is_shooter() {
            let jelly: Vec<Vec<u8>> = grid.jelly.iter().map(|row| row.iter().map(|jelly| jelly.0).collect()).collect();
            match3_board::draw_tiles(self.scene, self.camera, &grid.cells, &jelly);
        }
        for place in self.places_in_view() {
            let is_losing = grid.is_losing(place.row);
            match grid.cell(place) {
                cell if cell.is_empty() && grid.is_shooter() => {
                    self.mark(place, if is_losing { ink::DANGER.faded(0.5) } else { OUTLINE.faded(0.22) }, 0.0, 0.0);
                }
                cell => self.piece(place, cell, 1.0),
            }
            if place.column == 0 {
                let number = match place.row.checked_sub(grid.above) {
                    Some(row) => (row + 1).to_string(),
                    None => format!("+{}", grid.above - place.row),
                };
                let rect = self.camera.square(vec2(-GUTTER / 2.0 - 0.05, grid.centre(place).y), GUTTER);
                self.scene.add(Text::new(number, (scale * 0.26).max(8.0)).inked(Ink::rgb(0x7f89a6)), rect);
            }
        }
        if grid.is_shooter() {
            let ceiling = Rect::new(-0.2, -0.05, grid.extent().size.x + 0.4, 0.09);
            self.scene.add(Ink::rgb(0xe0a93c), self.camera.rect(ceiling));
            shooter_board::draw_launcher(self.scene, self.camera, grid.field().shape, Aim::default(), 0.0);
        }
    }

    pub fn piece(&mut self, place: Place, cell: Cell, opacity: f32) {
        let square = self.square(place, if self.grid.is_shooter() { 1.0 } else { 0.96 });
        draw_piece(self.scene, self.grid.kind(), cell, square).fade(opacity);
    }

    /// What a click would paint.
    pub fn ghost(&mut self, place: Place, paint: Paint) {
        let square = self.square(place, 1.0);
        self.scene.group(|scene| draw_paint(scene, self.grid.kind(), paint, square)).fade(0.55);
    }

    /// An outline round a cell, `width` cells thick, with a wash of the same ink inside it.
    pub fn mark(&mut self, place: Place, ink: Ink, width: f32, wash: f32) {
        let radius = self.camera.scale * if self.grid.is_shooter() { 1.0 } else { 0.14 };
        let outline = Panel::new(ink.faded(wash), radius).bordered(ink, self.camera.scale * width);
        self.scene.add(outline, self.square(place, 0.98));
    }

    /// A small sign on a cell's corner.
    pub fn badge(&mut self, place: Place, sign: &str) {
        let square = self.square(place, 1.0);
        let sign = Text::new(sign, square.size.y * 0.3).outlined(ink::NAVY);
        self.scene.add(sign, Rect::centred(square.at(0.22, 0.24), square.size / 2.0));
    }

    pub fn rubber_band(&mut self, from: Vec2, to: Vec2) {
        self.scene.add(OUTLINE.faded(0.18), self.camera.rect(Rect::centred(from.midpoint(to), (to - from).abs())));
    }
}

/// Any paint in a square. A hole is shown as an outline.
pub fn draw_paint(scene: &mut Scene, kind: Kind, paint: Paint, square: Rect) {
    match paint {
        Paint::Cell(cell) if cell.is_empty() => _ = scene.add(Art::Ghost, square),
        Paint::Cell(cell) => _ = draw_piece(scene, kind, cell, square),
        Paint::Jelly(jelly) => _ = scene.add(Art::Jelly(jelly.0), square),
    }
}
