//! Being killed while saving, and running out of disk.
//!
//! Each test starts this program again as its victim: the game or the editor, saving without pause.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use bubble_model::Place;
use bubble_storage::{Disk, Storage};
use egui::{Event, Key, Modifiers};

use crate::headless::{editor, game, tap};

/// Names the victim's folder.
const VICTIM: &str = "BUBBLEWORKS_VICTIM";
const LEVEL: &str = "# Mine.\n[board]\nrows = '''\nR R G G B B\n'''\n";
const PROGRESS: &str = "format = 1\n\n[levels.\"classic/01-first-dive\"]\nstars = 3\nscore = 1234\n";

/// Runs this test again in another process, after a line of shell, until it has been `rounds` times round its loop.
fn start_victim(folder: &Path, shell: &str, rounds: usize) -> Child {
    let test = std::thread::current().name().unwrap().to_owned();
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("{shell} exec \"$0\" \"$1\" --exact --nocapture")])
        .arg(std::env::current_exe().unwrap())
        .arg(test);
    let mut victim = command.env(VICTIM, folder).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(victim.stdout.as_mut().unwrap()).lines();
    assert_eq!(lines.filter(|line| line.as_ref().unwrap().ends_with("round")).take(rounds).count(), rounds);
    victim
}

/// Kills a victim 100 times, and then has one find that no file can grow. `check` follows each.
fn torment(folder: &Path, check: impl Fn()) {
    let kills = (0..100).map(|kill| ("", 2 + kill as usize % 2, Duration::from_micros(137 * kill)));
    for (shell, rounds, delay) in kills.chain([("trap '' XFSZ; ulimit -f 0;", 30, Duration::from_millis(100))]) {
        let mut victim = start_victim(folder, shell, rounds);
        std::thread::sleep(delay);
        assert!(victim.try_wait().unwrap().is_none(), "it stopped by itself");
        victim.kill().and_then(|()| victim.wait()).unwrap();
        check();
    }
}

#[test]
fn the_game_loses_nothing() {
    if let Some(home) = std::env::var_os(VICTIM) {
        let mut app = game(home.as_ref(), None);
        // It shoots, and accepts whatever comes up: the next level, a lesson, or another try.
        loop {
            ["Space", "F11"].into_iter().for_each(|key| tap(&mut app, key));
            (0..12).for_each(|_| app.update(0.25));
            println!("round");
        }
    }
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("progress.toml"), PROGRESS).unwrap();
    torment(home.path(), || {
        for path in Disk
            .list(&home.path().join("unfinished"))
            .unwrap_or_default()
            .iter()
            .map(|entry| &entry.path)
            .filter(|path| !bubble_storage::names::is_hidden(path))
        {
            Disk.read_recording(path).unwrap().replay(|_, _, _| {}).unwrap();
        }
        drop(game(home.path(), None));
        assert!(fs::read_to_string(home.path().join("progress.toml")).unwrap().contains("score = 1234"));
        assert!(!["progress.damaged", "settings.damaged"].iter().any(|name| home.path().join(name).exists()));
    });
    assert!(fs::read_to_string(home.path().join("progress.toml")).unwrap().contains("1-shallows"), "it did save");
}

#[test]
fn the_editor_loses_nothing() {
    if let Some(folder) = std::env::var_os(VICTIM) {
        let home = tempfile::tempdir_in(&folder).unwrap();
        let mut harness = editor(home.path(), &Path::new(&folder).join("level.toml"));
        for colour in ["4", "5", "6"].into_iter().cycle() {
            let at = harness.state().as_ref().unwrap().locate(Place::new(0, 0)).unwrap();
            harness.event(Event::Text(colour.to_owned()));
            harness.drag_at(at);
            harness.drop_at(at);
            harness.key_press_modifiers(Modifiers::COMMAND, Key::S);
            println!("round");
            harness.run_steps(2);
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    fs::write(&path, LEVEL).unwrap();
    torment(folder.path(), || {
        let text = fs::read_to_string(&path).unwrap();
        assert!(["R R", "Y R", "P R", "O R"].iter().any(|start| text == LEVEL.replace("R R", start)), "{text}");
    });
    assert_ne!(fs::read_to_string(&path).unwrap(), LEVEL, "it did save");
}
