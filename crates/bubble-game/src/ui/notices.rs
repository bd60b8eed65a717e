//! A few words at the top of the window.

use bubble_view::{Panel, Rect, Scene, ink, words};
use glam::vec2;

use super::page::Page;

/// Any more wait their turn.
const MOST_SHOWN: usize = 3;

/// Each message, and the seconds that it has left.
#[derive(Debug, Default)]
pub struct Notices(Vec<(String, f32)>);

impl Notices {
    pub fn update(&mut self, elapsed: f32, new: impl Iterator<Item = String>) {
        self.0.iter_mut().take(MOST_SHOWN).for_each(|(_, left)| *left -= elapsed);
        self.0.retain(|&(_, left)| left > 0.0);
        for notice in new {
            let reading_time = 1.5 + notice.len() as f32 / 18.0;
            self.0.retain(|(shown, _)| *shown != notice);
            self.0.push((notice, reading_time));
        }
    }

    pub fn draw(&self, scene: &mut Scene) {
        let (page, mut top) = (Page::of(scene.area()), 4.0);
        for (notice, _) in self.0.iter().take(MOST_SHOWN) {
            let (length, widest) = (9.0 * words::width(notice) as f32, page.pick(640.0, 424.0, 640.0));
            let lines = (length / (widest - 64.0)).ceil().clamp(1.0, 6.0);
            let size = vec2((60.0 + length).min(widest), 10.0 + 22.0 * lines);
            let centre = scene.area().at(0.5, 0.0) + vec2(0.0, top + size.y / 2.0) * page.unit;
            let rect = Rect::centred(centre, size * page.unit);
            scene.add(Panel::glass(page.unit).opaque().bordered(ink::GOLD, 2.0 * page.unit), rect);
            scene.add(page.text(notice, 17.0), rect.shrunk(18.0 * page.unit, 4.0 * page.unit));
            top += size.y + 4.0;
        }
    }
}
