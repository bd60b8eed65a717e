//! A pack as something to send: one zip, or a site that opens on it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bubble_model::level::EditError;
use bubble_model::manifest::{self, MANIFEST, Manifest, ManifestEdit};
use bubble_model::{About, Problem, Words};

use crate::archive::{self, ArchiveError};
use crate::error::ReadError;
use crate::memory::Memory;
use crate::names;
use crate::pack::Pack;
use crate::storage::{FileKind, Files, Storage};
use crate::zips::Zips;

/// These are as `crates/bubble-web/site/index.html` has them.
const PAGE: &str = "index.html";
const TITLE: &str = "<title>Bubbleworks</title>";
const NO_PACK: &str = r#"<meta name="bubbleworks-pack" content="" />"#;
const WITH_PACK: &str = r#"<meta name="bubbleworks-pack" content="pack.zip" />"#;
const PACK: &str = "pack.zip";

/// Names the folder of the browser game's files.
const WEB_VARIABLE: &str = "BUBBLEWORKS_WEB";

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{} has errors, so nothing was written: {problem}", .file.display())]
    Broken { file: PathBuf, problem: Box<Problem> },
    #[error("the pack cannot be a zip: {0}")]
    Archive(ArchiveError),
    #[error("a zip of this pack would not play as it does, perhaps because of a link or a hidden name in it")]
    Unfaithful,
    #[error(
        "this build lacks the browser game's files. Install a package of Bubbleworks, which has them; or run \
         `scripts/web` in its source, and set {WEB_VARIABLE} to the `dist/web` folder that this makes"
    )]
    NoWebFiles,
    #[error("{} is there already and is not an earlier export; remove it, or choose another name", .0.display())]
    InTheWay(PathBuf),
    #[error("{} is the pack that is being exported; choose another name", .0.display())]
    OverItself(PathBuf),
    #[error(transparent)]
    Manifest(#[from] EditError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A pack that has been checked and zipped.
pub struct Export {
    pub name: Words,
    pub levels: usize,
    source: PathBuf,
    zip: Vec<u8>,
}

impl Export {
    /// Of a pack, or of one level. It holds only manifests and the levels that are played, and always has an id.
    pub fn of(storage: &dyn Storage, path: &Path) -> Result<Self, ExportError> {
        let packs = Pack::open_all(storage, path);
        let mut files = Files::new();
        let folder = if storage.is_folder(path) { path } else { names::folder_of(path) };
        for pack in &packs {
            check(pack.path(), &pack.problems)?;
            for level in &pack.levels {
                let draft = storage.draft(level);
                check(level, draft.problems())?;
                files.insert(level.trim_prefix(folder).to_owned(), draft.text().into());
            }
        }
        let (levels, order) = (files.len(), Pack::outline(storage, path));

        let mut top = Pack::open(storage, folder);
        let mut text = manifest::EMPTY.to_owned();
        if storage.is_folder(path) || Pack::is_manifest(storage, path) {
            top.manifest().unwrap_or(manifest::EMPTY).clone_into(&mut text);
            files.extend(chapter_manifests(storage, folder));
        } else {
            top.name = storage.draft(path).level().map_or(top.name, |level| level.name.clone());
            top.about.id = None;
        }
        let from = Manifest::parse(&text).map_err(|_| EditError::Unreadable)?.about;
        let to = About { id: Some(top.id_or_name()), name: Some(top.name.clone()), ..top.about };
        files.insert(MANIFEST.into(), ManifestEdit::describe(from, to).apply(&text)?.into_bytes());

        let zip = archive::pack(&files).map_err(ExportError::Archive)?;
        let copy = Zips::over(Arc::new(Memory::with_files([(PACK, &zip)])));
        (Pack::outline(&copy, Path::new(PACK)) == order).ok_or(ExportError::Unfaithful)?;
        Ok(Self { name: top.name, levels, source: storage.resolve(path), zip })
    }

    /// Refuses a path that holds anything but an earlier export: a slip of the hand must not cost a file.
    pub fn check_room(&self, storage: &dyn Storage, out: &Path) -> Result<(), ExportError> {
        (storage.resolve(out) != self.source).ok_or_else(|| ExportError::OverItself(out.to_owned()))?;
        let is_free = if !storage.exists(out) {
            true
        } else if archive::is_zip(out) {
            storage.read(out, archive::LIMIT.bytes()).is_ok_and(|zip| zip.is_empty() || archive::was_made_here(&zip))
        } else {
            let is_site = storage.read_level(&out.join(PAGE)).is_ok_and(|page| page.contains(WITH_PACK));
            is_site || storage.list(out).is_ok_and(|entries| entries.iter().all(|entry| names::is_hidden(&entry.path)))
        };
        is_free.ok_or_else(|| ExportError::InTheWay(out.to_owned()))
    }

    pub fn write_zip(&self, storage: &dyn Storage, out: &Path) -> Result<(), ExportError> {
        write_file(storage, out, self.zip.clone())
    }

    /// Into a folder, or a zip if `out` is named as one. `web` is the folder of the browser game's files.
    pub fn write_site(&self, storage: &dyn Storage, web: &Path, out: &Path) -> Result<(), ExportError> {
        let page = storage.read_level(&web.join(PAGE)).ok().filter(|page| page.contains(NO_PACK));
        let title = maud::html! { title { (self.name.in_language("en")) } }.into_string();
        let page = page.ok_or(ExportError::NoWebFiles)?.replacen(NO_PACK, WITH_PACK, 1).replacen(TITLE, &title, 1);
        let mut files = Files::new();
        read_all(storage, web, web, &mut files)?;
        files.extend([(PAGE.into(), page.into_bytes()), (PACK.into(), self.zip.clone())]);
        if archive::is_zip(out) {
            write_file(storage, out, archive::pack(&files).map_err(ExportError::Archive)?)
        } else {
            Ok(storage.write_all(out, &files)?)
        }
    }
}

/// Where the browser game's files are: as the environment says, or where a package or `scripts/web` puts them.
pub fn web_folder() -> Result<PathBuf, ExportError> {
    if let Some(folder) = std::env::var_os(WEB_VARIABLE) {
        return Ok(folder.into());
    }
    let program = std::env::current_exe()?;
    let places = ["web", "../share/bubbleworks/web", "../../dist/web"];
    let mut folders = places.into_iter().map(|place| names::folder_of(&program).join(place));
    folders.find(|folder| folder.join(PAGE).is_file()).ok_or(ExportError::NoWebFiles)
}

fn check(file: &Path, problems: &[Problem]) -> Result<(), ExportError> {
    match problems.iter().find(|problem| problem.is_error()) {
        Some(problem) => Err(ExportError::Broken { file: file.to_owned(), problem: problem.clone().into() }),
        None => Ok(()),
    }
}

/// A chapter with no levels yet gets one too, since a list may name it and a zip keeps no empty folder.
fn chapter_manifests(storage: &dyn Storage, folder: &Path) -> Files {
    let packs = Pack::walk(storage, folder).unwrap_or_default();
    let is_listed =
        |chapter: &Pack| packs.iter().any(|outer| outer.has_list && outer.chapters.contains(&chapter.folder));
    let needed = packs
        .iter()
        .skip(1)
        .filter(|chapter| chapter.manifest().is_some() || chapter.levels.is_empty() && is_listed(chapter));
    let file = |chapter: &Pack| {
        (chapter.folder.trim_prefix(folder).join(MANIFEST), chapter.manifest().unwrap_or(manifest::EMPTY).into())
    };
    needed.map(file).collect()
}

fn write_file(storage: &dyn Storage, path: &Path, bytes: Vec<u8>) -> Result<(), ExportError> {
    let name = path.file_name().unwrap_or_default();
    Ok(storage.write_all(names::folder_of(path), &Files::from([(name.into(), bytes)]))?)
}

fn read_all(storage: &dyn Storage, top: &Path, folder: &Path, files: &mut Files) -> io::Result<()> {
    for entry in storage.list(folder)? {
        if entry.kind == FileKind::Folder {
            read_all(storage, top, &entry.path, files)?;
        } else {
            files.insert(entry.path.trim_prefix(top).to_owned(), storage.read(&entry.path, archive::LIMIT.bytes())?);
        }
    }
    Ok(())
}
