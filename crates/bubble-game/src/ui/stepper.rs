//! A row with a name, and a value that is stepped through with arrows.

use bubble_view::{Action, Art, Input, Rect, Scene, Text, ink};
use glam::{Vec2, vec2};

/// The centres of the two arrows, as shares of the row's width.
const ARROWS: [f32; 2] = [0.52, 0.95];

/// Which way an input steps the row in focus, if it does: −1 or 1. `is_chosen` says whether it pressed the row.
pub fn stepped(input: Input, row: Rect, is_chosen: bool) -> Option<isize> {
    match input {
        Input::Pressed(Action::Left) => Some(-1),
        Input::Pressed(Action::Right) => Some(1),
        Input::PointerUp(point) if is_chosen && (point.x - row.at(ARROWS[0], 0.0).x).abs() < row.size.y => Some(-1),
        _ => is_chosen.then_some(1),
    }
}

/// The value that is `step` places on from `value`, going round at the ends.
pub fn cycled<T: Copy + PartialEq>(values: &[T], value: T, step: isize) -> T {
    let index = values.iter().position(|&other| other == value).unwrap_or(0);
    values[(index as isize + step).rem_euclid(values.len() as isize) as usize]
}

pub fn draw_stepper(scene: &mut Scene, row: Rect, unit: f32, name: &str, value: &str) {
    let part = |x: f32, width: f32| Rect::centred(row.at(x, 0.5), row.size * vec2(width, 0.7));
    scene.add(Text::new(name, 21.0 * unit).on_left(), part(0.255, 0.44));
    scene.add(Text::new(value, 21.0 * unit).inked(ink::GOLD), part(ARROWS[0].midpoint(ARROWS[1]), 0.37));
    for (x, art) in ARROWS.into_iter().zip([Art::IconLeft, Art::IconRight]) {
        scene.add(art, Rect::centred(row.at(x, 0.5), Vec2::splat(26.0 * unit)));
    }
}
