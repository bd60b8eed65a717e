//! Everything that a menu, button or key can ask for. Panels only ask; `actions` does it.

use std::path::PathBuf;

use bubble_model::{Draft, Problem, Theme, Words};
use egui::{Button, Context, Event, Key, KeyboardShortcut, Modifiers, Response, Ui};

use crate::canvas::{BoardCommand, Overlay, Tool};
use crate::document::Stamp;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Starts a level from some text: in the pack if one is open.
    New(String),
    Generate,
    AskForPackName,
    NewPack(String),
    Choose(Purpose),
    /// A file was chosen, and may be in the way.
    Chosen(Purpose, PathBuf),
    Use(Purpose, PathBuf),
    Open(PathBuf),
    /// Opens something without asking about unsaved changes.
    Load(PathBuf),
    /// A set has been made a pack in this folder.
    Imported(PathBuf),
    CopyShippedLevel(PathBuf),
    CopyShippedPack(PathBuf),
    Save,
    /// Saves every level, and then goes on with something else.
    SaveAll(Then),
    SettleConflict {
        take_file: bool,
        then: Then,
    },
    Recover(bool),
    Install,
    Quit,
    /// Quits without asking about unsaved changes.
    Exit,

    Undo,
    Redo,
    Board(BoardCommand),
    Tool(Tool),
    Toggle(Overlay),
    Mirror,
    Source,
    LightTheme,
    JumpTo(Problem),
    Help,
    /// Puts a few words in the status bar.
    Notify(String),

    PlayHere,
    PlayAgain,
    PlayInGame,
    WatchWin,
    Tune,
    SuggestStars,
    /// Replaces a level's text, if it still is the first.
    Rewrite(String, String),

    PackSettings,
    DescribePack(Words, Theme),
    SwitchTo(PathBuf),
    TakeUp(Stamp),
    Step(isize),
    Duplicate,
    AskForLevelName,
    Rename(String),
    Reorder {
        from: usize,
        to: usize,
    },
    Delete,
}

/// What is waiting for some saving to be done.
pub type Then = Option<Box<Command>>;

/// Why a file is being chosen.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    OpenLevel,
    OpenPack,
    SaveAs(Then),
    Import,
    ExportPicture,
}

const ZOOM_STEP: f32 = 1.25;

impl Command {
    pub const ZOOM_IN: Self = Self::Board(BoardCommand::Zoom(ZOOM_STEP));
    pub const ZOOM_OUT: Self = Self::Board(BoardCommand::Zoom(1.0 / ZOOM_STEP));

    pub fn rewrite(before: &Draft, after: &Draft) -> Self {
        Self::Rewrite(before.text().to_owned(), after.text().to_owned())
    }

    /// A button that asks for this.
    pub fn button(self, ui: &mut Ui, button: Button, asked: &mut Vec<Self>) -> Response {
        let response = ui.add(button);
        if response.clicked() {
            asked.push(self);
        }
        response
    }

    /// Its keys as this system writes them; empty if it has none.
    pub fn keys(&self, context: &Context) -> String {
        let found = shortcuts().into_iter().find(|(_, command)| command == self);
        found.map(|(keys, _)| context.format_shortcut(&keys)).unwrap_or_default()
    }

