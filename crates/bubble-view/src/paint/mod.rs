//! Turning sprites into pixels.

mod atlas;
mod lettering;
mod pages;
mod painter;
mod raster_worker;

pub use atlas::{Atlas, Quad, Readiness};
pub use lettering::can_write;
pub use pages::{PageId, Textures};
pub use painter::{ImageKey, Painter, Raster};
pub use raster_worker::Rasteriser;
/// Premultiplied sRGB pixels.
pub use resvg::tiny_skia::Pixmap;
