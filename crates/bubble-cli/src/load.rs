//! Opening the level that a command is given.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use bubble_model::{Draft, Level};
use bubble_storage::{Disk, Storage};

use crate::output::{self, Reported};

/// Reads a level, printing its errors if it has any.
pub fn level(path: &Path) -> Result<Arc<Level>> {
    Ok(draft(path)?.1)
}

/// A level, with the draft that it came from.
pub fn draft(path: &Path) -> Result<(Draft, Arc<Level>)> {
    ensure!(!Disk.is_folder(path), "{} is a folder, and this command takes one level file", path.display());
    let draft = Disk.draft(path);
    let level = draft.level().cloned().ok_or(Reported);
    let level = level.inspect_err(|_| output::print_problems(path, draft.text(), draft.problems()))?;
    Ok((draft, level))
}
