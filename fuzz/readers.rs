//! Feeds bytes to the reader that `READER` names, and plays whatever it accepts.

#![no_main]

use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use bubble_bot::{Bot, suggest};
use bubble_game::{App, Event, Options};
use bubble_library::Home;
use bubble_model::file::FileError;
use bubble_model::pack::{Pack, Store};
use bubble_model::versus::{Match, Player, Stamp};
use bubble_model::{Dice, Draft, Game, Played, Problem, Recording, frozen_bubble};
use bubble_view::{Caption, Playfield, Rect, Scene};
use glam::Vec2;

const SIZE: Vec2 = Vec2::new(640.0, 480.0);

libfuzzer_sys::fuzz_target!(|text: &str| {
    static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));
    match READER.as_str() {
        "level" => level(text),
        "board" => board(text),
        "pack" => pack(text),
        "recording" => recording(text),
        "save" => save(text),
        "import" => import(text),
        other => panic!("there is no reader called {other}"),
    }
});

fn report(problems: &[Problem], text: &str) {
    problems.iter().take(3).for_each(|problem| _ = (problem.report("file", text, true), problem.line_and_column(text)));
}

fn level(text: &str) {
    let draft = Draft::read("fuzz", text);
    report(draft.problems(), text);
    let Some(level) = draft.level() else { return };
    let mut playfield = Playfield::new(Game::new(level.clone(), text.len() as u32), Some(Caption::alone(level)), Rect::of_size(SIZE));
    let mut dice = Dice::new(0, 0);
    for &bot in Bot::ALL.iter().cycle().take(12) {
        playfield.perform(&suggest(playfield.game(), bot, &mut dice));
        while !playfield.is_idle() && !playfield.is_finished() {
            playfield.update(1e3);
        }
        assert_eq!(playfield.rows(), playfield.game().rows());
    }
    playfield.draw(&mut Scene::new(SIZE));
    let recording = Recording::read(&Recording::of(playfield.game().clone()).to_toml()).unwrap();
    recording.replay(|_, _, _| {}).unwrap();
}

/// The text goes where the cells do, so that none of the effort is spent on TOML.
fn board(text: &str) {
    let (rows, second) = text.split_once('/').unwrap_or((text, ""));
    let extra = |key: &str| if second.is_empty() { String::new() } else { format!("board.{key} = '''\n{second}'''\n") };
    let rows = format!("board.rows = '''\n{rows}'''\n");
    level(&format!("{rows}{}rules.pressure_after = 2", extra("incoming")));
    level(&format!("{rows}{}board.short_rows = true\nrules.pressure = 'scroll'", extra("incoming")));
    level(&format!("{rows}{}kind = 'match3'\ncolours = 3", extra("jelly")));
}

fn pack(text: &str) {
    struct Folder<'a>(&'a str);
    impl Store for Folder<'_> {
        fn read(&self, _: &Path) -> Result<String, FileError> {
            Ok(self.0.to_owned())
        }
        fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
            Ok(["pack.toml", "a.toml", "b.toml", "inner"].map(|name| folder.join(name)).into())
        }
        fn is_folder(&self, path: &Path) -> bool {
            path == "top" || path == "top/inner"
        }
    }
    for pack in Pack::open_all(&Folder(text), Path::new("top")) {
        report(&pack.problems, pack.manifest.as_deref().unwrap_or_default());
        assert!(pack.levels.iter().all(|level| level.starts_with("top") && !level.iter().any(|part| part == "..")));
        pack.manifest_listing(&pack.levels);
    }
}

fn recording(text: &str) {
    let Ok(recording) = Recording::read(text) else { return };
    if let Ok(played) = recording.replay(|_, _, _| {}) {
        played.rewound(played.history().len() / 2);
    }
    // A changed level seldom keeps its digests, so it is also played on as a match.
    let Ok(start) = recording.start() else { return };
    let (mut contest, mut dice) = (Match::new(start.game(None).level().clone(), start.seed(), true), Dice::new(0, 0));
    for player in Player::BOTH.into_iter().cycle().take(12) {
        contest.start_next_round();
        for played in suggest(contest.game(player), Bot::Casual, &mut dice) {
            _ = contest.play(Stamp { tick: 0, player }, played);
        }
    }
    Recording::of(Played::from(contest)).replay(|_, _, _| {}).unwrap();
}

/// Starts the game on the text as both of its saves, and visits the screens that read them.
fn save(text: &str) {
    let folder = tempfile::tempdir().unwrap();
    ["progress.toml", "settings.toml"].into_iter().for_each(|name| std::fs::write(folder.path().join(name), text).unwrap());
    let options = Options { home: Home(folder.path().to_owned()), path: None, seed: Some(1), system_language: String::new() };
    let mut app = App::open(options, SIZE);
    let keys = "S Enter Escape S S Enter Escape S S S S S Enter D Escape W W Enter Enter Enter Escape S S Enter Enter Enter Enter";
    for name in keys.split(' ') {
        app.handle(Event::Key { name: name.to_owned(), is_down: true, is_repeat: false });
        app.update(0.2);
        app.draw();
    }
}

fn import(text: &str) {
    match frozen_bubble::import(text) {
        Ok(levels) => levels.iter().take(3).for_each(|(_, text)| level(text)),
        Err(problems) => report(&problems, text),
    }
}
