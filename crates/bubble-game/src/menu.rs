//! Buttons that the pointer and the keys can both work.

use bubble_view::{Action, Art, Ink, Input, Panel, Rect, Scene, Text, ink};
use glam::{Vec2, vec2};

/// The size of a design pixel: 1 in a window of 1280×720.
pub fn unit(area: Rect) -> f32 {
    (area.size / vec2(760.0, 720.0)).min_element()
}

pub enum Face {
    Label(String),
    /// The one that most players want.
    Main(String),
    Icon(Art),
    /// Its screen draws what is on it.
    Card,
}

pub struct Button<T> {
    pub choice: T,
    pub face: Face,
    pub rect: Rect,
}

/// Labelled buttons down from the top of an area, the first of them the main one.
pub fn column<T>(area: Rect, unit: f32, choices: impl IntoIterator<Item = (T, String)>) -> Vec<Button<T>> {
    let button = |(index, (choice, label))| Button {
        choice,
        face: if index == 0 { Face::Main(label) } else { Face::Label(label) },
        rect: Rect::centred(area.at(0.5, 0.0) + vec2(0.0, 28.0 + 68.0 * index as f32) * unit, vec2(300.0, 56.0) * unit),
    };
    choices.into_iter().enumerate().map(button).collect()
}

/// Which of a screen's buttons is in focus, under the pointer, and held down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Menu {
    pub focused: Option<usize>,
    hovered: Option<usize>,
    pressed: Option<usize>,
}

impl Menu {
    pub fn focused_on(index: usize) -> Self {
        Self { focused: Some(index), ..Self::default() }
    }

    /// Whether the pointer went down on a button and has not come up.
    pub fn is_pressed(&self) -> bool {
        self.pressed.is_some()
    }

    /// What was chosen, if anything.
    pub fn input<T: Copy>(&mut self, input: Input, buttons: &[Button<T>]) -> Option<T> {
        let under = |point| buttons.iter().position(|button| button.rect.contains(point));
        match input {
            Input::PointerMoved(point) => {
                self.hovered = under(point);
                self.focused = self.focused.and(self.hovered.or(self.focused));
            }
            Input::PointerDown(point) => self.pressed = under(point),
            Input::PointerUp(point) => {
                return self
                    .pressed
                    .take()
                    .filter(|&pressed| under(point) == Some(pressed))
                    .map(|index| buttons[index].choice);
            }
            Input::Pressed(Action::Confirm) => return Some(buttons.get(self.focused?)?.choice),
            Input::Pressed(Action::Left) => self.step(Vec2::NEG_X, buttons),
            Input::Pressed(Action::Right) => self.step(Vec2::X, buttons),
            Input::Pressed(Action::Up) => self.step(Vec2::NEG_Y, buttons),
            Input::Pressed(Action::Down) => self.step(Vec2::Y, buttons),
            Input::Pressed(_) | Input::Released(_) => {}
        }
        None
    }

    /// Moves the focus to the nearest button in a direction.
    fn step<T>(&mut self, direction: Vec2, buttons: &[Button<T>]) {
        let Some(from) = self.focused.and_then(|index| buttons.get(index)) else { return };
        let offsets = buttons.iter().map(|button| button.rect.centre() - from.rect.centre()).enumerate();
        let ahead = offsets.filter(|(_, offset)| offset.dot(direction) > 1.0);
        let cost = |offset: Vec2| offset.dot(direction) + 2.0 * offset.perp_dot(direction).abs();
        self.focused = ahead.min_by(|a, b| cost(a.1).total_cmp(&cost(b.1))).map(|(index, _)| index).or(self.focused);
        self.hovered = None;
    }

    pub fn draw<T>(&self, scene: &mut Scene, buttons: &[Button<T>], unit: f32) {
        for (index, Button { face, rect, .. }) in buttons.iter().enumerate() {
            let glow = if self.pressed == Some(index) {
                (ink::NAVY, 0.25)
            } else {
                (ink::WHITE, 0.14 * f32::from(self.hovered == Some(index)))
            };
            let (top, bottom, radius) = match face {
                Face::Main(_) => (Ink::rgb(0x45d97f), Ink::rgb(0x179a4c), rect.size.y / 2.0),
                Face::Label(_) | Face::Icon(_) => (Ink::rgb(0x2f74d0), Ink::rgb(0x17458f), rect.size.y / 2.0),
                Face::Card => (Ink::rgb(0x10366b), ink::NAVY, 16.0 * unit),
            };
            let (border, width) =
                if self.focused == Some(index) { (ink::GOLD, 4.0) } else { (ink::AQUA.faded(0.55), 2.0) };
            let panel = Panel::new(top.mixed(glow.0, glow.1), radius).shaded_to(bottom.mixed(glow.0, glow.1));
            let rect = Rect { min: rect.min + vec2(0.0, 2.0 * unit * f32::from(self.pressed == Some(index))), ..*rect };
            scene.add(panel.bordered(border, width * unit), rect);
            match face {
                Face::Label(label) | Face::Main(label) => {
                    _ = scene.add(Text::new(label, 23.0 * unit), rect.shrunk(18.0 * unit, 6.0 * unit))
                }
                Face::Icon(art) => _ = scene.add(*art, Rect::centred(rect.centre(), rect.size * 0.56)),
                Face::Card => {}
            }
        }
    }
}
