//! `play`, `replay` and `solve`.

use serde_json::json;

use crate::shell::{PAIR, Shell, checkout};

#[test]
fn play_prints_each_shot() {
    let shell = Shell::with(&[("a.toml", "rules.queue = 'G R B'\nboard.rows = ['G . R R . .', ' . . . B . .']")]);
    let played = shell.json("play a.toml --seed 3 --moves='swap -3'");
    let (start, turn) = (&played["start"], &played["turns"][0]);
    assert_eq!(
        (&played["seed"], &start["loaded"], &start["next"], &start["ceiling"]),
        (&json!(3), &json!("G"), &json!("R"), &json!(0))
    );
    assert_eq!((&turn["landed"], &turn["popped"], &turn["dropped"]), (&json!([2, 3]), &json!(3), &json!(1)));
    assert_eq!((&turn["state"]["rows"], &turn["state"]["score"]), (&json!(["G . . . . ."]), &json!(40)));
}

#[test]
fn play_prints_each_step_of_a_swap() {
    let shell = Shell::with(&[("a.toml", "kind = 'match3'\nboard.rows = ['R R G B', 'B Y R Y', 'G B Y G']")]);
    assert_eq!(
        shell.json("play a.toml --seed 1 --moves=2,3:1,3")["turns"][0]["steps"][0]["cleared"],
        json!([[1, 1], [1, 2], [1, 3]])
    );
    shell.assert_fails("play a.toml --moves=1,1:1,2", 1, "no run");
}

#[test]
fn an_illegal_move_is_named_and_nothing_is_recorded() {
    let shell = Shell::with(&[("a.toml", PAIR)]);
    for (moves, words) in [("81", "move 1"), ("0.1", "steps of 0.25"), ("0 0", "the game is over")] {
        shell.assert_fails(&format!("play a.toml --moves='{moves}' --record a.replay"), 1, words);
    }
    assert!(!shell.path("a.replay").exists());
}

#[test]
fn a_solution_plays_replays_and_is_caught_when_changed() {
    let shell = Shell::with(&[
        ("a.toml", "board.random_rows = 4"),
        ("hard.toml", "board.rows = 'R G B Y R G'\nrules.moves = 1"),
    ]);
    let solved = shell.json("solve a.toml --seed 5 --record a.replay");
    let played = shell.json(&format!("play a.toml --seed 5 --moves={}", solved["moves"]));
    assert_eq!(played["turns"].as_array().unwrap().last().unwrap()["state"]["status"], "won");
    assert_eq!(shell.json("replay a.replay"), played);

    shell.write("a.replay", &shell.read("a.replay").replace("seed = 5", "seed = 6"));
    shell.assert_fails("replay a.replay", 1, "differs from the recording at move 1");
    shell.assert_fails("solve hard.toml", 1, "not found");
}

#[test]
fn a_match_replays_with_its_players_and_winner() {
    let recording =
        std::fs::read_to_string(checkout().join("crates/bubble-model/tests/stored/versus-1.replay")).unwrap();
    let replayed = Shell::with(&[("a.replay", &recording)]).json("replay a.replay");
    let last = replayed["turns"].as_array().unwrap().last().unwrap();
    assert!(last["tick"].as_u64() > Some(0) && last["player"].is_string() && replayed["winner"] == "right");
}
