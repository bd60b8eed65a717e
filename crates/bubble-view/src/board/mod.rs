//! Boards and their pieces at rest, as the game, the editor and thumbnails all draw them.

pub mod heat;
pub mod match3_board;
mod piece;
pub mod shooter_board;
mod shot;
pub mod thumbnail;

pub use piece::draw_piece;
pub(crate) use piece::ink_of;
pub use shot::Shot;
