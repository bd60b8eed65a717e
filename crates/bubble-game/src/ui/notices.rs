//! A few words at the top of the window, one message at a time.

use std::collections::VecDeque;

use bubble_view::{Panel, Rect, Scene, ink};
use glam::vec2;

use super::page::Page;

#[derive(Debug, Default)]
pub struct Notices {
    queue: VecDeque<String>,
    /// The seconds for which the first has been on show.
    age: f32,
}

impl Notices {
    pub fn update(&mut self, elapsed: f32, new: impl Iterator<Item = String>) {
        for notice in new {
            self.queue.extend((!self.queue.contains(&notice)).then_some(notice));
        }
        let Some(first) = self.queue.front() else { return };
        self.age += elapsed;
        let reading_time = first.len() as f32 / 18.0;
        if self.age > reading_time + if self.queue.len() > 1 { 0.0 } else { 1.5 } {
            (_, self.age) = (self.queue.pop_front(), 0.0);
        }
    }

    pub fn draw(&self, scene: &mut Scene) {
        let (page, Some(notice)) = (Page::of(scene.area()), self.queue.front()) else { return };
        let (length, lines) = (notice.len() as f32, (notice.len() / 64 + 1).min(5) as f32);
        let size = vec2((60.0 + 9.0 * length).min(640.0), 10.0 + 22.0 * lines);
        let rect =
            Rect::centred(scene.area().at(0.5, 0.0) + vec2(0.0, 4.0 + size.y / 2.0) * page.unit, size * page.unit);
        scene.add(Panel::glass(page.unit).opaque().bordered(ink::GOLD, 2.0 * page.unit), rect);
        scene.add(page.text(notice, 17.0), rect.shrunk(18.0 * page.unit, 4.0 * page.unit));
    }
}
