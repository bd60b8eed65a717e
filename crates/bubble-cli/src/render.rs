//! `bubble render`

use std::path::PathBuf;

use anyhow::{Context, Result};
use bubble_model::Seed;
use bubble_view::snapshot;
use clap::value_parser;
use glam::uvec2;

use crate::save::Output;
use crate::{load, output};

/// Draw a level as the game does.
#[derive(clap::Args)]
pub struct Render {
    level: PathBuf,
    /// The PNG file to write.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Fix the random colours. Without it, the level's own seed is used, or else 0.
    #[arg(long)]
    seed: Option<Seed>,
    /// In pixels.
    #[arg(long, default_value_t = 1280, value_parser = value_parser!(u32).range(64..=8192))]
    width: u32,
    /// In pixels.
    #[arg(long, default_value_t = 720, value_parser = value_parser!(u32).range(64..=8192))]
    height: u32,
    /// Print the file written and its seed as JSON.
    #[arg(long)]
    json: bool,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let level = load::level(&self.level)?;
        let theme = load::pack_theme(&self.level);
        let seed = level.seed_for(self.seed, 0);
        output::show_spinner("drawing");
        let png = snapshot(level, theme, seed, uvec2(self.width, self.height)).context("the picture has no size")?;
        Output::Picture.write(&self.out, png)?;
        match self.json {
            true => output::print_json(&serde_json::json!({ "file": self.out.display().to_string(), "seed": seed })),
            false => Ok(()),
        }
    }
}
