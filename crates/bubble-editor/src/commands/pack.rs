//! Moving about a pack, and changing it.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use bubble_model::About;
use egui::Context;

use super::{FileCommand, ViewCommand};
use crate::dialogs::{Naming, PackSettings, Question};
use crate::editor::Editor;
use crate::workspace::{DocumentId, name_of, transfer};

#[derive(Clone, Debug, PartialEq)]
pub enum PackCommand {
    Activate(DocumentId),
    ActivatePath(PathBuf),
    Neighbour(isize),
    Duplicate,
    AskForName,
    Rename(String),
    Reorder { level: PathBuf, to: usize },
    Delete,
    Settings,
    Describe(Box<About>),
    Install,
}

impl Editor {
    pub(super) fn run_pack(&mut self, context: &Context, command: PackCommand) -> Result<()> {
        match command {
            PackCommand::Activate(id) => self.workspace.activate(id),
            PackCommand::ActivatePath(path) => self.workspace.activate_path(&path)?,
            PackCommand::Neighbour(step) => self.workspace.activate_neighbour(step),
            PackCommand::Duplicate => self.workspace.duplicate()?,
            PackCommand::AskForName => self.ask(Naming::level(name_of(self.workspace.active().draft()))),
            PackCommand::Rename(name) => self.workspace.rename(&name)?,
            PackCommand::Reorder { level, to } => self.workspace.reorder(&level, to)?,
            PackCommand::Delete => {
                self.workspace.delete()?;
                self.status_bar.tell("Deleted. Undo brings it back.");
            }
            PackCommand::Settings => self.ask(PackSettings::new(self.workspace.pack().context("No pack is open.")?)),
            PackCommand::Describe(about) => self.workspace.describe_pack(*about)?,
            PackCommand::Install if self.workspace.unsaved().next().is_some() => {
                let save = FileCommand::SaveAll(Some(Box::new(PackCommand::Install.into())));
                let question = Question::new("Save first?", "The game is given the levels as they are saved.");
                self.ask(question.answer("Save all", save).or("Cancel"));
            }
            PackCommand::Install => {
                let home = self.options.home.clone();
                let source = self.workspace.top_folder().context("No pack is open.")?.to_owned();
                self.start_job(context, "Copying the pack to the game…", move || {
                    let folder = transfer::install_pack(&home, &source)?;
                    Ok(ViewCommand::Tell(format!("The game lists this pack under Custom, from {}", folder.display()))
                        .into())
                });
            }
        }
        Ok(())
    }
}
