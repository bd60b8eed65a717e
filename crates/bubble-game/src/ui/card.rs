//! A panel over a game, with buttons at its foot.

use bubble_view::{Art, Panel, Rect, Scene, ease, ink};
use glam::vec2;

use super::menu::{Button, Menu, Style};
use super::page::Page;

/// A result takes no key or click for this many seconds, since the player may still be firing.
pub const SETTLING: f32 = 0.6;

const WIDTH: f32 = 520.0;
const ROW: f32 = 64.0;

pub struct Card<T> {
    page: Page,
    rect: Rect,
    pub buttons: Vec<Button<T>>,
}

impl<T> Card<T> {
    /// `body` is the height that is left above the buttons. The first choice is the main one and
    /// has a row to itself; the others go two to a row.
    pub fn new(area: Rect, body: f32, choices: Vec<(T, String)>) -> Self {
        let (page, count) = (Page::of(area), choices.len());
        let height = body + ROW * (1 + count / 2) as f32 + 20.0;
        let button = |(index, (choice, label)): (usize, (T, String))| {
            let y = body - height / 2.0 + ROW * index.div_ceil(2) as f32 + 27.0;
            let is_alone = index == 0 || index % 2 == 1 && index + 1 == count;
            let (x, width) = if is_alone { (0.0, 460.0) } else { (if index % 2 == 1 { -117.5 } else { 117.5 }, 225.0) };
            Button::new(choice, page.rect(x, y, width, 54.0)).labelled(label).styled(if index == 0 {
                Style::Main
            } else {
                Style::Plain
            })
        };
        Self {
            page,
            rect: page.rect(0.0, 0.0, WIDTH, height),
            buttons: choices.into_iter().enumerate().map(button).collect(),
        }
    }

    /// A strip across the card, some design pixels from its top.
    pub fn line(&self, down: f32, height: f32) -> Rect {
        self.rect.shrunk(30.0 * self.page.unit, 0.0).strip(down * self.page.unit, height * self.page.unit)
    }

    pub fn draw_octopus(&self, scene: &mut Scene, mood: Art, down: f32, height: f32) {
        // Its body is left of the middle of its drawing.
        let line = self.line(down, height);
        scene.add(mood, Rect::centred(line.centre() + vec2(0.14 * line.size.y, 0.0), vec2(1.36, 1.0) * line.size.y));
    }

    /// `shown` runs from 0 to 1 as it arrives.
    pub fn draw(&self, scene: &mut Scene, heading: &str, menu: &Menu, shown: f32, body: impl FnOnce(&mut Scene)) {
        scene.add(ink::NAVY.faded(0.55), scene.area()).fade(shown);
        let card = scene.group(|scene| {
            scene.add(Panel::glass(self.page.unit).opaque(), self.rect);
            scene.add(self.page.text(heading, 38.0), self.line(24.0, 50.0));
            body(scene);
            menu.draw(scene, &self.buttons, self.page.unit);
        });
        card.scale(self.rect.centre(), 0.8 + 0.2 * ease::overshoot(shown)).fade(shown);
    }
}
