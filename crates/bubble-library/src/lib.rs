//! The two places that the game and the editor both find levels in.

mod home;
mod shipped;

pub use home::Home;
pub use shipped::Shipped;
