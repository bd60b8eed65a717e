//! The levels in one folder, in playing order.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use bubble_model::manifest::{Listed, MANIFEST, Manifest};
use bubble_model::{About, Problem, Words, quoted};

use crate::archive;
use crate::error::ReadError;
use crate::names::{self, file_name};
use crate::storage::{Entry, FileKind, Storage};

/// A folder's levels in playing order. They are not read until they are wanted.
#[derive(Clone, Debug)]
pub struct Pack {
    pub folder: PathBuf,
    /// Its own, or else its folder's.
    pub name: Words,
    /// With what it takes from any pack that it was opened as a chapter of.
    pub about: About,
    pub levels: Vec<PathBuf>,
    /// The folders within it, which are packs of their own, in order.
    pub chapters: Vec<PathBuf>,
    /// Whether its manifest gives the order.
    pub has_list: bool,
    /// What is wrong with the folder or its manifest.
    pub problems: Vec<Problem>,
    /// The manifest's path and text, which the problems point into.
    manifest: Option<(PathBuf, String)>,
}

impl Pack {
    /// The pack in a folder, even an empty one.
    pub fn open(storage: &dyn Storage, folder: &Path) -> Self {
        let mut pack = Self::named_after(storage, folder);
        pack.read_contents(storage);
        pack
    }

    /// The pack that a level makes when it is opened alone. It keeps the name and theme of its folder's.
    pub(super) fn of_level(storage: &dyn Storage, level: &Path) -> Self {
        let mut around = Self::named_after(storage, names::folder_of(level));
        if let Some(path) = Self::find_manifest(storage, &around.folder) {
            around.read_manifest(storage, &path);
        }
        around.about = About { theme: around.about.theme, ..About::default() };
        Self { levels: vec![level.to_owned()], problems: Vec::new(), manifest: None, ..around }
    }

    /// A folder's manifest, if it has one.
    pub fn find_manifest(storage: &dyn Storage, folder: &Path) -> Option<PathBuf> {
        let usual = folder.join(MANIFEST);
        if storage.exists(&usual) { Some(usual) } else { manifest_among(storage, &storage.list(folder).ok()?) }
    }

    /// `Pack.toml` is one too, as it is to Windows and macOS, unless it holds a level.
    pub fn is_manifest(storage: &dyn Storage, path: &Path) -> bool {
        path.ends_with(MANIFEST) || names::is_named_as_manifest(path) && !storage.draft(path).has_board()
    }

    /// What stands for the id of a pack that is sent without one.
    pub fn id_or_name(&self) -> String {
        self.about.id.clone().unwrap_or_else(|| names::slug(self.name.in_language("en")))
    }

    /// The file that the pack's own problems are in.
    pub fn path(&self) -> &Path {
        self.manifest.as_ref().map_or(&self.folder, |(path, _)| path)
    }

    /// The text of its manifest, if it has one.
    pub fn manifest(&self) -> Option<&str> {
        self.manifest.as_ref().map(|(_, text)| text.as_str())
    }

    pub(super) fn named_after(storage: &dyn Storage, folder: &Path) -> Self {
        let real = storage.resolve(folder);
        Self {
            folder: folder.to_owned(),
            name: Words::Plain(if archive::is_zip(&real) { names::stem(&real) } else { file_name(&real) }),
            about: About::default(),
            levels: Vec::new(),
            chapters: Vec::new(),
            has_list: false,
            problems: Vec::new(),
            manifest: None,
        }
    }

    pub(super) fn read_contents(&mut self, storage: &dyn Storage) {
        let entries = storage.list(&self.folder).unwrap_or_else(|error| {
            self.problems.push(ReadError::Io(error).problem());
            Vec::new()
        });
        let manifest = manifest_among(storage, &entries);
        let listed = manifest.as_ref().and_then(|path| self.read_manifest(storage, path));
        self.has_list = listed.is_some();
        let known = listed.as_ref().map_or_default(|listed| self.add_listed(storage, listed, &entries));

        let (mut files, mut folders) = (Vec::new(), Vec::new());
        for Entry { path, kind, .. } in entries {
            if !known.contains(&path) && !names::is_hidden(&path) && Some(&path) != manifest.as_ref() {
                if kind == FileKind::Folder { &mut folders } else { &mut files }.push(path);
            }
        }
        names::sort_naturally(&mut folders);
        folders.retain(|folder| !known.iter().any(|listed| listed.starts_with(folder)));
        self.chapters.extend(folders);
        names::sort_naturally(&mut files);
        for path in files {
            self.add_unlisted(path, listed.as_deref());
        }
    }

