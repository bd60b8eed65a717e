//! Opening, saving and leaving, and the questions that keep work from being lost on the way.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use bubble_library::Shipped;
use bubble_library::names::{slug, with_extension};
use bubble_model::pack::{Disk, Pack, Store};
use bubble_model::{Draft, Key, file};
use egui::{Context, ViewportCommand};
use glam::uvec2;

use crate::canvas::Tool;
use crate::command::{Command, Purpose, Then};
use crate::desk::Desk;
use crate::dialogs::{Chooser, Question};
use crate::document::Document;
use crate::editor::Editor;
use crate::files::{copy_pack, import_set, install_pack, new_pack};
use crate::panels::pack::name_of;
use crate::templates::TEMPLATES;

impl Editor {
    pub(crate) fn start_level(&mut self, text: &str) -> Result<()> {
        match self.desk.pack {
            Some(_) => self.desk.add(&name_of(&Draft::read("level", text)), text)?,
            // A template is always there to be had again, but a generated level is not.
            None if TEMPLATES.iter().any(|template| template.1 == text) => self.desk.take(Document::untitled(text)),
            None => self.desk.take(Document::new(None, text, None)),
        }
        if self.canvas.toolbox.tool == Tool::Preview {
            self.canvas.toolbox.tool = Tool::Brush;
        }
        Ok(())
    }

    pub(crate) fn start_pack(&mut self, context: &Context, name: &str) -> Result<()> {
        self.open(context, new_pack(&self.options.home, name)?)
    }

    pub(crate) fn copy_shipped_level(&mut self, path: &Path) -> Result<()> {
        let draft = Shipped.draft(path);
        self.start_level(draft.with(Key::Id, None)?.text())
    }

    pub(crate) fn copy_shipped_pack(&mut self, context: &Context, folder: &Path) -> Result<()> {
        self.open(context, copy_pack(&self.options.home, &Pack::open(&Shipped, folder))?)
    }

    pub(crate) fn choose(&mut self, context: &Context, purpose: Purpose) {
        let document = &self.desk.document;
        let nearby = [
            document.path().and_then(Path::parent).map(Path::to_owned),
            self.desk.pack.as_ref().map(|open| open.pack.folder.clone()),
            std::fs::create_dir_all(self.options.home.levels()).ok().map(|()| self.options.home.levels()),
        ];
        let folder = nearby.into_iter().flatten().find(|folder| folder.is_dir()).unwrap_or_else(std::env::temp_dir);
        let stem = document.path().map_or_else(|| slug(&name_of(document.draft())), file::stem);
        self.ask(Chooser::new(context, purpose, folder, &stem, self.options.system_dialogs));
    }

    /// Completes the name of a file that is to be written, and asks before replacing one.
    pub(crate) fn confirm(&mut self, context: &Context, purpose: Purpose, path: &Path) -> Result<()> {
        match purpose.extension().filter(|_| purpose.writes()).map(|extension| with_extension(path, extension)) {
            Some(path) if path.exists() => {
                let text = format!("{} already exists.", path.display());
                self.ask(
                    Question::new("Replace the file?", text)
                        .or("Cancel")
                        .answer("Replace", Command::Use(purpose, path)),
                );
                Ok(())
            }
            completed => self.use_file(context, purpose, completed.as_deref().unwrap_or(path)),
        }
    }

    pub(crate) fn use_file(&mut self, context: &Context, purpose: Purpose, path: &Path) -> Result<()> {
        match purpose {
            Purpose::OpenLevel | Purpose::OpenPack => {
                ensure!(path.exists(), "There is nothing at {}.", path.display());
                self.open(context, path.to_owned())
            }
            Purpose::Import => {
                let (home, set) = (self.options.home.clone(), path.to_owned());
                self.start_errand(context, "Importing…", move || import_set(&home, &set).map(Command::Imported));
                Ok(())
            }
            Purpose::SaveAs(then) => {
                self.desk.save_as(path)?;
                self.saved(context);
                then.map_or(Ok(()), |then| self.save_all(context, Some(then)))
            }
            Purpose::ExportPicture => self.export_picture(context, path.to_owned()),
        }
    }

    fn export_picture(&mut self, context: &Context, path: PathBuf) -> Result<()> {
        let level = self.desk.document.draft().level().context("The level has errors.")?.clone();
        let (seed, theme) = (level.seed.unwrap_or(self.canvas.seed), self.desk.pack_theme());
        self.start_errand(context, "Exporting…", move || {
            let picture =
                bubble_view::snapshot(level, theme, seed, uvec2(1280, 720)).context("The picture has no size.")?;
            file::save(&path, picture).with_context(|| format!("cannot write {}", path.display()))?;
            Ok(Command::Notify(format!("Exported {}", path.display())))
        });
        Ok(())
    }

    pub(crate) fn open(&mut self, context: &Context, path: PathBuf) -> Result<()> {
        let path = Disk.resolve(&path);
        if self.desk.pack.as_ref().is_some_and(|pack| pack.position(&path).is_some()) {
            return self.desk.switch_to(&path);
        }
        self.leave(context, Command::Load(path));
        Ok(())
    }

