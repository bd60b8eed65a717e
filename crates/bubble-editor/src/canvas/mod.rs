//! The middle of the window: the board, and painting, previewing and playing on it.

mod command;
mod easel;
mod hand;
mod lens;
mod picture;
mod shots;
mod swaps;
mod test_play;
mod toolbox;
mod trial;

pub use command::BoardCommand;
pub use easel::{Canvas, Overlay};
pub use picture::draw_paint;
pub use toolbox::{Swatch, Tool, Toolbox};
