//! The bubble shooter.
//!
//! [`Layout`] and [`Flight`] are the geometry, [`Sight`] looks landings up in tables made from it,
//! [`Field`] works out what a landing does to a [`Board`], and [`Shooter`] runs the turn.

mod aim;
mod aim_table;
mod board;
mod event;
mod field;
mod flight;
mod impact;
mod launcher;
mod layout;
mod opening;
mod rivalry;
mod setup;
mod sight;
mod turn;

pub use aim::{Aim, Move};
pub use aim_table::Landing;
pub use board::Board;
pub use event::Event;
pub use field::Field;
pub use flight::Flight;
pub use impact::Impact;
pub use launcher::Launcher;
pub use layout::{Layout, Point, ROW_HEIGHT, Shape};
pub(crate) use rivalry::Rivalry;
pub use setup::{Deal, Guide, Pressure, PressureCounts, Setup};
pub use sight::{Sight, Window};
pub use turn::{Seen, Shooter, State};

/// The words in a set that holds the largest field.
pub const WIDEST: usize = 7;
