//! Folders of levels.

mod folder;
mod manifest;
mod store;
mod walk;

pub use folder::Pack;
pub use manifest::MANIFEST;
pub use store::{Disk, Store};
