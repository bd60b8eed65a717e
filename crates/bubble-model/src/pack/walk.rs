//! Finding the packs in a folder and in those within it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::folder::Pack;
use super::manifest::is_manifest;
use super::store::{MAX_LEVELS, Store, too_many};
use crate::level::Theme;
use crate::problem::Problem;

const MAX_DEPTH: usize = 16;
const MAX_FOLDERS: usize = 10_000;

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
