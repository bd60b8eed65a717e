//! The real programs, worked with a real pointer.

use std::fs;

use bubble_model::{Game, Place, row_text};
use bubble_storage::{Disk, Storage};
use bubble_view::words;
use glam::vec2;

use crate::desktop::{Desktop, wait_for};
use crate::headless;
use crate::pointing::clicks;

/// Opens a level in the game and clicks through a win, which the window's title must then report.
fn win(desktop: &Desktop, name: &str) {
    let file = format!("{name}.toml");
    let win = bubble_bot::solve(Disk.draft(&desktop.folder.path().join(&file)).level().unwrap(), 7).unwrap();
    let (_game, window) = desktop.launch("bubble-game", &[&file, "--seed", "7"]);
    let mut game = win.rewound(0);
    for &played in win.history() {
        let points = clicks(&game, played, vec2(1280.0, 720.0));
        game.play(played).unwrap();
        // Gems cannot be swapped while others fall, so a swap is tried until the game has it.
        wait_for("the move to be made", || {
            points.iter().for_each(|&point| desktop.click(point));
            desktop.xdotool("sleep 1.5");
            (recorded(desktop).history() == game.history()).then_some(())
        });
    }
    desktop.wait_for_title(
        &window,
        &format!("{name}: Level complete! {} - Bubbleworks", words::number(win.progress().score)),
    );
}

fn recorded(desktop: &Desktop) -> Game {
    let folder = desktop.folder.path().join(".local/share/bubbleworks/levels/recordings");
    desktop.xdotool("key F8");
    let recording = wait_for("a recording", || {
        Disk.list(&folder)
            .ok()?
            .iter()
            .map(|entry| &entry.path)
            .find(|path| !bubble_storage::names::is_hidden(path))
            .and_then(|path| Disk.read_recording(path).ok())
    });
    fs::remove_dir_all(folder).unwrap();
    recording.replay(|_, _, _| {}).unwrap().game(None).clone()
}

#[test]
fn a_level_that_is_painted_in_the_editor_is_won_in_the_game() {
    let desktop = Desktop::new();
    let path = desktop.folder.path().join("mine.toml");
    let twin = headless::editor(&desktop.folder.path().join("twin"), &path);
    let cell = |row, column| {
        twin.state().as_ref().unwrap().locate(Place::new(row, column)).map(|at| vec2(at.x, at.y)).unwrap()
    };

    let (editor, window) = desktop.launch("bubble-editor", &["mine.toml"]);
    desktop.wait_for_title(&window, "mine.toml • - Bubbleworks Editor");
    for (key, cells) in [("1", [cell(0, 3), cell(0, 4)]), ("3", [cell(1, 3), cell(2, 3)])] {
        desktop.xdotool(&format!("key {key} sleep 0.3"));
        cells.into_iter().for_each(|at| desktop.click(at));
    }
    let painted =
        || Some(Disk.draft(&path).painting()?.starting_rows().iter().map(|row| row_text(row)).collect::<Vec<_>>());
    let rows = [". . . R R . . . .", ". . . B . . . . .", ". . . B . . . . ."];
    wait_for("the level to be saved", || {
        desktop.xdotool("key ctrl+s sleep 0.3");
        painted().filter(|painted| *painted == rows)
    });
    drop(editor);
    win(&desktop, "mine");
}

#[test]
fn a_match_3_level_is_won_in_the_game() {
    let desktop = Desktop::new();
    fs::write(
        desktop.folder.path().join("gems.toml"),
        "kind = 'match3'\ncolours = 6\nboard.random_rows = 6\ngoal.score = 400",
    )
    .unwrap();
    win(&desktop, "gems");
}

#[test]
fn the_game_starts_at_its_title_and_quits() {
    let desktop = Desktop::new();
    desktop.xdotool("mousemove 0 790");
    let (_game, window) = desktop.launch("bubble-game", &[]);
    wait_for("the first level", || {
        desktop.xdotool("key Return sleep 0.5");
        (desktop.xdotool(&format!("getwindowname {window}")) == "Bunting - Bubbleworks").then_some(())
    });
    desktop.xdotool("key Page_Down");
    desktop.wait_for_title(&window, "Sea Grapes - Bubbleworks");
    desktop.xdotool("key Escape Down Right Return Escape Escape Return");
    wait_for("the window to close", || desktop.xdotool("search --name Bubbleworks").is_empty().then_some(()));
}

#[test]
fn the_game_survives_being_made_wider_than_any_texture() {
    let desktop = Desktop::new();
    let (_game, window) = desktop.launch("bubble-game", &[]);
    wait_for("the window to shrink", || {
        // The game sets its own size as it starts, which may undo the first try.
        desktop.xdotool(&format!("windowsize {window} 9000 330 sleep 1"));
        desktop.xdotool(&format!("getwindowgeometry {window}")).contains("8192x330").then_some(())
    });
    desktop.xdotool("sleep 2 key Return");
    desktop.wait_for_title(&window, "Bunting - Bubbleworks");
}
