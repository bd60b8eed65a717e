//! The panels round the canvas. Each draws itself and gives the commands that were asked for.

pub mod banner;
mod charts;
mod controls;
pub mod history;
pub mod inspector;
pub mod menu;
pub mod pack;
pub mod people;
pub mod playtest;
mod problems;
pub mod source;
pub mod status_bar;
pub mod toolbar;
