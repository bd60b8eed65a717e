//! Feeds bytes to the reader that `READER` names, and plays whatever it accepts.

#![no_main]

use std::path::Path;
use std::sync::{Arc, LazyLock};

use bubble_bot::{Bot, suggest};
use bubble_game::{App, Event, Host, Options};
use bubble_model::manifest::{ManifestEdit, Slot};
use bubble_model::versus::{Match, Player, Stamp};
use bubble_model::{Dice, Draft, Game, GameOrMatch, Problem, Recording, Stream, frozen_bubble};
use bubble_session::{Driver, Session};
use bubble_storage::{Home, Inline, Memory, Pack};
use bubble_view::{Caption, Rect, Scene};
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
    let game = Game::new(level.clone(), text.len() as u32);
    let bot = Bot::ALL[text.len() % Bot::ALL.len()];
    let mut session = Session::alone(game, Driver::bot(bot, 0.0, 0), Some(Caption::alone(level)));
    session.playfield_mut().area = Rect::of_size(SIZE);
    for _ in 0..24 {
        session.update(1e3);
        if session.playfield().is_ready() || session.playfield().is_finished() {
            assert_eq!(session.playfield().rows(), session.game().rows());
        }
    }
    session.playfield().draw(&mut Scene::new(SIZE));
    let recording = Recording::read(&Recording::of(session.game().clone()).to_toml().unwrap()).unwrap();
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
    let files = ["pack.toml", "a.toml", "b.toml", "inner/pack.toml", "inner/a.toml"];
    let storage = Memory::with_files(files.map(|name| (Path::new("top").join(name), text)));
    for pack in Pack::open_all(&storage, Path::new("top")) {
        report(&pack.problems, pack.manifest().unwrap_or_default());
        assert!(pack.levels.iter().all(|level| level.starts_with("top") && !level.iter().any(|part| part == "..")));
    }
    let name = || "a.toml".to_owned();
    for edit in [ManifestEdit::Place { name: name(), slot: Slot::First }, ManifestEdit::Remove { name: name() }] {
        _ = edit.apply(text);
    }
}

fn recording(text: &str) {
    let Ok(recording) = Recording::read(text) else { return };
    if let Ok(played) = recording.replay(|_, _, _| {}) {
        played.rewound(played.history().len() / 2);
    }
    // A changed level seldom keeps its digests, so it is also played on as a match.
    let Ok(start) = recording.start() else { return };
    let (mut contest, mut dice) =
        (Match::new(start.game(None).level().clone(), start.seed(), true), Dice::new(0, Stream::Other));
    for player in Player::BOTH.into_iter().cycle().take(12) {
        contest.start_next_round();
        for played in suggest(contest.game(player), Bot::Casual, &mut dice) {
            _ = contest.play(Stamp { tick: 0, player }, played);
        }
    }
    Recording::of(GameOrMatch::from(contest)).replay(|_, _, _| {}).unwrap();
}

/// Starts the game on the text as both of its saves, and visits the screens that read them.
fn save(text: &str) {
    let storage = Arc::new(Memory::with_files([("home/progress.toml", text), ("home/settings.toml", text)]));
    let options = Options {
        host: Host::Desktop,
        home: Home { storage, folder: "home".into() },
        path: None,
        worker: Arc::new(Inline),
        seed: Some(1),
        entropy: 0,
        system_language: String::new(),
    };
    let mut app = App::open(options, SIZE);
    let keys = "S Enter Escape S S Enter Escape S S S S S Enter D Escape W W Enter Enter Enter Escape S S Enter Enter Enter Enter";
    for name in keys.split(' ') {
        app.handle(Event::Key { name: name.to_owned(), is_down: true, is_repeat: false });
        app.update(0.4);
        app.draw();
    }
}

fn import(text: &str) {
    let import = frozen_bubble::import(text);
    import.levels.iter().take(3).for_each(|(_, text)| level(text));
    report(&import.problems, text);
}
