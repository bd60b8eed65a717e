//! Opening, saving and leaving, and the questions that keep work from being lost on the way.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use bubble_model::{Key, Kind};
use bubble_storage::{Shipped, Storage, archive, export, names};
use egui::{Context, ViewportCommand};
use glam::uvec2;

use super::{Command, PackCommand, PeopleCommand, ViewCommand};
use crate::canvas::Tool;
use crate::dialogs::{Chooser, Generate, Naming, Question};
use crate::editor::Editor;
use crate::workspace::{Document, FileState, Orphan, SaveOutcome, name_of, transfer};

#[derive(Clone, Debug, PartialEq)]
pub enum FileCommand {
    /// Starts a level from some text: in the pack if one is open.
    New(String),
    Generate,
    AskForPackName,
    NewPack(String),
    CopyShippedLevel(PathBuf),
    CopyShippedPack(PathBuf),
    Choose(Purpose),
    /// A file was chosen, and may be in the way.
    Chosen(Purpose, PathBuf),
    Use(Purpose, PathBuf),
    Open(PathBuf),
    /// Opens something without asking about unsaved changes.
    Load(PathBuf),
    /// A zip has been made a pack in this folder.
    Unpacked(PathBuf),
    /// A set has been made a pack in a folder, less what these lines say.
    Imported(PathBuf, Vec<String>),
    Save,
    SaveAll(Then),
    /// Three ways to settle a conflict. Only the last writes anything.
    LoadFile(Then),
    KeepMine,
    Overwrite(Then),
    Recover,
    DiscardRecovered,
    Quit,
    /// Quits without asking about unsaved changes.
    Exit,
}

/// What is waiting for every level to be saved.
pub type Then = Option<Box<Command>>;

/// Why a file is being chosen.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    OpenLevel,
    OpenPack,
    OpenZip,
    SaveAs(Then),
    Import,
    AddResults,
    ExportPicture,
    ExportZip,
    ExportSite,
}

