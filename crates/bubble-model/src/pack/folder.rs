//! Folders of levels.

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;
use toml::Spanned;

use crate::file::{self, FileError, Limit};
use crate::level::{Draft, Theme, Value, Words};
use crate::problem::{Problem, quoted};
use crate::rewrite::{refill, rewrite};

/// The optional file that names a pack and orders its levels.
pub const MANIFEST: &str = "pack.toml";

const FORMAT: u32 = 1;
const NEW_MANIFEST: &str = "format = 1\n";
const MAX_DEPTH: usize = 16;
/// In a pack and all the packs within it.
const MAX_FOLDERS: usize = 10_000;
const MAX_LEVELS: usize = 200_000;

/// Somewhere that levels are kept: the disk, or inside a program.
pub trait Store {
    /// The text of a level or a manifest.
    fn read(&self, path: &Path) -> Result<String, FileError>;

    /// What a folder holds.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    fn is_folder(&self, path: &Path) -> bool;

    fn is_link(&self, _path: &Path) -> bool {
        false
    }

    /// The path with links followed.
    fn resolve(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Reads a level. A file that cannot be read gives a draft with that problem.
    fn draft(&self, path: &Path) -> Draft {
        match self.read(path) {
            Ok(text) => Draft::read(&file::stem(path), &text),
            Err(error) => Draft::unreadable(&file::stem(path), &error),
        }
    }
}

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Store for Disk {
    fn read(&self, path: &Path) -> Result<String, FileError> {
        file::read(path, Limit::LEVEL)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let paths: Vec<PathBuf> =
            fs::read_dir(folder)?.take(MAX_LEVELS + 1).map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
        if paths.len() > MAX_LEVELS { Err(io::Error::other(too_many(MAX_LEVELS, "files"))) } else { Ok(paths) }
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }
}

/// A folder's levels in playing order. They are not read until they are wanted.
#[derive(Clone, Debug)]
pub struct Pack {
    pub folder: PathBuf,
    pub name: Words,
    pub theme: Option<Theme>,
    pub levels: Vec<PathBuf>,
    /// What is wrong with the folder or its manifest.
    pub problems: Vec<Problem>,
    /// The text of the manifest, which the problems point into.
    pub manifest: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "format")]
    _format: Option<NonZeroU32>,
    name: Option<Words>,
    theme: Option<Spanned<String>>,
    levels: Option<Vec<Spanned<String>>>,
}

impl Pack {
    /// The packs at a path: a folder or its manifest and the folders within, or one level alone.
    pub fn open_all(store: &dyn Store, path: &Path) -> Vec<Self> {
        let parent = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
        let folder = if is_manifest(path) && store.read(path).is_ok() { parent } else { path };
        if !store.is_folder(folder) {
            // A level keeps the theme of its pack when it is opened alone.
            let mut pack = Self::named_after(store, parent);
            pack.read_manifest(store);
            return vec![Self { levels: vec![path.to_owned()], problems: Vec::new(), manifest: None, ..pack }];
        }
        let mut walk = Walk::default();
        let cause = match walk.enter(store, folder, None) {
            Ok(()) if !walk.packs.is_empty() => return walk.packs,
            Ok(()) => "there are no level files (`.toml`) in this folder".to_owned(),
            Err(cause) => cause,
        };
        vec![Self { problems: vec![Problem::of_file(cause)], ..Self::named_after(store, folder) }]
    }

    /// The file that the pack's own problems are in.
    pub fn path(&self) -> PathBuf {
        if self.manifest.is_some() { self.folder.join(MANIFEST) } else { self.folder.clone() }
    }

    /// The manifest that would list these levels, in this order. `None` if the present one is not TOML.
    pub fn manifest_listing(&self, levels: &[PathBuf]) -> Option<String> {
        let name = |path: &PathBuf| {
            let parts = path.strip_prefix(&self.folder).unwrap_or(path).iter().map(|part| part.to_string_lossy());
            parts.collect::<Vec<_>>().join("/")
        };
        let names: Vec<String> = levels.iter().map(name).collect();
        rewrite(self.manifest.as_deref().unwrap_or(NEW_MANIFEST), |document| {
            if !document.get("levels").is_some_and(|levels| levels.is_array()) {
                document["levels"] = "[\n]".parse().expect("it is an empty array");
            }
            if let Some(array) = document["levels"].as_array_mut() {
                refill(array, &names.iter().map(String::as_str).collect::<Vec<_>>());
            }
        })
    }

    /// The manifest that would give this name and theme. `None` if the present one is not TOML.
    pub fn manifest_describing(&self, name: Words, theme: Theme) -> Option<String> {
        rewrite(self.manifest.as_deref().unwrap_or(NEW_MANIFEST), |document| {
            for (key, value) in [("name", Value::Words(name)), ("theme", Value::Choice(theme.into()))] {
                let decor = document.get(key).and_then(|item| item.as_value()).map(|old| old.decor().clone());
                let mut value = value.into_toml();
                *value.decor_mut() = decor.unwrap_or_default();
                document[key] = value.into();
            }
        })
    }

    /// The pack in a folder, even an empty one, without the folders within it.
    pub fn open(store: &dyn Store, folder: &Path) -> Self {
        let mut pack = Self::named_after(store, folder);
        pack.levels = pack.contents(store).into_iter().filter(|path| !store.is_folder(path)).collect();
        pack
    }

