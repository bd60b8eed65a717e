//! Everything that a menu, key, panel or dialog can ask for, and carrying it out.
//!
//! The `registry` gives each command that has them its label, its keys and what it needs. There is
//! one file for each menu's commands.

mod edit;
mod file;
mod keys;
mod level;
mod pack;
mod people;
pub mod registry;
mod share;
mod view;

use anyhow::Result;
use egui::Context;

pub use self::edit::EditCommand;
pub use self::file::{FileCommand, Purpose};
pub use self::keys::{Keyboard, typed};
pub use self::level::LevelCommand;
pub use self::pack::PackCommand;
pub use self::people::PeopleCommand;
pub use self::share::ShareCommand;
pub use self::view::ViewCommand;
use crate::editor::Editor;
use crate::workspace::{Edit, GestureId};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// The next part of a stroke, a drag or some typing. Every other command ends such a gesture.
    Continue(GestureId, Edit),
    File(FileCommand),
    Edit(EditCommand),
    Level(LevelCommand),
    Pack(PackCommand),
    People(PeopleCommand),
    Share(ShareCommand),
    View(ViewCommand),
}

macro_rules! groups {
    ($($group:ident: $command:ty,)*) => {$(
        impl From<$command> for Command {
            fn from(command: $command) -> Self {
                Self::$group(command)
            }
        }
    )*};
}

groups! {
    File: FileCommand,
    Edit: EditCommand,
    Level: LevelCommand,
    Pack: PackCommand,
    People: PeopleCommand,
    Share: ShareCommand,
    View: ViewCommand,
}

impl Editor {
    /// Does a command, and tells the designer if it fails.
    pub(crate) fn run(&mut self, context: &Context, command: impl Into<Command>) {
        context.request_repaint();
        let outcome = self.try_to_run(context, command.into());
        self.report(outcome);
        self.follow_active_level();
    }

    fn try_to_run(&mut self, context: &Context, command: Command) -> Result<()> {
        if !matches!(command, Command::Continue(..)) {
            self.canvas.end_gesture();
            self.workspace.end_gesture();
        }
        if let Some(lack) = registry::find(&command).and_then(|entry| entry.needs.lack(self)) {
            self.status_bar.tell(lack);
            return Ok(());
        }
        match command {
            Command::Continue(gesture, edit) => {
                let loss = self.workspace.continue_gesture(gesture, &edit)?;
                self.status_bar.warn(loss);
                Ok(())
            }
            Command::File(command) => self.run_file(context, command),
            Command::Edit(command) => self.run_edit(context, command),
            Command::Level(command) => self.run_level(context, command),
            Command::Pack(command) => self.run_pack(context, command),
            Command::People(command) => self.run_people(context, command),
            Command::Share(command) => self.run_share(context, command),
            Command::View(command) => {
                self.run_view(context, command);
                Ok(())
            }
        }
    }
}