    /// What this frame's keys ask for. Plain keys and the clipboard count only while `is_painting`.
    pub fn typed(context: &Context, is_painting: bool) -> Vec<Self> {
        let mut shortcuts = shortcuts();
        // Ctrl+S also matches Ctrl+Shift+S, so the longer goes first.
        shortcuts.sort_by_key(|(keys, _)| !keys.modifiers.shift);
        let is_typing = context.text_edit_focused();
        shortcuts.retain(|(keys, command)| match command {
            Self::Board(BoardCommand::Cut | BoardCommand::Copy | BoardCommand::Paste(_)) => false,
            Self::Board(BoardCommand::Cancel) => !is_typing,
            Self::Board(_) | Self::Tool(_) | Self::Mirror => is_painting,
            _ => is_painting || keys.modifiers.command || [Key::F1, Key::F2, Key::F5].contains(&keys.logical_key),
        });
        context.input_mut(|input| {
            let clipboard = input.events.iter().filter(|_| is_painting).filter_map(|event| match event {
                Event::Cut => Some(BoardCommand::Cut),
                Event::Copy => Some(BoardCommand::Copy),
                Event::Paste(text) => Some(BoardCommand::Paste(Some(text.clone()))),
                _ => None,
            });
            let mut asked: Vec<Self> = clipboard.map(Self::Board).collect();
            for (keys, command) in shortcuts {
                // Escape is left in the input, for any open menu to close on.
                if command == Self::Board(BoardCommand::Cancel) {
                    asked.extend(input.key_pressed(keys.logical_key).then_some(command));
                    continue;
                }
                asked.extend(std::iter::repeat_n(
                    command,
                    input.count_and_consume_key(keys.modifiers, keys.logical_key),
                ));
            }
            asked
        })
    }
}

fn shortcuts() -> Vec<(KeyboardShortcut, Command)> {
    use BoardCommand::*;
    use Command::*;
    let plain = |key| KeyboardShortcut::new(Modifiers::NONE, key);
    let shift = |key| KeyboardShortcut::new(Modifiers::SHIFT, key);
    let ctrl = |key| KeyboardShortcut::new(Modifiers::COMMAND, key);
    let both = |key| KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key);
    let tools = crate::canvas::Tool::ALL.map(|tool| (plain(tool.key()), Tool(tool)));
    let others = [
        (ctrl(Key::N), New(crate::templates::TEMPLATES[0].1.to_owned())),
        (ctrl(Key::O), Choose(Purpose::OpenLevel)),
        (both(Key::O), Choose(Purpose::OpenPack)),
        (ctrl(Key::S), Save),
        (both(Key::S), Choose(Purpose::SaveAs(None))),
        (ctrl(Key::Q), Quit),
        (ctrl(Key::Z), Undo),
        (both(Key::Z), Redo),
        (ctrl(Key::Y), Redo),
        (ctrl(Key::X), Board(Cut)),
        (ctrl(Key::C), Board(Copy)),
        (ctrl(Key::V), Board(Paste(None))),
        (ctrl(Key::A), Board(SelectAll)),
        (plain(Key::Escape), Board(Cancel)),
        (plain(Key::Delete), Board(Erase)),
        (plain(Key::X), Board(Flip { is_vertical: false })),
        (plain(Key::Y), Board(Flip { is_vertical: true })),
        (ctrl(Key::I), Board(InsertRow)),
        (ctrl(Key::K), Board(DeleteRows)),
        (plain(Key::Backspace), Board(TakeBack)),
        (plain(Key::N), Board(Reroll)),
        (ctrl(Key::Plus), Command::ZOOM_IN),
        (ctrl(Key::Equals), Command::ZOOM_IN),
        (ctrl(Key::Minus), Command::ZOOM_OUT),
        (ctrl(Key::Num0), Board(Fit)),
        (plain(Key::M), Mirror),
        (plain(Key::V), Toggle(Overlay::RandomColours)),
        (plain(Key::T), Toggle(Overlay::TroubleSpots)),
        (plain(Key::O), Toggle(Overlay::Reachable)),
        (ctrl(Key::U), Source),
        (plain(Key::F1), Help),
        (plain(Key::F2), AskForLevelName),
        (plain(Key::F5), PlayHere),
        (shift(Key::F5), PlayInGame),
        (ctrl(Key::T), Tune),
        (ctrl(Key::D), Duplicate),
        (plain(Key::PageUp), Step(-1)),
        (plain(Key::PageDown), Step(1)),
    ];
    tools.into_iter().chain(others).collect()
}
