//! All that the editor keeps on the disk besides the level in hand.

mod launch;
mod open_pack;
mod preferences;
mod recovery;
mod transfer;
mod watcher;

pub use launch::open_in_game;
pub use open_pack::OpenPack;
pub use preferences::Preferences;
pub use recovery::{Orphan, Recovery};
pub use transfer::{copy_pack, import_set, install_pack, new_pack};
pub use watcher::Watcher;
