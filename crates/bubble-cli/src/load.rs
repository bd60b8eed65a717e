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

pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    file::save(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a picture, page or recording, but never over a level: a slip of the hand must not cost one.
pub fn save_product(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let is_level = file::has_extension(path, "toml") || Disk.draft(path).level().is_some();
    ensure!(!is_level, "{} is a level or pack file, or would be taken for one; choose another name", path.display());
    save(path, contents)
}

pub fn record(game: &Game, path: Option<&Path>) -> Result<()> {
    path.map_or(Ok(()), |path| save_product(path, Recording::of(game.clone()).to_toml()))
}
