//! Undoing, and changing the board through its selection.

use anyhow::Result;
use egui::{Context, ViewportCommand};

use crate::editor::Editor;
use crate::workspace::{Axis, Clip, Edit, EditGrid};

#[derive(Clone, Debug, PartialEq)]
pub enum EditCommand {
    Undo,
    Redo,
    /// Undoes or redoes until this many steps stand.
    GoToStep(usize),
    /// Makes one step.
    Make(Edit),
    /// Does only what every command does first.
    EndGesture,
    Cut,
    Copy,
    AskForClipboard,
    Paste(String),
    Erase,
    SelectAll,
    /// Lets go of what is being pasted, selected or played.
    Cancel,
    Flip(Axis),
    InsertRow,
    DeleteRows,
}

const NO_PIECES: &str = "Select some pieces first.";
const NO_ROW: &str = "Select a row first, by clicking its number.";

impl Editor {
    pub(super) fn run_edit(&mut self, context: &Context, command: EditCommand) -> Result<()> {
        let steps = self.workspace.undo_steps().count();
        match command {
            EditCommand::Undo => self.go_to_step(context, steps.saturating_sub(1))?,
            EditCommand::Redo => self.go_to_step(context, steps + 1)?,
            EditCommand::GoToStep(step) => self.go_to_step(context, step)?,
            EditCommand::Make(edit) => self.make(&edit)?,
            EditCommand::EndGesture => {}
            EditCommand::AskForClipboard => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            EditCommand::Cancel => self.canvas.cancel(),
            on_board => {
                let Some(grid) = self.workspace.active().draft().painting().map(EditGrid::new) else { return Ok(()) };
                match self.edit_for(context, on_board, &grid) {
                    Ok(Some(edit)) => self.make(&edit)?,
                    Ok(None) => {}
                    Err(advice) => self.status_bar.tell(advice),
                }
            }
        }
        Ok(())
    }

    pub(super) fn make(&mut self, edit: &Edit) -> Result<()> {
        let loss = self.workspace.edit(edit)?;
        self.status_bar.warn(loss);
        Ok(())
    }

    fn go_to_step(&mut self, context: &Context, step: usize) -> Result<()> {
        // A field that kept the keyboard would put its own text back.
        if !self.source.is_shown {
            context.memory_mut(|memory| memory.stop_text_input());
        }
        let (levels, steps) = (self.workspace.levels().len(), self.workspace.undo_steps().count());
        for _ in 0..step.abs_diff(steps) {
            let done = if step < steps {
                let name = self.workspace.undo_steps().next_back().unwrap_or_default().to_owned();
                self.workspace.undo().map(|()| format!("Undid: {name}"))
            } else {
                let name = self.workspace.redo_steps().next().unwrap_or_default().to_owned();
                self.workspace.redo().map(|()| format!("Redid: {name}"))
            };
            self.status_bar.tell(done?);
        }
        if self.workspace.levels().len() != levels {
            self.pack_playtest.restart(context, &self.workspace);
        }
        Ok(())
    }

    /// The edit that a command on the board comes to, if any; or what the designer must do first.
    fn edit_for(
        &mut self,
        context: &Context,
        command: EditCommand,
        grid: &EditGrid,
    ) -> Result<Option<Edit>, &'static str> {
        let selected = Clip::copy(grid, self.canvas.selection()).ok_or(NO_PIECES);
        if matches!(command, EditCommand::Cut | EditCommand::Copy) {
            context.copy_text(selected.clone()?.text(grid.kind()));
        }
        Ok(match command {
            EditCommand::Cut | EditCommand::Erase => Some(Edit::Erase(selected?)),
            EditCommand::Paste(text) => {
                let clip =
                    Clip::read(&text, grid.kind()).ok_or("The clipboard holds no cells of this kind of level.")?;
                self.canvas.start_pasting(clip);
                None
            }
            EditCommand::SelectAll => {
                self.canvas.select(grid.places());
                None
            }
            EditCommand::Flip(axis) if self.canvas.is_pasting() => {
                self.canvas.flip_paste(axis);
                None
            }
            EditCommand::Flip(axis) => Some(Edit::Flip(self.canvas.flip_selection(grid, axis).ok_or(NO_PIECES)?)),
            EditCommand::InsertRow => Some(Edit::InsertRow(*self.canvas.chosen_rows(grid).first().ok_or(NO_ROW)?)),
            EditCommand::DeleteRows => {
                let rows = self.canvas.chosen_rows(grid);
                (!rows.is_empty()).ok_or(NO_ROW)?;
                self.canvas.clear_selection();
                Some(Edit::DeleteRows(rows))
            }
            _ => None,
        })
    }
}
