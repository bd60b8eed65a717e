//! `bubble replay`

use std::path::PathBuf;

use anyhow::{Context, Result};
use bubble_storage::RecordingError;

use crate::load;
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
        let replay = || -> Result<_, RecordingError> {
            let recording = load::files().read_recording(&self.file)?;
            let mut transcript = Transcript::new(recording.start()?.game(None), self.json);
            let played = recording.replay(|game, turn, stamp| transcript.add(game, &turn, stamp))?;
            Ok((transcript, played))
        };
        let (transcript, played) = replay().with_context(|| self.file.display().to_string())?;
        transcript.print(&played)
    }
}
