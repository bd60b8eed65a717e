//! What a window or a page reports.

use std::path::PathBuf;

use bubble_view::{Input, Touch};
use gilrs::{Axis, Button};
use glam::Vec2;

/// Places are in pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Mouse(Input),
    Touch {
        finger: u64,
        touch: Touch,
        at: Vec2,
    },
    /// Named as [`Event::of_key`] says: `A`, `Slash`, `ArrowLeft`, `ShiftRight`.
    Key {
        name: String,
        is_down: bool,
        is_repeat: bool,
    },
    /// What is printed on a key, in the layout in use.
    KeyLabel {
        name: String,
        label: String,
    },
    /// Gamepads count from 0.
    Button {
        pad: usize,
        button: Button,
        is_down: bool,
    },
    Stick {
        pad: usize,
        axis: Axis,
        value: f32,
    },
    /// A gamepad has gone, perhaps by running flat.
    Unplugged,
    /// What a key has typed, or an input method has composed. Backspace types U+0008. It comes before the key's own event.
    Typed(String),
    /// The answer to a [`Request::Text`](crate::Request::Text).
    Entered(String),
    /// The status with which a [`Request::Send`](crate::Request::Send) was answered, if it was.
    Answered(Option<u16>),
    /// A file, or a link.
    Dropped(PathBuf),
    /// The window has gained or lost the player's attention.
    Focus(bool),
    /// The window has been moved, and so has where the pointer seems to be.
    Moved,
    /// The system has put the window in fullscreen, or taken it out.
    Fullscreen(bool),
}

impl Event {
    /// `code` says where a key is and `meaning` what it does or types, both as the web names them.
    ///
    /// A key that types goes by where it is on an American keyboard, so that WASD is the same shape in every layout.
    /// Any other goes by what it does, so that a key that has been made Escape pauses.
    pub fn of_key(code: &str, meaning: &str, is_down: bool, is_repeat: bool) -> Vec<Self> {
        let types = meaning.chars().count() == 1;
        let is_by_place = types || ["Dead", "Process", "Unidentified"].contains(&meaning) || code.starts_with("Numpad");
        let name = match meaning {
            "Enter" => meaning.to_owned(),
            _ if is_by_place => code.trim_prefix("Key").trim_prefix("Digit").to_owned(),
            "AltGraph" => "AltRight".to_owned(),
            "Alt" | "Control" | "Shift" | "Super" => {
                format!("{meaning}{}", if code.ends_with("Right") { "Right" } else { "Left" })
            }
            _ => meaning.to_owned(),
        };
        let has_label = types && is_down && meaning != " " && !code.starts_with("Numpad");
        let label = has_label.then(|| Self::KeyLabel { name: name.clone(), label: meaning.to_uppercase() });
        [Self::Key { name, is_down, is_repeat }].into_iter().chain(label).collect()
    }

    pub(crate) fn in_points(self, pixels_per_point: f32) -> Self {
        match self {
            Self::Mouse(input) => Self::Mouse(input.mapped(|at| at / pixels_per_point)),
            Self::Touch { finger, touch, at } => Self::Touch { finger, touch, at: at / pixels_per_point },
            other => other,
        }
    }
}
