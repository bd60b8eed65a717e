//! A question over the canvas that can wait: about a conflict, or at the end of test play.

use egui::{Align2, Area, Frame, Id, Label, Rect, Ui, vec2};

use crate::canvas::Canvas;
use crate::commands::{Command, EditCommand, FileCommand, LevelCommand, Purpose};
use crate::style;
use crate::workspace::{Document, FileState};

pub fn show(ui: &Ui, area: Rect, document: &Document, canvas: &Canvas) -> Option<Command> {
    let (words, answers): (String, [(&str, Command); 2]) = match document.file_state() {
        FileState::Changed(_) => (
            "Another program has changed this file.".to_owned(),
            [("Load the file", FileCommand::LoadFile(None).into()), ("Keep mine", FileCommand::KeepMine.into())],
        ),
        FileState::Unreadable(why) => (
            format!("Another program has changed this file, and it cannot be loaded: {why}."),
            [
                ("Save mine as…", FileCommand::Choose(Purpose::SaveAs(None)).into()),
                ("Overwrite it with mine", FileCommand::Overwrite(None).into()),
            ],
        ),
        _ if canvas.has_result() => (
            canvas.status.clone(),
            [("Play again", LevelCommand::PlayAgain.into()), ("Back to editing", EditCommand::Cancel.into())],
        ),
        _ => return None,
    };
    let mut asked = None;
    let banner = Area::new(Id::unique(&words)).pivot(Align2::CENTER_TOP).fixed_pos(area.center_top() + vec2(0.0, 40.0));
    banner.show(ui, |ui| {
        Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| {
            ui.set_max_width((area.width() - 48.0).min(460.0));
            ui.add(Label::new(style::heading(ui, words, 14.0)).wrap());
            ui.horizontal(|ui| {
                for (label, command) in answers {
                    if ui.button(label).clicked() {
                        asked = Some(command);
                    }
                }
            });
        });
    });
    asked
}
