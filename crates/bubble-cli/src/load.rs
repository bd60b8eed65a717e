//! Opening the level that a command is given.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail};
use bubble_model::{Draft, Level, Theme};
use bubble_results::Results;
use bubble_storage::{Disk, Pack, Storage, Zips, archive};

use crate::output::{self, Reported};

/// The disk, with each zip as a folder.
pub fn files() -> &'static dyn Storage {
    static FILES: LazyLock<Zips> = LazyLock::new(|| Zips::over(Arc::new(Disk)));
    &*FILES
}

/// Reads a level, printing its errors if it has any.
pub fn level(path: &Path) -> Result<Arc<Level>> {
    Ok(draft(path)?.1)
}

/// A level, with the draft that it came from.
pub fn draft(path: &Path) -> Result<(Draft, Arc<Level>)> {
    let path = &level_file(path)?;
    let draft = files().draft(path);
    let level = draft.level().cloned().ok_or(Reported);
    let level = level.inspect_err(|_| output::print_problems(path, draft.text(), draft.problems()))?;
    Ok((draft, level))
}

/// The region of the pack that a level is in.
pub fn pack_theme(level: &Path) -> Option<Theme> {
    Pack::open_all(files(), level).first()?.about.theme
}

/// A zip of one level stands for that level.
pub fn level_file(path: &Path) -> Result<PathBuf> {
    if !files().is_folder(path) {
        return Ok(path.to_owned());
    } else if !archive::is_zip(path) {
        bail!("{} is a folder, and this command takes one level file", path.display());
    }
    let packs = Pack::open_all(files(), path);
    let levels: Vec<&PathBuf> = packs.iter().flat_map(|pack| &pack.levels).collect();
    match levels[..] {
        [only] => Ok(only.clone()),
        [first, ..] => bail!(
            "{} holds {} levels, and this command takes one, such as {}",
            path.display(),
            levels.len(),
            first.display()
        ),
        [] => {
            packs.iter().for_each(output::print_pack_problems);
            Err(Reported.into())
        }
    }
}

/// Reads all the games that it can, and prints what is wrong with the rest. Beside them comes whether all were read.
pub fn results(paths: &[PathBuf]) -> Result<(Results, Result<()>)> {
    /// A file of another sort has something wrong with every line.
    const MOST_PRINTED: usize = 20;
    output::show_spinner("replaying");
    let mut results = Results::default();
    let failures: Vec<_> = paths.iter().flat_map(|path| results.read(files(), path)).collect();
    let (count, is_whole) = (failures.len(), failures.is_empty());
    for failure in failures.into_iter().take(MOST_PRINTED) {
        _ = output::failure(&failure.into());
    }
    if count > MOST_PRINTED {
        output::warn(format!("{} more are left out too", count - MOST_PRINTED));
    }
    if results.versions().is_empty() && !is_whole {
        return Err(Reported.into());
    }
    Ok((results, is_whole.ok_or_else(|| Reported.into())))
}
