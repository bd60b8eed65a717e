//! The steps that have been made and undone. A click goes back or forward to one.

use egui::{Atom, Button, Frame, Panel, Rect, RichText, ScrollArea, Ui, vec2};

use crate::commands::{Command, EditCommand};
use crate::style;
use crate::workspace::Workspace;

const ROW_HEIGHT: f32 = 22.0;

pub fn show(ui: &mut Ui, workspace: &Workspace) -> Option<Command> {
    let height = (0.35 * ui.available_height()).min(260.0);
    let mut asked = None;
    Panel::bottom("history").resizable(false).exact_size(height).frame(Frame::NONE).show(ui, |ui| {
        ui.add_space(6.0);
        ui.label(style::heading(ui, "Steps", 14.0));
        let standing = workspace.undo_steps().count();
        let steps: Vec<&str> =
            ["As it was opened"].into_iter().chain(workspace.undo_steps()).chain(workspace.redo_steps()).collect();
        let id = ui.scope_id().with("standing");
        let has_moved =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, usize::MAX), standing)) != standing;

        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, steps.len(), |ui, shown| {
            if has_moved {
                let top = ui.cursor().min + vec2(0.0, (standing as f32 - shown.start as f32) * ROW_HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW_HEIGHT)), None);
            }
            for index in shown {
                let name = RichText::new(steps[index]).size(12.5);
                let name = if index > standing { name.weak().italics() } else { name };
                let row = Button::selectable(index == standing, (name, Atom::grow())).truncate();
                if ui.add(row.min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
                    asked = Some(EditCommand::GoToStep(index).into());
                }
            }
        });
    });
    asked
}
