//! `results`, `fit` and `compare`.

use bubble_model::attempt::{Attempt, Rating};
use bubble_model::{Draft, Game};
use serde_json::json;

use crate::shell::{PAIR, Shell};

const ONE_SHOT: &str = "name = '<b>Pair'\nboard.rows = '. . R R . .'\nrules.moves = 1\n";

/// `0` wins, `14` loses, and with no move it is abandoned.
fn attempt(level: &str, tester: u32, number: u32, played: &str) -> Attempt {
    let mut game = Game::new(Draft::read("pair", level).level().unwrap().clone(), 1);
    for played in played.split_whitespace() {
        game.play(game.parse_move(played).unwrap()).unwrap();
    }
    let [tester, id] = [tester, number].map(|number| number.to_string().parse().unwrap());
    Attempt::new("tide".to_owned(), tester, id, number, &game)
}

fn four_attempts() -> String {
    let mut won = attempt(ONE_SHOT, 1, 3, "0");
    won.rating = Some(Rating::TooHard);
    won.note = "<script>\u{1b}[31m".to_owned();
    let others = [attempt(ONE_SHOT, 1, 1, "14"), attempt(ONE_SHOT, 1, 2, "14"), attempt(ONE_SHOT, 2, 1, "")];
    [won].iter().chain(&others).map(Attempt::to_line).collect()
}

#[test]
fn results_are_summed_up_for_each_version_and_each_attempt_counts_once() {
    let easier = attempt(&ONE_SHOT.replace("= 1", "= 2"), 3, 1, "0").to_line();
    let shell =
        Shell::with(&[("back/a.results", &four_attempts()), ("back/more/b.results", &(four_attempts() + &easier))]);
    let entries = shell.json("results back back/a.results");
    let fields =
        ["attempts", "wins", "win_rate", "testers", "abandoned", "never_won", "attempts_to_first_win", "ratings"];
    assert_eq!(json!(fields.map(|field| &entries[0][field])), json!([4, 1, 0.25, 2, 1, 1, 3, [0, 0, 1]]));
    assert!(entries[1]["attempts"] == 1 && entries[1]["version"] != entries[0]["version"] && entries[2].is_null());
    assert!(entries[0]["few_testers"] == true && entries[0]["interval"][1].as_f64() > Some(0.6));
}

#[test]
fn a_results_file_reads_the_same_however_it_was_saved() {
    let clean = four_attempts();
    let expected = Shell::with(&[("a.results", &clean)]).json("results a.results");
    for (name, text) in [
        ("a.results", format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n"))),
        ("A.RESULTS", clean.replace('\n', "\r")),
        ("a.results.txt", format!("\n{}", clean.trim_end())),
    ] {
        assert_eq!(Shell::with(&[(name, &text)]).json(&format!("results {name}")), expected);
    }
}

#[test]
fn a_damaged_or_untrue_line_is_named_and_left_out_and_the_rest_count() {
    let untrue = attempt(ONE_SHOT, 5, 1, "14").to_line().replace("lost", "won");
    let run = Shell::with(&[("a.results", &format!("{}{untrue}{{\"format\":1,\"pa", four_attempts()))])
        .run("results a.results");
    assert!(
        run.status == 1 && run.err.contains("line 5: the replay differs") && run.err.contains("line 6"),
        "{}",
        run.err
    );
    assert!(run.out.contains("1 of 4 attempts by 2 testers"), "{}", run.out);
}

#[test]
fn users_words_stay_text_in_the_page_and_on_the_terminal() {
    let shell = Shell::with(&[("a.results", &four_attempts()), ("notes.csv", "mine")]);
    assert!(!shell.run("results a.results --html a.html --csv a.csv").out.contains('\u{1b}'));
    let page = shell.read("a.html");
    assert!(page.contains("&lt;script&gt;") && page.contains("&lt;b&gt;Pair") && page.matches("<img").count() == 2);
    assert_eq!(shell.read("a.csv").lines().count(), 5);
    shell.assert_fails("results a.results --csv notes.csv", 1, "is there already");
}

#[test]
fn a_stored_attempt_of_format_1_opens() {
    let shell = Shell::with(&[("a.results", include_str!("../../../bubble-model/tests/stored/attempt-1.results"))]);
    let entry = &shell.json("results a.results")[0];
    assert_eq!(
        json!([entry["wins"], entry["hints"], entry["thinking_seconds"], entry["notes"][0]["tester"]]),
        json!([1, 1, 2.4, "Crab"])
    );
}

#[test]
fn plain_recordings_are_enough_to_fit_a_bot_that_plays_and_it_replaces_no_level() {
    let shell = Shell::with(&[("level.toml", "board.random_rows = 4"), ("games/notes.txt", "")]);
    for seed in 0..3 {
        shell.json(&format!("solve level.toml --seed {seed} --record games/{seed}.replay"));
    }
    assert_eq!(shell.json("results games")[0]["wins"], 3);
    let fit = shell.json("fit games --out me.toml");
    assert!(
        fit["file"] == "me.toml"
            && fit["attempts"] == 3
            && fit["moves"].as_u64() > Some(9)
            && fit["skills"]["focus"].is_number()
    );
    assert!(shell.run("fit games --out me.toml").err.contains("too little data"));
    assert_eq!(shell.json("playtest level.toml --games 20 --bot me.toml")[0]["bot"], "me");
    shell.assert_fails("fit games --out level.toml", 1, "is not a fitted bot");
}

#[test]
fn compare_says_what_changed_in_each_level_and_how_each_version_fared() {
    let (harder, gone) =
        (ONE_SHOT.replace("R R . .", "R R . G").replace("= 1", "= 2"), format!("name = 'Gone'\n{PAIR}"));
    let shell = Shell::with(&[
        ("old/pair.toml", ONE_SHOT),
        ("old/same.toml", PAIR),
        ("old/gone.toml", &gone),
        ("new/pair.toml", &harder),
        ("new/same.toml", &format!("# A comment.\n{PAIR}")),
        ("new/young.toml", PAIR),
        ("a.results", &four_attempts()),
    ]);
    let levels = shell.json("compare old new --results a.results --html changes.html");
    let statuses: Vec<_> = levels.as_array().unwrap().iter().map(|level| &level["status"]).collect();
    assert_eq!(statuses, ["changed", "unchanged", "added", "removed"]);
    assert_eq!(levels[0]["changes"], json!(["rules.moves: 1 → 2", "board: 1 cell changed"]));
    assert!(
        levels[0]["bot_change"][0] == -1.0
            && levels[0]["old"]["people"]["attempts"] == 4
            && levels[0]["new"]["people"].is_null()
    );
    assert!(shell.read("changes.html").contains("&lt;b&gt;Pair"));
}
