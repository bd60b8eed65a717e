//! Choosing two gems to swap: by two clicks, by a drag, or with the keys.

use bubble_model::match3::Swap;
use bubble_model::{Cell, Place};
use glam::Vec2;

use crate::board::match3_board;
use crate::input::{Action, Input};

/// How far the pointer must go, in cells, for a press to be a drag.
const DRAG: f32 = 0.4;

#[derive(Debug, Default)]
pub(super) struct Picking {
    /// The gem that has been picked up.
    pub picked: Option<Place>,
    /// Where the keys are, while they are the device in use.
    pub cursor: Option<Place>,
    pub hovered: Option<Place>,
    pressed_at: Option<Vec2>,
}

impl Picking {
    pub fn input(&mut self, input: Input, rows: &[Vec<Cell>]) -> Option<Swap> {
        match input {
            Input::PointerDown(at) => {
                self.cursor = None;
                self.pressed_at = Some(at);
                self.pick(match3_board::place_at(rows, at), rows)
            }
            Input::PointerMoved(at) => {
                self.cursor = None;
                self.hovered = match3_board::place_at(rows, at);
                let pressed_at = self.pressed_at?;
                let drag = Some(at - pressed_at).filter(|drag| drag.length() > DRAG)?;
                let direction =
                    if drag.x.abs() > drag.y.abs() { Vec2::X * drag.x.signum() } else { Vec2::Y * drag.y.signum() };
                self.picked = match3_board::place_at(rows, pressed_at).filter(|&place| is_mobile(rows, place));
                self.push(direction, rows)
            }
            Input::PointerUp(_) => {
                self.pressed_at = None;
                None
            }
            Input::Pressed(action) => self.key(action, rows),
            Input::Released(_) | Input::Finger(..) => None,
        }
    }

    pub fn release(&mut self) {
        self.picked = None;
        self.pressed_at = None;
    }

    fn key(&mut self, action: Action, rows: &[Vec<Cell>]) -> Option<Swap> {
        let direction = match action {
            Action::Left => Vec2::NEG_X,
            Action::Right => Vec2::X,
            Action::Up => Vec2::NEG_Y,
            Action::Down => Vec2::Y,
            Action::Confirm => Vec2::ZERO,
            _ => return None,
        };
        // The first key only shows the cursor.
        let Some(cursor) = self.cursor.or(self.picked) else {
            self.cursor = self.hovered.take().or(match3_board::place_at(rows, match3_board::cells(rows).centre()));
            return None;
        };
        self.cursor = match3_board::place_at(rows, match3_board::centre(cursor) + direction).or(Some(cursor));
        if action == Action::Confirm { self.pick(self.cursor, rows) } else { self.push(direction, rows) }
    }

    /// Picks a gem up, puts it down again, or swaps it with the one that was picked.
    fn pick(&mut self, place: Option<Place>, rows: &[Vec<Cell>]) -> Option<Swap> {
        let (before, place) = (self.picked.take(), place.filter(|&place| is_mobile(rows, place)));
        let swap = before.zip(place).map(|(from, to)| Swap { from, to }).filter(|swap| swap.is_between_neighbours());
        match swap {
            Some(_) => self.pressed_at = None,
            None => self.picked = place.filter(|_| place != before),
        }
        swap
    }

    /// Swaps the picked gem with its neighbour.
    fn push(&mut self, direction: Vec2, rows: &[Vec<Cell>]) -> Option<Swap> {
        self.pressed_at = None;
        let from = self.picked.take()?;
        Some(Swap { from, to: match3_board::place_at(rows, match3_board::centre(from) + direction)? })
    }
}

pub(super) fn is_mobile(rows: &[Vec<Cell>], place: Place) -> bool {
    rows[place.row][place.column].is_mobile()
}
