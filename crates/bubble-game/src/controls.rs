//! What each key, button and stick means.

use std::collections::HashMap;
use std::path::PathBuf;

use bubble_model::Kind;
use bubble_model::versus::Player;
use bubble_view::{Action, Input};
use gilrs::{Axis, Button};
use serde::{Deserialize, Serialize};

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
    Dropped(PathBuf),
    /// The window has gained or lost the player's attention.
    Focus(bool),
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

/// What a tester can do during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Tool {
    Overlay,
    SameSeed,
    Undo,
    Bot,
    Record,
    Previous,
    Next,
}

impl Tool {
    pub const KEYS: [(Self, &str); 7] = [
        (Self::Overlay, "F3"),
        (Self::SameSeed, "F5"),
        (Self::Undo, "F6"),
        (Self::Bot, "F7"),
        (Self::Record, "F8"),
        (Self::Previous, "PageUp"),
        (Self::Next, "PageDown"),
    ];

    /// How many levels on it jumps, if it does.
    pub fn step(self) -> Option<isize> {
        match self {
            Self::Previous => Some(-1),
            Self::Next => Some(1),
            _ => None,
        }
    }

    pub fn of_key(name: &str) -> Option<Self> {
        Self::KEYS.iter().find(|(_, key)| *key == name).map(|&(tool, _)| tool)
    }
}

pub const BACK_KEY: &str = "Escape";
pub const FULLSCREEN_KEY: &str = "F11";

/// Two sets of keys. One player may use both; two players have one each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings([[String; Bindings::ACTIONS.len()]; 2]);

impl Default for Bindings {
    fn default() -> Self {
        let left = ["A", "D", "W", "S", "Space", "X", "ShiftLeft", "H", "R"];
        let right = [
            "ArrowLeft",
            "ArrowRight",
            "ArrowUp",
            "ArrowDown",
            "Enter",
            "ControlRight",
            "ShiftRight",
            "Home",
            "Backspace",
        ];
        Self([left, right].map(|keys| keys.map(String::from)))
    }
}

impl Bindings {
    pub const ACTIONS: [Action; 9] = {
        use Action::*;
        [Left, Right, Up, Down, Confirm, Swap, Fine, Hint, Retry]
    };

    /// `action` is a place in `ACTIONS`.
    pub fn key(&self, player: Player, action: usize) -> &str {
        &self.0[player as usize][action]
    }

    pub fn is_free(name: &str) -> bool {
        ![BACK_KEY, FULLSCREEN_KEY].contains(&name) && Tool::of_key(name).is_none()
    }

    /// Whatever had the key before gets the one that this gives up, so no action is left without.
    pub fn bind(&mut self, player: Player, action: usize, name: &str) {
        let old = self.key(player, action).to_owned();
        self.0.as_flattened_mut().iter_mut().filter(|key| *key == name).for_each(|key| key.clone_from(&old));
        name.clone_into(&mut self.0[player as usize][action]);
    }

    fn meaning(&self, name: &str) -> Option<(Player, Action)> {
        let find =
            |player: Player| Some((player, Self::ACTIONS[self.0[player as usize].iter().position(|key| key == name)?]));
        if name == BACK_KEY { Some((Player::Left, Action::Back)) } else { Player::BOTH.into_iter().find_map(find) }
    }
}

/// Turns events into gestures. It remembers what each stick is holding down.
#[derive(Debug, Default)]
pub struct Controls(HashMap<(usize, Axis), Vec<Action>>);

impl Controls {
    pub fn gestures(&mut self, event: &Event, bindings: &Bindings) -> Vec<Gesture> {
        let input = |action, is_down| if is_down { Input::Pressed(action) } else { Input::Released(action) };
        let of_pad = |pad: usize, input| Gesture { input, player: Player::BOTH[pad.min(1)], is_from_pad: true };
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
            Event::Dropped(_) | Event::Focus(_) => Vec::new(),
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
