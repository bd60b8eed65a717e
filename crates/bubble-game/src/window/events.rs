//! Turning what the window and the gamepads report into the game's own events.

use bubble_game::Event;
use bubble_view::{Action, Input};
use ggez::winit::event::{KeyEvent, MouseButton, WindowEvent};
use ggez::winit::keyboard::{Key, KeyCode, PhysicalKey};
use ggez::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use gilrs::{EventType, Gilrs};
use glam::Vec2;

/// `pointer` is where the mouse is.
pub fn of_window(event: WindowEvent, pointer: Vec2) -> Option<Event> {
    Some(match event {
        WindowEvent::CursorMoved { .. } => Event::Mouse(Input::PointerMoved(pointer)),
        WindowEvent::MouseInput { state, button, .. } => Event::Mouse(match (button, state.is_pressed()) {
            (MouseButton::Left, true) => Input::PointerDown(pointer),
            (MouseButton::Left, false) => Input::PointerUp(pointer),
            (MouseButton::Right, true) => Input::Pressed(Action::Swap),
            _ => return None,
        }),
        // Keys that were already down when the window gained the focus were meant for another.
        WindowEvent::KeyboardInput { event, is_synthetic, .. } if !(is_synthetic && event.state.is_pressed()) => {
            Event::Key { name: key_name(&event)?, is_down: event.state.is_pressed(), is_repeat: event.repeat }
        }
        WindowEvent::Moved(_) => Event::Moved,
        WindowEvent::DroppedFile(path) => Event::Dropped(path),
        _ => return None,
    })
}

/// A key goes by the Latin letter that is printed on it, and failing that by where it is.
fn key_name(event: &KeyEvent) -> Option<String> {
    match (event.key_without_modifiers(), event.physical_key) {
        (Key::Character(letter), _) if letter.chars().all(|letter| letter.is_ascii_alphabetic()) => {
            Some(letter.to_uppercase())
        }
        (_, PhysicalKey::Code(KeyCode::NumpadEnter)) => Some("Enter".to_owned()),
        (_, PhysicalKey::Code(code)) => {
            Some(format!("{code:?}").trim_start_matches("Key").trim_start_matches("Digit").to_owned())
        }
        (_, PhysicalKey::Unidentified(_)) => None,
    }
}

pub fn of_gamepads(gamepads: &mut Gilrs) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(gilrs::Event { id, event, .. }) = gamepads.next_event() {
        // A pad keeps its number, and so its side, when another is unplugged.
        let pad = id.into();
        match event {
            EventType::ButtonPressed(button, _) => events.push(Event::Button { pad, button, is_down: true }),
            EventType::ButtonReleased(button, _) => events.push(Event::Button { pad, button, is_down: false }),
            EventType::AxisChanged(axis, value, _) => events.push(Event::Stick { pad, axis, value }),
            EventType::Disconnected => events.push(Event::Unplugged),
            _ => {}
        }
    }
    events
}
