//! Painting a board, with no widgets: an [`EditGrid`] of cells and the operations on it.

mod clip;
mod edit_grid;
mod flip;
mod reshape;
mod strokes;

pub use clip::Clip;
pub use edit_grid::{EditGrid, Paint, Spot, repaint};
pub use flip::{Axis, Flip};
