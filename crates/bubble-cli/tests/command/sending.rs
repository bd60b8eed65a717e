//! Exporting a pack, and giving its zip to the other commands.

use crate::shell::{PAIR, Shell};

const PAGE: &str = include_str!("../../../bubble-web/site/index.html");

fn exported() -> Shell {
    let shell =
        Shell::with(&[("pack/1.toml", PAIR), ("pack/2.toml", PAIR), ("pack/pack.toml", "name = '</title><b>'")]);
    assert_eq!(shell.json("export pack --out pack.zip")["levels"], 2);
    shell
}

#[test]
fn every_command_takes_a_zip_or_a_level_in_one() {
    let shell = exported();
    assert_eq!(shell.json("check pack.zip").as_array().unwrap().len(), 2);
    assert_eq!(shell.json("playtest pack.zip --games 5")[1]["wins"], shell.json("playtest pack --games 5")[1]["wins"]);
    assert_eq!(shell.json("play pack.zip/2.toml --moves 0")["turns"][0]["state"]["status"], "won");
    assert_eq!(shell.json("solve pack.zip/2.toml")["turns"], 1);
    assert_eq!(shell.json("render pack.zip/2.toml --out a.png --width 64 --height 64")["file"], "a.png");
    assert_eq!(shell.json("export pack.zip --out again.zip")["levels"], 2);
    shell.assert_fails("play pack.zip", 1, "holds 2 levels, and this command takes one, such as pack.zip/1.toml");
    shell.assert_fails("tune pack.zip/1.toml --write", 1, "a level in a zip cannot be written");
}

#[test]
fn a_zip_of_one_level_stands_for_it() {
    let shell = exported();
    shell.json("export pack/1.toml --out one.zip");
    assert_eq!(shell.json("play one.zip --moves 0")["turns"][0]["state"]["status"], "won");
}

#[test]
fn a_file_that_is_no_zip_is_refused_with_the_reason() {
    let shell = Shell::with(&[("bad.zip", "PK")]);
    for command in ["check", "playtest", "play", "export --out a.zip"] {
        shell.assert_fails(&format!("{command} bad.zip"), 1, "not a whole zip file");
    }
}

#[test]
fn an_export_replaces_only_an_earlier_one() {
    let shell = exported();
    for (name, text) in [("web/index.html", PAGE), ("taxes.zip", "mine"), ("home/index.html", "mine")] {
        shell.write(name, text);
    }
    for _ in 0..2 {
        shell.json("export pack --out pack.zip");
        shell.json("export pack --web --out site");
    }
    shell.assert_fails("export pack --out pack/1.toml", 2, "must end in `.zip`");
    shell.assert_fails("export pack --out taxes.zip", 1, "is not an earlier export");
    shell.assert_fails("export pack --web --out home", 1, "is not an earlier export");
    shell.assert_fails("export pack.zip --web --out pack.zip", 1, "is the pack that is being exported");
    assert_eq!([shell.read("taxes.zip"), shell.read("home/index.html")], ["mine", "mine"]);
}

#[test]
fn a_site_holds_the_game_and_the_pack_and_has_its_name_as_text() {
    let shell = exported();
    shell.assert_fails("export pack --web --out site", 1, "run `scripts/web`");
    shell.write("web/index.html", PAGE);
    shell.write("web/sounds/pop.ogg", "pop");
    shell.json("export pack --web --out site");
    assert!(shell.read("site/index.html").contains("<title>&lt;/title&gt;&lt;b&gt;</title>"));
    assert_eq!((shell.read("site/sounds/pop.ogg"), shell.run("check site/pack.zip").status), ("pop".to_owned(), 0));

    shell.json("export pack --web --out site.zip");
    let files = bubble_storage::archive::unpack(&std::fs::read(shell.path("site.zip")).unwrap()).unwrap();
    assert!(files.keys().eq(["index.html", "pack.zip", "sounds/pop.ogg"]));
}
