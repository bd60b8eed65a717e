//! What pressing, dragging and letting go do with each painting tool.

use std::collections::BTreeSet;

use bubble_model::Place;
use bubble_model::level::{EditError, Jelly};
use bubble_view::Rect;
use egui::{Id, Modifiers};
use glam::Vec2;

use super::toolbox::{Tool, Toolbox};
use crate::board::{Clip, Paint, Sheet, Spot, repaint};
use crate::document::Document;

/// The width of the strip of row numbers, left of the cells.
pub const GUTTER: f32 = 0.8;

#[derive(Debug)]
enum Drag {
    /// `last` is `None` while the pointer is off the board.
    Stroke {
        paint: Paint,
        places: Vec<Place>,
        last: Option<Place>,
    },
    Line {
        paint: Paint,
        from: Place,
    },
    Box {
        from: Vec2,
        kept: BTreeSet<Place>,
    },
    Move {
        clip: Clip,
        from: Spot,
        is_copy: bool,
    },
}

/// All that a gesture works on. Points are in the board's units.
pub struct Work<'a> {
    pub document: &'a mut Document,
    pub toolbox: &'a mut Toolbox,
    pub sheet: &'a Sheet,
}

#[derive(Debug, Default)]
pub struct Hand {
    drag: Option<Drag>,
    pub selection: BTreeSet<Place>,
    /// What has been pasted, and follows the pointer until a click puts it down.
    pub floating: Option<Clip>,
    /// Where the pointer is, if it is over the canvas.
    pub at: Option<Vec2>,
}

impl Work<'_> {
    /// Redoes the whole gesture on the level as it was before it, so that it stays one step.
    fn apply(&mut self, change: impl FnOnce(&mut Sheet)) -> Result<(), EditError> {
        self.document.adjust(Id::unique("canvas"), |before| repaint(before, change))
    }

    fn paint(&mut self, places: impl IntoIterator<Item = Place>, paint: Paint) -> Result<(), EditError> {
        let is_mirrored = self.toolbox.is_mirrored;
        self.apply(|sheet| {
            for place in places.into_iter().filter(|&place| sheet.holds(place)).collect::<Vec<_>>() {
                sheet.put(place, paint);
                sheet.put(if is_mirrored { sheet.mirror(place) } else { place }, paint);
            }
        })
    }
}

impl Hand {
    pub fn press(&mut self, work: &mut Work, at: Vec2, is_erasing: bool, keys: Modifiers) -> Result<(), EditError> {
        let (sheet, tool) = (work.sheet, work.toolbox.tool);
        work.document.end_gesture();
        self.at = Some(at);
        if let Some(clip) = self.carried(sheet) {
            self.floating = None;
            return if is_erasing { Ok(()) } else { self.put_down(work, &clip, None) };
        }
        let place = sheet.at(at);
        if let Some(row) = row_in_gutter(sheet, at) {
            self.selection.retain(|_| keys.shift);
            self.selection.extend(sheet.places().filter(|place| place.row == row));
            return Ok(());
        } else if tool == Tool::Select && !is_erasing {
            self.grab(sheet, at, keys);
            return self.drag(work, at);
        }
        self.selection.clear();
        let Some(place) = place else { return Ok(()) };
        let paint = match (is_erasing || tool == Tool::Erase, work.toolbox.paint(sheet.kind())) {
            (true, Paint::Jelly(_)) => Paint::Jelly(Jelly(0)),
            (true, Paint::Cell(_)) => Paint::Cell(sheet.blank()),
            (false, paint) => paint,
        };
        self.drag = Some(match tool {
            _ if !is_erasing && (keys.alt || tool == Tool::Pick) => {
                work.toolbox.pick_up(sheet.cell(place));
                work.toolbox.tool = if tool == Tool::Pick { Tool::Brush } else { tool };
                return Ok(());
            }
            Tool::Fill => return work.paint(sheet.region(place, paint), paint),
            Tool::Replace => return work.apply(|sheet| sheet.replace(place, paint)),
            Tool::Line => Drag::Line { paint, from: place },
            _ => Drag::Stroke { paint, places: Vec::new(), last: None },
        });
        self.drag(work, at)
    }

    fn grab(&mut self, sheet: &Sheet, at: Vec2, keys: Modifiers) {
        let held = sheet.at(at).filter(|place| !keys.shift && self.selection.contains(place));
        self.drag = Some(match held.zip(Clip::copy(sheet, &self.selection)) {
            Some((place, clip)) => Drag::Move { clip, from: sheet.spot(place), is_copy: keys.command },
            None => Drag::Box { from: at, kept: if keys.shift { self.selection.clone() } else { BTreeSet::new() } },
        });
    }

    pub fn drag(&mut self, work: &mut Work, at: Vec2) -> Result<(), EditError> {
        let sheet = work.sheet;
        let Some(drag) = &mut self.drag else { return Ok(()) };
        let Some(nearest) = sheet.nearest(at) else { return Ok(()) };
        match drag {
            Drag::Stroke { paint, places, last } => {
                // A stroke that runs off the board is painted up to the edge, and no further.
                let (from, to) = (std::mem::replace(last, sheet.at(at)), nearest);
                let Some(start) = from.or(*last).filter(|_| from != Some(to)) else { return Ok(()) };
                places.extend(sheet.line(start, to));
                work.paint(places.iter().copied(), *paint)
            }
            Drag::Line { paint, from } => work.paint(sheet.line(*from, nearest), *paint),
            Drag::Box { from, kept } => {
                let area = Rect::centred(from.midpoint(at), (at - *from).abs() + 0.6);
                let inside = sheet.places().filter(|&place| area.contains(sheet.centre(place))).chain(sheet.at(*from));
                self.selection = kept.iter().copied().chain(inside).collect();
                Ok(())
            }
            Drag::Move { clip, from, is_copy } => {
                let (moved, lifted) = (clip.moved(sheet.spot(nearest) - *from), (!*is_copy).then(|| clip.clone()));
                self.put_down(work, &moved, lifted.as_ref())
            }
        }
    }

    pub fn release(&mut self, document: &mut Document) {
        self.drag = None;
        document.end_gesture();
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// What is being pasted, held by its middle at the cell nearest to the pointer.
    pub fn carried(&self, sheet: &Sheet) -> Option<Clip> {
        let clip = self.floating.as_ref()?;
        let under = sheet.nearest(self.at.unwrap_or(sheet.extent().centre()))?;
        Some(clip.moved(sheet.spot(under) - clip.handle()))
    }

    /// The corners of the box that is being dragged.
    pub fn rubber_band(&self) -> Option<[Vec2; 2]> {
        if let Some(Drag::Box { from, .. }) = self.drag { Some([from, self.at?]) } else { None }
    }

    /// Paints a shape, in place of another, and selects it.
    pub fn put_down(&mut self, work: &mut Work, clip: &Clip, lifted: Option<&Clip>) -> Result<(), EditError> {
        self.selection = clip.on(work.sheet).map(|(place, _)| place).collect();
        work.apply(|sheet| {
            lifted.inspect(|lifted| lifted.lift(sheet));
            clip.stamp(sheet);
        })
    }
}

fn row_in_gutter(sheet: &Sheet, at: Vec2) -> Option<usize> {
    let cells = sheet.extent();
    let gutter = Rect::new(cells.min.x - GUTTER, cells.min.y, GUTTER - 0.15, cells.size.y);
    gutter.contains(at).then(|| sheet.nearest(at.with_x(cells.centre().x))).flatten().map(|place| place.row)
}
