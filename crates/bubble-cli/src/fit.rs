//! `bubble fit`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bubble_storage::names;
use serde_json::json;

use crate::load;
use crate::output::{self, plain};
use crate::save::Output;

/// Find the skill that best explains people's games, and write it as a bot.
#[derive(clap::Args)]
pub struct Fit {
    /// Results files from the game or the server, recordings, or folders of them.
    #[arg(required = true)]
    results: Vec<PathBuf>,
    /// The bot's file, for `--bot`.
    #[arg(long, value_name = "BOT.toml")]
    out: PathBuf,
    /// Print the fit as JSON.
    #[arg(long)]
    json: bool,
}

impl Fit {
    pub fn run(self) -> Result<()> {
        ensure!(
            names::has_extension(&self.out, "toml"),
            "--out must end in `.toml`, which is how `--bot` knows a file"
        );
        Output::Bot.check(&self.out)?;
        let (results, outcome) = load::results(&self.results)?;
        output::show_spinner("fitting");
        let fit = bubble_bot::Fit::to(&results.observed())?;
        Output::Bot.write(&self.out, fit.skill.to_toml())?;
        fit.warnings.iter().for_each(output::warn);
        let file = self.out.display().to_string();
        if self.json {
            // Through text, which does not show the digits that an `f32` gains as an `f64`.
            let mut skills: serde_json::Map<_, _> = serde_json::from_str(&serde_json::to_string(&fit.skill)?)?;
            skills.remove("format");
            output::print_json(&json!({
                "file": file, "attempts": fit.attempts, "moves": fit.moves, "skills": skills,
                "held_out": fit.held_out, "warnings": fit.warnings,
            }))?;
        } else {
            output::print(format!("{}\nThe bot is in {}", fit.summary().join("\n"), plain(file)))?;
        }
        outcome
    }
}
