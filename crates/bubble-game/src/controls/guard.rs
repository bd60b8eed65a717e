//! Keeping input that was meant for one screen, or for the desktop, from acting on another.

use std::collections::HashSet;

use bubble_view::{Action, Input};
use glam::Vec2;

/// A press that follows another within this many seconds is taken to belong with it.
const DOUBLE_PRESS: f32 = 0.35;
/// How far the pointer may slip between the two halves of a double click, in pixels.
const SLIP: f32 = 12.0;

/// Why another screen or card has come up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Input,
    /// The player was in the middle of something, and has yet to notice.
    Game,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    input: Input,
    seconds_ago: f32,
    /// Whether no other key has gone down since.
    is_latest: bool,
    /// Once the screen that it was made on has gone.
    outlived: Option<Cause>,
}

#[derive(Debug, Default)]
pub struct Guard {
    last_press: Option<Press>,
    pointer: Option<Vec2>,
    /// The keys that are down, and those of them that went down on this screen.
    held: HashSet<String>,
    held_here: HashSet<String>,
}

impl Guard {
    pub fn update(&mut self, elapsed: f32) {
        if let Some(press) = &mut self.last_press {
            press.seconds_ago += elapsed;
        }
    }

    pub fn change_screen(&mut self, cause: Cause) {
        self.held_here.clear();
        self.last_press.take_if(|press| matches!(cause, Cause::Input) && !press.is_latest);
        if let Some(press) = &mut self.last_press {
            press.outlived = Some(cause);
        }
    }

    /// For when the window has moved under the pointer.
    pub fn forget_pointer(&mut self) {
        self.pointer = None;
    }

    /// For when a tool's key has come between two presses.
    pub fn forget_press(&mut self) {
        self.last_press = None;
    }

    /// For when the window will not hear them come up.
    pub fn forget_keys(&mut self) {
        self.held.clear();
    }

    pub fn is_held(&self, key: &str) -> bool {
        self.held.contains(key)
    }

    /// A key that is held over from another screen does not repeat.
    pub fn admits_key(&mut self, name: &str, is_down: bool, is_repeat: bool) -> bool {
        for keys in [&mut self.held, &mut self.held_here] {
            if !is_down {
                keys.remove(name);
            } else if !is_repeat {
                keys.insert(name.to_owned());
            }
        }
        !is_repeat || self.held_here.contains(name)
    }

    /// Whether a report of the pointer is of a move. The first only says where it was already.
    pub fn has_moved(&mut self, pointer: Vec2) -> bool {
        self.pointer.replace(pointer).is_some_and(|before| before != pointer)
    }

    pub fn admits(&mut self, input: Input) -> bool {
        match input {
            Input::PointerDown(_) | Input::Pressed(Action::Confirm | Action::Up) => self.admits_press(input),
            Input::Pressed(_) => {
                if let Some(press) = &mut self.last_press {
                    press.is_latest = false;
                }
                true
            }
            _ => true,
        }
    }

    fn admits_press(&mut self, input: Input) -> bool {
        let recent = self.last_press.as_mut().filter(|press| press.seconds_ago < DOUBLE_PRESS);
        match recent {
            // Someone who is firing away is not heard until they stop.
            Some(press @ Press { outlived: Some(Cause::Game), .. }) => {
                press.seconds_ago = 0.0;
                false
            }
            Some(Press { outlived: Some(Cause::Input), is_latest: true, input: first, .. })
                if is_repeated(*first, input) =>
            {
                false
            }
            _ => {
                self.last_press = Some(Press { input, seconds_ago: 0.0, is_latest: true, outlived: None });
                true
            }
        }
    }
}

fn is_repeated(first: Input, second: Input) -> bool {
    match (first, second) {
        (Input::PointerDown(first), Input::PointerDown(second)) => first.distance(second) <= SLIP,
        _ => first == second,
    }
}
