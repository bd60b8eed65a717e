//! Buttons that the pointer, the keys and a gamepad can each work.

use bubble_view::{Action, Art, Ink, Input, Panel, Rect, Scene, Sound, Text, ink};
use glam::{Vec2, vec2};

use super::page::Page;
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// The one that most players want.
    Main,
    /// A dark panel, on which its screen draws.
    Card,
    /// Its screen draws all of it.
    Bare,
}

pub struct Button<T> {
    pub choice: T,
    pub rect: Rect,
    style: Style,
    icon: Option<Art>,
    label: String,
}

impl<T> Button<T> {
    pub fn new(choice: T, rect: Rect) -> Self {
        Self { choice, rect, style: Style::Plain, icon: None, label: String::new() }
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub fn with_icon(self, icon: Art) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }
}

/// Round buttons leftwards from the top right corner, for use during play.
pub fn corner_buttons<T: Copy>(area: Rect, icons: &[(T, Art)]) -> Vec<Button<T>> {
    let page = Page::of(area).centred_on(area.at(1.0, 0.0));
    let (side, pitch) = page.pick((46.0, 56.0), (54.0, 59.0), (54.0, 59.0));
    let button = |(index, &(choice, icon))| {
        Button::new(choice, page.rect(-36.0 - pitch * index as f32, 34.0, side, side)).with_icon(icon)
    };
    icons.iter().enumerate().map(button).collect()
}

/// Which of a screen's buttons is in focus, under the pointer, and held down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Menu {
    /// With none, only the pointer works the buttons.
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

    /// What was chosen, if anything. The back key chooses `back`.
    pub fn input<T: Copy>(&mut self, input: Input, buttons: &[Button<T>], back: T, world: &mut World) -> Option<T> {
        let (under, focused) = (|point| buttons.iter().position(|button| button.rect.contains(point)), self.focused);
        let choice_at = |index: Option<usize>| Some(buttons.get(index?)?.choice);
        let mut chosen = None;
        match input {
            Input::PointerMoved(point) if world.has_pointer_moved => self.hover(under(point)),
            Input::PointerDown(point) => {
                self.hover(under(point));
                self.pressed = under(point);
            }
            Input::PointerUp(point) => {
                chosen = choice_at(self.pressed.take().filter(|&index| under(point) == Some(index)))
            }
            Input::Pressed(Action::Confirm) => chosen = choice_at(self.focused),
            Input::Pressed(Action::Back) => chosen = Some(back),
            Input::Pressed(Action::Left) => self.step(Vec2::NEG_X, buttons),
            Input::Pressed(Action::Right) => self.step(Vec2::X, buttons),
            Input::Pressed(Action::Up) => self.step(Vec2::NEG_Y, buttons),
            Input::Pressed(Action::Down) => self.step(Vec2::Y, buttons),
            Input::PointerMoved(_) | Input::Finger(..) | Input::Pressed(_) | Input::Released(_) => {}
        }
        if chosen.is_some() || self.focused != focused {
            world.sound(if chosen.is_some() { Sound::Click } else { Sound::Focus });
        }
        chosen
    }

    fn hover(&mut self, index: Option<usize>) {
        self.hovered = index;
        self.focused = self.focused.and(index.or(self.focused));
    }

    /// Moves the focus to the nearest button that lies wholly in a direction.
    fn step<T>(&mut self, direction: Vec2, buttons: &[Button<T>]) {
        let Some(from) = self.focused.and_then(|index| buttons.get(index).or(buttons.last())).map(|button| button.rect)
        else {
            return;
        };
        let cost = |to: Rect| {
            let (offset, reach) = (to.centre() - from.centre(), (to.size + from.size) / 2.0);
            let gap = offset.abs() - reach;
            let (ahead, aside) = (gap.dot(direction.abs()), gap.dot(direction.perp().abs()).max(0.0));
            (offset.dot(direction) > 0.0 && ahead > -1.0).then(|| ahead + 3.0 * aside + 0.05 * offset.length())
        };
        let costs = buttons.iter().enumerate().filter_map(|(index, button)| Some((index, cost(button.rect)?)));
        self.focused = costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index).or(self.focused);
        self.hovered = None;
    }

    pub fn draw<T>(&self, scene: &mut Scene, buttons: &[Button<T>], unit: f32) {
        for (index, &Button { rect, style, icon, ref label, .. }) in buttons.iter().enumerate() {
            let is = |state: Option<usize>| state == Some(index);
            let (top, bottom, radius) = match style {
                Style::Main => (Ink::rgb(0x35c96f), Ink::rgb(0x128a42), rect.size.y / 2.0),
                Style::Plain => (Ink::rgb(0x2f74d0), Ink::rgb(0x17458f), rect.size.y / 2.0),
                Style::Card => (Ink::rgb(0x10366b), ink::NAVY, 16.0 * unit),
                Style::Bare => continue,
            };
            let (glow, share) =
                if is(self.pressed) { (ink::NAVY, 0.25) } else { (ink::WHITE, 0.14 * f32::from(is(self.hovered))) };
            let (border, width) = if is(self.focused) { (ink::GOLD, 4.0) } else { (ink::AQUA.faded(0.55), 2.0) };
            let panel = Panel::new(top.mixed(glow, share), radius).shaded_to(bottom.mixed(glow, share));
            let rect = Rect { min: rect.min + vec2(0.0, 2.0 * unit * f32::from(is(self.pressed))), ..rect };
            scene.add(panel.bordered(border, width * unit), rect);

            let mut room = rect.shrunk((16.0 * unit).min(rect.size.x / 10.0), 8.0 * unit);
            if let Some(icon) = icon {
                let centre = if label.is_empty() { rect.centre() } else { rect.min + rect.size.y * vec2(0.62, 0.5) };
                scene.add(icon, Rect::centred(centre, Vec2::splat(rect.size.y * 0.56)));
                room = room.shrunk(rect.size.y * 0.64, 0.0);
            }
            if !label.is_empty() {
                scene.add(Text::new(label, (rect.size.y * 0.48).min(23.0 * unit)), room);
            }
        }
    }
}
