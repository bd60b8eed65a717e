//! One file for each screen.

mod broken;
mod levels;
mod play;
mod result;
mod screen;
mod title;

pub use broken::Broken;
pub use levels::Levels;
pub use play::Play;
pub use screen::{Go, Screen, Source};
pub use title::Title;
