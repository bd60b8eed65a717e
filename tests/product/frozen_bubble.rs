//! Frozen Bubble's 100 levels, read from where Debian's `frozen-bubble-data` puts them.

use std::fs;

use bubble_model::{Draft, Status, frozen_bubble};

use crate::headless;

fn levels() -> Vec<(String, String)> {
    let set = fs::read_to_string("/usr/share/games/frozen-bubble/data/levels");
    let import = frozen_bubble::import(&set.expect("frozen-bubble-data is installed; `scripts/test` installs it"));
    assert_eq!(import.problems, []);
    import.levels
}

#[test]
fn all_import_with_no_problem_and_are_solved_under_their_ceiling() {
    assert_eq!(levels().len(), 100);
    for (seed, (name, text)) in (90_000..).zip(levels()) {
        let draft = Draft::read(&name, &text);
        assert!(draft.problems().is_empty(), "{}", draft.report(&name, false));
        let win = bubble_bot::solve(draft.level().unwrap(), seed);
        assert_eq!(win.map(|win| win.progress().status), Some(Status::Won), "{name}");
    }
}

#[test]
fn all_play_in_the_game() {
    let folder = tempfile::tempdir().unwrap();
    levels().into_iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut app = headless::game(&folder.path().join(".home"), Some(folder.path()));
    for number in 1..=100 {
        headless::tap(&mut app, "Space");
        app.update(0.1);
        let scene = app.draw();
        assert!(app.title().starts_with(&format!("{number:03}")));
        assert_eq!(scene.texts().skip_while(|(words, _)| *words != "SHOTS").nth(1).unwrap().0, "1");
        headless::tap(&mut app, "PageDown");
    }
}
