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
fn tune_offers_no_change_that_changes_nothing() {
    let text = "board.short_rows = true\nboard.rows = ['R R G # Y # G B B', ' R G G # # G B B']\nrules = { moves = 20, pressure = 'none' }\n";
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
