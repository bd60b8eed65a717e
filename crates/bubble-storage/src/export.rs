//! A pack as something to send: one zip, or a site that opens on it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bubble_model::level::EditError;
use bubble_model::manifest::{self, MANIFEST, Manifest, ManifestEdit};
use bubble_model::{About, Level, Problem, Words};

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
const NOT_SENDING: &str = r#"<meta name="bubbleworks-sends" content="" />"#;
const SENDING: &str = r#"<meta name="bubbleworks-sends" content="yes" />"#;
/// In a site, and under a pack's link on a server.
pub const PACK: &str = "pack.zip";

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
    pub id: String,
    pub name: Words,
    pub levels: Vec<Arc<Level>>,
    source: PathBuf,
    zip: Vec<u8>,
}

impl Export {
    /// Of a pack, or of one level. It holds only manifests and the levels that are played, and always has an id.
    pub fn of(storage: &dyn Storage, path: &Path) -> Result<Self, ExportError> {
        Self::described(storage, path, |about| about)
    }

    /// Of a zip, changed to ask for testers' attempts: for the desktop game to send to a `server`, or else to whichever serves it.
    pub fn collecting(zip: &[u8], server: Option<String>) -> Result<Self, ExportError> {
        let files = Zips::over(Arc::new(Memory::with_files([(PACK, zip)])));
        Self::described(&files, Path::new(PACK), |about| About { collect: Some(true), server, ..about })
    }

    fn described(storage: &dyn Storage, path: &Path, change: impl FnOnce(About) -> About) -> Result<Self, ExportError> {
        let packs = Pack::open_all(storage, path);
        let (mut files, mut levels) = (Files::new(), Vec::new());
        let folder = if storage.is_folder(path) { path } else { names::folder_of(path) };
        for pack in &packs {
            check(pack.path(), &pack.problems)?;
            for level in &pack.levels {
                let draft = storage.draft(level);
                check(level, draft.problems())?;
                files.insert(level.trim_prefix(folder).to_owned(), draft.text().into());
                levels.extend(draft.level().cloned());
            }
        }
        let order = Pack::outline(storage, path);

        let (top, mut text) = (top_pack(storage, path), manifest::EMPTY.to_owned());
        if is_pack(storage, path) {
            top.manifest().unwrap_or(manifest::EMPTY).clone_into(&mut text);
            files.extend(chapter_manifests(storage, folder));
        }
        let from = Manifest::parse(&text).map_err(|_| EditError::Unreadable)?.about;
        let id = top.id_or_name();
        let to = change(About { id: Some(id.clone()), name: Some(top.name.clone()), ..top.about });
        files.insert(MANIFEST.into(), ManifestEdit::describe(from, to).apply(&text)?.into_bytes());

        let zip = archive::pack(&files).map_err(ExportError::Archive)?;
        let copy = Zips::over(Arc::new(Memory::with_files([(PACK, &zip)])));
        (Pack::outline(&copy, Path::new(PACK)) == order).ok_or(ExportError::Unfaithful)?;
        Ok(Self { id, name: top.name, levels, source: storage.resolve(path), zip })
    }

    pub fn zip(&self) -> &[u8] {
        &self.zip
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
        let page = page(storage, web, self.name.in_language("en"))?;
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

/// The id that an export of a pack, or of one level, would have.
pub fn id_of(storage: &dyn Storage, path: &Path) -> String {
    top_pack(storage, path).id_or_name()
}

fn is_pack(storage: &dyn Storage, path: &Path) -> bool {
    storage.is_folder(path) || Pack::is_manifest(storage, path)
}

/// A level that is sent alone gives its name to its pack.
fn top_pack(storage: &dyn Storage, path: &Path) -> Pack {
    let mut top = Pack::open(storage, if storage.is_folder(path) { path } else { names::folder_of(path) });
    if !is_pack(storage, path) {
        top.name = storage.draft(path).level().map_or(top.name, |level| level.name.clone());
        top.about = About { id: None, server: None, ..top.about };
    }
    top
}

/// The browser game's page, made to open on the pack beside it.
fn page(storage: &dyn Storage, web: &Path, name: &str) -> Result<String, ExportError> {
    let page = storage.read_level(&web.join(PAGE)).ok().filter(|page| page.contains(NO_PACK));
    let title = maud::html! { title { (name) } }.into_string();
    Ok(page.ok_or(ExportError::NoWebFiles)?.replacen(NO_PACK, WITH_PACK, 1).replacen(TITLE, &title, 1))
}

/// The same, made to send attempts to where it came from.
pub fn page_that_sends(storage: &dyn Storage, web: &Path, name: &str) -> Result<String, ExportError> {
    Ok(page(storage, web, name)?.replacen(NOT_SENDING, SENDING, 1))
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
