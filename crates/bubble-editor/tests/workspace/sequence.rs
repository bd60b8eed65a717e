//! A designer, and perhaps another program, doing random things to a pack.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bubble_editor::workspace::{Axis, Clip, Edit, EditGrid, Flip, GestureId, Paint, Recovery, TEMPLATES, Workspace};
use bubble_model::level::{Jelly, Value};
use bubble_model::{About, Cell, Colour, Key, Piece, Place, Theme, Words};
use bubble_storage::{Home, Inline, Storage, names};
use glam::ivec2;
use rand::prelude::*;

use crate::faulty::{Faulty, Files};

/// Every comment is a note of its own: `# <n>`.
const PACK: [(&str, &str); 5] = [
    (
        "/pack/a.toml",
        "#:schema <1>\n# <2>\nid = 'first' # <3>\nstars.moves = [9, 5] # <4>\n\n[board] # <5>\nrows = [\n  'R R G G B', # <6>\n  # <7>\n  ' Y . P . Y',\n] # <8>\n\n[goal] # <9>\nclear = true # <10>\n",
    ),
    (
        "/pack/b.toml",
        "\u{feff}# <11>\r\nkind = 'match3' # <12>\r\nrules.moves = 9\r\nname = { en = 'B', zh = '乙' }\r\nrules.streak = 2 # <13>\r\n[board]\r\nrandom_rows = 4 # <14>\r\ncolumns = 4\r\njelly = '''\r\n1 . . .\r\n. 2 . .\r\n. . . .\r\n. . . .\r\n''' # <15>",
    ),
    (
        "/pack/c.toml",
        "# <16>\n[board]\nshort_rows = true # <17>\nrows = '''\nr,r,g,g\n b,b,y\n'''\n[stars]\nscore = [\n 90, # <18>\n 99,\n]\n[rules]\nmoves = 5\n",
    ),
    ("/pack/zeta/z.toml", "# <19>\nboard.random_rows = 2\n"),
    ("/pack/alpha/y.toml", "# <20>\nboard.random_rows = 2\n"),
];

const MANIFESTS: [Option<&str>; 4] = [
    Some(
        "# <21>\nname = 'Mine' # <22>\nlevels = [\n    \"a.toml\", # <23>\n    # <24>\n    'c.toml',\n    \"b.toml\",  # <25>\n    \"zeta\",   # <26>\n    \"alpha\"   # <27>\n]\n",
    ),
    Some("levels = ['c.toml', 'zeta', 'a.toml', # <21>\r\n  'b.toml', 'alpha'] # <22>"),
    Some("# <21>\ntheme = 'Kelp' # <22>\n"),
    None,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Edit,
    Type,
    Activate,
    Add,
    Duplicate,
    Delete,
    Rename,
    Reorder,
    Describe,
    Undo,
    Redo,
    Save,
    SaveAs,
    LoadFile,
    Refresh,
    OtherEdits,
    OtherSpoils,
    OtherCheckout,
    OtherAdds,
}

/// After any of these, the history alone leads back to the start.
#[rustfmt::skip]
pub const OWN: &[Action] = {
    use Action::*;
    &[Edit, Edit, Edit, Type, Type, Activate, Activate, Add, Duplicate, Delete, Rename, Reorder, Describe, Undo, Undo, Undo, Undo, Redo, Redo, Save, Save, Refresh]
};

pub const DISTURBING: &[Action] = {
    use Action::*;
    &[SaveAs, LoadFile, LoadFile, OtherEdits, OtherEdits, OtherEdits, OtherSpoils, OtherCheckout, OtherAdds]
};

pub struct Sequence {
    pub storage: Arc<Faulty>,
    pub workspace: Workspace,
    pub recovery: Recovery,
    pub random: StdRng,
    /// The notes that another program has written.
    pub others_notes: BTreeSet<u32>,
    last_note: u32,
}

pub fn home(storage: Arc<dyn Storage>) -> Home {
    Home { storage, folder: "/home".into() }
}

pub fn notes(text: &str) -> impl Iterator<Item = u32> {
    text.split('<').skip(1).filter_map(|rest| rest.split_once('>')?.0.parse().ok())
}

pub fn notes_in(files: &Files) -> BTreeSet<u32> {
    files.values().flat_map(|bytes| notes(&String::from_utf8_lossy(bytes)).collect::<Vec<_>>()).collect()
}

impl Sequence {
    pub fn new(seed: u64) -> Self {
        let mut random = StdRng::seed_from_u64(seed);
        let manifest = MANIFESTS.choose(&mut random).unwrap().map(|text| ("/pack/pack.toml", text));
        let storage = Faulty::new(PACK.into_iter().chain(manifest));
        let workspace = Workspace::open(storage.clone(), Path::new("/pack")).unwrap();
        let recovery = Recovery::new(&home(storage.clone()), Arc::new(Inline));
        Self { storage, workspace, recovery, random, others_notes: BTreeSet::new(), last_note: 100 }
    }

    /// The pack's files, without its bin.
    pub fn saved(&self) -> BTreeMap<PathBuf, String> {
        let files = self.storage.memory.files().into_iter();
        let shown = files.filter(|(path, _)| path.starts_with("/pack") && !path.starts_with("/pack/.deleted"));
        shown.map(|(path, bytes)| (path, String::from_utf8_lossy(&bytes).into_owned())).collect()
    }

    /// The same, with unsaved changes.
    pub fn edited(&self) -> BTreeMap<PathBuf, String> {
        let open =
            self.workspace.documents().filter_map(|open| Some((open.path()?.to_owned(), open.text().to_owned())));
        self.saved().into_iter().chain(open).collect()
    }

    pub fn save_all(&mut self) {
        for id in self.workspace.unsaved().map(|document| document.id()).collect::<Vec<_>>() {
            self.workspace.activate(id);
            self.workspace.save().unwrap();
        }
    }

