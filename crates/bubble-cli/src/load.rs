//! Opening the level that a command is given, and saving what it makes.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bubble_model::pack::{Disk, Store};
use bubble_model::{Draft, Game, Level, Recording, file};

use crate::output::{self, Reported};

/// Reads a level, printing its errors if it has any.
pub fn level(path: &Path) -> Result<Arc<Level>> {
    Ok(draft(path)?.1)
}

/// A level, with the draft that it came from.
pub fn draft(path: &Path) -> Result<(Draft, Arc<Level>)> {
    ensure!(!path.is_dir(), "{} is a folder, and this command takes one level file", path.display());
    let draft = Disk.draft(path);
    let level = draft.level().cloned().ok_or(Reported);
    let level = level.inspect_err(|_| output::print_problems(path, draft.text(), draft.problems()))?;
    Ok((draft, level))
}

/// Writes an output file, unless it is the input: a slip of the hand must not cost a level.
pub fn save(path: &Path, contents: impl AsRef<[u8]>, input: &Path) -> Result<()> {
    ensure!(Disk.resolve(path) != Disk.resolve(input), "{} is the level itself; choose another name", path.display());
    file::save(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

pub fn record(game: &Game, path: Option<&Path>, input: &Path) -> Result<()> {
    path.map_or(Ok(()), |path| save(path, Recording::of(game).to_toml(), input))
}
