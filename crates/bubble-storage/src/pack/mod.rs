//! Folders of levels.

mod folder;
mod walk;

pub use folder::Pack;

/// In a pack and all the packs within it.
pub(crate) const MAX_LEVELS: usize = 200_000;

pub(crate) fn too_many(limit: usize, things: &str) -> String {
    format!("it holds over {limit} {things}, the limit for a pack")
}
