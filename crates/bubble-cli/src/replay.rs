//! `bubble replay`

use std::path::PathBuf;

use anyhow::{Context, Result};
use bubble_model::Recording;

use crate::transcript::Transcript;

/// Play a recording, and check that every move and the result come out as recorded.
#[derive(clap::Args)]
pub struct Replay {
    file: PathBuf,
    /// Print every turn as JSON.
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn run(self) -> Result<()> {
        let replay = || {
            let recording = Recording::open(&self.file)?;
            let mut transcript = Transcript::new(&recording.start()?, self.json);
            recording.replay(|game, turn| transcript.add(game, &turn)).map(|game| (transcript, game))
        };
        let (transcript, game) = replay().with_context(|| self.file.display().to_string())?;
        transcript.print(&game)
    }
}
