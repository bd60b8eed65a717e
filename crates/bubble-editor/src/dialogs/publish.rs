//! Choosing a server for a pack, and then its link.

use egui::{Button, Grid, Label, RichText, TextEdit, Ui};

use super::qr_code::QrCode;
use super::{Dialog, Reply, buttons};
use crate::commands::PeopleCommand;
use crate::people::Remote;
use crate::style;
use crate::surface::Surface;

pub struct Publish {
    address: String,
    token: String,
    is_serving: bool,
}

impl Publish {
    pub fn new(address: String, token: String, is_serving: bool) -> Self {
        Self { address, token, is_serving }
    }
}

impl Dialog for Publish {
    fn title(&self) -> &str {
        "Publish for testers"
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Surface) -> Reply {
        let mut asked = None;
        ui.label(style::heading(ui, "From this computer", 14.0));
        ui.label("Any device that can reach this computer can then open the game, until you close the editor. Only those with the link can open the pack.");
        ui.horizontal(|ui| {
            if ui.button(if self.is_serving { "Publish here again" } else { "Start a server here" }).clicked() {
                asked = Some(PeopleCommand::PublishHere);
            }
            if self.is_serving && ui.button("Stop the server").clicked() {
                asked = Some(PeopleCommand::StopServer);
            }
        });
        ui.separator();
        ui.label(style::heading(ui, "On a bubble-server of yours", 14.0));
        Grid::new("server").num_columns(2).show(ui, |ui| {
            let label = ui.label("Address");
            let field = TextEdit::singleline(&mut self.address).hint_text("https://example.org").desired_width(330.0);
            // One server's token must not go to another.
            if ui.add(field).labelled_by(label.id).changed() {
                self.token.clear();
            }
            ui.end_row();
            let label = ui.label("Owner's token");
            ui.add(TextEdit::singleline(&mut self.token).password(true).desired_width(330.0)).labelled_by(label.id);
        });
        let remote = Remote::new(&self.address, &self.token);
        let is_clicked = ui.add_enabled(remote.is_ok(), Button::new("Publish")).clicked();
        match remote {
            Ok(remote) if is_clicked => asked = Some(PeopleCommand::PublishTo(remote)),
            Err(lack) if !self.address.is_empty() => _ = ui.colored_label(style::ORANGE, lack.to_string()),
            _ => {}
        }
        match (asked, buttons(ui, &[((), "Close")], true)) {
            (Some(command), _) => Reply::Asked(command.into()),
            (None, Some(())) => Reply::Closed,
            (None, None) => Reply::Waiting,
        }
    }
}

pub struct Published {
    link: String,
    is_served_here: bool,
    code: QrCode,
    is_copied: bool,
}

impl Published {
    pub fn new(link: String, is_served_here: bool) -> Self {
        Self { link, is_served_here, code: QrCode::default(), is_copied: false }
    }
}

impl Dialog for Published {
    fn title(&self) -> &str {
        "The pack is published"
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Surface) -> Reply {
        let reach = if self.is_served_here { " It works on this network, while the editor is open." } else { "" };
        ui.label(format!("Send this link to your testers. It stays the same when you publish a new version.{reach}"));
        ui.add(Label::new(RichText::new(&self.link).monospace()).selectable(true).wrap());
        ui.horizontal(|ui| {
            if ui.button("Copy link").clicked() {
                ui.ctx().copy_text(self.link.clone());
                self.is_copied = true;
            }
            if self.is_copied {
                ui.colored_label(style::GREEN, "Copied.");
            }
        });
        self.code.show(ui, &self.link, 260.0);
        buttons(ui, &[((), "Close")], true).map_or(Reply::Waiting, |()| Reply::Closed)
    }
}
