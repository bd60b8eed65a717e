//! A pack's name and region.

use std::collections::BTreeMap;

use bubble_model::pack::Pack;
use bubble_model::{Theme, Words};
use egui::{Grid, TextEdit, Ui};

use super::{Dialog, Reply, buttons};
use crate::command::Command;
use crate::surface::Surface;

const LANGUAGES: [(&str, &str); 2] = [("en", "Pack name"), ("zh", "In Chinese")];

pub struct PackSettings {
    /// By language. Any that have no field here are kept.
    names: BTreeMap<String, String>,
    theme: Theme,
}

impl PackSettings {
    pub fn new(pack: &Pack) -> Self {
        let names = match pack.name.clone() {
            Words::Plain(name) => BTreeMap::from([("en".to_owned(), name)]),
            Words::ByLanguage(names) => names,
        };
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
                Theme::ALL
                    .iter()
                    .for_each(|&theme| _ = ui.selectable_value(&mut self.theme, theme, <&str>::from(theme)))
            });
        });
        let mut names = self.names.clone();
        names.retain(|_, name| !name.trim().is_empty());
        match buttons(ui, &["Save", "Cancel"], !names.is_empty()) {
            Some(0) => Reply::Asked(Command::DescribePack(Words::ByLanguage(names), self.theme)),
            Some(_) => Reply::Closed,
            None => Reply::Waiting,
        }
    }
}