    pub(crate) fn load(&mut self, context: &Context, path: &Path) -> Result<()> {
        let sister_packs = self.desk.sister_packs.clone();
        self.desk = Desk::open(path)?;
        if sister_packs.iter().any(|pack| pack.folder == path) {
            self.desk.sister_packs = sister_packs;
        }
        self.desk.refresh(context);
        self.preferences.remember(&self.options.home, &Disk.resolve(path));
        Ok(())
    }

    /// Does something that closes every level, first asking about any that are unsaved.
    pub(crate) fn leave(&mut self, context: &Context, command: Command) {
        let names: Vec<String> = self.desk.unsaved().iter().map(|document| described(document)).collect();
        if names.is_empty() {
            return self.run(context, command);
        }
        let question =
            Question::new("Save your changes?", format!("These have unsaved changes:\n{}", names.join("\n")));
        self.ask(
            question
                .answer("Save", Command::SaveAll(Some(command.clone().into())))
                .answer("Discard", command)
                .or("Cancel"),
        );
    }

    pub(crate) fn exit(&mut self, context: &Context) -> Result<()> {
        self.is_exiting = true;
        context.send_viewport_cmd(ViewportCommand::Close);
        self.recovery.keep(&[])
    }

    /// Saves the level in hand, and says whether it did. If it must ask something first, `then` waits for that.
    pub(crate) fn save(&mut self, context: &Context, then: Then) -> Result<bool> {
        let document = &mut self.desk.document;
        document.look_at_file();
        let Some(path) = document.path().map(Path::to_owned) else {
            self.choose(context, Purpose::SaveAs(then));
            return Ok(false);
        };
        if document.has_conflict() {
            let next = Some(then.map_or(Command::Save, |then| Command::SaveAll(Some(then))).into());
            let question =
                Question::new("The file has changed", format!("Another program has changed {}.", path.display()));
            let settle = |take_file| Command::SettleConflict { take_file, then: next.clone() };
            self.ask(question.or("Cancel").answer("Load the file", settle(true)).answer("Overwrite it", settle(false)));
            return Ok(false);
        }
        self.desk.save_as(&path)?;
        self.saved(context);
        Ok(true)
    }

    fn saved(&mut self, context: &Context) {
        let Some(path) = self.desk.document.path().map(Path::to_owned) else { return };
        let opened =
            self.desk.pack.as_ref().filter(|_| self.desk.position().is_some()).map_or(&path, |open| &open.pack.folder);
        self.preferences.remember(&self.options.home, opened);
        let caveat =
            if self.desk.document.draft().level().is_some() { "" } else { ", with errors that stop it being played" };
        self.notify(context, format!("Saved {}{caveat}", path.display()));
    }

    pub(crate) fn save_all(&mut self, context: &Context, then: Then) -> Result<()> {
        let in_hand = self.desk.document.key;
        while let Some(key) = self.desk.unsaved().first().map(|document| document.key) {
            self.desk.take_up(|document| document.key == key);
            if !self.save(context, then.clone().or(Some(Command::TakeUp(in_hand).into())))? {
                return Ok(());
            }
        }
        self.desk.take_up(|document| document.key == in_hand);
        then.into_iter().for_each(|then| self.run(context, *then));
        Ok(())
    }

    pub(crate) fn install(&mut self, context: &Context) -> Result<()> {
        if !self.desk.unsaved().is_empty() {
            let question = Question::new("Save first?", "The game is given the levels as they are saved.");
            self.ask(question.answer("Save all", Command::SaveAll(Some(Command::Install.into()))).or("Cancel"));
        } else if let Some(open) = &self.desk.pack {
            let (home, pack) = (self.options.home.clone(), open.pack.clone());
            self.start_errand(context, "Copying the pack to the game…", move || {
                let folder = install_pack(&home, &pack)?;
                Ok(Command::Notify(format!("The game lists this pack under Custom, from {}", folder.display())))
            });
        }
        Ok(())
    }

    pub(crate) fn offer_recovery(&mut self) {
        let names: Vec<String> =
            self.orphans.iter().flat_map(|orphan| orphan.documents()).map(|document| described(&document)).collect();
        if !names.is_empty() {
            let text = format!("The editor stopped with unsaved changes to:\n{}", names.join("\n"));
            let question = Question::new("Recover unsaved work?", text).answer("Recover", Command::Recover(true));
            self.ask(question.answer("Discard", Command::Recover(false)).or("Later"));
        }
    }

    pub(crate) fn recover(&mut self, is_wanted: bool) -> Result<()> {
        for document in self.orphans.iter().flat_map(|orphan| orphan.documents()).filter(|_| is_wanted) {
            self.desk.take_back(document);
        }
        // The old copy goes only once there is a new one.
        self.recovery.keep(&self.desk.unsaved())?;
        self.orphans.drain(..).for_each(|orphan| orphan.erase());
        Ok(())
    }
}

/// A file's name, and its level's if it has one.
fn described(document: &Document) -> String {
    match document.draft().has(Key::Name) {
        true => format!("{} ({})", name_of(document.draft()), document.name()),
        false => document.name(),
    }
}
