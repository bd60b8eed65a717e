//! `bubble import`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use bubble_model::pack::{Disk, Pack};
use bubble_model::{Draft, file, frozen_bubble};

use crate::load;
use crate::output::{self, Reported, count};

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
        let text = file::read(&self.file, frozen_bubble::LIMIT).with_context(|| self.file.display().to_string())?;
        let levels = frozen_bubble::import(&text).map_err(|problems| {
            output::print_problems(&self.file, &text, &problems);
            Reported
        })?;
        let paths: Vec<PathBuf> = levels.iter().map(|(name, _)| self.out.join(name)).collect();
        if let Some(taken) = paths.iter().find(|path| !self.force && path.symlink_metadata().is_ok()) {
            bail!("{} already exists, so nothing was written; pass --force to overwrite it", taken.display());
        }

        fs::create_dir_all(&self.out).with_context(|| format!("cannot make {}", self.out.display()))?;
        let (mut faulty, count_levels) = (0, output::show_bar(levels.len() as u64, "levels"));
        for (path, (_, level)) in paths.iter().zip(&levels) {
            load::save(path, level)?;
            let draft = Draft::read(&file::stem(path), level);
            output::print_problems(path, level, draft.problems());
            faulty += usize::from(draft.level().is_none());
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
        if faulty > 0 {
            bail!("{} must be mended before playing", count(faulty, "imported level"));
        }
        Ok(())
    }
}
