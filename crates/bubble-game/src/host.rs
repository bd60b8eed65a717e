//! What the game is given by the program or page round it, and what it asks of that.

use std::path::PathBuf;
use std::sync::Arc;

use bubble_model::Seed;
use bubble_storage::{Home, Worker};
use rust_i18n::t;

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
    /// Where the seeds of games come from otherwise, and the ids of testers and attempts. It should be random.
    pub entropy: u64,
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
        /// The link of that pack, if a server that takes attempts is serving it. A page sends nothing anywhere else.
        server: Option<String>,
    },
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Let the player choose a file, and report it as dropped.
    ChooseFile,
    /// A browser's storage is out of the player's reach, so this file is to be handed over.
    Download { name: String, bytes: Vec<u8> },
    /// Post this, and report it as answered. There is one at a time.
    Send { url: String, body: String },
    /// A phone's keyboard is a browser's to show, so it is to ask for some text, and report that as entered.
    Text(Prompt),
}

/// A question that is answered by typing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub heading: String,
    /// The answer so far.
    pub text: String,
    /// In characters.
    pub most: usize,
    /// The labels of the two buttons.
    pub accept: String,
    pub cancel: String,
}

impl Prompt {
    pub(crate) fn new(heading: impl Into<String>, text: &str, most: usize) -> Self {
        let (accept, cancel) = (t!("typing.accept").into(), t!("typing.cancel").into());
        Self { heading: heading.into(), text: text.to_owned(), most, accept, cancel }
    }
}
