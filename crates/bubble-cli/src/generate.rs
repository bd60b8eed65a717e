//! `bubble generate`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bubble_bot::{Generated, Recipe, is_near};
use bubble_model::{Kind, Seed};
use bubble_storage::{Disk, Storage};
use clap::error::ErrorKind;
use serde_json::json;

use crate::{output, save, solve, values};

/// Make a level that the casual bot wins at a given rate, with a win that proves it.
#[derive(clap::Args)]
pub struct Generate {
    #[arg(long, default_value = "shooter", value_parser = values::kind(), ignore_case = true)]
    kind: Kind,
    /// The same seed and options always give the same level.
    #[arg(long, default_value_t = 0)]
    seed: Seed,
    /// [default: 9]
    #[arg(long)]
    columns: Option<usize>,
    /// The painted rows. [default: 8; match-3: 9]
    #[arg(long)]
    rows: Option<usize>,
    /// [default: 5]
    #[arg(long, alias = "colors")]
    colours: Option<u32>,
    #[arg(long, value_name = "PERCENT", default_value = "60", value_parser = values::percent)]
    win_rate: f64,
    /// The level file to write. Without it, the level is printed.
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Overwrite the level file if it is already there.
    #[arg(long)]
    force: bool,
    /// Save the win as a recording.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the level, its win rate and its win as JSON.
    #[arg(long)]
    json: bool,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        let usual = Recipe::new(self.kind, self.seed);
        let recipe = Recipe {
            columns: self.columns.unwrap_or(usual.columns),
            rows: self.rows.unwrap_or(usual.rows),
            colours: self.colours.unwrap_or(usual.colours),
            win_rate: self.win_rate,
            ..usual
        };
        if let Some(out) = self.out.as_ref().filter(|_| !self.force) {
            ensure!(!Disk.exists(out), "{} already exists; pass --force to overwrite it", out.display());
        }
        if let Err(usage) = recipe.check() {
            clap::Error::raw(ErrorKind::ValueValidation, format!("{usage}\n")).exit()
        }
        output::show_spinner("trying boards");
        let Generated { draft, tally, win } = recipe.generate()?;

        let (percent, moves) = (100.0 * tally.win_rate(), solve::moves(&win));
        let text = format!(
            "# Generated. The casual bot won {percent:.0}% of {} games.\n# One win: --seed {} --moves=\"{moves}\"\n{}",
            tally.games,
            win.seed(),
            draft.text(),
        );
        if !is_near(tally.win_rate(), self.win_rate) {
            output::warn(format!("no board that was tried comes nearer to {:.0}%", 100.0 * self.win_rate));
        }
        if let Some(out) = &self.out {
            save::level(out, &text)?;
        }
        save::recording(&win, self.record.as_deref())?;
        match (self.json, &self.out) {
            (true, _) => output::print_json(
                &json!({ "level": text, "win_rate": tally.win_rate(), "seed": win.seed(), "moves": moves }),
            ),
            (_, Some(out)) => {
                output::print(format!("{}: the casual bot wins {percent:.0}%", output::plain(out.display())))
            }
            (_, None) => output::print(text.trim_end()),
        }
    }
}
