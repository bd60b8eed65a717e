//! A panel over a game, with buttons at its foot.

use bubble_view::{Art, Panel, Rect, Scene, Sheet, ease, ink};
use glam::vec2;

use super::menu::{Button, Menu, Style};
use super::page::Page;

/// A result takes no key or click for this many seconds, since the player may still be firing.
pub const SETTLING: f32 = 0.6;

const ROW: f32 = 64.0;
const MARGIN: f32 = 30.0;

pub struct Card<T> {
    page: Page,
    rect: Rect,
    /// Where the heading and the body go.
    inside: Rect,
    pub buttons: Vec<Button<T>>,
}

impl<T> Card<T> {
    /// `body` is the height that is left above the buttons. The first choice is the main one and
    /// has a row to itself; the others go two to a row.
    pub fn new(area: Rect, body: f32, choices: Vec<(T, String)>) -> Self {
        let (page, count) = (Page::of(area), choices.len());
        let height = body + ROW * (1 + count / 2) as f32 + 20.0;
        if page.sheet == Sheet::Low && height > 2.0 * page.bottom - 4.0 {
            return Self::sideways(page, body, choices);
        }
        let (width, full) = page.pick((520.0, 460.0), (424.0, 388.0), (520.0, 460.0));
        let place = |index: usize| {
            let y = body - height / 2.0 + ROW * index.div_ceil(2) as f32 + 27.0;
            let (row, is_alone) = (page.rect(0.0, y, full, 54.0), index == 0 || index % 2 == 1 && index + 1 == count);
            if is_alone { row } else { row.column((index + 1) % 2, 2, 10.0 * page.unit) }
        };
        let (rect, inside) = (page.rect(0.0, 0.0, width, height), page.rect(0.0, 0.0, full, height));
        Self { page, rect, inside, buttons: buttons(choices, place) }
    }

    /// With the buttons beside the body, since there is no room below it.
    fn sideways(page: Page, body: f32, choices: Vec<(T, String)>) -> Self {
        let middle = (choices.len() - 1) as f32 / 2.0;
        let height = (body + 16.0).max(ROW * choices.len() as f32 + MARGIN);
        let place = |index: usize| page.rect(225.0, ROW * (index as f32 - middle), 250.0, 54.0);
        let (rect, inside) = (page.rect(0.0, 0.0, 760.0, height), page.rect(-135.0, 0.0, 430.0, height));
        Self { page, rect, inside, buttons: buttons(choices, place) }
    }

    /// A strip across the card, some design pixels from its top.
    pub fn line(&self, down: f32, height: f32) -> Rect {
        self.inside.strip(down * self.page.unit, height * self.page.unit)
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

fn buttons<T>(choices: Vec<(T, String)>, place: impl Fn(usize) -> Rect) -> Vec<Button<T>> {
    let button = |(index, (choice, label)): (usize, (T, String))| {
        Button::new(choice, place(index)).labelled(label).styled(if index == 0 { Style::Main } else { Style::Plain })
    };
    choices.into_iter().enumerate().map(button).collect()
}
