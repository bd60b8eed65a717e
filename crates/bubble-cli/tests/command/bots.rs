//! `playtest`, `tune` and `generate`.

use crate::shell::{PAIR, Shell};

const GEMS: &str = "# Mine.\r\nkind = 'match3' # gems\r\ncolours = 6\r\nboard.random_rows = 7\r\n";

#[test]
fn a_playtest_depends_on_its_seed_and_not_on_its_threads() {
    let shell = Shell::with(&[("pack/a.toml", "board.random_rows = 5"), ("pack/b.toml", GEMS)]);
    let [one, three, other] = ["--threads 1", "--threads 3", "--seed 1"]
        .map(|option| shell.json(&format!("playtest pack --games 90 {option}")));
    assert!(one == three && one[0]["moves"] != other[0]["moves"]);
    assert!(one[1]["bot"] == "casual" && one[1]["games"] == 90 && one[1]["wins"].as_u64() > Some(0));
}

#[test]
fn a_playtest_fails_for_a_low_win_rate_or_a_bad_level_and_still_plays_the_rest() {
    let shell =
        Shell::with(&[("pack/a.toml", "colour = 1"), ("pack/b.toml", PAIR), ("hard.toml", "board.random_rows = 8")]);
    shell.assert_fails("playtest hard.toml --bot random --min-win-rate 50%", 1, "below a win rate of 50.0%");
    shell.assert_fails("playtest hard.toml --bot wizard", 2, "casual");
    let run = shell.run("playtest pack");
    assert!(run.status == 1 && run.err.contains("a.toml") && run.out.contains("b.toml"));
}

#[test]
fn a_playtest_warns_of_too_many_colours() {
    let shell = Shell::with(&[("a.toml", "kind = 'match3'\ncolours = 8\nboard = { columns = 4, random_rows = 4 }")]);
    assert!(shell.run("playtest a.toml --games 20").out.contains("too many colours"));
}

