//! The editor's own file browser.

use std::path::PathBuf;

use bubble_storage::{Disk, Storage, names};
use egui::{Button, Label, ScrollArea, Ui, vec2};

use super::question::name_field;
use super::{Pressed, Reply, accept_or_cancel};
use crate::commands::{FileCommand, Purpose};
use crate::style;

const ROW_HEIGHT: f32 = 22.0;

pub struct Browser {
    folder: PathBuf,
    /// What is typed: a name in the folder, or a whole path.
    name: String,
    /// Each name, and whether it is a folder; or why the folder cannot be read.
    entries: Result<Vec<(String, bool)>, String>,
}

impl Browser {
    pub fn new(purpose: &Purpose, folder: PathBuf, name: String) -> Self {
        let is_wanted = |path: &PathBuf| {
            *purpose != Purpose::OpenPack && purpose.extension().is_none_or(|wanted| names::has_extension(path, wanted))
        };
        let entries = Disk.list(&folder).map_err(|error| error.to_string()).map(|entries| {
            let mut paths: Vec<PathBuf> = entries.into_iter().map(|entry| entry.path).collect();
            paths.retain(|path| !names::is_hidden(path) && (is_wanted(path) || path.is_dir()));
            names::sort_naturally(&mut paths);
            let mut entries: Vec<_> =
                paths.iter().filter_map(|path| Some((path.file_name()?.to_str()?.to_owned(), path.is_dir()))).collect();
            entries.sort_by_key(|&(_, is_folder)| !is_folder);
            entries
        });
        Self { folder, name, entries }
    }

    pub fn ui(&mut self, ui: &mut Ui, purpose: &Purpose) -> Reply {
        let (mut entered, mut is_confirmed) = (None, false);
        ui.horizontal(|ui| {
            if ui.add_enabled(self.folder.parent().is_some(), Button::new("Up")).clicked() {
                entered = self.folder.parent().map(PathBuf::from);
            }
            ui.add(Label::new(self.folder.display().to_string()).truncate());
        });
        let entries = self.entries.as_deref().unwrap_or_default();
        ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            entries.len(),
            |ui, shown| {
                if let Err(error) = &self.entries {
                    ui.colored_label(style::RED, error);
                }
                for (name, is_folder) in &entries[shown] {
                    let label = if *is_folder { format!("{name}/") } else { name.clone() };
                    let row = ui.add(
                        Button::selectable(*name == self.name, label)
                            .truncate()
                            .min_size(vec2(ui.available_width(), ROW_HEIGHT)),
                    );
                    match (row.clicked(), is_folder) {
                        (true, true) => entered = Some(self.folder.join(name)),
                        (true, false) => (self.name, is_confirmed) = (name.clone(), row.double_clicked()),
                        _ => {}
                    }
                }
            },
        );
        is_confirmed |= name_field(ui, &mut self.name, "File name");

        let in_home = self.name.trim().strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let (path, wants_folder) =
            (in_home.unwrap_or_else(|| self.folder.join(self.name.trim())), *purpose == Purpose::OpenPack);
        let verb = if purpose.writes() { "Save" } else { "Open" };
        match accept_or_cancel(ui, verb, wants_folder || !self.name.trim().is_empty())
            .or(is_confirmed.then_some(Pressed::Accept))
        {
            Some(Pressed::Accept) if path.is_dir() && !wants_folder => *self = Self::new(purpose, path, String::new()),
            Some(Pressed::Accept) => return Reply::Asked(FileCommand::Chosen(purpose.clone(), path).into()),
            Some(Pressed::Cancel) => return Reply::Closed,
            None => {
                if let Some(folder) = entered {
                    *self = Self::new(purpose, folder, self.name.clone());
                }
            }
        }
        Reply::Waiting
    }
}
