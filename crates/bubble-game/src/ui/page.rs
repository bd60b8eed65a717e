//! Laying a screen out in design pixels, whatever the window's size and shape.

use bubble_view::{Art, Rect, Scene, Text, ink};
use glam::{Vec2, vec2};

const LANDSCAPE: Vec2 = vec2(1040.0, 720.0);
const PORTRAIT: Vec2 = vec2(660.0, 1040.0);

/// A sheet of one of two fixed sizes, centred in the window. Its origin is its centre.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    /// The size of a design pixel: 1 in a window of 1280×720.
    pub unit: f32,
    pub is_portrait: bool,
    /// The distance to its bottom edge.
    pub bottom: f32,
    centre: Vec2,
}

impl Page {
    pub fn of(area: Rect) -> Self {
        let fit = |size: Vec2| (area.size / size).min_element();
        let is_portrait = fit(PORTRAIT) > fit(LANDSCAPE);
        let size = if is_portrait { PORTRAIT } else { LANDSCAPE };
        Self { unit: fit(size), is_portrait, bottom: size.y / 2.0, centre: area.centre() }
    }

    /// The same page with its origin elsewhere.
    pub fn centred_on(self, centre: Vec2) -> Self {
        Self { centre, ..self }
    }

    /// The pixels of a rectangle with its centre at `x`, `y`.
    pub fn rect(self, x: f32, y: f32, width: f32, height: f32) -> Rect {
        Rect::centred(self.centre + vec2(x, y) * self.unit, vec2(width, height) * self.unit)
    }

    /// Where a button of the bottom row goes.
    pub fn footer(self, x: f32, width: f32) -> Rect {
        self.rect(x, self.bottom - 46.0, width, 54.0)
    }

    pub fn text(self, words: impl AsRef<str>, size: f32) -> Text {
        Text::new(words, size * self.unit)
    }

    pub fn draw_heading(self, scene: &mut Scene, words: impl AsRef<str>) {
        scene.add(self.text(words, 42.0).outlined(ink::NAVY), self.rect(0.0, 46.0 - self.bottom, 480.0, 56.0));
    }

    pub fn draw_subheading(self, scene: &mut Scene, words: impl AsRef<str>) {
        scene.add(self.text(words, 18.0).outlined(ink::NAVY), self.rect(0.0, 92.0 - self.bottom, 620.0, 28.0));
    }
}

/// A row of stars as high as `area`, the first `lit` of them lit.
pub fn draw_stars(scene: &mut Scene, area: Rect, lit: u32, of: u32) {
    for star in 0..of {
        let centre = area.centre() + vec2((star as f32 - (of - 1) as f32 / 2.0) * 0.92 * area.size.y, 0.0);
        scene.add(if star < lit { Art::Star } else { Art::StarEmpty }, Rect::centred(centre, Vec2::splat(area.size.y)));
    }
}
