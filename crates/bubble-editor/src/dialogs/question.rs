//! Dialogs that are only words: a question with some answers, and a request for a name.

use bubble_view::words::with_quotes;
use egui::text::{CCursor, CCursorRange};
use egui::{Key, ScrollArea, TextEdit, Ui};

use super::{Dialog, Pressed, Reply, accept_or_cancel, buttons};
use crate::commands::{Command, FileCommand, PackCommand};
use crate::surface::Surface;

pub struct Question {
    title: &'static str,
    text: String,
    /// Enter gives the first. One with no command only closes the dialog.
    answers: Vec<(&'static str, Option<Command>)>,
}

impl Question {
    pub fn new(title: &'static str, text: impl Into<String>) -> Self {
        Self { title, text: text.into(), answers: Vec::new() }
    }

    pub fn answer(mut self, label: &'static str, command: impl Into<Command>) -> Self {
        self.answers.push((label, Some(command.into())));
        self
    }

    pub fn or(mut self, label: &'static str) -> Self {
        self.answers.push((label, None));
        self
    }
}

impl Dialog for Question {
    fn title(&self) -> &str {
        self.title
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Surface) -> Reply {
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| ui.label(with_quotes(&self.text)));
        let labels: Vec<(usize, &str)> = self.answers.iter().map(|answer| answer.0).enumerate().collect();
        let chosen = buttons(ui, &labels, true).or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0));
        chosen.map_or(Reply::Waiting, |index| self.answers[index].1.take().map_or(Reply::Closed, Reply::Asked))
    }
}

pub struct Naming {
    title: &'static str,
    note: &'static str,
    name: String,
    command: fn(String) -> Command,
}

impl Naming {
    pub fn pack() -> Self {
        let note = "It is kept in your level folder, where the game lists it.";
        Self { title: "New pack", note, name: "My Pack".to_owned(), command: |name| FileCommand::NewPack(name).into() }
    }

    pub fn level(name: String) -> Self {
        let note = "Its file is renamed too. Players keep their progress in it.";
        Self { title: "Rename level", note, name, command: |name| PackCommand::Rename(name).into() }
    }
}

impl Dialog for Naming {
    fn title(&self) -> &str {
        self.title
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Surface) -> Reply {
        let is_entered = name_field(ui, &mut self.name, "New name");
        ui.weak(self.note);
        let name = self.name.trim();
        match accept_or_cancel(ui, "OK", !name.is_empty())
            .or((is_entered && !name.is_empty()).then_some(Pressed::Accept))
        {
            Some(Pressed::Accept) => Reply::Asked((self.command)(name.to_owned())),
            Some(Pressed::Cancel) => Reply::Closed,
            None => Reply::Waiting,
        }
    }
}

/// A field that takes the keyboard, with its text selected. It says whether Enter was pressed in it.
pub(super) fn name_field(ui: &mut Ui, text: &mut String, label: &str) -> bool {
    let mut shown = TextEdit::singleline(text).desired_width(f32::INFINITY).show(ui);
    let response = shown.response.response.accessible_name(label);
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
        shown.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::default(), shown.galley.end())));
        shown.state.store(ui, response.id);
    }
    is_entered
}