    fn note(&mut self) -> String {
        self.last_note += 1;
        format!("# <{}>\n", self.last_note)
    }

    /// Comments can go at either end of any file.
    fn with_note(&mut self, text: &str) -> String {
        if self.random.random() && !text.starts_with('\u{feff}') {
            self.note() + text
        } else {
            format!("{text}\n{}", self.note())
        }
    }

    pub fn act(&mut self, action: Action) -> anyhow::Result<()> {
        let level = self.workspace.levels().choose(&mut self.random).cloned().unwrap_or("/pack/a.toml".into());
        let name = *["Reef", "a", "Con", "pack", "first", "b copy"].choose(&mut self.random).unwrap();
        match action {
            Action::Edit => {
                let gesture = GestureId(self.random.random());
                for _ in 0..self.random.random_range(1..3) {
                    let edit = self.edit();
                    self.workspace.continue_gesture(gesture, &edit)?;
                }
            }
            Action::Type => {
                let text = self.workspace.active().text().to_owned();
                let text = self.with_note(&text);
                self.workspace.edit(&Edit::Text("Type", text))?;
            }
            Action::Activate => self.workspace.activate_path(&level)?,
            Action::Add => self.workspace.add_level(TEMPLATES.choose(&mut self.random).unwrap().1)?,
            Action::Duplicate => self.workspace.duplicate()?,
            Action::Delete => self.workspace.delete()?,
            Action::Rename => self.workspace.rename(name)?,
            Action::Reorder => self.workspace.reorder(&level, self.random.random_range(0..5))?,
            Action::Describe => self.workspace.describe_pack(About {
                name: Some(Words::Plain(name.to_owned())),
                author: Some(name.to_uppercase()),
                theme: Theme::ALL.choose(&mut self.random).copied(),
                ..About::default()
            })?,
            Action::Undo => self.workspace.undo()?,
            Action::Redo => self.workspace.redo()?,
            Action::Save => _ = self.workspace.save()?,
            Action::SaveAs => {
                self.workspace.save_as(&names::unused(&*self.storage, Path::new("/pack"), name, ".toml"))?
            }
            Action::LoadFile => self.workspace.load_file()?,
            Action::Refresh => self.workspace.refresh(|_| true),
            Action::OtherEdits | Action::OtherSpoils => {
                let paths = [&level, self.workspace.active().path().unwrap_or(&level), Path::new("/pack/pack.toml")];
                let path = paths.choose(&mut self.random).unwrap().to_path_buf();
                let text = self.storage.read_level(&path)?;
                let mut bytes = self.with_note(&text).into_bytes();
                bytes.extend((action == Action::OtherSpoils).then_some(0xff));
                self.storage.memory.write(&path, &bytes)?;
                self.others_notes.insert(self.last_note);
            }
            Action::OtherCheckout => {
                let text = self.storage.read_level(&level)?;
                self.storage.memory.remove(&level)?;
                self.workspace.refresh(|_| true);
                let text = self.with_note(&text);
                self.storage.memory.write(&level, text.as_bytes())?;
                self.others_notes.insert(self.last_note);
            }
            Action::OtherAdds => {
                let text = format!("{}name = 'Theirs {}'\nboard.random_rows = 1\n", self.note(), self.last_note);
                Workspace::open(self.storage.clone(), Path::new("/pack"))?.add_level(&text)?;
                self.others_notes.insert(self.last_note);
            }
        }
        Ok(())
    }

    fn edit(&mut self) -> Edit {
        let random = &mut self.random;
        let grid =
            EditGrid::new(self.workspace.active().draft().painting().expect("no edit leaves a level unreadable"));
        let places: Vec<Place> = grid.places().filter(|place| place.row < 4).sample(random, 3);
        let selection: BTreeSet<Place> = places.iter().copied().collect();
        let paints =
            [Paint::Cell(Cell::EMPTY), Paint::Cell(Cell::of(Piece::Colour(Colour::Cyan))), Paint::Jelly(Jelly(1))];
        let paint = *paints[..if grid.is_shooter() { 2 } else { 3 }].choose(random).unwrap();
        let number = |number| Some(Value::Number(number));
        let edits = [
            Some(Edit::Paint { places: places.clone(), paint, is_mirrored: random.random() }),
            places.first().map(|&from| Edit::Fill { from, paint, is_mirrored: false }),
            Flip::of(&grid, &selection, Axis::LeftToRight).map(Edit::Flip),
            Clip::copy(&grid, &selection).map(|clip| Edit::Move { clip, by: ivec2(2, 0) }),
            Some(Edit::InsertRow(random.random_range(0..3))),
            Some(Edit::DeleteRows(vec![random.random_range(0..3)])),
            Some(Edit::Set(Key::Columns, number(random.random_range(4..8)))),
            Some(Edit::Set(Key::Moves, number(random.random_range(1..30)))),
            Some(Edit::Set(Key::Kind, Some(Value::Choice(if grid.is_shooter() { "match3" } else { "shooter" })))),
            Some(Edit::Set(Key::Name, random.random::<bool>().then(|| Value::text("It's \"new\"")))),
            Some(Edit::Set(Key::Id, None)),
            Some(Edit::Set(Key::StarScores, Some(Value::Pair([100, 200])))),
            Some(Edit::Set(Key::StarMoves, random.random::<bool>().then_some(Value::Pair([8, 4])))),
            Some(Edit::Set(Key::GoalEndless, Some(Value::Switch(random.random())))),
            Some(Edit::Set(Key::GoalCollect, Some(Value::Counts([3, 0, 0, 0, 0, 0, 0, 0])))),
        ];
        edits.into_iter().flatten().choose(random).unwrap()
    }
}
