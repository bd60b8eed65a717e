//! All that is open: some levels, one of them in hand, and perhaps the pack that they are in.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bubble_model::level::{EditError, Value};
use bubble_model::pack::{Disk, MANIFEST, Pack, Store};
use bubble_model::{Draft, Key, Theme, Words, file};

use crate::bots::Survey;
use crate::document::{Document, Stamp};
use crate::files::OpenPack;
use crate::templates::TEMPLATES;

pub struct Desk {
    /// The level in hand.
    pub document: Document,
    /// Levels that were in hand, with their unsaved changes and their histories.
    pub others: Vec<Document>,
    pub pack: Option<OpenPack>,
    /// The other packs in the folder that was opened.
    pub sister_packs: Vec<Pack>,
    pub survey: Option<Survey>,
    /// The files of the pack that have been shown, as they were read.
    drafts: HashMap<PathBuf, Draft>,
}

impl Desk {
    pub fn new(document: Document) -> Self {
        Self {
            document,
            others: Vec::new(),
            pack: None,
            sister_packs: Vec::new(),
            survey: None,
            drafts: HashMap::new(),
        }
    }

    /// Opens a level or a pack. A level brings its pack with it if its folder has a manifest.
    pub fn open(path: &Path) -> Result<Self> {
        let path = &Disk.resolve(&std::path::absolute(path)?);
        let folder = path.parent().unwrap_or(path);
        if path.is_dir() || path.ends_with(MANIFEST) {
            let folder = if path.is_dir() { path } else { folder };
            let mut packs = Pack::open_all(&Disk, folder);
            packs.retain(|pack| !pack.levels.is_empty());
            let pack = OpenPack::new(packs.first().map_or(folder, |first| &first.folder));
            let first = pack.pack.levels.iter().find_map(|level| Document::open(level).ok());
            return Ok(Self { pack: Some(pack), sister_packs: packs, ..Self::new(first.unwrap_or_else(blank)) });
        }
        let is_new = !path.exists() && folder.is_dir() && file::has_extension(path, "toml");
        let document =
            if is_new { Document::new(Some(path.clone()), TEMPLATES[0].1, None) } else { Document::open(path)? };
        Ok(Self { pack: pack_around(path), ..Self::new(document) })
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        [&self.document].into_iter().chain(&self.others)
    }

