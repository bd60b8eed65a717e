//! What the game's window and the editor's both need from a desktop.

mod failure;
mod http;
mod placement;

pub use failure::report_no_window;
pub use http::{Answer, HttpError, get, post};
pub use placement::Program;
pub use winit::window::Window;
