//! Frozen Bubble's level sets.

use bubble_model::frozen_bubble::import;

use crate::support::{game, rows};

fn levels_of(set: &str) -> Vec<(String, String)> {
    assert_eq!(import(set).problems, [], "{set}");
    import(set).levels
}

#[test]
fn a_level_set_imports_with_its_colours_comments_and_any_line_ends() {
    let set = "\u{feff}# mine\r\n0 1 2 3 4 5 6 7\r\n# between\r\n 0 - - - - - 7\r\n- - - - - - - -\r\n\r\n\r\n66666666";
    let levels = levels_of(set);
    assert_eq!(rows(&game(&levels[0].1)), ["C W B G Y P R O", "C . . . . . O"]);
    assert_eq!((levels.len(), rows(&game(&levels[1].1))), (2, vec!["R R R R R R R R".to_owned()]));
}

#[test]
fn a_level_set_with_mistakes_names_each_line() {
    let set = "0 1 2 3 4 5 6 8\n 0 0 0 0 0 0 0\n0 0 0";
    let places: Vec<_> = import(set).problems.iter().map(|problem| problem.line_and_column(set)).collect();
    assert_eq!(places, [(1, 15), (3, 1)]);
}

#[test]
fn a_level_set_reads_the_same_as_its_ports_and_clones_save_it() {
    let clean = levels_of("6 6 - 1 2 2 3 3\n 6 - - 1 - - 3\n");
    for set in [
        "6   6   -   1   2   2   3   3\r  6   -   -   1   -   -   3\r\r",
        "66-12233\n6--1--3",
        "// mine\n6,6,-1,1,2,2,3,3,\n6,-1,-1,1,-1,-1,3, // short",
        "[\n  [6, 6, -1, 1, 2, 2, 3, 3],\n  [6, -1, -1, 1, -1, -1, 3]\n]",
        "6\t6\t.\t1\t2\t2\t3\t3\n6\t.\t.\t1\t.\t.\t3\t.",
        "6,6,,1,2,2,3,3\n6,,,1,,,3",
        "6;6;;1;2;2;3;3\r\n6;;;1;;;3;\r\n",
        "6\t6\t\t1\t2\t2\t3\t3\n6\t\t\t1\t\t\t3\t",
        "６６－１２２３３\n６－－１－－３",
        "6 6 - 1 2 2 3 3\n- 6 - - 1 - - 3",
    ] {
        assert_eq!(levels_of(set), clean, "{set}");
    }
    let unbroken = "0 0 0 0 0 0 0 0\n 0 0 0 0 0 0 0\n".repeat(15);
    assert_eq!(levels_of(&unbroken).len(), 3);
    let unclear = import("6 6 - 1 2 2 3 3\n- 6 - - 1 - - -").problems;
    assert!(unclear[0].cause.contains("could be their first or their last"));
}

#[test]
fn a_bad_level_is_named_and_the_good_ones_keep_their_numbers() {
    let found = import("0 0 1 1 2 2 3 3\n\n4 4 5 5 6 6 7 7\n 4 8 5 6 6 7 7\n\n1 1 1 1 1 1 1 1\n");
    assert_eq!(found.levels.iter().map(|level| level.0.as_str()).collect::<Vec<_>>(), ["001.toml", "003.toml"]);
    assert_eq!(found.problems[0].cause, "level 2 is left out: `8` is not a Frozen Bubble cell");
    assert!(found.problems.len() == 1 && found.problems[0].is_error());
}

#[test]
fn loose_bubbles_and_empty_levels_are_dropped_with_a_warning() {
    let found = import("6 6 - - - - - -\n - - - - 2 2 -\n\n- - - - - - - -\n");
    assert_eq!((found.levels.len(), rows(&game(&found.levels[0].1))), (1, vec!["R R . . . . . .".to_owned()]));
    let causes: Vec<&str> =
        found.problems.iter().filter(|problem| !problem.is_error()).map(|problem| &*problem.cause).collect();
    assert_eq!(
        causes,
        ["level 1 loses bubbles that hang from nothing: 2", "level 2 is left out: no bubble hangs from its ceiling"]
    );
}
