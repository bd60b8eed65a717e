//! What a player does, whatever the device or window library.

use glam::Vec2;

/// The meaning of a key or button. Settings keep keys under these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    /// Fire, pick a gem up, or press a button.
    Confirm,
    Swap,
    /// Held to aim slowly.
    Fine,
    Hint,
    Retry,
    /// Pause, or leave a screen.
    Back,
}

/// What a finger has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Began,
    Moved,
    Lifted,
    /// The system has taken it over, as for a swipe from the screen's edge.
    Cancelled,
}

/// Points are in the units of the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    PointerMoved(Vec2),
    PointerDown(Vec2),
    PointerUp(Vec2),
    /// A finger on a shooter's board. Anywhere else, it is a pointer.
    Finger(Touch, Vec2),
    Pressed(Action),
    Released(Action),
}

impl Input {
    /// With its point, if it has one, in other units.
    pub fn mapped(self, map: impl FnOnce(Vec2) -> Vec2) -> Self {
        match self {
            Self::PointerMoved(at) => Self::PointerMoved(map(at)),
            Self::PointerDown(at) => Self::PointerDown(map(at)),
            Self::PointerUp(at) => Self::PointerUp(map(at)),
            Self::Finger(touch, at) => Self::Finger(touch, map(at)),
            Self::Pressed(_) | Self::Released(_) => self,
        }
    }
}
