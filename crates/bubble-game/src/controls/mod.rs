//! What each key, button, stick and finger means.

mod bindings;
mod event;
mod gamepads;
mod guard;
mod tool;

use std::collections::HashMap;

use bubble_model::Kind;
use bubble_model::versus::Player;
use bubble_view::{Action, Input, Touch};
use gilrs::{Axis, Button};
use glam::Vec2;

pub use self::bindings::{BACK_KEY, Bindings, FULLSCREEN_KEY};
pub use self::event::Event;
pub use self::gamepads::Gamepads;
pub use self::guard::{Cause, Guard};
pub use self::tool::Tool;

/// Where the pointer is when no finger is down.
const NOWHERE: Vec2 = Vec2::splat(-1e6);

/// Tips that differ by device have these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Device {
    MouseAndKeys,
    Gamepad,
    Finger,
}

/// An input, and where it came from.
#[derive(Clone, Copy, Debug)]
pub struct Gesture {
    /// A finger is a pointer here.
    pub input: Input,
    /// Whose it is when two people play.
    pub player: Player,
    pub device: Device,
    touch: Option<(Touch, Vec2)>,
}

impl Gesture {
    fn new(input: Input, player: Player, device: Device) -> Self {
        Self { input, player, device, touch: None }
    }

    /// What it means on a board.
    pub fn for_playing(self, kind: Kind) -> Option<Input> {
        match (kind, self.touch, self.input) {
            (Kind::Shooter, Some((touch, at)), _) => Some(Input::Finger(touch, at)),
            // Up fires and down swaps, which a thumb that is aiming would do by accident.
            (Kind::Shooter, _, Input::Pressed(Action::Up | Action::Down)) if self.device == Device::Gamepad => None,
            _ => Some(self.input),
        }
    }
}

/// Turns events into gestures.
#[derive(Debug, Default)]
pub struct Controls {
    /// What each is holding down.
    sticks: HashMap<(usize, Axis), Vec<Action>>,
    /// The one that each player has down. Any other is a palm, or a slip.
    fingers: [Option<u64>; 2],
}

impl Controls {
    pub fn gestures(&mut self, event: &Event, bindings: &Bindings) -> Vec<Gesture> {
        let input = |action, is_down| if is_down { Input::Pressed(action) } else { Input::Released(action) };
        let of_pad = |pad: usize, input| Gesture::new(input, Player::BOTH[pad % 2], Device::Gamepad);
        match *event {
            Event::Mouse(input) => vec![Gesture::new(input, Player::Right, Device::MouseAndKeys)],
            Event::Key { ref name, is_down, is_repeat } => {
                // Up and down also fire and swap, so holding them does not repeat.
                let meaning = bindings
                    .meaning(name)
                    .filter(|(_, action)| !is_repeat || matches!(action, Action::Left | Action::Right));
                Vec::from_iter(
                    meaning.map(|(player, action)| Gesture::new(input(action, is_down), player, Device::MouseAndKeys)),
                )
            }
            Event::Button { pad, button, is_down } => {
                Vec::from_iter(action_of(button).map(|action| of_pad(pad, input(action, is_down))))
            }
            Event::Stick { pad, axis, value } => {
                let held = self.sticks.entry((pad, axis)).or_default();
                let before = std::mem::replace(held, held_by(axis, value, !held.is_empty()));
                let released =
                    before.iter().filter(|action| !held.contains(action)).map(|&action| input(action, false));
                let pressed = held.iter().filter(|action| !before.contains(action)).map(|&action| input(action, true));
                released.chain(pressed).map(|input| of_pad(pad, input)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// `side` is the player whose side of the screen it is on, which counts where it comes down.
    pub fn touched(&mut self, finger: u64, touch: Touch, at: Vec2, side: Player) -> Vec<Gesture> {
        if touch == Touch::Began {
            self.fingers[side as usize].get_or_insert(finger);
        }
        let Some(player) = Player::BOTH.into_iter().find(|&player| self.fingers[player as usize] == Some(finger))
        else {
            return Vec::new();
        };
        let gesture =
            |input, touch| Gesture { touch: Some((touch, at)), ..Gesture::new(input, player, Device::Finger) };
        match touch {
            Touch::Began => vec![gesture(Input::PointerDown(at), touch)],
            Touch::Moved => vec![gesture(Input::PointerMoved(at), touch)],
            Touch::Lifted | Touch::Cancelled => {
                self.fingers[player as usize] = None;
                let up = Input::PointerUp(if touch == Touch::Lifted { at } else { NOWHERE });
                // Nothing is left looking as if the pointer were over it.
                vec![gesture(up, touch), gesture(Input::PointerMoved(NOWHERE), Touch::Cancelled)]
            }
        }
    }

    /// For when the window will not hear them lift.
    pub fn forget_fingers(&mut self) {
        self.fingers = [None; 2];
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
