//! What a pack says of itself.

use std::collections::BTreeMap;

use bubble_model::{About, Theme, Unlock, Words};
use bubble_storage::Pack;
use egui::{Grid, TextEdit, Ui};

use super::{Dialog, Pressed, Reply, accept_or_cancel};
use crate::commands::PackCommand;
use crate::surface::Surface;

pub struct PackSettings {
    /// By language. Any that have no field here are kept.
    names: BTreeMap<String, String>,
    descriptions: BTreeMap<String, String>,
    author: String,
    id: String,
    theme: Theme,
    unlock: Unlock,
    collects: bool,
    /// It has no field here, and is kept.
    server: Option<String>,
}

impl PackSettings {
    pub fn new(Pack { name, about, .. }: &Pack) -> Self {
        Self {
            names: name.by_language(),
            descriptions: about.description.as_ref().map_or_default(Words::by_language),
            author: about.author.clone().unwrap_or_default(),
            id: about.id.clone().unwrap_or_default(),
            theme: about.theme.unwrap_or_default(),
            unlock: about.unlock.unwrap_or_default(),
            collects: about.collect == Some(true),
            server: about.server.clone(),
        }
    }

    fn about(&self) -> About {
        let text = |text: &String| (!text.trim().is_empty()).then(|| text.clone());
        let words = |texts: &BTreeMap<String, String>| {
            let mut texts = texts.clone();
            texts.retain(|_, text| !text.trim().is_empty());
            (!texts.is_empty()).then(|| Words::of(texts))
        };
        About {
            id: text(&self.id),
            name: words(&self.names),
            author: text(&self.author),
            description: words(&self.descriptions),
            theme: Some(self.theme),
            unlock: Some(self.unlock),
            collect: self.collects.then_some(true),
            server: self.server.clone(),
        }
    }
}

fn row(ui: &mut Ui, label: &str, field: TextEdit) {
    let label = ui.label(label);
    ui.add(field.desired_width(310.0)).labelled_by(label.id);
    ui.end_row();
}

impl Dialog for PackSettings {
    fn title(&self) -> &str {
        "Pack settings"
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Surface) -> Reply {
        Grid::new("pack").show(ui, |ui| {
            for (language, label) in [("en", "Pack name"), ("zh", "In Chinese")] {
                row(ui, label, TextEdit::singleline(self.names.entry(language.to_owned()).or_default()));
            }
            row(ui, "Pack author", TextEdit::singleline(&mut self.author));
            for (language, label) in [("en", "Description"), ("zh", "The same, in Chinese")] {
                row(
                    ui,
                    label,
                    TextEdit::multiline(self.descriptions.entry(language.to_owned()).or_default()).desired_rows(2),
                );
            }
            ui.label("Region");
            ui.horizontal(|ui| {
                for &theme in Theme::ALL {
                    ui.selectable_value(&mut self.theme, theme, <&str>::from(theme));
                }
            });
            ui.end_row();
            ui.label("Levels open");
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.unlock, Unlock::All, "all at once");
                ui.selectable_value(&mut self.unlock, Unlock::InOrder, "in order");
            });
            ui.end_row();
            row(ui, "Pack id", TextEdit::singleline(&mut self.id));
        });
        ui.weak("A pack with an id has its own map and progress. Keep the id from one version to the next.");
        ui.checkbox(&mut self.collects, "Ask testers for their games");
        let about = self.about();
        match accept_or_cancel(ui, "Save", about.name.is_some()) {
            Some(Pressed::Accept) => Reply::Asked(PackCommand::Describe(about.into()).into()),
            Some(Pressed::Cancel) => Reply::Closed,
            None => Reply::Waiting,
        }
    }
}