#[test]
fn the_page_stands_alone_and_a_levels_name_stays_text_in_it() {
    let shell = Shell::with(&[("pack/a.toml", &format!("name = '<script>x</script>'\n{PAIR}")), ("pack/b.toml", GEMS)]);
    shell.json("playtest pack --games 20 --html page.html");
    let page = shell.read("page.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("http"));
    assert!(page.matches("data:image/png").count() == 2 && page.contains("<polyline"));
}

#[test]
fn tune_writes_only_when_asked_and_keeps_comments_and_line_ends() {
    let shell = Shell::with(&[("a.toml", GEMS)]);
    shell.json("tune a.toml --win-rate 60 --games 300");
    assert_eq!(shell.read("a.toml"), GEMS);
    let (tuned, text) = (shell.json("tune a.toml --win-rate 60 --games 300 --write --threads 1"), shell.read("a.toml"));
    assert!(
        text.starts_with(GEMS) && text.contains(&format!("moves = {}\r\n", tuned["value"])) && text.contains("stars"),
        "{text}"
    );
    shell.json("check a.toml --deny-warnings");
}

#[test]
fn generate_writes_a_sound_level_and_its_win() {
    let shell = Shell::with(&[]);
    shell.json("generate --seed 3 --columns 8 --rows 6 --colours 4 --out a.toml --record a.replay");
    shell.json("check a.toml --deny-warnings");
    assert!(shell.run("replay a.replay").out.contains("won with"));
    shell.assert_fails("generate --out a.toml", 1, "--force");
    shell.assert_fails("generate --columns 99", 2, "4 to 20 columns");
}

#[test]
fn tune_keeps_the_comments_of_the_stars_that_it_replaces() {
    let text =
        "# Do not change the board.\nstars.score = [900, 1400] # agreed with the client\n[board]\nrandom_rows = 4\n";
    let shell = Shell::with(&[("a.toml", text)]);
    assert!(
        shell.run("tune a.toml --games 100 --write").out.contains("replace the level's own, { score = [900, 1400] }")
    );
    let tuned = shell.read("a.toml");
    assert!(tuned.starts_with("# Do not change the board.\n# agreed with the client\nstars.moves = ["), "{tuned}");
}

#[test]
fn tune_never_adds_a_warning() {
    let text = "kind = 'match-3'\nstars = { moves = [29, 11] }\ncolours = 6\n\
        board.rows = ['? ? ?', '$ ? ?', '? ? ?', '? ? ?', '? ? ?', '$ $ ?', '? ? ?', '? ? ?']\ngoal.score = 1\n\
        rules = { points = 1, move_bonus = 100000, moves = 20, add_colour_every = 1 }\n";
    let shell = Shell::with(&[("a.toml", text)]);
    shell.json("tune a.toml --games 12 --win-rate 50 --write");
    shell.json("check a.toml --deny-warnings");
}

#[test]
fn tune_leaves_a_level_whose_goal_is_unreachable_and_says_so() {
    let text = include_str!("../../../bubble-bot/tests/levels/deadend.toml");
    let shell = Shell::with(&[("a.toml", text)]);
    shell.assert_fails("tune a.toml --win-rate 60 --games 50 --write", 1, "out of reach");
    assert_eq!(shell.read("a.toml"), text);
}

#[test]
fn tune_offers_no_change_that_changes_nothing() {
    let text = "board.rows = '. . R R . .'\nrules = { moves = 1, pressure = 'none' }\n";
    let shell = Shell::with(&[("a.toml", text)]);
    assert!(shell.run("tune a.toml --win-rate 60 --games 50").out.ends_with("There is nothing to change.\n"));
    assert_eq!(shell.json("tune a.toml --win-rate 60 --games 50 --write")["written"], false);
    assert_eq!(shell.read("a.toml"), text);
}

#[test]
fn tune_leaves_a_level_that_its_change_would_take_past_the_limit() {
    let text = format!("{GEMS}{}", "#".repeat((1 << 20) - GEMS.len()));
    let shell = Shell::with(&[("a.toml", &text)]);
    shell.assert_fails("tune a.toml --games 20 --write", 1, "over 1 MiB");
    assert!(shell.read("a.toml") == text);
}

const PUZZLE: &str = include_str!("../../../bubble-bot/tests/levels/puzzle.toml");

#[test]
fn prove_gives_a_verdict_and_a_win_that_plays() {
    let shell = Shell::with(&[("fine.toml", PUZZLE), ("short.toml", &PUZZLE.replace("moves = 3", "moves = 2"))]);
    let [fine, short] = ["fine", "short"].map(|name| shell.json(&format!("prove {name}.toml")));
    assert!(
        fine["verdict"] == "solvable" && fine["shortest"] == 3 && fine["solutions"] == 1 && fine["tolerance"].is_f64()
    );
    assert!(short["verdict"] == "impossible" && short["solutions"] == 0 && short["moves"].is_null());
    let played = shell.json(&format!("play fine.toml --moves='{}'", fine["moves"].as_str().unwrap()));
    assert_eq!(played["turns"][2]["state"]["status"], "won");
}

#[test]
fn a_playtest_gives_its_stars_and_findings() {
    let walled_in = include_str!("../../../bubble-bot/tests/levels/deadend.toml");
    let shell = Shell::with(&[("a.toml", crate::shell::PAIR), ("b.toml", walled_in)]);
    let reports = shell.json("playtest a.toml b.toml --games 20");
    assert_eq!(
        (&reports[0]["stars"], &reports[0]["findings"]),
        (&serde_json::json!([0, 0, 20]), &serde_json::json!([]))
    );
    assert!(
        reports[1]["findings"][0]["code"] == "unreachable"
            && reports[1]["findings"][0]["cells"] == serde_json::json!([[1, 5]])
    );
}

#[test]
fn a_bot_can_be_a_file() {
    let casual = include_str!("../../../../assets/bots/casual.toml");
    let shell = Shell::with(&[
        ("a.toml", "board.random_rows = 5"),
        ("mine.toml", &casual.replace('\n', "\r\n")),
        ("bad.toml", "format = 1"),
    ]);
    let [own, shipped] =
        ["mine.toml", "Casual"].map(|bot| shell.json(&format!("playtest a.toml --games 50 --bot {bot}")));
    assert!(own[0]["bot"] == "mine" && own[0]["moves"] == shipped[0]["moves"]);
    shell.assert_fails("playtest a.toml --bot bad.toml", 2, "missing field");
}

#[test]
fn tuning_a_pack_brings_each_level_to_its_own_target_and_then_rests() {
    let level = |target: &str| format!("# Mine.\n{target}\ncolours = 4\nboard.random_rows = 4\nrules.moves = 99");
    let shell = Shell::with(&[
        ("p/1.toml", &level("target = 80")),
        ("p/2.toml", &level("target = 40")),
        ("p/3.toml", &level("")),
    ]);
    shell.json("tune p --write --games 1000");
    for report in shell.json("playtest p/1.toml p/2.toml --seed 9").as_array().unwrap() {
        assert!((report["win_rate"].as_f64().unwrap() - report["target"].as_f64().unwrap()).abs() < 0.08, "{report}");
    }
    assert!(shell.read("p/1.toml").starts_with("# Mine.") && shell.read("p/3.toml") == level(""));
    assert!(shell.run("tune p --write --games 1000").out.ends_with("There is nothing to change.\n"));
}
