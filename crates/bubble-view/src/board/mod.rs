//! Boards and their pieces at rest, as the game, the editor and thumbnails all draw them.

pub mod heat;
mod piece;
mod shot;
pub mod tank;
pub mod thumbnail;
pub mod tray;

pub use piece::draw_piece;
pub(crate) use piece::ink_of;
pub use shot::Shot;
