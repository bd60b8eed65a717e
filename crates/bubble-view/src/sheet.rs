//! The three shapes that screens are laid out for.

use glam::{Vec2, vec2};

use crate::geometry::Rect;

/// A screen is laid out on a sheet of a fixed number of design pixels, which is scaled to fit the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    /// A desktop or a tablet.
    Wide,
    /// An upright phone or tablet.
    Tall,
    /// A phone on its side.
    Low,
}

impl Sheet {
    /// A design pixel on the smallest phone, of 360×640 points. It makes 54 of them a button that a finger can hit,
    /// and 15 a letter that can be read.
    pub const PHONE_UNIT: f32 = 360.0 / 440.0;

    /// `area` is in points.
    pub fn of(area: Rect) -> Self {
        if Self::Wide.unit(area) >= Self::PHONE_UNIT && area.size.x >= area.size.y {
            Self::Wide
        } else if area.size.x < area.size.y {
            Self::Tall
        } else {
            Self::Low
        }
    }

    pub fn size(self) -> Vec2 {
        match self {
            Self::Wide => vec2(1040.0, 720.0),
            Self::Tall => vec2(440.0, 780.0),
            Self::Low => vec2(780.0, 440.0),
        }
    }

    /// The size of a design pixel: 1 in a window of 1280×720.
    pub fn unit(self, area: Rect) -> f32 {
        let fit = (area.size / self.size()).min_element();
        // A window that is a little too small to be wide should not have larger buttons for it.
        if self == Self::Low { fit.min(1.0) } else { fit }
    }
}
