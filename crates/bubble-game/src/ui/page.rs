//! Laying a screen out in design pixels, whatever the window's size and shape.

use bubble_view::{Art, Rect, Scene, Sheet, Text, ink};
use glam::{Vec2, vec2};

/// A sheet, centred in the window. Its origin is its centre.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub sheet: Sheet,
    /// The size of a design pixel, in points.
    pub unit: f32,
    /// The distance to its bottom edge.
    pub bottom: f32,
    centre: Vec2,
}

impl Page {
    pub fn of(area: Rect) -> Self {
        let sheet = Sheet::of(area);
        Self { sheet, unit: sheet.unit(area), bottom: sheet.size().y / 2.0, centre: area.centre() }
    }

    /// The one of three that is for this page's sheet.
    pub fn pick<T>(self, wide: T, tall: T, low: T) -> T {
        match self.sheet {
            Sheet::Wide => wide,
            Sheet::Tall => tall,
            Sheet::Low => low,
        }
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
        self.rect(x, self.bottom - self.pick(46.0, 34.0, 32.0), width, 54.0)
    }

    pub fn text(self, words: impl AsRef<str>, size: f32) -> Text {
        Text::new(words, size * self.unit)
    }

    pub fn draw_heading(self, scene: &mut Scene, words: impl AsRef<str>) {
        let (size, down, width, height) =
            self.pick((42.0, 46.0, 480.0, 56.0), (34.0, 34.0, 420.0, 48.0), (30.0, 26.0, 740.0, 40.0));
        scene.add(self.text(words, size).outlined(ink::NAVY), self.rect(0.0, down - self.bottom, width, height));
    }

    pub fn draw_subheading(self, scene: &mut Scene, words: impl AsRef<str>) {
        let (down, width, height) = self.pick((92.0, 620.0, 28.0), (78.0, 420.0, 40.0), (58.0, 740.0, 24.0));
        scene.add(self.text(words, 18.0).outlined(ink::NAVY), self.rect(0.0, down - self.bottom, width, height));
    }
}

/// A row of stars as high as `area`, the first `lit` of them lit.
pub fn draw_stars(scene: &mut Scene, area: Rect, lit: u32, of: u32) {
    for star in 0..of {
        let centre = area.centre() + vec2((star as f32 - (of - 1) as f32 / 2.0) * 0.92 * area.size.y, 0.0);
        scene.add(if star < lit { Art::Star } else { Art::StarEmpty }, Rect::centred(centre, Vec2::splat(area.size.y)));
    }
}
