//! Finding the packs in a folder and in those within it.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use bubble_model::{About, Problem};

use super::folder::{Pack, is_misnamed};
use super::{MAX_LEVELS, too_many};
use crate::storage::{FileKind, Storage};
use crate::{archive, names};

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
        let cause = match Self::walk(storage, folder) {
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

    /// A pack for a folder and for each within it, even an empty one. It fails if a limit is passed.
    pub(crate) fn walk(storage: &dyn Storage, folder: &Path) -> Result<Vec<Self>, String> {
        let mut walk = Walk::default();
        walk.enter(storage, folder, &About::default())?;
        Ok(walk.packs)
    }

    /// The levels at a path in playing order, by their paths within the pack.
    pub fn outline(storage: &dyn Storage, path: &Path) -> Vec<PathBuf> {
        let folder = if storage.is_folder(path) { path } else { names::folder_of(path) };
        let levels = Self::open_all(storage, path).into_iter().flat_map(|pack| pack.levels);
        levels.map(|level| level.trim_prefix(folder).to_owned()).collect()
    }

    /// Every file that a copy of a folder needs, if it is to play and check as the folder does.
    pub fn files(storage: &dyn Storage, folder: &Path) -> Result<BTreeSet<PathBuf>, String> {
        let mut files = BTreeSet::new();
        for pack in Self::walk(storage, folder)? {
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
    fn enter(&mut self, storage: &dyn Storage, folder: &Path, outer: &About) -> Result<(), String> {
        let mut pack = Pack::named_after(storage, folder);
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
        if archive::is_zip(folder) {
            pack.about.id = Some(pack.id_or_name());
        }
        pack.about = pack.about.within(outer);
        let (about, chapters) = (pack.about.clone(), pack.chapters.clone());
        self.packs.push(pack);
        self.parents.push(real);
        for chapter in &chapters {
            self.enter(storage, chapter, &about)?;
        }
        self.parents.pop();
        Ok(())
    }
}
