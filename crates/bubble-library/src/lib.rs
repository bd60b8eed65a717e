//! What the game and the editor share on the disk: the shipped levels, and the user's folder.

mod home;
mod kept;
pub mod names;
mod shipped;

pub use home::Home;
pub use kept::{KeepError, Kept};
pub use shipped::Shipped;
