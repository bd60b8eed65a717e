//! The menu bar.

use bubble_library::Shipped;
use bubble_model::file;
use egui::{Button, MenuBar, ScrollArea, Ui};

use crate::canvas::{BoardCommand, Canvas, Overlay};
use crate::command::{Command, Purpose};
use crate::desk::Desk;
use crate::files::Preferences;
use crate::templates::TEMPLATES;

pub struct Menu<'a> {
    pub desk: &'a Desk,
    pub canvas: &'a Canvas,
    pub preferences: &'a Preferences,
    pub shows_source: bool,
    pub asked: &'a mut Vec<Command>,
}

impl Menu<'_> {
    pub fn ui(mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            ui.menu_button("File", |ui| self.file(ui));
            ui.menu_button("Edit", |ui| self.edit(ui));
            ui.menu_button("Level", |ui| self.level(ui));
            ui.menu_button("Pack", |ui| self.pack(ui));
            ui.menu_button("View", |ui| self.view(ui));
            ui.menu_button("Help", |ui| self.item(ui, "Mouse and keys", Command::Help));
        });
    }

    fn item(&mut self, ui: &mut Ui, label: &str, command: Command) {
        self.item_if(true, ui, label, command);
    }

    fn item_if(&mut self, is_enabled: bool, ui: &mut Ui, label: &str, command: Command) {
        if ui.add_enabled(is_enabled, Button::new(label).shortcut_text(command.keys(ui))).clicked() {
            self.asked.push(command);
        }
    }

    fn switch(&mut self, ui: &mut Ui, label: &str, is_on: bool, command: Command) {
        let button = Button::selectable(is_on, label).shortcut_text(command.keys(ui));
        command.button(ui, button, self.asked);
    }

    fn file(&mut self, ui: &mut Ui) {
        ui.menu_button("New level", |ui| new_level(ui, self.asked));
        self.item(ui, "New pack…", Command::AskForPackName);
        ui.separator();
        self.item(ui, "Open level…", Command::Choose(Purpose::OpenLevel));
        self.item(ui, "Open pack…", Command::Choose(Purpose::OpenPack));
        ui.add_enabled_ui(!self.preferences.recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| {
                for path in &self.preferences.recent {
                    self.item(ui, &path.display().to_string(), Command::Open(path.clone()));
                }
            });
        });
        ui.menu_button("Open a copy of", |ui| self.shipped(ui));
        ui.separator();
        self.item(ui, "Save", Command::Save);
        self.item(ui, "Save as…", Command::Choose(Purpose::SaveAs(None)));
        self.item_if(!self.desk.unsaved().is_empty(), ui, "Save all", Command::SaveAll(None));
        ui.separator();
        self.item(ui, "Import a Frozen Bubble set…", Command::Choose(Purpose::Import));
        self.item_if(
            self.desk.document.draft().level().is_some(),
            ui,
            "Export a PNG…",
            Command::Choose(Purpose::ExportPicture),
        );
        ui.separator();
        self.item(ui, "Quit", Command::Quit);
    }

    fn shipped(&mut self, ui: &mut Ui) {
        for pack in Shipped::packs() {
            ui.menu_button(pack.name.in_language("en"), |ui| {
                self.item(ui, "The whole pack", Command::CopyShippedPack(pack.folder.clone()));
                ui.separator();
                ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                    for path in &pack.levels {
                        self.item(ui, &file::stem(path), Command::CopyShippedLevel(path.clone()));
                    }
                });
            });
        }
    }

    fn edit(&mut self, ui: &mut Ui) {
        use BoardCommand::*;
        self.item_if(self.desk.can_step(false), ui, "Undo", Command::Undo);
        self.item_if(self.desk.can_step(true), ui, "Redo", Command::Redo);
        let groups: [&[_]; 4] = [
            &[("Cut", Cut), ("Copy", Copy), ("Paste", Paste(None)), ("Erase selection", Erase)],
            &[("Select all", SelectAll), ("Select none", Cancel)],
            &[("Flip left to right", Flip { is_vertical: false }), ("Flip top to bottom", Flip { is_vertical: true })],
            &[("Insert a row above", InsertRow), ("Delete rows", DeleteRows)],
        ];
        for group in groups {
            ui.separator();
            for (label, command) in group {
                self.item_if(!self.shows_source, ui, label, Command::Board(command.clone()));
            }
        }
    }

    fn level(&mut self, ui: &mut Ui) {
        let is_valid = self.desk.document.draft().level().is_some();
        let groups = [
            [("Play here", Command::PlayHere), ("Play in game", Command::PlayInGame)].to_vec(),
            [
                ("Watch a win", Command::WatchWin),
                ("Tune to a win rate…", Command::Tune),
                ("Suggest stars", Command::SuggestStars),
            ]
            .to_vec(),
            [
                ("Reroll random colours", Command::Board(BoardCommand::Reroll)),
                ("Fix random colours", Command::Board(BoardCommand::FixColours)),
            ]
            .to_vec(),
        ];
        for (index, group) in groups.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.into_iter().for_each(|(label, command)| self.item_if(is_valid, ui, label, command));
        }
    }

    fn pack(&mut self, ui: &mut Ui) {
        let is_listed = self.desk.position().is_some();
        for (label, command) in level_actions() {
            self.item_if(is_listed, ui, label, command);
        }
        ui.separator();
        self.item_if(is_listed, ui, "Previous level", Command::Step(-1));
        self.item_if(is_listed, ui, "Next level", Command::Step(1));
        ui.separator();
        self.item_if(self.desk.pack.is_some(), ui, "Pack settings…", Command::PackSettings);
        self.item_if(self.desk.pack.is_some(), ui, "Add to the game", Command::Install);
    }

    fn view(&mut self, ui: &mut Ui) {
        self.switch(ui, "Source text", self.shows_source, Command::Source);
        for (label, overlay) in [
            ("Random colours", Overlay::RandomColours),
            ("Trouble spots", Overlay::TroubleSpots),
            ("Reachable cells", Overlay::Reachable),
        ] {
            self.switch(ui, label, self.canvas.overlays.contains(&overlay), Command::Toggle(overlay));
        }
        ui.separator();
        self.item(ui, "Zoom in", Command::ZOOM_IN);
        self.item(ui, "Zoom out", Command::ZOOM_OUT);
        self.item(ui, "Fit the board", Command::Board(BoardCommand::Fit));
        ui.separator();
        self.switch(ui, "Light theme", self.preferences.light_theme, Command::LightTheme);
    }
}

/// The ways to start a level.
pub fn new_level(ui: &mut Ui, asked: &mut Vec<Command>) {
    for (name, text) in TEMPLATES {
        let command = Command::New(text.to_owned());
        command.clone().button(ui, Button::new(name).shortcut_text(command.keys(ui)), asked);
    }
    ui.separator();
    Command::Generate.button(ui, Button::new("Generated…"), asked);
}

/// What can be done to the level of a pack that is in hand.
pub fn level_actions() -> [(&'static str, Command); 3] {
    [
        ("Duplicate level", Command::Duplicate),
        ("Rename level…", Command::AskForLevelName),
        ("Delete level", Command::Delete),
    ]
}
