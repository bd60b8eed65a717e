//! Rectangles, and the mapping between a board and the screen.

use glam::{Vec2, vec2};

/// An upright rectangle, with y pointing down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub size: Vec2,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), size: vec2(width, height) }
    }

    pub fn of_size(size: Vec2) -> Self {
        Self { min: Vec2::ZERO, size }
    }

    pub fn centred(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, size }
    }

    pub fn max(self) -> Vec2 {
        self.min + self.size
    }

    pub fn centre(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// The point at some fractions of the width and height.
    pub fn at(self, x: f32, y: f32) -> Vec2 {
        self.min + self.size * vec2(x, y)
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max()).all()
    }

    /// With a margin taken off each side.
    pub fn shrunk(self, x: f32, y: f32) -> Self {
        Self::centred(self.centre(), (self.size - 2.0 * vec2(x, y)).max(Vec2::ZERO))
    }

    /// A full-width strip, `down` from the top.
    pub fn strip(self, down: f32, height: f32) -> Self {
        Self::new(self.min.x, self.min.y + down, self.size.x, height)
    }

    /// All but the top.
    pub fn below(self, down: f32) -> Self {
        self.strip(down, (self.size.y - down).max(0.0))
    }

    /// A full-height part, `across` from the left.
    pub fn slice(self, across: f32, width: f32) -> Self {
        Self::new(self.min.x + across, self.min.y, width, self.size.y)
    }

    /// All but the left.
    pub fn beyond(self, across: f32) -> Self {
        self.slice(across, (self.size.x - across).max(0.0))
    }

    /// One of `count` equal columns with gaps between them.
    pub fn column(self, index: usize, count: usize, gap: f32) -> Self {
        let width = (self.size.x + gap) / count as f32 - gap;
        Self::new(self.min.x + index as f32 * (width + gap), self.min.y, width, self.size.y)
    }
}

/// Maps a board's own units, in which a piece is 1 across, to pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where the board's origin is on the screen.
    pub origin: Vec2,
    /// The pixels in a unit; never zero.
    pub scale: f32,
}

impl Camera {
    /// Shows `world` as large as it fits in `screen`. Spare room is split by `anchor`: 0.5 centres.
    pub fn fitting(world: Rect, screen: Rect, anchor: Vec2) -> Self {
        let scale = (screen.size / world.size).min_element().max(1e-3);
        Self { origin: screen.min + (screen.size - world.size * scale) * anchor - world.min * scale, scale }
    }

    pub fn to_screen(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    pub fn to_world(self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.scale
    }

    pub fn rect(self, world: Rect) -> Rect {
        Rect { min: self.to_screen(world.min), size: world.size * self.scale }
    }

    /// The pixels of a square on the board.
    pub fn square(self, centre: Vec2, side: f32) -> Rect {
        self.rect(Rect::centred(centre, Vec2::splat(side)))
    }

    /// The same view with the board moved.
    pub(crate) fn shifted(self, by: Vec2) -> Self {
        Self { origin: self.to_screen(by), ..self }
    }
}
