//! What the game is given by the program or page round it, and what it asks of that.

use std::path::PathBuf;
use std::sync::Arc;

use bubble_model::Seed;
use bubble_storage::{Home, Worker};

/// How the game is started.
pub struct Options {
    pub host: Host,
    pub home: Home,
    /// Writes the saves.
    pub worker: Arc<dyn Worker>,
    /// A level, pack, recording or link to open at once.
    pub path: Option<PathBuf>,
    /// Fixes every random draw.
    pub seed: Option<Seed>,
    /// Where the seeds of games come from otherwise. It should differ from one run to the next.
    pub entropy: Seed,
    /// A tag such as `zh-CN`.
    pub system_language: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Host {
    Desktop,
    /// It cannot be quit, has no folders to browse, and fetches any font that it lacks.
    Browser {
        /// Until the player has used something, tips go by this.
        is_touched: bool,
        /// That of an exported site, which takes the campaign's place.
        pack: Option<PathBuf>,
    },
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Let the player choose a file, and report it as dropped.
    ChooseFile,
    /// A browser's storage is out of the player's reach, so this file is to be handed over.
    Download(PathBuf),
}
