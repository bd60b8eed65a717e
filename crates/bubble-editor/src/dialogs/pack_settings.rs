//! A pack's name and region.

use std::collections::BTreeMap;

use bubble_model::{Theme, Words};
use bubble_storage::Pack;
use egui::{Grid, TextEdit, Ui};

use super::{Dialog, Pressed, Reply, accept_or_cancel};
use crate::commands::PackCommand;
use crate::surface::Surface;

const LANGUAGES: [(&str, &str); 2] = [("en", "Pack name"), ("zh", "In Chinese")];

pub struct PackSettings {
    /// By language. Any that have no field here are kept.
    names: BTreeMap<String, String>,
    theme: Theme,
}

impl PackSettings {
    pub fn new(pack: &Pack) -> Self {
        let names = pack.name.by_language();
        Self { names, theme: pack.theme.unwrap_or_default() }
    }
}

impl Dialog for PackSettings {
    fn title(&self) -> &str {
        "Pack settings"
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Surface) -> Reply {
        Grid::new("pack").show(ui, |ui| {
            for (language, label) in LANGUAGES {
                let label = ui.label(label);
                ui.add(TextEdit::singleline(self.names.entry(language.to_owned()).or_default())).labelled_by(label.id);
                ui.end_row();
            }
            ui.label("Region");
            ui.horizontal(|ui| {
                for &theme in Theme::ALL {
                    ui.selectable_value(&mut self.theme, theme, <&str>::from(theme));
                }
            });
        });
        let mut names = self.names.clone();
        names.retain(|_, name| !name.trim().is_empty());
        match accept_or_cancel(ui, "Save", !names.is_empty()) {
            Some(Pressed::Accept) => Reply::Asked(PackCommand::Describe(Words::of(names), self.theme).into()),
            Some(Pressed::Cancel) => Reply::Closed,
            None => Reply::Waiting,
        }
    }
}
