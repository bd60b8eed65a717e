//! An editor with no window, in a folder of its own.

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use bubble_editor::{Editor, Options, TABS};
use bubble_model::{Place, row_text};
use bubble_storage::Home;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

pub const SHOOTER: &str = "# Mine.\n[board]\nrows = '''\nR R . G G . .\n R . . G . . .\n'''\n";
pub const MATCH3: &str = "kind = 'match3'\ncolours = 4\n[board]\nrows = '''\nR G R B\nB R Y G\nY B G Y\nG Y B R\n'''\n";

pub struct Rig {
    harness: Harness<'static, Option<Editor>>,
    folder: Rc<TempDir>,
}

impl Rig {
    /// With `level.toml` open.
    pub fn new(text: &str) -> Self {
        Self::with_files(&[("level.toml", text)], Some("level.toml"))
    }

    pub fn with_files(files: &[(&str, &str)], open: Option<&str>) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self::start(Rc::new(folder), open)
    }

    /// Another editor for the same user. This one is dropped with no chance to tidy up.
    pub fn restart(self, open: Option<&str>) -> Self {
        drop(self.harness);
        Self::start(self.folder, open)
    }

    pub fn beside(&self) -> Self {
        Self::start(self.folder.clone(), None)
    }

    fn start(folder: Rc<TempDir>, open: Option<&str>) -> Self {
        let (path, home) = (open.map(|name| folder.path().join(name)), Home::on_disk(folder.path().join("home")));
        let mut options = Some(Options { path, home, window: None });
        let frame = move |ui: &mut egui::Ui, editor: &mut Option<Editor>| match editor {
            Some(editor) => {
                editor.logic(ui.ctx());
                editor.ui(ui);
            }
            // Its fonts are there from the frame after they are set.
            None => *editor = options.take().map(|options| Editor::new(ui.ctx(), options)),
        };
        let builder = Harness::builder().with_size([1280.0, 900.0]).with_step_dt(0.1).allow_missing_glyphs();
        let mut rig = Self { harness: builder.build_ui_state(frame, None), folder };
        rig.settle();
        rig
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state().as_ref().unwrap()
    }

    pub fn text(&self) -> String {
        self.editor().document().draft().text().to_owned()
    }

    pub fn rows(&self) -> Vec<String> {
        self.editor().document().draft().painting().unwrap().starting_rows().iter().map(|row| row_text(row)).collect()
    }

    pub fn is_unsaved(&self) -> bool {
        self.editor().document().is_unsaved()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn settle(&mut self) {
        self.run_steps(4);
    }

    /// Runs frames until work on other threads has had an effect.
    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
            std::thread::sleep(Duration::from_millis(5));
            self.step();
        }
        self.settle();
    }

    pub fn shows(&self, words: &str) -> bool {
        self.query_all_by_label_contains(words).next().is_some()
    }

    /// Opens the inspector's tab that has a control, if one does.
    pub fn reveal(&mut self, label: &str) {
        let control = label.split(':').next().unwrap();
        if let Some((tab, _)) = TABS.iter().find(|(_, rows)| rows.iter().any(|row| row.1 == control)) {
            self.click(tab);
        }
    }

    /// Clicks the last widget with a label: one in a menu or dialog comes after one behind it.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.reveal(label);
        self.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    /// A menu item's label ends with its keys.
    #[track_caller]
    pub fn menu(&mut self, path: &[&str]) {
        self.get_all_by_role_and_label(Role::Button, path[0]).next().unwrap().click();
        for item in &path[1..] {
            self.settle();
            self.get_all_by_label_contains(item).last().unwrap().click();
        }
        self.settle();
    }

    /// Types over what is in a field, and leaves the keyboard there.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.reveal(label);
        self.get_all_by_label(label).last().unwrap().focus();
        self.settle();
        self.ctrl(Key::A);
        self.type_in(text);
    }

    pub fn enter(&mut self, label: &str, text: &str) {
        self.fill(label, text);
        self.key(Key::Enter);
    }

    pub fn type_in(&mut self, text: &str) {
        self.event(Event::Text(text.to_owned()));
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.key_press(key);
        self.settle();
    }

    pub fn ctrl(&mut self, key: Key) {
        self.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    /// The centre of a cell, counting from 1.
    pub fn at(&self, (row, column): (usize, usize)) -> Pos2 {
        self.editor().locate(Place::new(row - 1, column - 1)).unwrap()
    }

    /// Presses, moves through the other points and lets go, all within one frame.
    pub fn gesture(&mut self, button: PointerButton, points: &[Pos2]) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        let events = &mut self.input_mut().events;
        events.extend([Event::PointerMoved(points[0]), press(points[0], true)]);
        events.extend(points[1..].iter().copied().map(Event::PointerMoved));
        events.push(press(points[points.len() - 1], false));
        self.settle();
    }

    pub fn stroke(&mut self, cells: &[(usize, usize)]) {
        let points: Vec<Pos2> = cells.iter().map(|&cell| self.at(cell)).collect();
        self.gesture(PointerButton::Primary, &points);
    }

    pub fn right_click(&mut self, cell: (usize, usize)) {
        let point = self.at(cell);
        self.gesture(PointerButton::Secondary, &[point]);
    }

    pub fn point_at(&mut self, point: Pos2) {
        self.hover_at(point);
        self.settle();
    }
}

impl Deref for Rig {
    type Target = Harness<'static, Option<Editor>>;

    fn deref(&self) -> &Self::Target {
        &self.harness
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.harness
    }
}
