//! Making packs in the user's folder: new, copied, imported, unpacked or installed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use bubble_model::format::{self, Limit};
use bubble_model::manifest::{self, MANIFEST, ManifestEdit};
use bubble_model::{About, Words, frozen_bubble};
use bubble_storage::{Files, Home, Pack, Shipped, Storage, archive, names};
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
    Ok((write_new_pack(home, &name, levels.chain([manifest_naming(&name, None)?]).collect())?, lines))
}

/// Makes a zip a new pack, and gives its folder.
pub fn unpack(home: &Home, zip: &Path) -> Result<PathBuf> {
    let unpacked = || anyhow::Ok(archive::unpack(&home.storage.read(zip, archive::LIMIT.bytes() + 1)?)?);
    let files = unpacked().with_context(|| format!("cannot open {}", zip.display()))?;
    ensure!(
        files.keys().any(|path| names::has_extension(path, "toml")),
        "{} holds no level files (`.toml`)",
        zip.display()
    );
    write_new_pack(home, &names::stem(zip), files)
}

/// Makes a pack of one empty level. Its id is one that no other designer's pack is likely to have.
pub fn new_pack(home: &Home, name: &str) -> Result<PathBuf> {
    let id = format!("{}-{:08x}", names::slug(name), rand::random::<u32>());
    write_new_pack(home, name, [manifest_naming(name, Some(id))?, ("level.toml".into(), BLANK.into())].into())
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
    files.insert(ORIGIN.into(), toml::to_string(&origin)?.into_bytes());
    storage.write_all(&copy, &files)?;
    ensure!(
        Pack::outline(storage, &copy) == Pack::outline(storage, source),
        "a copy of this pack would not play as it does, perhaps because of a link in it; `bubble check` may say more"
    );
    let cannot = || format!("cannot copy the pack to {}", folder.display());
    if let Some(earlier) = earlier {
        storage.rename(&earlier, &names::unused(storage, &aside, &name, "")).with_context(cannot)?;
    }
    storage.rename(&copy, &folder).with_context(cannot)?;
    Ok(folder)
}

fn manifest_naming(name: &str, id: Option<String>) -> Result<PackFile> {
    let about = About { id, name: Some(Words::Plain(name.to_owned())), ..About::default() };
    let naming = ManifestEdit::describe(About::default(), about);
    Ok((MANIFEST.into(), naming.apply(manifest::EMPTY)?.into_bytes()))
}

fn read_pack(storage: &dyn Storage, folder: &Path) -> Result<Files> {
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

fn write_new_pack(home: &Home, name: &str, files: Files) -> Result<PathBuf> {
    let folder = names::unused(home.storage.as_ref(), &home.levels(), &names::slug(name), "");
    home.storage.write_all(&folder, &files)?;
    Ok(folder)
}
