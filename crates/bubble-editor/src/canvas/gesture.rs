//! What pressing, dragging and letting go ask for with each tool. Points are in the board's units.

use std::collections::BTreeSet;

use bubble_model::Place;
use bubble_model::level::Jelly;
use bubble_view::Rect;
use egui::{Modifiers, PointerButton};
use glam::Vec2;

use super::toolbox::Tool;
use super::{Canvas, Mode};
use crate::commands::{Command, EditCommand};
use crate::workspace::{Clip, Edit, EditGrid, GestureId, Paint, Spot};

/// The width of the strip of row numbers, left of the cells.
pub const GUTTER: f32 = 0.8;

pub(super) enum Stroke {
    /// `last` is `None` while the pointer is off the board.
    Free {
        paint: Paint,
        places: Vec<Place>,
        last: Option<Place>,
    },
    Line {
        paint: Paint,
        from: Place,
    },
}

pub(super) enum SelectionGesture {
    Box {
        from: Vec2,
        kept: BTreeSet<Place>,
    },
    Move {
        clip: Clip,
        from: Spot,
        is_copy: bool,
    },
    /// It follows the pointer until a click puts it down.
    Paste(Clip),
}

impl Canvas {
    pub(super) fn press(
        &mut self,
        grid: &EditGrid,
        at: Vec2,
        button: PointerButton,
        keys: Modifiers,
    ) -> Option<Command> {
        let is_secondary = button == PointerButton::Secondary;
        self.pointer = Some(at);
        self.gestures += 1;
        if let Mode::Aiming(preview) = &mut self.mode {
            if is_secondary {
                preview.take_back();
            } else {
                preview.make(at, self.toolbox.cell.piece);
            }
            return None;
        }
        let pasted = self.carried(grid);
        self.mode = Mode::Idle;
        if let Some(clip) = pasted {
            (!is_secondary).then_some(())?;
            self.selection = clip.on(grid).map(|(place, _)| place).collect();
            return Some(EditCommand::Make(Edit::Paste(clip)).into());
        }
        if let Some(row) = row_in_gutter(grid, at) {
            self.selection.retain(|_| keys.shift);
            self.selection.extend(grid.places().filter(|place| place.row == row));
            return None;
        }
        match self.toolbox.tool {
            Tool::Preview => None,
            Tool::Select if !is_secondary => self.grab(grid, at, keys),
            _ => self.start_painting(grid, at, is_secondary, keys),
        }
    }

    fn grab(&mut self, grid: &EditGrid, at: Vec2, keys: Modifiers) -> Option<Command> {
        let held = grid.at(at).filter(|place| !keys.shift && self.selection.contains(place));
        self.mode = Mode::Selection(match held.zip(Clip::copy(grid, &self.selection)) {
            Some((place, clip)) => SelectionGesture::Move { clip, from: grid.spot(place), is_copy: keys.command },
            None if keys.shift => SelectionGesture::Box { from: at, kept: self.selection.clone() },
            None => SelectionGesture::Box { from: at, kept: BTreeSet::new() },
        });
        self.drag(grid, at)
    }

    fn start_painting(&mut self, grid: &EditGrid, at: Vec2, is_secondary: bool, keys: Modifiers) -> Option<Command> {
        self.selection.clear();
        let (place, tool) = (grid.at(at)?, self.toolbox.tool);
        if !is_secondary && (keys.alt || tool == Tool::Pick) {
            self.toolbox.pick_up(grid.cell(place));
            return None;
        }
        let paint = match (is_secondary || tool == Tool::Erase, self.toolbox.paint(grid.kind())) {
            (true, Paint::Jelly(_)) => Paint::Jelly(Jelly(0)),
            (true, Paint::Cell(_)) => Paint::Cell(grid.blank()),
            (false, paint) => paint,
        };
        self.mode = Mode::Stroke(match tool {
            Tool::Fill => {
                return Some(self.continuing(Edit::Fill { from: place, paint, is_mirrored: self.toolbox.is_mirrored }));
            }
            Tool::Replace => return Some(self.continuing(Edit::Replace { like: place, paint })),
            Tool::Line => Stroke::Line { paint, from: place },
            _ => Stroke::Free { paint, places: Vec::new(), last: None },
        });
        self.drag(grid, at)
    }

    pub(super) fn drag(&mut self, grid: &EditGrid, at: Vec2) -> Option<Command> {
        self.is_dragging().then_some(())?;
        let (nearest, is_mirrored) = (grid.nearest(at)?, self.toolbox.is_mirrored);
        let edit = match &mut self.mode {
            Mode::Stroke(Stroke::Free { paint, places, last }) => {
                // A stroke that runs off the board is painted up to the edge, and no further.
                let from = std::mem::replace(last, grid.at(at));
                let start = from.or(*last).filter(|_| from != Some(nearest))?;
                places.extend(grid.line(start, nearest));
                Edit::Paint { places: places.clone(), paint: *paint, is_mirrored }
            }
            Mode::Stroke(Stroke::Line { paint, from }) => {
                Edit::Paint { places: grid.line(*from, nearest), paint: *paint, is_mirrored }
            }
            Mode::Selection(SelectionGesture::Box { from, kept }) => {
                let area = Rect::centred(from.midpoint(at), (at - *from).abs() + 0.6);
                let inside = grid.places().filter(|&place| area.contains(grid.centre(place))).chain(grid.at(*from));
                self.selection = kept.iter().copied().chain(inside).collect();
                return None;
            }
            Mode::Selection(SelectionGesture::Move { clip, from, is_copy }) => {
                let by = grid.spot(nearest) - *from;
                self.selection = clip.moved(by).on(grid).map(|(place, _)| place).collect();
                if *is_copy { Edit::Paste(clip.moved(by)) } else { Edit::Move { clip: clip.clone(), by } }
            }
            _ => return None,
        };
        Some(self.continuing(edit))
    }

    fn continuing(&self, edit: Edit) -> Command {
        Command::Continue(GestureId(self.gestures), edit)
    }

    /// What is being pasted, held by its middle at the cell nearest to the pointer.
    pub(super) fn carried(&self, grid: &EditGrid) -> Option<Clip> {
        let Mode::Selection(SelectionGesture::Paste(clip)) = &self.mode else { return None };
        let under = grid.nearest(self.pointer.unwrap_or(grid.extent().centre()))?;
        Some(clip.moved(grid.spot(under) - clip.handle()))
    }
}

fn row_in_gutter(grid: &EditGrid, at: Vec2) -> Option<usize> {
    let cells = grid.extent();
    let gutter = Rect::new(cells.min.x - GUTTER, cells.min.y, GUTTER - 0.15, cells.size.y);
    gutter.contains(at).then(|| grid.nearest(at.with_x(cells.centre().x))).flatten().map(|place| place.row)
}
