//! The panels round the canvas. Each draws itself and lists the commands that were asked for.

pub mod charts;
mod controls;
pub mod inspector;
pub mod menu;
pub mod pack;
pub mod playtest;
pub mod problems;
pub mod source;
pub mod toolbar;