impl Editor {
    pub(super) fn run_file(&mut self, context: &Context, command: FileCommand) -> Result<()> {
        let home = self.options.home.clone();
        match command {
            FileCommand::New(text) => self.start_level(&text)?,
            FileCommand::Generate => {
                let painting = self.workspace.active().draft().painting();
                self.ask(Generate::new(painting.map_or(Kind::Shooter, |painting| painting.kind)));
            }
            FileCommand::AskForPackName => self.ask(Naming::pack()),
            FileCommand::NewPack(name) => self.open(context, &transfer::new_pack(&home, &name)?)?,
            FileCommand::CopyShippedLevel(path) => {
                self.start_level(Shipped.draft(&path).with(Key::Id, None)?.text())?
            }
            FileCommand::CopyShippedPack(folder) => self.start_job(context, "Copying the pack…", move || {
                Ok(FileCommand::Open(transfer::copy_shipped_pack(&home, &folder)?).into())
            }),
            FileCommand::Choose(purpose) => self.choose(context, purpose),
            FileCommand::Chosen(purpose, path) => self.confirm(context, purpose, &path)?,
            FileCommand::Use(purpose, path) => self.use_file(context, purpose, path)?,
            FileCommand::Open(path) => self.open(context, &path)?,
            FileCommand::Load(path) if archive::is_zip(&path) && !home.storage.is_folder(&path) => {
                self.start_job(context, "Unpacking…", move || {
                    Ok(FileCommand::Unpacked(transfer::unpack(&home, &path)?).into())
                });
            }
            FileCommand::Unpacked(folder) => {
                self.open(context, &folder)?;
                self.status_bar.tell(format!(
                    "The zip is unpacked in {}. It is not changed by what you do here.",
                    folder.display()
                ));
            }
            FileCommand::Load(path) => {
                self.workspace = self.workspace.open_next(&path)?;
                self.pack_playtest.restart(context, &self.workspace);
                self.preferences.remember(&home, &home.storage.resolve(&path));
            }
            FileCommand::Imported(folder, left_out) if left_out.is_empty() => {
                self.status_bar.tell(format!("The set is now a pack in {}", folder.display()));
                self.open(context, &folder)?;
            }
            FileCommand::Imported(folder, left_out) => {
                let question = Question::new("Parts of the set were left out", left_out.join("\n"));
                self.ask(question.answer("Open the rest", FileCommand::Imported(folder, Vec::new())));
            }
            FileCommand::Save => _ = self.save(context, None)?,
            FileCommand::SaveAll(then) => self.save_all(context, then)?,
            FileCommand::LoadFile(then) => {
                self.workspace.load_file()?;
                self.go_on_saving(context, then)?;
            }
            FileCommand::KeepMine => self.workspace.keep_mine(),
            FileCommand::Overwrite(then) => {
                self.workspace.overwrite()?;
                self.note_saved();
                self.go_on_saving(context, then)?;
            }
            FileCommand::Recover => {
                let outcome = self.recovery.recover(std::mem::take(&mut self.orphans), &mut self.workspace);
                self.pack_playtest.restart(context, &self.workspace);
                outcome?;
            }
            FileCommand::DiscardRecovered => self.recovery.erase(std::mem::take(&mut self.orphans)),
            FileCommand::Quit => self.leave(context, FileCommand::Exit),
            FileCommand::Exit => {
                self.is_exiting = true;
                self.recovery.discard();
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        Ok(())
    }

    fn start_level(&mut self, text: &str) -> Result<()> {
        if self.canvas.toolbox.tool == Tool::Preview {
            self.canvas.toolbox.tool = Tool::Brush;
        }
        self.workspace.add_level(text)
    }

    fn choose(&mut self, context: &Context, purpose: Purpose) {
        let (document, home) = (self.workspace.active(), &self.options.home);
        let nearby = [
            document.path().and_then(Path::parent).map(Path::to_owned),
            self.workspace.pack().map(|pack| pack.folder.clone()),
            home.storage.make_folder(&home.levels()).ok().map(|()| home.levels()),
        ];
        let folder = nearby.into_iter().flatten().find(|folder| home.storage.is_folder(folder));
        let of_level = document.path().map_or_else(|| names::slug(&name_of(document.draft())), names::stem);
        let shared = self.workspace.top_folder().map_or(of_level.clone(), names::file_name);
        // What is shared goes beside its pack, not in it.
        let beside_pack = self.workspace.top_folder().and_then(Path::parent).map(Path::to_owned);
        let (folder, stem) = match purpose {
            Purpose::ExportZip => (beside_pack.or(folder), shared),
            Purpose::ExportSite => (beside_pack.or(folder), format!("{shared}-site")),
            _ => (folder, of_level),
        };
        self.ask(Chooser::new(
            context,
            purpose,
            folder.unwrap_or_else(std::env::temp_dir),
            &stem,
            self.options.window.as_deref(),
        ));
    }

    /// Completes the name of a file that is to be written, and asks before replacing one.
    fn confirm(&mut self, context: &Context, purpose: Purpose, path: &Path) -> Result<()> {
        let Some(extension) = purpose.extension().filter(|_| purpose.writes()) else {
            return self.use_file(context, purpose, path.to_owned());
        };
        let path = names::with_extension(path, extension);
        if !self.workspace.storage().exists(&path) {
            return self.use_file(context, purpose, path);
        }
        let question = Question::new("Replace the file?", format!("{} already exists.", path.display()));
        self.ask(question.or("Cancel").answer("Replace", FileCommand::Use(purpose, path)));
        Ok(())
    }

    fn use_file(&mut self, context: &Context, purpose: Purpose, path: PathBuf) -> Result<()> {
        let home = self.options.home.clone();
        match purpose {
            Purpose::OpenLevel | Purpose::OpenPack | Purpose::OpenZip => {
                ensure!(home.storage.exists(&path), "There is nothing at {}.", path.display());
                self.open(context, &path)?;
            }
            Purpose::Import => self.start_job(context, "Importing…", move || {
                let (folder, left_out) = transfer::import_set(&home, &path)?;
                Ok(FileCommand::Imported(folder, left_out).into())
            }),
            Purpose::SaveAs(then) => {
                self.workspace.save_as(&path)?;
                self.note_saved();
                self.go_on_saving(context, then)?;
            }
            Purpose::AddResults => self.run(context, PeopleCommand::Add(vec![path])),
            Purpose::ExportZip => self.export(context, path, None)?,
            Purpose::ExportSite => self.export(context, path, Some(export::web_folder()?))?,
            Purpose::ExportPicture => {
                let level = self.workspace.active().draft().level().context("The level has errors.")?.clone();
                let (seed, theme) = (level.seed_for(None, self.canvas.seed), self.workspace.pack_theme());
                self.start_job(context, "Exporting…", move || {
                    let picture = bubble_view::snapshot(level, theme, seed, uvec2(1280, 720))
                        .context("The picture has no size.")?;
                    home.storage.write(&path, &picture).with_context(|| format!("cannot write {}", path.display()))?;
                    Ok(ViewCommand::Tell(format!("Exported {}", path.display())).into())
                });
            }
        }
        Ok(())
    }

    fn open(&mut self, context: &Context, path: &Path) -> Result<()> {
        let path = self.workspace.storage().resolve(path);
        if self.workspace.position_of(&path).is_some() {
            return self.workspace.activate_path(&path);
        }
        if archive::is_zip(&path) && !self.workspace.storage().is_folder(&path) {
            // The question about unsaved changes comes when it has been unpacked.
            self.run(context, FileCommand::Load(path));
        } else {
            self.leave(context, FileCommand::Load(path));
        }
        Ok(())
    }

    /// Does something that closes every level, first asking about any that are unsaved.
    fn leave(&mut self, context: &Context, command: FileCommand) {
        let names: Vec<String> = self.workspace.unsaved().map(Document::description).collect();
        if names.is_empty() {
            return self.run(context, command);
        }
        let question =
            Question::new("Save your changes?", format!("These have unsaved changes:\n{}", names.join("\n")));
        let save = FileCommand::SaveAll(Some(Box::new(command.clone().into())));
        self.ask(question.answer("Save", save).answer("Discard", command).or("Cancel"));
    }

    /// Saves the active level. If it must ask something first, `then` waits for the answer.
    fn save(&mut self, context: &Context, then: Then) -> Result<SaveOutcome> {
        let outcome = self.workspace.save()?;
        let file = self.workspace.active().file_name();
        match (outcome, self.workspace.active().file_state()) {
            (SaveOutcome::Saved, _) => self.note_saved(),
            (SaveOutcome::NeedsPath, _) => self.choose(context, Purpose::SaveAs(then)),
            (SaveOutcome::Conflict, state) => {
                let changed = format!("Another program has changed {file}.");
                let question = match state {
                    FileState::Unreadable(why) => {
                        Question::new("The file has changed", format!("{changed} It cannot be loaded: {why}."))
                            .or("Cancel")
                            .answer("Save as…", FileCommand::Choose(Purpose::SaveAs(then.clone())))
                    }
                    _ => Question::new("The file has changed", changed)
                        .or("Cancel")
                        .answer("Load the file", FileCommand::LoadFile(then.clone())),
                };
                self.ask(question.answer("Overwrite it", FileCommand::Overwrite(then)));
            }
        }
        Ok(outcome)
    }

    fn note_saved(&mut self) {
        let Some(path) = self.workspace.active().path() else { return };
        let opened =
            self.workspace.pack().filter(|_| self.workspace.position().is_some()).map_or(path, |pack| &pack.folder);
        self.preferences.remember(&self.options.home, opened);
        let has_errors = self.workspace.active().draft().level().is_none();
        let caveat = if has_errors { ", with errors that stop it being played" } else { "" };
        self.status_bar.tell(format!("Saved {}{caveat}", path.display()));
    }

    fn go_on_saving(&mut self, context: &Context, then: Then) -> Result<()> {
        if then.is_some() { self.save_all(context, then) } else { Ok(()) }
    }

    fn save_all(&mut self, context: &Context, then: Then) -> Result<()> {
        let active = self.workspace.active().id();
        let then = then.unwrap_or_else(|| Box::new(PackCommand::Activate(active).into()));
        for id in self.workspace.unsaved().map(Document::id).collect::<Vec<_>>() {
            self.workspace.activate(id);
            if self.save(context, Some(then.clone()))? != SaveOutcome::Saved {
                return Ok(());
            }
        }
        self.workspace.activate(active);
        self.run(context, *then);
        Ok(())
    }

    pub(crate) fn offer_recovery(&mut self) {
        let documents = self.orphans.iter().flat_map(Orphan::documents);
        let names: Vec<String> = documents.map(|document| document.description()).collect();
        if !names.is_empty() {
            let text = format!("The editor stopped with unsaved changes to:\n{}", names.join("\n"));
            let question = Question::new("Recover unsaved work?", text).answer("Recover", FileCommand::Recover);
            self.ask(question.answer("Discard", FileCommand::DiscardRecovered).or("Later"));
        }
    }
}
