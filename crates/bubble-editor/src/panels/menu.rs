//! The menus, drawn from the registry of commands.

use bubble_storage::{Shipped, names};
use egui::{Button, MenuBar, ScrollArea, Ui};

use crate::commands::registry::{self, Entry, Item};
use crate::commands::{Command, EditCommand, FileCommand};
use crate::editor::Editor;

/// The most letters of a step's name that Undo and Redo show.
const LONGEST_STEP: usize = 48;

pub fn bar(ui: &mut Ui, editor: &Editor) -> Option<Command> {
    let mut menu = Menu { editor, asked: None };
    MenuBar::new().ui(ui, |ui| {
        for (title, items) in registry::MENUS.iter() {
            ui.menu_button(*title, |ui| menu.items(ui, items));
        }
    });
    menu.asked
}

/// The inside of a menu that opens from somewhere else.
pub fn items(ui: &mut Ui, editor: &Editor, items: &[Item]) -> Option<Command> {
    let mut menu = Menu { editor, asked: None };
    menu.items(ui, items);
    menu.asked
}

struct Menu<'a> {
    editor: &'a Editor,
    asked: Option<Command>,
}

impl Menu<'_> {
    fn items(&mut self, ui: &mut Ui, items: &[Item]) {
        for item in items {
            match item {
                Item::Entry(entry) => self.entry(ui, entry),
                Item::Separator => _ = ui.separator(),
                Item::Submenu(title, items) => _ = ui.menu_button(*title, |ui| self.items(ui, items)),
                Item::RecentFiles => self.recent_files(ui),
                Item::ShippedLevels => _ = ui.menu_button("Open a copy of", |ui| self.shipped_levels(ui)),
            }
        }
    }

    fn entry(&mut self, ui: &mut Ui, entry: &Entry) {
        let step = match entry.command {
            Command::Edit(EditCommand::Undo) => self.editor.workspace.undo_steps().next_back(),
            Command::Edit(EditCommand::Redo) => self.editor.workspace.redo_steps().next(),
            _ => None,
        };
        let label = match step.map(|step| (step, step.char_indices().nth(LONGEST_STEP))) {
            Some((step, Some((end, _)))) => format!("{}: {}…", entry.label, &step[..end]),
            Some((step, None)) => format!("{}: {step}", entry.label),
            None => entry.label.to_owned(),
        };
        let keys = registry::keys_of(ui, &entry.command).unwrap_or_default();
        let button = Button::selectable(self.editor.is_on(&entry.command), label).shortcut_text(keys);
        if ui
            .add_enabled(entry.needs.lack(self.editor).is_none(), button.wrap_mode(egui::TextWrapMode::Extend))
            .clicked()
        {
            self.asked = Some(entry.command.clone());
        }
    }

    fn file(&mut self, ui: &mut Ui, label: String, command: FileCommand) {
        if ui.button(label).clicked() {
            self.asked = Some(command.into());
        }
    }

    fn recent_files(&mut self, ui: &mut Ui) {
        let recent = &self.editor.preferences.recent;
        ui.add_enabled_ui(!recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| {
                for path in recent {
                    self.file(ui, path.display().to_string(), FileCommand::Open(path.clone()));
                }
            });
        });
    }

    fn shipped_levels(&mut self, ui: &mut Ui) {
        for pack in Shipped::packs() {
            ui.menu_button(pack.name.in_language("en"), |ui| {
                self.file(ui, "The whole pack".to_owned(), FileCommand::CopyShippedPack(pack.folder.clone()));
                ui.separator();
                ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                    for path in &pack.levels {
                        self.file(ui, names::stem(path), FileCommand::CopyShippedLevel(path.clone()));
                    }
                });
            });
        }
    }
}
