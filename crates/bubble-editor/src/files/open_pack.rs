//! The pack that is open, and changes to it that can be undone.
//!
//! Every change moves at most one file and rewrites the manifest. No file is ever erased: a deleted
//! level goes to a hidden folder in the pack, which is also where an added one goes on Undo.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bubble_library::names::{candidates, slug, unused};
use bubble_model::level::Value;
use bubble_model::pack::{Disk, MANIFEST, Pack, Store};
use bubble_model::{Draft, Key, Theme, Words, file};

use crate::document::Stamp;

const BIN: &str = ".deleted";

/// A file's path before and after.
pub type Moved = [PathBuf; 2];

struct Change {
    stamp: Stamp,
    moved: Option<Moved>,
    entry: Entry,
}

/// What the manifest says on the other side of a change.
enum Entry {
    Levels(Vec<PathBuf>),
    Description(Words, Option<Theme>),
}

pub struct OpenPack {
    pub pack: Pack,
    past: Vec<Change>,
    future: Vec<Change>,
}

impl OpenPack {
    pub fn new(folder: &Path) -> Self {
        Self { pack: Pack::open(&Disk, folder), past: Vec::new(), future: Vec::new() }
    }

    pub fn read_again(&mut self) {
        self.pack = Pack::open(&Disk, &self.pack.folder);
    }

    pub fn position(&self, path: &Path) -> Option<usize> {
        self.pack.levels.iter().position(|level| level == path)
    }

    /// Whether a file has been deleted from the pack.
    pub fn is_in_bin(&self, path: &Path) -> bool {
        path.starts_with(self.pack.folder.join(BIN))
    }

    /// Writes a new level, lists it at `index`, and gives its path.
    pub fn add(&mut self, index: usize, name: &str, text: &str) -> Result<PathBuf> {
        let stem = slug(name);
        // A renamed level keeps its old name as its `id`, and two levels must not share one.
        let ids: HashSet<String> = self
            .pack
            .levels
            .iter()
            .filter_map(|level| Disk.read(level).ok().filter(|text| text.contains(&stem)))
            .filter_map(|text| match Draft::read("", &text).value(Key::Id)? {
                Value::Words(id) => Some(id.in_language("en").to_owned()),
                _ => None,
            })
            .collect();
        let path = candidates(&self.pack.folder, &stem, ".toml").find(|path| !ids.contains(&file::stem(path)));
        let (waiting, path) = (self.place_in_bin(name)?, path.context("no file name is free")?);
        file::save(&waiting, text).with_context(|| format!("cannot write in {}", self.pack.folder.display()))?;
        self.change(Some([waiting, path.clone()]), |levels| levels.insert(index.min(levels.len()), path.clone()))?;
        Ok(path)
    }

    /// Lists a level that has just been saved in the pack's folder, if the manifest leaves it out.
    pub fn adopt(&mut self, path: &Path) -> Result<()> {
        self.read_again();
        match path.parent() == Some(&self.pack.folder) && self.position(path).is_none() {
            true => self.write(&Entry::Levels([self.pack.levels.clone(), vec![path.to_owned()]].concat())),
            false => Ok(()),
        }
    }

    pub fn delete(&mut self, index: usize) -> Result<Moved> {
        let path = self.pack.levels[index].clone();
        let moved = [path.clone(), self.place_in_bin(&file::stem(&path))?];
        self.change(path.exists().then(|| moved.clone()), |levels| _ = levels.remove(index))?;
        Ok(moved)
    }

    /// `with` is the step that changed the name in the level, which this then shares.
    pub fn rename(&mut self, index: usize, name: &str, with: Option<Stamp>) -> Result<Moved> {
        let (path, stem) = (self.pack.levels[index].clone(), slug(name));
        if file::stem(&path) == stem {
            return Ok([path.clone(), path]);
        }
        let new = unused(path.parent().unwrap_or(&self.pack.folder), &stem, ".toml");
        self.change(Some([path.clone(), new.clone()]), |levels| levels[index] = new.clone())?;
        if let Some((change, stamp)) = self.past.last_mut().zip(with) {
            change.stamp = stamp;
        }
        Ok([path, new])
    }

    pub fn reorder(&mut self, from: usize, to: usize) -> Result<()> {
        self.change(None, |levels| {
            let level = levels.remove(from);
            levels.insert(to, level);
        })
    }

    pub fn describe(&mut self, name: Words, theme: Theme) -> Result<()> {
        self.make(None, Entry::Description(name, Some(theme)))
    }

    /// When the change that Undo would take back was made, or with `forward` the one that Redo would make.
    pub fn next_step(&self, forward: bool) -> Option<Stamp> {
        if forward { &self.future } else { &self.past }.last().map(|change| change.stamp)
    }

    /// Takes back the last change, or with `forward` makes it again, and gives the file it moved.
    pub fn step(&mut self, forward: bool) -> Result<Option<Moved>> {
        let Some(change) = if forward { &mut self.future } else { &mut self.past }.pop() else { return Ok(None) };
        let reverse = self.apply(&change)?;
        if forward { &mut self.past } else { &mut self.future }.push(reverse);
        Ok(change.moved)
    }

    fn change(&mut self, moved: Option<Moved>, edit: impl FnOnce(&mut Vec<PathBuf>)) -> Result<()> {
        let mut levels = self.pack.levels.clone();
        edit(&mut levels);
        self.make(moved, Entry::Levels(levels))
    }

    fn make(&mut self, moved: Option<Moved>, entry: Entry) -> Result<()> {
        let reverse = self.apply(&Change { stamp: Stamp::now(), moved, entry })?;
        self.past.push(reverse);
        self.future.clear();
        Ok(())
    }

    /// Makes a change wholly or not at all, and gives the one that reverses it.
    fn apply(&mut self, change: &Change) -> Result<Change> {
        let before = match change.entry {
            Entry::Levels(_) => Entry::Levels(self.pack.levels.clone()),
            Entry::Description(..) => Entry::Description(self.pack.name.clone(), self.pack.theme),
        };
        if let Some([from, to]) = &change.moved {
            ensure!(to.symlink_metadata().is_err(), "{} is in the way", to.display());
            fs::rename(from, to).with_context(|| format!("cannot move {}", from.display()))?;
        }
        let moved = change.moved.clone().map(|[from, to]| [to, from]);
        self.write(&change.entry).inspect_err(|_| moved.iter().for_each(|[from, to]| _ = fs::rename(from, to)))?;
        Ok(Change { stamp: change.stamp, moved, entry: before })
    }

    fn write(&mut self, entry: &Entry) -> Result<()> {
        let path = self.pack.folder.join(MANIFEST);
        if self.pack.manifest.is_none() || Disk.read(&path).ok() != self.pack.manifest {
            self.read_again();
        }
        let is_unreadable = self.pack.problems.iter().any(|problem| problem.is_error());
        let text = match entry {
            _ if is_unreadable => None,
            Entry::Levels(levels) => self.pack.manifest_listing(levels),
            Entry::Description(name, theme) => self.pack.manifest_describing(name.clone(), *theme),
        };
        file::save(&path, text.with_context(|| format!("{} must be mended first", path.display()))?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        self.read_again();
        Ok(())
    }

    fn place_in_bin(&self, name: &str) -> Result<PathBuf> {
        let bin = self.pack.folder.join(BIN);
        fs::create_dir_all(&bin).with_context(|| format!("cannot write in {}", self.pack.folder.display()))?;
        Ok(unused(&bin, &slug(name), ".toml"))
    }
}
