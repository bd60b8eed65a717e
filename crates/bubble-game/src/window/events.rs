//! Turning what the window reports into the game's own events.

use bubble_game::Event;
use bubble_view::{Action, Input, Touch};
use ggez::winit::event::{Ime, KeyEvent, MouseButton, TouchPhase, WindowEvent};
use ggez::winit::keyboard::{Key, NamedKey, PhysicalKey};
use ggez::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use glam::{Vec2, vec2};

/// `pointer` is where the mouse is.
pub fn of_window(event: WindowEvent, pointer: Vec2) -> Vec<Event> {
    vec![match event {
        WindowEvent::CursorMoved { .. } => Event::Mouse(Input::PointerMoved(pointer)),
        WindowEvent::MouseInput { state, button, .. } => Event::Mouse(match (button, state.is_pressed()) {
            (MouseButton::Left, true) => Input::PointerDown(pointer),
            (MouseButton::Left, false) => Input::PointerUp(pointer),
            (MouseButton::Right, true) => Input::Pressed(Action::Swap),
            _ => return Vec::new(),
        }),
        WindowEvent::Touch(touched) => {
            let touch = match touched.phase {
                TouchPhase::Started => Touch::Began,
                TouchPhase::Moved => Touch::Moved,
                TouchPhase::Ended => Touch::Lifted,
                TouchPhase::Cancelled => Touch::Cancelled,
            };
            Event::Touch { finger: touched.id, touch, at: vec2(touched.location.x as f32, touched.location.y as f32) }
        }
        // Keys that were already down when the window gained the focus were meant for another.
        WindowEvent::KeyboardInput { event, is_synthetic, .. } if !(is_synthetic && event.state.is_pressed()) => {
            let typed = event.text.as_ref().filter(|_| event.state.is_pressed());
            return typed.map(|text| Event::Typed(text.to_string())).into_iter().chain(of_key(&event)).collect();
        }
        WindowEvent::Ime(Ime::Commit(text)) => Event::Typed(text),
        WindowEvent::Moved(_) => Event::Moved,
        WindowEvent::DroppedFile(path) => Event::Dropped(path),
        _ => return Vec::new(),
    }]
}

/// winit names its variants as the web names keys.
fn of_key(event: &KeyEvent) -> Vec<Event> {
    let PhysicalKey::Code(code) = event.physical_key else { return Vec::new() };
    let meaning = match event.key_without_modifiers() {
        Key::Character(typed) => typed.to_string(),
        Key::Named(NamedKey::Space) => " ".to_owned(),
        Key::Named(named) => format!("{named:?}"),
        Key::Dead(_) | Key::Unidentified(_) => "Unidentified".to_owned(),
    };
    Event::of_key(&format!("{code:?}"), &meaning, event.state.is_pressed(), event.repeat)
}
