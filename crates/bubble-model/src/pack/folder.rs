//! The levels in one folder, in playing order.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use toml::Spanned;

use super::manifest::{self, MANIFEST, Manifest, is_manifest};
use super::store::Store;
use crate::file::{self, FileError};
use crate::level::{Theme, Words};
use crate::problem::{Problem, quoted};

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

impl Pack {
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
        manifest::with_levels(self.manifest.as_deref(), &levels.iter().map(name).collect::<Vec<_>>())
    }

    /// The manifest that would give this name and theme. `None` if the present one is not TOML.
    pub fn manifest_describing(&self, name: Words, theme: Option<Theme>) -> Option<String> {
        manifest::with_description(self.manifest.as_deref(), name, theme)
    }

    /// The pack in a folder, even an empty one, without the folders within it.
    pub fn open(store: &dyn Store, folder: &Path) -> Self {
        let mut pack = Self::named_after(store, folder);
        pack.levels = pack.contents(store).into_iter().filter(|path| !store.is_folder(path)).collect();
        pack
    }

    pub(super) fn named_after(store: &dyn Store, folder: &Path) -> Self {
        let name = store.resolve(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (levels, problems) = Default::default();
        Self { folder: folder.to_owned(), name: Words::Plain(name), theme: None, levels, problems, manifest: None }
    }

    /// The level files and folders of the pack, in order.
    pub(super) fn contents(&mut self, store: &dyn Store) -> Vec<PathBuf> {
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
    pub(super) fn read_manifest(&mut self, store: &dyn Store) -> Option<Vec<Spanned<String>>> {
        let text = store.read(&self.folder.join(MANIFEST)).map_err(|error| Problem::unreadable(&error));
        let manifest = text.clone().and_then(|text| Manifest::parse(&text));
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