    /// Adds what the manifest lists, and gives those paths.
    fn add_listed(&mut self, storage: &dyn Storage, listed: &[Listed], entries: &[Entry]) -> HashSet<PathBuf> {
        // Asking the storage about each name is slow, and the folder's own listing answers for most.
        let plain: HashMap<_, _> =
            entries.iter().filter(|entry| !entry.is_link).map(|entry| (entry.path.as_os_str(), entry.kind)).collect();
        let mut known = HashSet::with_capacity(listed.len());
        for Listed { name, span } in listed {
            let path = self.folder.join(name);
            let kind = plain.get(path.as_os_str()).copied();
            let goes_down =
                Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
            if !goes_down || kind.is_none() && !self.holds(storage, &path) {
                self.problems.push(Problem::error(*span, format!("{} is outside the pack's folder", quoted(name))));
            } else if !known.insert(path.clone()) {
                let cause = format!("{} is listed twice, and is played only once", quoted(name));
                self.problems.push(Problem::warning(*span, cause));
            } else if kind.or_else(|| storage.kind(&path)) == Some(FileKind::Folder) {
                self.chapters.push(path);
            } else {
                self.levels.push(path);
            }
        }
        known
    }

    /// Whether no link on the way to a path leads out of the folder.
    fn holds(&self, storage: &dyn Storage, path: &Path) -> bool {
        let is_missing = storage.kind(path).is_none_or(|kind| kind == FileKind::Other);
        let real = storage.resolve(path);
        is_missing && real == path || real.starts_with(storage.resolve(&self.folder))
    }

    fn add_unlisted(&mut self, path: PathBuf, listed: Option<&[Listed]>) {
        let name = quoted(&file_name(&path));
        if is_misnamed(&path) {
            let problem = Problem::of_file(format!("{name} is skipped, since its name does not end in `.toml`"));
            let fix = format!("rename it to {}", quoted(&names::stem(&path)));
            self.problems.push(problem.into_warning().with_fix(fix));
        } else if names::has_extension(&path, "toml") {
            let Some(listed) = listed else { return self.levels.push(path) };
            let span = listed.first().map_or_default(|first| first.span);
            self.problems.push(Problem::warning(span, format!("{name} is in the folder but not in `levels`")));
        }
    }

    /// Takes what it says of the pack, and gives the list of levels if there is one.
    fn read_manifest(&mut self, storage: &dyn Storage, path: &Path) -> Option<Vec<Listed>> {
        let text = storage.read_level(path).map_err(|error| error.problem());
        let manifest = text.clone().and_then(|text| Manifest::parse(&text));
        self.manifest = Some((path.to_owned(), text.unwrap_or_default()));
        let manifest = manifest.map_err(|problem| self.problems.push(problem)).ok()?;
        if let Some(name) = &manifest.about.name {
            self.name = name.clone();
        }
        self.about = manifest.about;
        self.problems.extend(manifest.problems);
        manifest.levels
    }
}

fn manifest_among(storage: &dyn Storage, entries: &[Entry]) -> Option<PathBuf> {
    let named = entries.iter().map(|entry| &entry.path).filter(|path| names::is_named_as_manifest(path));
    named.filter(|path| Pack::is_manifest(storage, path)).max_by_key(|path| path.ends_with(MANIFEST)).cloned()
}

/// Notepad and TextEdit add an ending of their own to the name that they are given.
pub(super) fn is_misnamed(path: &Path) -> bool {
    let has_added_ending = ["txt", "rtf"].iter().any(|ending| names::has_extension(path, ending));
    has_added_ending && names::has_extension(Path::new(&names::stem(path)), "toml")
}
