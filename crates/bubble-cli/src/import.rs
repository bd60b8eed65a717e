//! `bubble import`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use bubble_model::frozen_bubble;
use bubble_storage::{Disk, Pack, Storage};

use crate::output::{self, Reported, count};
use crate::save;

/// Turn a Frozen Bubble text level set into a pack.
#[derive(clap::Args)]
pub struct Import {
    file: PathBuf,
    /// The folder for `001.toml`, `002.toml`…. It is made if need be.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Overwrite files that are already there.
    #[arg(long)]
    force: bool,
    /// Print the files written as JSON.
    #[arg(long)]
    json: bool,
}

impl Import {
    pub fn run(self) -> Result<()> {
        let text = Disk.read_text(&self.file, frozen_bubble::LIMIT).with_context(|| self.file.display().to_string())?;
        let frozen_bubble::Import { levels, problems } = frozen_bubble::import(&text);
        output::print_problems(&self.file, &text, &problems);
        if levels.is_empty() {
            return Err(Reported.into());
        }
        let paths: Vec<PathBuf> = levels.iter().map(|(name, _)| self.out.join(name)).collect();
        if let Some(taken) = paths.iter().find(|path| !self.force && Disk.exists(path)) {
            bail!("{} already exists, so nothing was written; pass --force to overwrite it", taken.display());
        }

        Disk.make_folder(&self.out).with_context(|| format!("cannot make {}", self.out.display()))?;
        let count_levels = output::show_bar(levels.len() as u64, "levels");
        for (path, (_, level)) in paths.iter().zip(&levels) {
            save::level(path, level)?;
            count_levels(1);
        }
        let others = Pack::open(&Disk, &self.out).levels.len().saturating_sub(levels.len());
        if others > 0 {
            output::warn(format!(
                "the folder also holds {}, which this set did not write",
                count(others, "other level")
            ));
        }
        match self.json {
            true => output::print_json(&paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>())?,
            false => output::print(format!(
                "{} written to {}",
                count(levels.len(), "level"),
                output::plain(self.out.display())
            ))?,
        }
        if problems.iter().any(|problem| problem.is_error()) { Err(Reported.into()) } else { Ok(()) }
    }
}
