//! `bubble solve`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bubble_model::{Game, Seed};
use serde_json::json;

use crate::output::{self, count};
use crate::{load, save};

/// Search for a short win with one seed.
#[derive(clap::Args)]
pub struct Solve {
    level: PathBuf,
    /// Fix every random draw. Without it, the level's own seed is used, or else a new one.
    #[arg(long)]
    seed: Option<Seed>,
    /// Save the win as a recording.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the win as JSON.
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let level = load::level(&self.level)?;
        ensure!(!level.rules.goal.is_endless(), "a win was not found: the level is endless");
        let seed = level.seed_for(self.seed, rand::random());
        output::show_spinner("searching");
        let game = bubble_bot::solve(&level, seed).with_context(|| {
            format!(
                "{}: a win was not found with seed {seed}, which does not prove that there is none",
                self.level.display()
            )
        })?;
        save::recording(&game, self.record.as_deref())?;
        let (turns, score, moves) = (game.progress().moves, game.progress().score, moves(&game));
        match self.json {
            true => output::print_json(&json!({ "seed": seed, "moves": moves, "turns": turns, "score": score })),
            false => output::print(format!(
                "won in {} with {score} points:\n--seed {seed} --moves=\"{moves}\"",
                count(turns as usize, "move")
            )),
        }
    }
}

/// A game's moves, as `play` takes them.
pub fn moves(game: &Game) -> String {
    bubble_model::row_text(game.history())
}
