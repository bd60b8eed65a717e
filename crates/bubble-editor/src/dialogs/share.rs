//! The ways to send a pack or a level to a tester.

use bubble_model::{Draft, Theme};
use bubble_storage::link::{self, LinkError};
use bubble_view::words::with_quotes;
use egui::{Button, TextEdit, Ui};

use super::qr_code::QrCode;
use super::{Dialog, Reply, buttons};
use crate::commands::{Command, PeopleCommand, Purpose, ShareCommand};
use crate::style;
use crate::surface::Surface;

pub struct Share {
    draft: Draft,
    pack_theme: Option<Theme>,
    site: String,
    link: Result<String, LinkError>,
    code: QrCode,
    is_copied: bool,
}

impl Share {
    pub fn new(draft: Draft, pack_theme: Option<Theme>, site: &str, is_copied: bool) -> Self {
        Self {
            link: link::make(site, &draft, pack_theme),
            draft,
            pack_theme,
            site: site.to_owned(),
            code: QrCode::default(),
            is_copied,
        }
    }

    fn link_ui(&mut self, ui: &mut Ui) -> bool {
        let label = ui.label("The address of any site that you have exported, or of the browser game:");
        let field = TextEdit::singleline(&mut self.site).hint_text("https://example.org/bubbleworks/");
        if ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id).changed() {
            *self = Self::new(self.draft.clone(), self.pack_theme, &self.site, false);
        }
        let copy = ui.horizontal(|ui| {
            let copy = ui.add_enabled(self.link.is_ok(), Button::new("Copy link"));
            match &self.link {
                Ok(_) if self.is_copied => _ = ui.colored_label(style::GREEN, "Copied."),
                Ok(link) => _ = ui.weak(format!("{} characters", link.len())),
                Err(_) if self.site.is_empty() => {}
                Err(error) => _ = ui.add(egui::Label::new(with_quotes(&format!("No link: {error}."))).wrap()),
            }
            copy.clicked()
        });
        if let Ok(link) = &self.link {
            self.code.show(ui, link, 360.0);
        }
        copy.inner
    }
}

impl Dialog for Share {
    fn title(&self) -> &str {
        "Share"
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Surface) -> Reply {
        let mut asked = None;
        ui.label(style::heading(ui, "The pack", 14.0));
        let export = |purpose| Command::from(ShareCommand::Export(purpose));
        for (label, meaning, command) in [
            ("Publish…", "A link for testers, whose games come back to you.", PeopleCommand::AskToPublish.into()),
            (
                "Save a zip…",
                "One file, which opens in the game, the browser and the editor.",
                export(Purpose::ExportZip),
            ),
            ("Save a site…", "A zipped site that plays it, for a host such as itch.io.", export(Purpose::ExportSite)),
        ] {
            ui.horizontal(|ui| {
                if ui.add(Button::new(label).min_size(egui::vec2(96.0, 0.0))).clicked() {
                    asked = Some(command);
                }
                ui.add(egui::Label::new(meaning).wrap());
            });
        }
        ui.separator();
        ui.label(style::heading(ui, "This level, as a link", 14.0));
        if self.link_ui(ui) {
            asked = Some(ShareCommand::SetSite(self.site.trim().to_owned()).into());
        }
        match (asked, buttons(ui, &[((), "Close")], true)) {
            (Some(command), _) => Reply::Asked(command),
            (None, Some(())) => Reply::Closed,
            (None, None) => Reply::Waiting,
        }
    }
}
