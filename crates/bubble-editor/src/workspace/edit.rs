//! Steps that change a level's text, whole or a little at a time.

use std::sync::Arc;

use bubble_model::level::{EditError, Value};
use bubble_model::{Draft, Key, Palette, Place, Rows};
use glam::IVec2;

use super::Workspace;
use super::change::Change;
use super::document::name_of;
use super::grid::{Clip, EditGrid, Flip, Paint, repaint};
use super::history::Step;
use super::set_key::set_key;

/// Something to do to a level. Places are those of its [`EditGrid`].
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Paint {
        places: Vec<Place>,
        paint: Paint,
        is_mirrored: bool,
    },
    Fill {
        from: Place,
        paint: Paint,
        is_mirrored: bool,
    },
    Replace {
        like: Place,
        paint: Paint,
    },
    Erase(Clip),
    Move {
        clip: Clip,
        by: IVec2,
    },
    Paste(Clip),
    Flip(Flip),
    InsertRow(usize),
    /// Top first.
    DeleteRows(Vec<usize>),
    /// Repaints the colours that are outside a palette.
    RemapColours(Palette),
    /// Paints the random cells as they are on this board.
    FixColours(Rows),
    /// `None` puts the key back at its default.
    Set(Key, Option<Value>),
    /// A whole new text, and a name for how it came about.
    Text(&'static str, String),
}

/// Tells apart the strokes, drags and spells of typing, each of which is one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GestureId(pub u64);

/// A step that is still being made.
#[derive(Debug)]
pub(super) struct Gesture {
    id: Option<GestureId>,
    name: String,
    before: Arc<Draft>,
}

impl Workspace {
    /// Makes one step in the active level. If that loses pieces by the way, it gives words to say so.
    pub fn edit(&mut self, edit: &Edit) -> Result<Option<String>, EditError> {
        self.end_gesture();
        let loss = self.remake_step(None, edit);
        self.end_gesture();
        loss
    }

    /// The same, for the one step of a gesture. Each edit takes the place of the gesture's last, so
    /// dragging a size down and up again loses nothing.
    pub fn continue_gesture(&mut self, id: GestureId, edit: &Edit) -> Result<Option<String>, EditError> {
        if self.gesture.as_ref().is_some_and(|gesture| gesture.id != Some(id)) {
            self.end_gesture();
        }
        self.remake_step(Some(id), edit)
    }

    fn remake_step(&mut self, id: Option<GestureId>, edit: &Edit) -> Result<Option<String>, EditError> {
        let before = self.gesture.as_ref().map_or(self.active().draft(), |gesture| &gesture.before).clone();
        let after = edit.apply(&before)?;
        let loss = edit.loss(&before, &after).map(|loss| format!("{loss} Undo brings them back."));
        self.gesture = Some(Gesture { id, name: format!("{} in {}", edit.name(), name_of(&before)), before });
        self.active_mut().draft = after.into();
        Ok(loss)
    }

    pub fn end_gesture(&mut self) {
        let is_step = self.gesture_name().is_some();
        if let Some(Gesture { name, before, .. }) = self.gesture.take().filter(|_| is_step) {
            let undo =
                Change::Text { document: self.active, from: self.active().text().into(), to: before.text().into() };
            self.history.record(Step { name, changes: vec![undo], shows: self.active, showed: self.active });
        }
    }

    /// The name of the step that is being made, once it has changed something.
    pub(super) fn gesture_name(&self) -> Option<&str> {
        self.gesture
            .as_ref()
            .filter(|gesture| gesture.before.text() != self.active().text())
            .map(|gesture| &*gesture.name)
    }
}

impl Edit {
    fn name(&self) -> String {
        String::from(match self {
            Self::Paint { paint: Paint::Cell(cell), .. } if cell.is_empty() => "Erase",
            Self::Paint { .. } => "Paint",
            Self::Fill { .. } => "Fill",
            Self::Replace { .. } => "Replace",
            Self::Erase(_) => "Erase",
            Self::Move { .. } => "Move pieces",
            Self::Paste(_) => "Paste",
            Self::Flip(_) => "Flip",
            Self::InsertRow(_) => "Insert a row",
            Self::DeleteRows(_) => "Delete rows",
            Self::RemapColours(_) => "Remap colours",
            Self::FixColours(_) => "Fix random colours",
            Self::Set(key, _) => return format!("Set {key}"),
            Self::Text(name, _) => name,
        })
    }

    fn apply(&self, draft: &Draft) -> Result<Draft, EditError> {
        match self {
            Self::Paint { places, paint, is_mirrored } => {
                repaint(draft, |grid| grid.paint(places.iter().copied(), *paint, *is_mirrored))
            }
            &Self::Fill { from, paint, is_mirrored } => {
                repaint(draft, |grid| grid.paint(grid.region(from, paint), paint, is_mirrored))
            }
            &Self::Replace { like, paint } => repaint(draft, |grid| grid.replace(like, paint)),
            Self::Erase(clip) => repaint(draft, |grid| clip.lift(grid)),
            Self::Move { clip, by } => repaint(draft, |grid| {
                clip.lift(grid);
                clip.moved(*by).stamp(grid);
            }),
            Self::Paste(clip) => repaint(draft, |grid| clip.stamp(grid)),
            Self::Flip(flip) => repaint(draft, |grid| flip.apply(grid)),
            &Self::InsertRow(row) => repaint(draft, |grid| grid.insert_row(row)),
            Self::DeleteRows(rows) => repaint(draft, |grid| rows.iter().rev().for_each(|&row| grid.delete_row(row))),
            &Self::RemapColours(palette) => repaint(draft, |grid| grid.remap(palette)),
            Self::FixColours(board) => repaint(draft, |grid| grid.fix_colours(board)),
            Self::Set(key, value) => set_key(draft, *key, value.clone()),
            Self::Text(_, text) => Ok(Draft::read(draft.stem(), text)),
        }
    }

    /// What the edit has removed without being asked to.
    fn loss(&self, before: &Draft, after: &Draft) -> Option<String> {
        let (old, new) = (EditGrid::new(before.painting()?), EditGrid::new(after.painting()?));
        let lost = |had: usize, has: usize| had.checked_sub(has).filter(|&lost| lost > 0);
        let squeezed_out = |rows: &[usize]| lost(old.painted_outside(rows), new.painted_outside(&[]));
        match self {
            Self::Move { .. } => lost(old.pieces(), new.pieces())
                .map(|lost| format!("Pieces that were covered, or went past the edge: {lost}.")),
            Self::Paste(clip) => lost(clip.pieces(&old), clip.on(&old).filter(|(_, held)| old.is_piece(*held)).count())
                .map(|lost| format!("Pasted pieces that went past the edge: {lost}.")),
            Self::InsertRow(_) => {
                squeezed_out(&[]).map(|lost| format!("Pieces that no longer fit at the right wall: {lost}."))
            }
            Self::DeleteRows(rows) => {
                squeezed_out(rows).map(|lost| format!("Pieces that no longer fit at the right wall: {lost}."))
            }
            Self::Set(Key::Kind, _) if old.kind() != new.kind() => {
                let dropped = Key::ALL.iter().filter(|&&key| before.has(key) && !key.belongs_to(new.kind())).count();
                let (kind, pieces) = (new.kind().name(), old.painted_outside(&[]));
                Some(format!("A {kind} level starts a new board. Pieces gone: {pieces}. Settings gone: {dropped}."))
            }
            Self::Set(Key::Jelly, _) => None,
            Self::Set(..) => squeezed_out(&[]).map(|lost| format!("Pieces that no longer fit on the board: {lost}.")),
            _ => None,
        }
    }
}