    pub fn documents_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        [&mut self.document].into_iter().chain(&mut self.others)
    }

    /// Not counting levels that have been deleted from the pack.
    pub fn unsaved(&self) -> Vec<&Document> {
        let is_deleted = |document: &Document| {
            self.pack.as_ref().zip(document.path()).is_some_and(|(pack, path)| pack.is_in_bin(path))
        };
        self.documents().filter(|document| document.is_unsaved() && !is_deleted(document)).collect()
    }

    /// Takes a level in hand. The one that was is kept, unless it has no file and no changes.
    pub fn take(&mut self, document: Document) {
        let mut put_down = std::mem::replace(&mut self.document, document);
        put_down.end_gesture();
        self.document.win_rate = None;
        if put_down.path().is_some() || put_down.is_unsaved() {
            self.others.push(put_down);
        }
    }

    /// Takes in hand the first of the other open levels that passes a test, if one does.
    pub fn take_up(&mut self, test: impl Fn(&Document) -> bool) -> bool {
        let found = self.others.iter().position(test).map(|index| self.others.remove(index));
        found.map(|document| self.take(document)).is_some()
    }

    /// Takes in hand a level that was recovered, in place of any copy of its file that has no changes.
    pub fn take_back(&mut self, mut recovered: Document) {
        recovered.look_at_file();
        let path = recovered.path().map(Path::to_owned);
        self.pack = self.pack.take().or_else(|| pack_around(path.as_deref()?));
        self.take(recovered);
        self.others.retain(|other| other.is_unsaved() || other.path() != path.as_deref());
    }

    /// Saves the level in hand at a path, and lists it if that is in the pack's folder.
    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        ensure!(!path.ends_with(MANIFEST), "`{MANIFEST}` is the name of a pack's own file; choose another");
        let path = &path
            .parent()
            .zip(path.file_name())
            .map_or(path.to_owned(), |(folder, name)| Disk.resolve(folder).join(name));
        let is_there = |other: &Document| other.path() == Some(path);
        ensure!(
            !self.others.iter().any(|other| is_there(other) && other.is_unsaved()),
            "that level is open, with unsaved changes"
        );
        self.document.save_to(path)?;
        self.others.retain(|other| !is_there(other));
        self.pack.iter_mut().try_for_each(|pack| pack.adopt(path))
    }

    /// The open levels that are not in the pack, oldest first.
    pub fn loose(&self) -> Vec<&Document> {
        let is_packs =
            |path| self.pack.as_ref().is_some_and(|pack| pack.position(path).is_some() || pack.is_in_bin(path));
        let mut loose: Vec<&Document> =
            self.documents().filter(|document| !document.path().is_some_and(is_packs)).collect();
        loose.sort_by_key(|document| document.key);
        loose
    }

    /// For each level of the pack, if bots have played it as it now stands.
    pub fn win_rates(&self) -> Vec<Option<f64>> {
        let (edited, ratings) =
            ([vec![&self.document], self.unsaved()].concat(), self.survey.as_ref().map(Survey::ratings));
        let rate = |path: &PathBuf| match edited.iter().find(|document| document.path() == Some(path)) {
            Some(document) => document.win_rate,
            None => ratings.as_ref()?.get(path)?.win_rate,
        };
        self.pack.iter().flat_map(|open| &open.pack.levels).map(rate).collect()
    }

    /// Goes some levels on in the pack, or back.
    pub fn step_through(&mut self, by: isize) -> Result<()> {
        let next = || self.pack.as_ref()?.pack.levels.get(self.position()?.checked_add_signed(by)?).cloned();
        next().map_or(Ok(()), |path| self.switch_to(&path))
    }

    pub fn switch_to(&mut self, path: &Path) -> Result<()> {
        if self.document.path() != Some(path) && !self.take_up(|document| document.path() == Some(path)) {
            self.take(Document::open(path)?);
        }
        Ok(())
    }

    /// A level of the pack as it now stands, with any unsaved changes.
    pub fn draft_at(&mut self, path: &Path) -> (&Draft, bool) {
        match [&self.document].into_iter().chain(&self.others).find(|document| document.path() == Some(path)) {
            Some(document) => (document.draft(), document.is_unsaved()),
            None => (self.drafts.entry(path.to_owned()).or_insert_with(|| Disk.draft(path)), false),
        }
    }

    pub fn pack_theme(&self) -> Option<Theme> {
        self.pack.as_ref()?.pack.theme
    }

    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let of_levels = self.documents().filter_map(|document| document.path()?.parent());
        of_levels.chain(self.pack.as_ref().map(|open| open.pack.folder.as_path())).map(Path::to_owned).collect()
    }

    /// Catches up with the disk.
    pub fn refresh(&mut self, context: &egui::Context) {
        self.documents_mut().for_each(Document::look_at_file);
        self.drafts.clear();
        if let Some(open) = &mut self.pack {
            open.read_again();
            self.survey = Some(Survey::start(context, open.pack.levels.clone(), self.survey.take()));
        }
    }

    /// Undoes or redoes the nearest step, be it an edit of the level or a change to the pack.
    pub fn step(&mut self, forward: bool) -> Result<()> {
        self.document.end_gesture();
        let is_nearest = |stamp: &Stamp| {
            self.document.next_step(forward).is_none_or(|other| if forward { *stamp <= other } else { *stamp >= other })
        };
        let stamp = self.pack.as_ref().and_then(|pack| pack.next_step(forward)).filter(is_nearest);
        let (Some(pack), Some(_)) = (&mut self.pack, stamp) else {
            self.document.step(forward);
            return Ok(());
        };
        pack.step(forward)?.map_or(Ok(()), |moved| self.follow(moved, 0))?;
        // A rename changed the level too, and saved it.
        if self.document.next_step(forward) == stamp {
            let is_as_saved = |path: &PathBuf| Disk.read(path).is_ok_and(|text| text == self.document.draft().text());
            let path = self.document.path().map(Path::to_owned).filter(is_as_saved);
            self.document.step(forward);
            if let Some(path) = path {
                self.document.save_to(&path)?;
            }
        }
        Ok(())
    }

    pub fn can_step(&self, forward: bool) -> bool {
        self.pack.as_ref().and_then(|pack| pack.next_step(forward)).or(self.document.next_step(forward)).is_some()
    }

    /// The place in the pack of the level in hand.
    pub fn position(&self) -> Option<usize> {
        self.pack.as_ref()?.position(self.document.path()?)
    }

    /// Adds a level to the pack after the one in hand, and takes it in hand.
    pub fn add(&mut self, name: &str, text: &str) -> Result<()> {
        let index = self.position().map_or(usize::MAX, |index| index + 1);
        let Some(pack) = &mut self.pack else { return Ok(()) };
        let path = pack.add(index, name, text)?;
        self.switch_to(&path)
    }

    /// A copy has its own progress, so it does not keep the `id`.
    pub fn duplicate(&mut self) -> Result<()> {
        let draft = self.document.draft();
        let copy = if draft.has(Key::Id) { draft.with(Key::Id, None)? } else { draft.clone() };
        self.add(&format!("{} copy", copy.stem()), copy.text())
    }

    pub fn delete(&mut self) -> Result<()> {
        let (Some(index), Some(pack)) = (self.position(), &mut self.pack) else { return Ok(()) };
        let moved = pack.delete(index)?;
        self.follow(moved, index)
    }

    /// Renames the level in hand and its file, and saves it. Its `id` keeps players' progress.
    pub fn rename(&mut self, name: &str) -> Result<()> {
        let (Some(index), Some(pack), Some(path)) =
            (self.position(), &mut self.pack, self.document.path().map(Path::to_owned))
        else {
            return Ok(());
        };
        self.document.look_at_file();
        ensure!(!self.document.has_conflict(), "the file has changed on disk; load it or keep yours first");
        self.document.end_gesture();
        let began = Stamp::now();
        self.document.change(|draft| renamed(draft, name))?;
        self.document.save_to(&path)?;
        let moved = pack.rename(index, name, self.document.next_step(false).filter(|&step| step > began))?;
        self.follow(moved, index)
    }

    /// Keeps hold of a file that has moved, or takes the level at `index` if it has been deleted.
    fn follow(&mut self, [from, to]: [PathBuf; 2], index: usize) -> Result<()> {
        self.documents_mut()
            .filter(|document| document.path() == Some(&from))
            .for_each(|document| document.move_to(&to));
        let Some(open) = &self.pack else { return Ok(()) };
        if !open.is_in_bin(&to) {
            return self.switch_to(&to);
        }
        match open.pack.levels.get(index).or(open.pack.levels.last()).cloned() {
            _ if self.document.path() != Some(&to) => {}
            Some(neighbour) => self.switch_to(&neighbour)?,
            None => self.take(blank()),
        }
        Ok(())
    }
}

/// The pack of a level whose folder has a manifest.
fn pack_around(level: &Path) -> Option<OpenPack> {
    level.parent().filter(|folder| folder.join(MANIFEST).is_file()).map(OpenPack::new)
}

pub fn blank() -> Document {
    Document::untitled(TEMPLATES[0].1)
}

fn renamed(draft: &Draft, name: &str) -> Result<Draft, EditError> {
    let words = match draft.value(Key::Name) {
        Some(Value::Words(Words::ByLanguage(mut texts))) => {
            texts.insert("en".to_owned(), name.to_owned());
            Words::ByLanguage(texts)
        }
        _ => Words::Plain(name.to_owned()),
    };
    let draft = draft.with(Key::Name, Some(Value::Words(words)))?;
    if draft.has(Key::Id) { Ok(draft) } else { draft.with(Key::Id, Some(Value::text(draft.stem()))) }
}
