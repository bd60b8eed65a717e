//! Sharing an area out between the board and the panels.

use bubble_model::Game;
use glam::{Vec2, vec2};

use super::{CARD_WIDTH, GAP, compact};
use crate::geometry::{Camera, Rect};
use crate::sheet::Sheet;

/// In design pixels.
const COMPACT_WIDTH: f32 = 186.0;

#[derive(Clone, Copy, Debug)]
pub struct Arrangement {
    pub camera: Camera,
    pub(super) unit: f32,
    pub(super) cards: Cards,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cards {
    Beside([Rect; 2]),
    BesideCompact([Rect; 2]),
    Above(Rect),
    None,
}

impl Arrangement {
    pub fn bare(area: Rect, board: Rect, anchor: Vec2) -> Self {
        Self { camera: Camera::fitting(board, area, anchor), unit: 1.0, cards: Cards::None }
    }

    /// `anchor` shares out any room that the board leaves spare.
    pub fn new(area: Rect, board: Rect, anchor: Vec2, game: &Game) -> Self {
        // Where height is short, the board gives way before the words do.
        let legible_unit = |sheet: Sheet| sheet.unit(area).max(Sheet::PHONE_UNIT.min(area.size.x / sheet.size().x));
        if area.size.x < area.size.y * 1.1 {
            let unit = legible_unit(Sheet::Tall);
            let height = compact::height_above(game) * unit;
            let cards = area.strip(0.0, height).shrunk(8.0 * unit, 0.0);
            Self { camera: Camera::fitting(board, area.below(height), anchor), unit, cards: Cards::Above(cards) }
        } else if Sheet::Wide.unit(area) < Sheet::PHONE_UNIT {
            let unit = legible_unit(Sheet::Low);
            let (camera, columns) = between_columns(area, board, anchor, COMPACT_WIDTH * unit, 8.0 * unit);
            Self { camera, unit, cards: Cards::BesideCompact(columns.map(|column| column.shrunk(0.0, 6.0 * unit))) }
        } else {
            let unit = Sheet::Wide.unit(area);
            let (camera, columns) = between_columns(area, board, anchor, CARD_WIDTH * unit, 1.6 * GAP * unit);
            let columns = columns.map(|column| column.strip(72.0 * unit, area.size.y - 90.0 * unit));
            Self { camera, unit, cards: Cards::Beside(columns) }
        }
    }
}

fn between_columns(area: Rect, board: Rect, anchor: Vec2, width: f32, gap: f32) -> (Camera, [Rect; 2]) {
    let camera = Camera::fitting(board, area.shrunk(width + gap, 0.0), anchor);
    let board = camera.rect(board);
    let gap = ((board.min.x - area.min.x - width) / 2.0).min(gap);
    let column = |x| Rect { min: vec2(x, area.min.y), size: vec2(width, area.size.y) };
    (camera, [column(board.min.x - gap - width), column(board.max().x + gap)])
}
