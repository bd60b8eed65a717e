//! Painting a board, with no widgets: a [`Sheet`] of cells and the operations on it.

mod clip;
mod reshape;
mod sheet;
mod strokes;

pub use clip::Clip;
pub use sheet::{Paint, Sheet, Spot, repaint};
