//! `check`, `import`, `render` and `schema`.

use std::fs;

use bubble_model::Draft;
use bubble_storage::{Disk, Pack, Storage};
use serde_json::{Value, json};

use crate::shell::{PAIR, Shell, checkout};

#[test]
fn check_reports_every_file_and_exits_by_the_worst() {
    let warned = "stars.score = [1, 2]\nboard.random_rows = 1";
    let shell = Shell::with(&[
        ("关 卡/good.toml", PAIR),
        ("关 卡/warned.toml", warned),
        ("bad/a.toml", "colour = 3\nboard.random_rows = 1"),
        ("bad/b.toml", PAIR),
    ]);
    assert_eq!(shell.json("check '关 卡'")[1]["problems"][0]["severity"], "warning");
    shell.assert_fails("check '关 卡' --deny-warnings", 1, "warned.toml");
    shell.assert_fails("check bad", 1, "1 | colour = 3");
    shell.assert_fails("check nothing.toml", 1, "cannot read");
    shell.assert_fails("check", 2, "Usage");

    let run = shell.run("check bad --json");
    let files: Value = serde_json::from_str(&run.out).unwrap();
    let problem = json!({ "severity": "error", "line": 1, "column": 1, "message": "unknown key `colour`; did you mean `colours`?" });
    assert_eq!((run.status, &files[0]["problems"], &files[1]["problems"]), (1, &json!([problem]), &json!([])));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let long = format!(
        "format = 1\nstem = ''\nseed = 1\nlevel = ''\nresult = {{ status = '', score = 0 }}\nmoves = [{}]",
        "{ move = '0', digest = '' },".repeat(20_001)
    );
    let (large, nested, set) =
        ("#".repeat((1 << 20) + 1), format!("a = {}", "[".repeat(100_000)), "\n".repeat(300_001));
    let shell = Shell::with(&[("large.toml", &large), ("nested.toml", &nested), ("long.replay", &long), ("set", &set)]);
    shell.assert_fails("check large.toml", 1, "over 1 MiB");
    shell.assert_fails("check nested.toml", 1, "recurs");
    shell.assert_fails("replay long.replay", 1, "over 20000 moves");
    shell.assert_fails("import set --out pack", 1, "over 300000 lines");
}

#[test]
fn a_levels_text_never_reaches_the_terminal_as_a_command() {
    let shell = Shell::with(&[
        ("a.toml", &format!("name = \"\\u001b[2J\"\n{PAIR}")),
        ("b.toml", "\"\\u001b[2J\" = 1 # \u{1b}[2J"),
    ]);
    for command in ["play a.toml", "playtest a.toml", "check b.toml", "play a.toml --moves=\u{1b}[2J"] {
        let run = shell.run(command);
        assert!(!(run.out + &run.err).contains('\u{1b}'), "{command}");
    }
}

#[test]
fn import_writes_a_pack_and_overwrites_nothing_unasked() {
    let shell = Shell::with(&[("set", "6 6 - - - - - -\n\n1 1 1 - - - - -\n"), ("taken/002.toml", "mine")]);
    shell.assert_fails("import set --out taken", 1, "--force");
    assert!(shell.read("taken/002.toml") == "mine" && !shell.path("taken/001.toml").exists());
    assert_eq!(shell.json("import set --out taken --force").as_array().unwrap().len(), 2);
    assert_eq!(shell.json("play taken/002.toml")["start"]["rows"], json!(["W W W . . . . ."]));
}

#[test]
fn render_draws_the_level_at_the_size_asked_and_never_over_a_level() {
    let shell = Shell::with(&[("red.toml", PAIR), ("blue.toml", &PAIR.replace('R', "B"))]);
    let [red, blue] = ["red", "blue"].map(|name| {
        shell.json(&format!("render {name}.toml --out {name}.png --width 320 --height 200"));
        bubble_view::Pixmap::load_png(shell.path(&format!("{name}.png"))).unwrap()
    });
    assert!((red.width(), red.height()) == (320, 200) && red != blue);
    shell.assert_fails("render red.toml --out blue.toml", 1, "is a level");
}

#[test]
fn the_shipped_schema_is_current_and_agrees_with_the_reader() {
    let schema: Value = serde_json::from_str(&Shell::with(&[]).run("schema").out).unwrap();
    let shipped: Value =
        serde_json::from_str(&fs::read_to_string(checkout().join("docs/level.schema.json")).unwrap()).unwrap();
    assert!(schema == shipped, "run `bubble schema > docs/level.schema.json`");

    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("level.json", schema).unwrap();
    let index = compiler.compile("level.json", &mut schemas).unwrap();
    let levels = Pack::open_all(&Disk, &checkout().join("levels")).into_iter().flat_map(|pack| pack.levels);
    let lines = [
        "colors = 5",
        "colour = 5",
        "colours = 9",
        "kind = 'Match-3'",
        "kind = 'tetris'",
        "rules.pressure = 'Add_Row'",
        "rules.pressure = 'up'",
        "rules.specials = false",
        "goal.collect = { R = 2 }",
        "goal.collect = { pink = 2 }",
        "stars.moves = [3]",
        "name = { en = 1 }",
    ];
    for text in levels
        .map(|path| Disk.read_level(&path).unwrap())
        .chain(lines.map(|line| format!("{line}\nboard.random_rows = 5")))
    {
        let is_valid = schemas.validate(&toml::from_str(&text).unwrap(), index).is_ok();
        assert_eq!(is_valid, Draft::read("test", &text).level().is_some(), "{text}");
    }
}

#[test]
fn completions_name_the_subcommands() {
    assert!(Shell::with(&[]).run("completions bash").out.contains("playtest"));
}

#[test]
fn only_an_earlier_output_of_the_same_sort_is_replaced() {
    let shell = Shell::with(&[("a.toml", PAIR), ("typo", "colour = 3\nboard.random_rows = 1"), ("empty", "")]);
    let commands =
        ["render a.toml --width 64 --height 64 --out", "playtest a.toml --games 1 --html", "play a.toml --record"];
    for (index, command) in commands.iter().enumerate() {
        shell.json(&format!("{command} {index}"));
        shell.json(&format!("{command} {index}"));
        shell.assert_fails(&format!("{command} typo"), 1, "is there already");
        shell.assert_fails(&format!("{} {index}", commands[(index + 1) % 3]), 1, "is there already");
    }
    shell.json("play a.toml --record empty");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("typo", shell.path("link.png")).unwrap();
        shell.assert_fails("render a.toml --out link.png", 1, "is there already");
    }
    assert!(shell.read("typo").starts_with("colour"));
}

#[test]
fn import_writes_the_good_levels_of_a_set_and_names_the_bad_one() {
    let shell = Shell::with(&[("set", "0 0 1 1 2 2 3 3\n 0 1 1 2 2 3 3\n\n4 4 5 5 6 6 7 7\n 4 8 5 6 6 7 7\n")]);
    shell.assert_fails("import set --out pack", 1, "level 2 is left out");
    assert_eq!(shell.json("check pack --deny-warnings").as_array().unwrap().len(), 1);
}
