//! Making packs in the user's folder: new, copied, imported or installed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use bubble_library::{Home, Shipped};
use bubble_model::pack::{Disk, MANIFEST, Pack, Store};
use bubble_model::{file, frozen_bubble};

use crate::templates::TEMPLATES;
use bubble_library::names::{slug, unused};

/// Makes a Frozen Bubble level set a new pack in the user's folder, and gives that pack's folder.
pub fn import_set(home: &Home, set: &Path) -> Result<PathBuf> {
    let text = file::read(set, frozen_bubble::LIMIT).with_context(|| set.display().to_string())?;
    let levels = frozen_bubble::import(&text).map_err(|problems| {
        let lines =
            problems.iter().take(5).map(|problem| format!("line {}: {problem}", problem.line_and_column(&text).0));
        anyhow!("{} is not a Frozen Bubble level set:\n{}", set.display(), lines.collect::<Vec<_>>().join("\n"))
    })?;
    // Frozen Bubble's own set is a file called `levels`.
    let name = Some(file::stem(set)).filter(|stem| stem != "levels").unwrap_or_else(|| "Frozen Bubble".to_owned());
    write_pack(home, &name, levels.into_iter().chain([manifest(&name)]))
}

/// Makes a pack of one empty level in the user's folder.
pub fn new_pack(home: &Home, name: &str) -> Result<PathBuf> {
    write_pack(home, name, [manifest(name), ("level.toml".to_owned(), TEMPLATES[0].1.to_owned())])
}

fn manifest(name: &str) -> (String, String) {
    (MANIFEST.to_owned(), format!("format = 1\nname = {}\n", toml::Value::from(name)))
}

/// Copies a shipped pack to the user's folder.
pub fn copy_pack(home: &Home, pack: &Pack) -> Result<PathBuf> {
    let file = |path: &PathBuf| Ok((path.strip_prefix(&pack.folder)?.display().to_string(), Shipped.read(path)?));
    let files: Vec<_> = pack.levels.iter().chain([&pack.path()]).map(file).collect::<Result<_>>()?;
    write_pack(home, &format!("{} copy", pack.name.in_language("en")), files)
}

/// Writes some named files in a new folder among the user's levels, and gives that folder.
fn write_pack(home: &Home, name: &str, files: impl IntoIterator<Item = (String, String)>) -> Result<PathBuf> {
    let folder = unused(&home.levels(), &slug(name), "");
    let written = fs::create_dir_all(&folder)
        .and_then(|()| files.into_iter().try_for_each(|(name, text)| fs::write(folder.join(name), text)));
    written.with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(folder)
}

/// Copies a pack to where the game lists it. A copy that is there already is put aside, not erased.
pub fn install_pack(home: &Home, pack: &Pack) -> Result<PathBuf> {
    let levels = home.levels();
    if Disk.resolve(&pack.folder).starts_with(Disk.resolve(&levels)) {
        return Ok(pack.folder.clone());
    }
    let name = slug(&pack.folder.file_name().unwrap_or_default().to_string_lossy());
    let (folder, aside) = (levels.join(&name), levels.join(".replaced"));
    let copy = unused(&aside, &name, "");
    let install = || {
        let manifest = pack.manifest.as_ref().map(|_| pack.folder.join(MANIFEST));
        fs::create_dir_all(&copy)?;
        for path in pack.levels.iter().chain(&manifest) {
            let target = copy.join(path.strip_prefix(&pack.folder)?);
            target.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::copy(path, target)?;
        }
        if folder.exists() {
            fs::rename(&folder, unused(&aside, &name, ""))?;
        }
        anyhow::Ok(fs::rename(&copy, &folder)?)
    };
    install().with_context(|| format!("cannot copy the pack to {}", folder.display()))?;
    Ok(folder)
}
