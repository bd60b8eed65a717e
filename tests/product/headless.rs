//! The game and the editor with no window.

use std::path::Path;
use std::sync::Arc;

use bubble_editor::Editor;
use bubble_game::{App, Event};
use bubble_storage::{Home, WorkerThread};
use egui_kittest::Harness;

pub fn game(home: &Path, path: Option<&Path>) -> App {
    let options = bubble_game::Options {
        host: bubble_game::Host::Desktop,
        home: Home::on_disk(home.to_owned()),
        path: path.map(Path::to_owned),
        worker: Arc::new(WorkerThread::spawn()),
        seed: None,
        entropy: std::process::id().into(),
        system_language: String::new(),
    };
    App::open(options, glam::vec2(1280.0, 720.0))
}

pub fn tap(app: &mut App, name: &str) {
    [true, false]
        .into_iter()
        .for_each(|is_down| app.handle(Event::Key { name: name.to_owned(), is_down, is_repeat: false }));
}

/// It is laid out as the real window is when it opens.
pub fn editor(home: &Path, path: &Path) -> Harness<'static, Option<Editor>> {
    let mut options = Some(bubble_editor::Options {
        path: Some(path.to_owned()),
        home: Home::on_disk(home.to_owned()),
        window: None,
    });
    let frame = move |ui: &mut egui::Ui, editor: &mut Option<Editor>| match editor {
        Some(editor) => {
            editor.logic(ui.ctx());
            editor.ui(ui);
        }
        None => *editor = options.take().map(|options| Editor::new(ui.ctx(), options)),
    };
    let mut harness = Harness::builder().with_size([1280.0, 800.0]).allow_missing_glyphs().build_ui_state(frame, None);
    harness.run_steps(3);
    harness
}
