//! The one list of commands that the menus show, the keys run and the buttons name.

use std::sync::LazyLock;

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::{
    Command, EditCommand, FileCommand, LevelCommand, PackCommand, PeopleCommand, Purpose, ShareCommand, ViewCommand,
};
use crate::canvas::{Overlay, Tool};
use crate::editor::Editor;
use crate::workspace::{Axis, TEMPLATES};

pub struct Entry {
    pub label: &'static str,
    pub command: Command,
    /// The first is the one that is shown.
    pub keys: Vec<KeyboardShortcut>,
    pub needs: Needs,
}

/// What must hold for a command to be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Board,
    ValidLevel,
    ListedLevel,
    Pack,
    UnsavedLevel,
    StepToUndo,
    StepToRedo,
}

pub enum Item {
    Entry(Entry),
    Separator,
    Submenu(&'static str, Vec<Item>),
    RecentFiles,
    ShippedLevels,
}

/// The menu bar.
pub static MENUS: LazyLock<[(&str, Vec<Item>); 7]> = LazyLock::new(|| {
    let help = vec![entry("Mouse and keys", ViewCommand::Help, [plain(Key::F1)], Needs::Nothing)];
    [
        ("File", file()),
        ("Edit", edit()),
        ("Tools", tools()),
        ("Level", level()),
        ("Pack", pack()),
        ("View", view()),
        ("Help", help),
    ]
});

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    fn add(items: &'static [Item], all: &mut Vec<&'static Entry>) {
        for item in items {
            match item {
                Item::Entry(entry) => all.push(entry),
                Item::Submenu(_, items) => add(items, all),
                Item::Separator | Item::RecentFiles | Item::ShippedLevels => {}
            }
        }
    }
    let mut all = Vec::new();
    for (_, items) in MENUS.iter() {
        add(items, &mut all);
    }
    all.into_iter()
}

pub fn find(command: &Command) -> Option<&'static Entry> {
    entries().find(|entry| entry.command == *command)
}

/// A command's keys as this system writes them, if it has any.
pub fn keys_of(context: &Context, command: &Command) -> Option<String> {
    Some(context.format_shortcut(find(command)?.keys.first()?))
}

impl Needs {
    /// Words for the designer, if it does not hold.
    pub fn lack(self, editor: &Editor) -> Option<&'static str> {
        let workspace = &editor.workspace;
        let (holds, lack) = match self {
            Self::Nothing => return None,
            Self::Board => (!editor.source.is_shown, "Go back to the board first."),
            Self::ValidLevel => (workspace.active().draft().level().is_some(), "Mend the level's errors first."),
            Self::ListedLevel => (workspace.position().is_some(), "This level is not in a pack."),
            Self::Pack => (workspace.pack().is_some(), "No pack is open."),
            Self::UnsavedLevel => (workspace.unsaved().next().is_some(), "Everything is saved."),
            Self::StepToUndo => (workspace.undo_steps().next().is_some(), "There is nothing to undo."),
            Self::StepToRedo => (workspace.redo_steps().next().is_some(), "There is nothing to redo."),
        };
        (!holds).then_some(lack)
    }
}

fn entry<const N: usize>(
    label: &'static str,
    command: impl Into<Command>,
    keys: [KeyboardShortcut; N],
    needs: Needs,
) -> Item {
    Item::Entry(Entry { label, command: command.into(), keys: keys.into(), needs })
}

fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key)
}

/// The ways to start a level.
pub fn new_level() -> Vec<Item> {
    let [(name, text), others @ ..] = TEMPLATES;
    let blank = entry(name, FileCommand::New(text.to_owned()), [ctrl(Key::N)], Needs::Nothing);
    let others = others.map(|(name, text)| entry(name, FileCommand::New(text.to_owned()), [], Needs::Nothing));
    let generated = [Item::Separator, entry("Generated…", FileCommand::Generate, [], Needs::Nothing)];
    [blank].into_iter().chain(others).chain(generated).collect()
}

/// What can be done to one level of a pack.
pub fn listed_level() -> Vec<Item> {
    vec![
        entry("Duplicate level", PackCommand::Duplicate, [ctrl(Key::D)], Needs::ListedLevel),
        entry("Rename level…", PackCommand::AskForName, [plain(Key::F2)], Needs::ListedLevel),
        entry("Delete level", PackCommand::Delete, [], Needs::ListedLevel),
    ]
}

fn file() -> Vec<Item> {
    use FileCommand::*;
    vec![
        Item::Submenu("New level", new_level()),
        entry("New pack…", AskForPackName, [], Needs::Nothing),
        Item::Separator,
        entry("Open level…", Choose(Purpose::OpenLevel), [ctrl(Key::O)], Needs::Nothing),
        entry("Open pack…", Choose(Purpose::OpenPack), [ctrl_shift(Key::O)], Needs::Nothing),
        entry("Open zip…", Choose(Purpose::OpenZip), [], Needs::Nothing),
        Item::RecentFiles,
        Item::ShippedLevels,
        Item::Separator,
        entry("Save", Save, [ctrl(Key::S)], Needs::Nothing),
        entry("Save as…", Choose(Purpose::SaveAs(None)), [ctrl_shift(Key::S)], Needs::Nothing),
        entry("Save all", SaveAll(None), [], Needs::UnsavedLevel),
        Item::Separator,
        entry("Share…", ShareCommand::Show, [ctrl(Key::E)], Needs::Nothing),
        entry("Copy link", ShareCommand::CopyLink, [ctrl(Key::L)], Needs::ValidLevel),
        Item::Separator,
        entry("Import a Frozen Bubble set…", Choose(Purpose::Import), [], Needs::Nothing),
        entry("Export a PNG…", Choose(Purpose::ExportPicture), [], Needs::ValidLevel),
        Item::Separator,
        entry("Quit", Quit, [ctrl(Key::Q)], Needs::Nothing),
    ]
}

