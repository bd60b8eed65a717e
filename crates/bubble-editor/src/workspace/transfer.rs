//! Making packs in the user's folder: new, copied, imported or installed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use bubble_model::format::{self, Limit};
use bubble_model::manifest::{self, MANIFEST, ManifestEdit};
use bubble_model::{Words, frozen_bubble};
use bubble_storage::{Home, Pack, Shipped, Storage, names};
use serde::{Deserialize, Serialize};

use super::templates::BLANK;

/// The hidden file in an installed pack that says which folder it is a copy of.
const ORIGIN: &str = ".origin.toml";
const ORIGIN_FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Origin {
    format: u32,
    folder: String,
}

/// A file's path within its pack, and its bytes.
type PackFile = (PathBuf, Vec<u8>);

/// Makes a Frozen Bubble level set a new pack. It gives the pack's folder, and a line for each thing left out.
pub fn import_set(home: &Home, set: &Path) -> Result<(PathBuf, Vec<String>)> {
    let text = home.storage.read_text(set, frozen_bubble::LIMIT).with_context(|| set.display().to_string())?;
    let frozen_bubble::Import { levels, problems } = frozen_bubble::import(&text);
    let lines: Vec<String> =
        problems.iter().map(|problem| format!("Line {}: {problem}", problem.line_and_column(&text).0)).collect();
    let first_lines = || lines[..lines.len().min(5)].join("\n");
    ensure!(!levels.is_empty(), "{} is not a Frozen Bubble level set:\n{}", set.display(), first_lines());
    // Frozen Bubble's own set is a file called `levels`.
    let name = Some(names::stem(set)).filter(|stem| stem != "levels").unwrap_or_else(|| "Frozen Bubble".to_owned());
    let levels = levels.into_iter().map(|(name, text)| (name.into(), text.into_bytes()));
    Ok((write_new_pack(home, &name, levels.chain([manifest_naming(&name)?]))?, lines))
}

/// Makes a pack of one empty level.
pub fn new_pack(home: &Home, name: &str) -> Result<PathBuf> {
    write_new_pack(home, name, [manifest_naming(name)?, ("level.toml".into(), BLANK.into())])
}

pub fn copy_shipped_pack(home: &Home, folder: &Path) -> Result<PathBuf> {
    let name = format!("{} copy", Pack::open(&Shipped, folder).name.in_language("en"));
    write_new_pack(home, &name, read_pack(&Shipped, folder)?)
}

/// Copies a pack, with its chapters, to where the game lists it. Its own earlier copy is put aside,
/// not erased, and any other pack is left alone.
pub fn install_pack(home: &Home, source: &Path) -> Result<PathBuf> {
    let (storage, levels) = (home.storage.as_ref(), home.levels());
    if storage.resolve(source).starts_with(storage.resolve(&levels)) {
        return Ok(source.to_owned());
    }
    let origin = Origin { format: ORIGIN_FORMAT, folder: storage.resolve(source).display().to_string() };
    let (name, aside) = (names::slug(&names::file_name(source)), levels.join(".replaced"));
    let earlier = storage.list(&levels).unwrap_or_default().into_iter().map(|entry| entry.path).find(|folder| {
        let text = storage.read_level(&folder.join(ORIGIN)).unwrap_or_default();
        format::parse(&text, ORIGIN_FORMAT).is_ok_and(|found: Origin| found.folder == origin.folder)
    });
    let folder = earlier.clone().unwrap_or_else(|| names::unused(storage, &levels, &name, ""));

    // The copy is made out of sight, and takes its place only once it is whole.
    let copy = names::unused(storage, &aside, &name, "");
    let mut files = read_pack(storage, source)?;
    files.push((ORIGIN.into(), toml::to_string(&origin)?.into_bytes()));
    write_files(storage, &copy, files)?;
    ensure!(
        outline(storage, &copy) == outline(storage, source),
        "a copy of this pack would not play as it does, perhaps because of a link in it; `bubble check` may say more"
    );
    let cannot = || format!("cannot copy the pack to {}", folder.display());
    if let Some(earlier) = earlier {
        storage.rename(&earlier, &names::unused(storage, &aside, &name, "")).with_context(cannot)?;
    }
    storage.rename(&copy, &folder).with_context(cannot)?;
    Ok(folder)
}

/// The levels of a folder and its chapters, in playing order.
fn outline(storage: &dyn Storage, folder: &Path) -> Vec<PathBuf> {
    let levels = Pack::open_all(storage, folder).into_iter().flat_map(|pack| pack.levels);
    levels.map(|level| level.trim_prefix(folder).to_owned()).collect()
}

fn manifest_naming(name: &str) -> Result<PackFile> {
    let naming = ManifestEdit::SetName { from: None, to: Some(Words::Plain(name.to_owned())) };
    Ok((MANIFEST.into(), naming.apply(manifest::EMPTY)?.into_bytes()))
}

fn read_pack(storage: &dyn Storage, folder: &Path) -> Result<Vec<PackFile>> {
    let read = |path: PathBuf| {
        let bytes =
            storage.read(&path, Limit::LEVEL.bytes() + 1).with_context(|| format!("cannot read {}", path.display()))?;
        Limit::LEVEL.check(bytes.len()).with_context(|| path.display().to_string())?;
        Ok((path.trim_prefix(folder).to_owned(), bytes))
    };
    Pack::files(storage, folder)
        .map_err(|cause| anyhow!("{}: {cause}", folder.display()))?
        .into_iter()
        .map(read)
        .collect()
}

fn write_new_pack(home: &Home, name: &str, files: impl IntoIterator<Item = PackFile>) -> Result<PathBuf> {
    let folder = names::unused(home.storage.as_ref(), &home.levels(), &names::slug(name), "");
    write_files(home.storage.as_ref(), &folder, files)?;
    Ok(folder)
}

fn write_files(storage: &dyn Storage, folder: &Path, files: impl IntoIterator<Item = PackFile>) -> Result<()> {
    for (name, bytes) in files {
        let path = folder.join(name);
        let written = storage.make_folder(names::folder_of(&path)).and_then(|()| storage.write(&path, &bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
