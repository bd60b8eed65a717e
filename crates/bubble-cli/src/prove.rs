//! `bubble prove`

use std::path::PathBuf;

use anyhow::Result;
use bubble_bot::Proof;
use bubble_model::Seed;
use serde_json::json;

use crate::{load, output, solve};

/// Search every line of play with one seed, as far as a few seconds allow.
#[derive(clap::Args)]
pub struct Prove {
    level: PathBuf,
    /// Fix every random draw. Without it, the level's own seed is used, or else 0.
    #[arg(long)]
    seed: Option<Seed>,
    /// Print the verdict as JSON.
    #[arg(long)]
    json: bool,
}

impl Prove {
    pub fn run(self) -> Result<()> {
        let level = load::level(&self.level)?;
        let seed = level.seed_for(self.seed, 0);
        output::show_spinner("searching");
        let proof = Proof::thorough(&level, seed);
        let moves = proof.win.as_ref().map(solve::moves);
        if self.json {
            return output::print_json(&json!({
                "seed": seed, "verdict": proof.verdict.to_string(), "shortest": proof.shortest,
                "solutions": proof.solutions, "moves": moves, "tolerance": proof.tolerance(), "searched": proof.searched,
            }));
        }
        let win = moves.map_or_default(|moves| format!("\n--seed {seed} --moves=\"{moves}\""));
        output::print(format!("With seed {seed}: {}{win}", proof.summary()))
    }
}
