//! `bubble play`

use std::path::PathBuf;

use anyhow::{Context, Result};
use bubble_model::{Game, Seed};

use crate::transcript::Transcript;
use crate::{load, save};

/// Play some moves in a level and show the board.
#[derive(clap::Args)]
pub struct Play {
    level: PathBuf,
    /// Fix every random draw. Without it, the level's own seed is used, or else a new one.
    #[arg(long)]
    seed: Option<Seed>,
    /// Moves with spaces between them: angles such as `-12.25` and `swap`, or for match-3 `3,4:3,5`.
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    moves: String,
    /// Save the game as a recording.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print every turn as JSON.
    #[arg(long)]
    json: bool,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let level = load::level(&self.level)?;
        let mut game = Game::new(level.clone(), level.seed_for(self.seed, rand::random()));
        let mut transcript = Transcript::new(&game, self.json);
        for (number, text) in (1..).zip(self.moves.split_whitespace()) {
            let turn = game.parse_move(text).and_then(|played| game.play(played));
            let turn =
                turn.with_context(|| format!("move {number} (`{text}`) is illegal with seed {}", game.seed()))?;
            transcript.add(&game, &turn, None);
        }
        save::recording(&game, self.record.as_deref())?;
        transcript.print(&game.into())
    }
}
