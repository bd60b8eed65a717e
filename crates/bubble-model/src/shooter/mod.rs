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
mod known;
mod launcher;
mod layout;
mod opening;
mod setup;
mod sight;
mod turn;
mod versus_side;

use std::ops::RangeInclusive;

use crate::colour::Colour;
pub use aim::{Aim, Move};
pub use aim_table::Landing;
pub use board::Board;
pub use event::Event;
pub use field::Field;
pub use flight::Flight;
pub use impact::{Hits, Impact};
pub use known::Known;
pub use launcher::Launcher;
pub use layout::{Layout, Point, ROW_HEIGHT, Shape};
pub use setup::{Deal, Guide, Pressure, PressureCounts, Setup};
pub use sight::{Sight, Window};
pub use turn::{Seen, Shooter, State};
pub(crate) use versus_side::VersusSide;

/// The blocks in a set that holds the largest field.
pub const WIDEST: usize = 4;

/// How wide a field may be, which row may be the one that loses, and how many colours it may draw from.
pub const COLUMNS: RangeInclusive<usize> = 4..=20;
pub const MAX_ROWS: RangeInclusive<usize> = 4..=20;
pub const COLOURS: RangeInclusive<usize> = 2..=Colour::ALL.len();
