//! Sending a pack as a zip or a site, and a level as a link.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use bubble_model::Draft;
use bubble_storage::export::{self, Export};
use bubble_storage::link;
use egui::Context;

use super::{Command, FileCommand, Purpose, ViewCommand};
use crate::dialogs::{Question, Share};
use crate::editor::Editor;

#[derive(Clone, Debug, PartialEq)]
pub enum ShareCommand {
    /// Shows the ways to share.
    Show,
    /// Asks where to write a zip or a site, once all is saved.
    Export(Purpose),
    /// Asks for the site's address if it is not known.
    CopyLink,
    SetSite(String),
}

impl Editor {
    pub(super) fn run_share(&mut self, context: &Context, command: ShareCommand) -> Result<()> {
        match command {
            ShareCommand::Show => self.show_sharing(false),
            ShareCommand::Export(_) if self.workspace.unsaved().next().is_some() => self.ask_to_save_first(command),
            ShareCommand::Export(purpose) => {
                // What would fail is said before a name is asked for.
                self.shared_path()?;
                if purpose == Purpose::ExportSite {
                    export::web_folder()?;
                }
                self.run(context, FileCommand::Choose(purpose));
            }
            ShareCommand::CopyLink if self.preferences.site.is_empty() => self.show_sharing(false),
            ShareCommand::CopyLink => {
                context.copy_text(link::make(
                    &self.preferences.site,
                    self.document().draft(),
                    self.workspace.pack_theme(),
                )?);
                self.show_sharing(true);
            }
            ShareCommand::SetSite(site) => {
                self.preferences.change(&self.options.home, |preferences| preferences.site.clone_from(&site));
                self.run(context, ShareCommand::CopyLink);
            }
        }
        Ok(())
    }

    pub(super) fn ask_to_save_first(&mut self, then: impl Into<Command>) {
        let question = Question::new("Save first?", "Levels are sent as they are saved.");
        self.ask(question.answer("Save all", FileCommand::SaveAll(Some(Box::new(then.into())))).or("Cancel"));
    }

    fn show_sharing(&mut self, is_copied: bool) {
        let draft = Draft::clone(self.document().draft());
        self.ask(Share::new(draft, self.workspace.pack_theme(), &self.preferences.site, is_copied));
    }

    /// The pack, or a level that is in none.
    pub(super) fn shared_path(&self) -> Result<PathBuf> {
        Ok(self.workspace.top_folder().or(self.document().path()).context("Save the level first.")?.to_owned())
    }

    /// With the folder of the browser game's files, it writes a site.
    pub(super) fn export(&mut self, context: &Context, out: PathBuf, web: Option<PathBuf>) -> Result<()> {
        let (storage, source) = (self.workspace.shared_storage(), self.shared_path()?);
        self.start_job(context, "Exporting…", move || {
            let export = Export::of(storage.as_ref(), &source)?;
            match web {
                Some(web) => export.write_site(storage.as_ref(), &web, &out)?,
                None => export.write_zip(storage.as_ref(), &out)?,
            }
            Ok(ViewCommand::Tell(format!("Exported {}", out.display())).into())
        });
        Ok(())
    }
}
