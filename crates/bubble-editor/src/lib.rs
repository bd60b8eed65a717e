//! The level editor.
//!
//! The [`workspace`] holds the levels and their history, and makes every change. `canvas`, `panels`
//! and `dialogs` draw it and answer in `commands`, which the [`Editor`] runs once a frame is drawn.
//! `bots` playtest in the background, `people` gathers testers' games, and `system` is the rest of the desktop.

mod bots;
mod canvas;
mod commands;
mod dialogs;
mod editor;
mod panels;
mod people;
mod style;
mod surface;
mod system;
mod task;
pub mod workspace;

pub use editor::{Editor, Options};
pub use panels::inspector::TABS;
