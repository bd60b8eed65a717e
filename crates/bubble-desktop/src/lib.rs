//! What the game's window and the editor's both need from a desktop.

mod failure;
mod placement;

pub use failure::report_no_window;
pub use placement::Program;
pub use winit::window::Window;
