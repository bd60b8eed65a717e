//! What each key, button and stick means.

mod bindings;
mod guard;
mod tool;

use std::collections::HashMap;
use std::path::PathBuf;

use bubble_model::Kind;
use bubble_model::versus::Player;
use bubble_view::{Action, Input};
use gilrs::{Axis, Button};

pub use self::bindings::{BACK_KEY, Bindings, FULLSCREEN_KEY};
pub use self::guard::{Cause, Guard};
pub use self::tool::Tool;

/// What a window reports.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Mouse(Input),
    /// A letter key is named by its capital, and the others as on the web: `ArrowLeft`, `Space`.
    Key {
        name: String,
        is_down: bool,
        is_repeat: bool,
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
    Dropped(PathBuf),
    /// The window has gained or lost the player's attention.
    Focus(bool),
    /// The window has been moved, and so has where the pointer seems to be.
    Moved,
}

/// An input, and where it came from.
#[derive(Clone, Copy, Debug)]
pub struct Gesture {
    pub input: Input,
    /// Whose it is when two people play.
    pub player: Player,
    pub is_from_pad: bool,
}

impl Gesture {
    /// Up fires and down swaps, which a thumb that is aiming would do by accident.
    pub fn for_playing(self, kind: Kind) -> Option<Input> {
        let is_slip = matches!(self.input, Input::Pressed(Action::Up | Action::Down));
        (!(self.is_from_pad && is_slip && kind == Kind::Shooter)).then_some(self.input)
    }
}

/// Turns events into gestures. It remembers what each stick is holding down.
#[derive(Debug, Default)]
pub struct Controls(HashMap<(usize, Axis), Vec<Action>>);

impl Controls {
    pub fn gestures(&mut self, event: &Event, bindings: &Bindings) -> Vec<Gesture> {
        let input = |action, is_down| if is_down { Input::Pressed(action) } else { Input::Released(action) };
        let of_pad = |pad: usize, input| Gesture { input, player: Player::BOTH[pad % 2], is_from_pad: true };
        match *event {
            Event::Mouse(input) => vec![Gesture { input, player: Player::Right, is_from_pad: false }],
            Event::Key { ref name, is_down, is_repeat } => {
                // Up and down also fire and swap, so holding them does not repeat.
                let meaning = bindings
                    .meaning(name)
                    .filter(|(_, action)| !is_repeat || matches!(action, Action::Left | Action::Right));
                Vec::from_iter(meaning.map(|(player, action)| Gesture {
                    input: input(action, is_down),
                    player,
                    is_from_pad: false,
                }))
            }
            Event::Button { pad, button, is_down } => {
                Vec::from_iter(action_of(button).map(|action| of_pad(pad, input(action, is_down))))
            }
            Event::Stick { pad, axis, value } => {
                let held = self.0.entry((pad, axis)).or_default();
                let before = std::mem::replace(held, held_by(axis, value, !held.is_empty()));
                let released =
                    before.iter().filter(|action| !held.contains(action)).map(|&action| input(action, false));
                let pressed = held.iter().filter(|action| !before.contains(action)).map(|&action| input(action, true));
                released.chain(pressed).map(|input| of_pad(pad, input)).collect()
            }
            Event::Unplugged | Event::Dropped(_) | Event::Focus(_) | Event::Moved => Vec::new(),
        }
    }
}

fn action_of(button: Button) -> Option<Action> {
    Some(match button {
        Button::DPadLeft => Action::Left,
        Button::DPadRight => Action::Right,
        Button::DPadUp => Action::Up,
        Button::DPadDown => Action::Down,
        Button::South | Button::RightTrigger2 => Action::Confirm,
        Button::West | Button::RightTrigger => Action::Swap,
        Button::LeftTrigger | Button::LeftTrigger2 => Action::Fine,
        Button::North => Action::Hint,
        Button::Select => Action::Retry,
        Button::East | Button::Start => Action::Back,
        _ => return None,
    })
}

/// A light push aims finely. A stick lets go nearer the middle than it takes hold, so that it does not chatter.
fn held_by(axis: Axis, value: f32, is_holding: bool) -> Vec<Action> {
    let side = |less, more| if value < 0.0 { less } else { more };
    match (axis, value.abs()) {
        (_, push) if push < if is_holding { 0.3 } else { 0.45 } => Vec::new(),
        (Axis::LeftStickX, ..0.85) => vec![Action::Fine, side(Action::Left, Action::Right)],
        (Axis::LeftStickX, _) => vec![side(Action::Left, Action::Right)],
        (Axis::LeftStickY, _) => vec![side(Action::Down, Action::Up)],
        _ => Vec::new(),
    }
}