    fn named_after(store: &dyn Store, folder: &Path) -> Self {
        let name = store.resolve(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (levels, problems) = Default::default();
        Self { folder: folder.to_owned(), name: Words::Plain(name), theme: None, levels, problems, manifest: None }
    }

    /// The level files and folders of the pack, in order.
    fn contents(&mut self, store: &dyn Store) -> Vec<PathBuf> {
        let mut found = store.list(&self.folder).unwrap_or_else(|error| {
            self.problems.push(Problem::of_file(FileError::Io(error)));
            Vec::new()
        });
        let listed = found.iter().any(|path| is_manifest(path)).then(|| self.read_manifest(store)).flatten();
        found.retain(|path| {
            !file::is_hidden(path) && !is_manifest(path) && (file::has_extension(path, "toml") || store.is_folder(path))
        });
        file::sort_naturally(&mut found);
        let Some(listed) = listed else { return found };

        let (mut paths, mut known) = (Vec::new(), HashSet::new());
        for name in &listed {
            match self.listed_path(store, name) {
                Some(path) if known.insert(path.clone()) => paths.push(path),
                Some(_) => {
                    let cause = format!("{} is listed twice, and is played only once", quoted(name.get_ref()));
                    self.problems.push(Problem::warning(&name.span(), cause));
                }
                None => {}
            }
        }
        for path in found.into_iter().filter(|path| !known.contains(path)) {
            if !store.is_folder(&path) {
                let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
                let span = listed.first().map_or(0..0, Spanned::span);
                self.problems.push(Problem::warning(&span, format!("{name} is in the folder but not in `levels`")));
            } else if !known.iter().any(|level| level.starts_with(&path)) {
                paths.push(path);
            }
        }
        paths
    }

    fn listed_path(&mut self, store: &dyn Store, name: &Spanned<String>) -> Option<PathBuf> {
        let relative = Path::new(name.get_ref());
        let path = self.folder.join(relative);
        let goes_down = relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        // Following links is slow, and most names have none to follow.
        let has_link = path.ancestors().take(relative.components().count()).any(|part| store.is_link(part));
        if goes_down && (!has_link || store.resolve(&path).starts_with(store.resolve(&self.folder))) {
            return Some(path);
        }
        let cause = format!("{} is outside the pack's folder", quoted(name.get_ref()));
        self.problems.push(Problem::error(&name.span(), cause));
        None
    }

    /// Takes the name and theme, and gives the list of levels if there is one.
    fn read_manifest(&mut self, store: &dyn Store) -> Option<Vec<Spanned<String>>> {
        let text = store.read(&self.folder.join(MANIFEST)).map_err(Problem::of_file);
        let manifest = text.clone().and_then(|text| parse(&text));
        self.manifest = Some(text.unwrap_or_default());
        let manifest = manifest.map_err(|problem| self.problems.push(problem)).ok()?;
        if let Some(name) = manifest.name {
            self.name = name;
        }
        match manifest.theme.map(|theme| Theme::read(theme.get_ref(), &theme.span())) {
            Some(Ok(theme)) => self.theme = Some(theme),
            Some(Err(problem)) => self.problems.push(problem),
            None => {}
        }
        manifest.levels
    }
}

/// A walk down through a folder and those within it.
#[derive(Default)]
struct Walk {
    packs: Vec<Pack>,
    levels: usize,
    /// With links followed: the folders that hold the present one, and all that have been entered.
    parents: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
}

impl Walk {
    /// Fails if a limit is passed.
    fn enter(&mut self, store: &dyn Store, folder: &Path, theme: Option<Theme>) -> Result<(), String> {
        let (mut pack, real) = (Pack { theme, ..Pack::named_after(store, folder) }, store.resolve(folder));
        let mut folders = Vec::new();
        if self.parents.contains(&real) {
            pack.problems.push(Problem::of_file("this folder is a link to one that holds it"));
        } else if self.parents.len() > MAX_DEPTH {
            pack.problems.push(Problem::of_file(format!("packs may nest at most {MAX_DEPTH} folders deep")));
        } else if self.seen.insert(real.clone()) {
            (folders, pack.levels) = pack.contents(store).into_iter().partition(|path| store.is_folder(path));
        }
        self.levels += pack.levels.len();
        if self.levels > MAX_LEVELS {
            return Err(too_many(MAX_LEVELS, "levels"));
        } else if self.seen.len() > MAX_FOLDERS {
            return Err(too_many(MAX_FOLDERS, "folders"));
        }
        let theme = pack.theme;
        if !pack.levels.is_empty() || !pack.problems.is_empty() {
            self.packs.push(pack);
        }
        self.parents.push(real);
        folders.iter().try_for_each(|folder| self.enter(store, folder, theme))?;
        self.parents.pop();
        Ok(())
    }
}

fn too_many(limit: usize, things: &str) -> String {
    format!("it holds over {limit} {things}, the limit for a pack")
}

fn parse(text: &str) -> Result<Manifest, Problem> {
    #[derive(Deserialize)]
    struct Header {
        format: Option<Spanned<u32>>,
    }
    let problem = |error: toml::de::Error| Problem::error(&error.span().unwrap_or(0..0), error.message());
    match toml::from_str::<Header>(text).map_err(problem)?.format {
        Some(format) if *format.get_ref() > FORMAT => {
            Err(Problem::error(&format.span(), "this pack was made by a newer version of Bubbleworks"))
        }
        _ => toml::from_str(text).map_err(problem),
    }
}

fn is_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == MANIFEST)
}
