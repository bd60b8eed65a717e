//! Turning sprites into pixels.

mod atlas;
mod lettering;
mod painter;

pub use atlas::{Atlas, PageId, Quad, Textures};
pub use lettering::can_write;
pub use painter::Painter;
/// Premultiplied sRGB pixels.
pub use resvg::tiny_skia::Pixmap;
