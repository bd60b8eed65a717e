//! The level editor.
//!
//! A [`Document`] is a level's text and its history: every edit makes new text, and everything on
//! the screen is read back from that. `board` holds the painting operations, `canvas` and `panels`
//! the widgets, `bots` the background work and `files` all that touches the disk.

mod actions;
mod board;
mod bots;
mod canvas;
mod command;
mod desk;
mod dialogs;
mod document;
mod editor;
mod edits;
mod files;
mod filing;
mod panels;
mod style;
mod surface;
mod task;
mod templates;

pub use document::Document;
pub use editor::{Editor, Options};
pub use panels::inspector::TABS;