fn edit() -> Vec<Item> {
    use EditCommand::*;
    vec![
        entry("Undo", Undo, [ctrl(Key::Z)], Needs::StepToUndo),
        entry("Redo", Redo, [ctrl(Key::Y), ctrl_shift(Key::Z)], Needs::StepToRedo),
        entry("History", ViewCommand::History, [plain(Key::H)], Needs::Nothing),
        Item::Separator,
        entry("Cut", Cut, [ctrl(Key::X)], Needs::Board),
        entry("Copy", Copy, [ctrl(Key::C)], Needs::Board),
        entry("Paste", AskForClipboard, [ctrl(Key::V)], Needs::Board),
        entry("Erase selection", Erase, [plain(Key::Delete)], Needs::Board),
        Item::Separator,
        entry("Select all", SelectAll, [ctrl(Key::A)], Needs::Board),
        entry("Select none", Cancel, [plain(Key::Escape)], Needs::Nothing),
        Item::Separator,
        entry("Flip left to right", Flip(Axis::LeftToRight), [plain(Key::X)], Needs::Board),
        entry("Flip top to bottom", Flip(Axis::TopToBottom), [plain(Key::Y)], Needs::Board),
        Item::Separator,
        entry("Insert a row above", InsertRow, [ctrl(Key::I)], Needs::Board),
        entry("Delete rows", DeleteRows, [ctrl(Key::K)], Needs::Board),
    ]
}

fn tools() -> Vec<Item> {
    let tool = |label, tool, key| entry(label, ViewCommand::Tool(tool), [plain(key)], Needs::Nothing);
    vec![
        tool("Brush", Tool::Brush, Key::B),
        tool("Line", Tool::Line, Key::L),
        tool("Fill", Tool::Fill, Key::F),
        tool("Erase", Tool::Erase, Key::E),
        tool("Pick", Tool::Pick, Key::I),
        tool("Replace", Tool::Replace, Key::R),
        tool("Select", Tool::Select, Key::S),
        tool("Aim, or swap", Tool::Preview, Key::A),
        Item::Separator,
        entry("Mirror", ViewCommand::Mirror, [plain(Key::M)], Needs::Nothing),
        entry("Take the last move back", ViewCommand::TakeBack, [plain(Key::Backspace)], Needs::Board),
    ]
}

fn level() -> Vec<Item> {
    use LevelCommand::*;
    vec![
        entry("Play here", PlayHere, [plain(Key::F5)], Needs::Nothing),
        entry("Play in game", PlayInGame, [shift(Key::F5)], Needs::Nothing),
        Item::Separator,
        entry("Watch a win", WatchWin, [], Needs::ValidLevel),
        entry("Tune to a win rate…", Tune, [ctrl(Key::T)], Needs::ValidLevel),
        entry("Suggest stars", SuggestStars, [], Needs::ValidLevel),
        Item::Separator,
        entry("Reroll random colours", Reroll, [plain(Key::N)], Needs::ValidLevel),
        entry("Fix random colours", FixColours, [], Needs::ValidLevel),
    ]
}

fn pack() -> Vec<Item> {
    let mut items = listed_level();
    items.extend([
        Item::Separator,
        entry("Previous level", PackCommand::Neighbour(-1), [plain(Key::PageUp)], Needs::ListedLevel),
        entry("Next level", PackCommand::Neighbour(1), [plain(Key::PageDown)], Needs::ListedLevel),
        Item::Separator,
        entry("Pack settings…", PackCommand::Settings, [], Needs::Pack),
        entry("Add to the game", PackCommand::Install, [], Needs::Pack),
        Item::Separator,
        entry("Publish for testers…", PeopleCommand::AskToPublish, [], Needs::Nothing),
        entry("Add results…", FileCommand::Choose(Purpose::AddResults), [], Needs::Nothing),
    ]);
    items
}

fn view() -> Vec<Item> {
    use ViewCommand::*;
    vec![
        entry("Source text", Source, [ctrl(Key::U)], Needs::Nothing),
        entry("People", PeopleCommand::Toggle, [plain(Key::P)], Needs::Nothing),
        entry("Random colours", Toggle(Overlay::RandomColours), [plain(Key::V)], Needs::Nothing),
        entry("Trouble spots", Toggle(Overlay::TroubleSpots), [plain(Key::T)], Needs::Nothing),
        entry("Reachable cells", Toggle(Overlay::Reachable), [plain(Key::O)], Needs::Nothing),
        Item::Separator,
        entry("Zoom in", ZoomIn, [ctrl(Key::Plus), ctrl(Key::Equals)], Needs::Board),
        entry("Zoom out", ZoomOut, [ctrl(Key::Minus)], Needs::Board),
        entry("Fit the board", Fit, [ctrl(Key::Num0)], Needs::Board),
        Item::Separator,
        entry("Light theme", LightTheme, [], Needs::Nothing),
    ]
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn no_key_runs_two_commands() {
        let mut seen = HashSet::new();
        for entry in super::entries() {
            assert!(entry.keys.iter().all(|keys| seen.insert(keys)), "{}", entry.label);
        }
    }
}
