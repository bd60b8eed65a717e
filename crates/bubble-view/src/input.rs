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

/// Points are in the pixels of the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    PointerMoved(Vec2),
    PointerDown(Vec2),
    PointerUp(Vec2),
    Pressed(Action),
    Released(Action),
}
