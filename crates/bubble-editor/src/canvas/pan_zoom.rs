//! Zoom and pan.

use bubble_view::{Camera, Rect};
use glam::{Vec2, vec2};

const ZOOMS: [f32; 2] = [0.2, 6.0];

/// How the view differs from the one that fits the whole board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PanZoom {
    zoom: f32,
    /// In the board's units.
    pan: Vec2,
}

impl Default for PanZoom {
    fn default() -> Self {
        Self { zoom: 1.0, pan: Vec2::ZERO }
    }
}

impl PanZoom {
    pub fn camera(self, world: Rect, screen: Vec2) -> Camera {
        let fitted = Camera::fitting(world, Rect::of_size(screen), vec2(0.5, 0.5));
        // A whole number of pixels keeps the sprites sharp, and their sizes few.
        let scale = (fitted.scale * self.zoom).floor().clamp(4.0, 400.0);
        Camera { origin: (screen / 2.0 - (world.centre() - self.pan) * scale).round(), scale }
    }

    /// `fixed` stays where it is on the screen. It is measured from the middle of the view.
    pub fn zoom(&mut self, by: f32, fixed: Vec2) {
        let zoom = (self.zoom * by).clamp(ZOOMS[0], ZOOMS[1]);
        self.pan -= fixed * (1.0 - self.zoom / zoom);
        self.zoom = zoom;
    }

    /// The middle of the view stays over `reach`, so that the board cannot be lost. If it is
    /// already outside, as when the rows that it was over have gone, the whole board is shown.
    pub fn pan(&mut self, by: Vec2, world: Rect, reach: Rect) {
        if !reach.shrunk(-1.0, -1.0).contains(world.centre() - self.pan) {
            *self = Self::default();
        }
        let middle = world.centre() - self.pan - by;
        self.pan = world.centre() - middle.clamp(reach.min, reach.max());
    }
}
