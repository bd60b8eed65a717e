//! The editor, driven through its widgets as a designer would.

mod bots;
mod files;
mod packs;
mod painting;
mod previews;
mod rig;
mod settings;
