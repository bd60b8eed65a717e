//! The editor, driven through its widgets as a designer would.

mod bots;
mod files;
mod history;
mod packs;
mod painting;
mod people;
mod previews;
mod rig;
mod settings;
mod sharing;
