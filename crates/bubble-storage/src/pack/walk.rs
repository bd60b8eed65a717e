//! Finding the packs in a folder and in those within it.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use bubble_model::{Problem, Theme};

use super::folder::{Pack, is_misnamed};
use super::{MAX_LEVELS, too_many};
use crate::names;
use crate::storage::{FileKind, Storage};

const MAX_DEPTH: usize = 16;
const MAX_FOLDERS: usize = 10_000;

impl Pack {
    /// The packs at a path: a folder or its manifest and the folders within, or one level alone.
    pub fn open_all(storage: &dyn Storage, path: &Path) -> Vec<Self> {
        let is_manifest = Self::is_manifest(storage, path) && storage.read_level(path).is_ok();
        let folder = if is_manifest { names::folder_of(path) } else { path };
        if !storage.is_folder(folder) {
            return vec![Self::of_level(storage, path)];
        }
        let cause = match Walk::from(storage, folder) {
            Ok(mut packs) => {
                packs.retain(|pack| !pack.levels.is_empty() || !pack.problems.is_empty());
                if packs.iter().any(|pack| !pack.levels.is_empty() || pack.problems.iter().any(Problem::is_error)) {
                    return packs;
                }
                let mut empty = Self::named_after(storage, folder);
                empty.problems.push(Problem::of_file("there are no level files (`.toml`) in this folder"));
                packs.push(empty);
                return packs;
            }
            Err(cause) => cause,
        };
        let mut refused = Self::named_after(storage, folder);
        refused.problems.push(Problem::of_file(cause));
        vec![refused]
    }

    /// Every file that a copy of a folder needs, if it is to play and check as the folder does.
    pub fn files(storage: &dyn Storage, folder: &Path) -> Result<BTreeSet<PathBuf>, String> {
        let mut files = BTreeSet::new();
        for pack in Walk::from(storage, folder)? {
            let beside = storage.list(&pack.folder).unwrap_or_default().into_iter().map(|entry| entry.path);
            let seen = beside
                .filter(|path| !names::is_hidden(path) && (names::has_extension(path, "toml") || is_misnamed(path)));
            files.extend(seen.chain(pack.levels).filter(|path| storage.kind(path) == Some(FileKind::File)));
        }
        Ok(files)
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
    /// A pack for each folder, even an empty one. It fails if a limit is passed.
    fn from(storage: &dyn Storage, folder: &Path) -> Result<Vec<Pack>, String> {
        let mut walk = Self::default();
        walk.enter(storage, folder, None)?;
        Ok(walk.packs)
    }

    fn enter(&mut self, storage: &dyn Storage, folder: &Path, theme: Option<Theme>) -> Result<(), String> {
        let mut pack = Pack::named_after(storage, folder);
        pack.theme = theme;
        let real = storage.resolve(folder);
        if self.parents.contains(&real) {
            pack.problems.push(Problem::of_file("this folder is a link to one that holds it"));
        } else if self.parents.len() > MAX_DEPTH {
            pack.problems.push(Problem::of_file(format!("packs may nest at most {MAX_DEPTH} folders deep")));
        } else if self.seen.insert(real.clone()) {
            pack.read_contents(storage);
        }
        self.levels += pack.levels.len();
        if self.levels > MAX_LEVELS {
            return Err(too_many(MAX_LEVELS, "levels"));
        } else if self.seen.len() > MAX_FOLDERS {
            return Err(too_many(MAX_FOLDERS, "folders"));
        }
        let (theme, chapters) = (pack.theme, pack.chapters.clone());
        self.packs.push(pack);
        self.parents.push(real);
        for chapter in &chapters {
            self.enter(storage, chapter, theme)?;
        }
        self.parents.pop();
        Ok(())
    }
}
