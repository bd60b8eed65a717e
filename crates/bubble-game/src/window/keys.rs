//! What each key does.

use bubble_view::Action;
use ggez::input::keyboard::KeyInput;
use ggez::winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

pub fn action(input: &KeyInput) -> Option<Action> {
    // WASD go by where the keys are, and the other letters by what is printed on them.
    let by_position = match input.event.physical_key {
        PhysicalKey::Code(KeyCode::KeyA) => Some(Action::Left),
        PhysicalKey::Code(KeyCode::KeyD) => Some(Action::Right),
        PhysicalKey::Code(KeyCode::KeyW) => Some(Action::Up),
        PhysicalKey::Code(KeyCode::KeyS) => Some(Action::Down),
        _ => None,
    };
    by_position.or(match input.event.logical_key.as_ref() {
        Key::Named(NamedKey::ArrowLeft) => Some(Action::Left),
        Key::Named(NamedKey::ArrowRight) => Some(Action::Right),
        Key::Named(NamedKey::ArrowUp) => Some(Action::Up),
        Key::Named(NamedKey::ArrowDown) => Some(Action::Down),
        Key::Named(NamedKey::Space | NamedKey::Enter) => Some(Action::Confirm),
        Key::Named(NamedKey::Shift) => Some(Action::Fine),
        Key::Named(NamedKey::Escape) | Key::Character("p" | "P") => Some(Action::Back),
        Key::Character("x" | "X") => Some(Action::Swap),
        Key::Character("h" | "H") => Some(Action::Hint),
        Key::Character("r" | "R") => Some(Action::Retry),
        _ => None,
    })
}

/// Whether holding the key does it again and again. Up and down also fire and swap, so they do not.
pub fn repeats(action: Action) -> bool {
    matches!(action, Action::Left | Action::Right)
}
