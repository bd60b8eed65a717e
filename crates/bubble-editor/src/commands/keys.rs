//! The commands that a frame's keys ask for.

use bubble_model::Kind;
use egui::{Context, Event, Key, KeyboardShortcut};

use super::registry::{self, Entry, Needs};
use super::{Command, EditCommand, ViewCommand};
use crate::canvas::{Swatch, Tool};

/// What the keys are for just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyboard {
    /// Every key is a command.
    Painting(Kind),
    /// Plain keys belong to test play, or to nothing.
    Watching,
    /// Escape too belongs to a text box.
    Typing,
}

/// In the order that they were pressed. Their keys are taken out of the input.
pub fn typed(context: &Context, keyboard: Keyboard) -> Vec<Command> {
    let mut commands = Vec::new();
    context.input_mut(|input| {
        let mut place = None;
        for event in std::mem::take(&mut input.events) {
            if let Event::Key { physical_key, modifiers, pressed: true, .. } = event {
                place = physical_key.filter(|_| modifiers.is_none());
            }
            let command = command_for(&event, place, keyboard);
            // Escape is left for any open menu to close on.
            if command.is_none() || matches!(event, Event::Key { key: Key::Escape, .. }) {
                input.events.push(event);
            }
            commands.extend(command);
        }
    });
    commands
}

/// `place` is where the last key is on an American keyboard, if it was pressed by itself.
fn command_for(event: &Event, place: Option<Key>, keyboard: Keyboard) -> Option<Command> {
    match (event, keyboard) {
        (&Event::Key { key, modifiers, pressed: true, .. }, _) => {
            let all = registry::entries().flat_map(|entry| entry.keys.iter().map(move |keys| (entry, keys)));
            let pressed =
                all.filter(|(_, keys)| keys.logical_key == key && modifiers.matches_logically(keys.modifiers));
            // Ctrl+S matches Ctrl+Shift+S too.
            let (entry, keys) = pressed.max_by_key(|(_, keys)| keys.modifiers.shift)?;
            is_heard(entry, keys, keyboard).then(|| entry.command.clone())
        }
        (Event::Cut, Keyboard::Painting(_)) => Some(EditCommand::Cut.into()),
        (Event::Copy, Keyboard::Painting(_)) => Some(EditCommand::Copy.into()),
        (Event::Paste(text), Keyboard::Painting(_)) => Some(EditCommand::Paste(text.clone()).into()),
        (Event::Text(text), Keyboard::Painting(kind)) => {
            // Russian has no Latin letters, and French has its digits under Shift.
            let is_digit = |name: &&str| name.starts_with(|letter: char| letter.is_ascii_digit());
            let by_place =
                place.map(Key::symbol_or_name).filter(|name| name.len() == 1 && (!text.is_ascii() || is_digit(name)));
            palette_command(text, kind).or_else(|| palette_command(by_place?, kind)).map(Command::from)
        }
        _ => None,
    }
}

fn is_heard(entry: &Entry, keys: &KeyboardShortcut, keyboard: Keyboard) -> bool {
    use EditCommand::{AskForClipboard, Cancel, Copy, Cut};
    let is_plain = !keys.modifiers.command && ![Key::F1, Key::F2, Key::F5].contains(&keys.logical_key);
    match (&entry.command, keyboard) {
        // The system reports these as events of their own.
        (Command::Edit(Cut | Copy | AskForClipboard), _) => false,
        (_, Keyboard::Painting(_)) | (Command::Edit(Cancel), Keyboard::Watching) => true,
        _ => !is_plain && entry.needs != Needs::Board,
    }
}

fn palette_command(text: &str, kind: Kind) -> Option<ViewCommand> {
    match text {
        "[" => Some(ViewCommand::AddLife(-1)),
        "]" => Some(ViewCommand::AddLife(1)),
        // A shooter's palette has no empty cell, since that is what the eraser leaves.
        "." if kind == Kind::Shooter => Some(ViewCommand::Tool(Tool::Erase)),
        _ => Swatch::all(kind)
            .into_iter()
            .find(|swatch| text.to_lowercase().starts_with(swatch.key))
            .map(ViewCommand::Swatch),
    }
}
