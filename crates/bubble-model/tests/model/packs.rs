//! Folders of levels, saving files, and importing level sets.

use std::fs;
use std::path::Path;

use bubble_model::pack::{Disk, Pack, Store};
use bubble_model::{Theme, file, frozen_bubble};
use tempfile::TempDir;

use crate::support::{game, rows};

const LEVEL: &str = "board.random_rows = 1";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn stems(packs: &[Pack]) -> Vec<String> {
    packs.iter().flat_map(|pack| &pack.levels).map(|path| file::stem(path)).collect()
}

fn problems(path: &Path) -> Vec<String> {
    Pack::open_all(&Disk, path).iter().flat_map(|pack| &pack.problems).map(ToString::to_string).collect()
}

#[test]
fn levels_come_in_natural_order_and_folders_nest() {
    let names = ["10.toml", "9.TOML", "b.toml", "A.toml", "deep/1.toml", ".hidden.toml", "notes.txt"];
    let folder = folder(&names.map(|name| (name, "not a level")));
    assert_eq!(stems(&Pack::open_all(&Disk, folder.path())), ["9", "10", "A", "b", "1"]);
}

#[test]
fn a_manifest_names_themes_and_orders_a_pack() {
    let manifest = "name = 'Mine'\ntheme = 'Kelp'\nlevels = ['b.toml', 'a.toml']";
    let folder = folder(&[("pack.toml", manifest), ("a.toml", LEVEL), ("b.toml", LEVEL), ("c.toml", LEVEL)]);
    let packs = Pack::open_all(&Disk, folder.path());
    assert_eq!((packs[0].name.in_language("en"), packs[0].theme), ("Mine", Some(Theme::Kelp)));
    assert_eq!(stems(&packs), ["b", "a"]);
    assert_eq!(problems(folder.path()), ["`c.toml` is in the folder but not in `levels`"]);
    assert_eq!(Pack::open_all(&Disk, &folder.path().join("a.toml"))[0].theme, Some(Theme::Kelp));
}

#[test]
fn a_bad_manifest_does_not_hide_the_levels() {
    let folder = folder(&[("pack.toml", "nmae = 'x'"), ("a.toml", LEVEL)]);
    assert_eq!(stems(&Pack::open_all(&Disk, folder.path())), ["a"]);
    assert!(problems(folder.path())[0].contains("unknown field `nmae`"));
}

#[test]
fn a_manifest_may_not_point_outside_its_folder() {
    let folder = folder(&[("inner/pack.toml", "levels = ['../a.toml']"), ("a.toml", LEVEL)]);
    assert_eq!(problems(&folder.path().join("inner")), ["`../a.toml` is outside the pack's folder"]);
}

#[cfg(unix)]
#[test]
fn link_loops_and_special_files_are_refused_and_a_save_goes_through_a_link() {
    use std::os::unix::fs::symlink;
    let folder = folder(&[("a.toml", LEVEL)]);
    symlink(folder.path(), folder.path().join("again")).unwrap();
    assert_eq!(problems(folder.path()), ["this folder is a link to one that holds it"]);
    assert_eq!(Disk.draft(Path::new("/dev/zero")).problems()[0].cause, "it is not an ordinary file");

    let outer = self::folder(&[("pack.toml", "levels = ['out/a.toml']")]);
    symlink(folder.path(), outer.path().join("out")).unwrap();
    assert_eq!(problems(outer.path())[0], "`out/a.toml` is outside the pack's folder");

    symlink("a.toml", folder.path().join("link.toml")).unwrap();
    file::save(&folder.path().join("link.toml"), "new").unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("a.toml")).unwrap(), "new");
}

#[test]
fn a_file_that_is_not_utf8_says_so() {
    let folder = folder(&[]);
    fs::write(folder.path().join("a.toml"), b"# fine\nname = '\xe9'").unwrap();
    let draft = Disk.draft(&folder.path().join("a.toml"));
    assert!(draft.problems()[0].cause.starts_with("line 2 is not UTF-8"));
    assert_eq!(draft.problems()[0].line_and_column(draft.text()), (2, 1));
}

#[test]
fn a_level_set_imports_with_its_colours_comments_and_any_line_ends() {
    let set = "\u{feff}# mine\r\n0 1 2 3 4 5 6 7\r\n# between\r\n 0 - - - - - 7\r\n- - - - - - - -\r\n\r\n\r\n66666666";
    let levels = frozen_bubble::import(set).unwrap();
    assert_eq!(rows(&game(&levels[0].1)), ["C W B G Y P R O", "C . . . . . O"]);
    assert_eq!((levels.len(), rows(&game(&levels[1].1))), (2, vec!["R R R R R R R R".to_owned()]));
}

#[test]
fn a_level_set_with_mistakes_names_each_line() {
    let set = "0 1 2 3 4 5 6 8\n 0 0 0 0 0 0 0\n0 0 0";
    let places: Vec<_> =
        frozen_bubble::import(set).unwrap_err().iter().map(|problem| problem.line_and_column(set)).collect();
    assert_eq!(places, [(1, 15), (3, 1)]);
}

#[test]
fn a_level_set_reads_the_same_as_its_ports_and_clones_save_it() {
    let clean = frozen_bubble::import("6 6 - 1 2 2 3 3\n 6 - - 1 - - 3\n").unwrap();
    for set in [
        "6   6   -   1   2   2   3   3\r  6   -   -   1   -   -   3\r\r",
        "66-12233\n6--1--3",
        "// mine\n6,6,-1,1,2,2,3,3,\n6,-1,-1,1,-1,-1,3, // short",
        "[\n  [6, 6, -1, 1, 2, 2, 3, 3],\n  [6, -1, -1, 1, -1, -1, 3]\n]",
        "6\t6\t.\t1\t2\t2\t3\t3\n6\t.\t.\t1\t.\t.\t3\t.",
        "6 6 - 1 2 2 3 3\n- 6 - - 1 - - 3",
    ] {
        assert_eq!(frozen_bubble::import(set).as_ref(), Ok(&clean), "{set}");
    }
    let unbroken = "0 0 0 0 0 0 0 0\n 0 0 0 0 0 0 0\n".repeat(15);
    assert_eq!(frozen_bubble::import(&unbroken).unwrap().len(), 3);
    let unclear = frozen_bubble::import("6 6 - 1 2 2 3 3\n- 6 - - 1 - - -").unwrap_err();
    assert!(unclear[0].cause.contains("could be their first or their last"));
}

#[test]
fn packs_past_the_limits_are_refused() {
    /// Every folder holds the same.
    struct Endless {
        levels: usize,
        folders: usize,
    }
    impl Store for Endless {
        fn read(&self, _: &Path) -> Result<String, file::FileError> {
            Ok(LEVEL.to_owned())
        }
        fn list(&self, folder: &Path) -> std::io::Result<Vec<std::path::PathBuf>> {
            let names = (0..self.levels)
                .map(|name| format!("{name}.toml"))
                .chain((0..self.folders).map(|name| name.to_string()));
            Ok(names.map(|name| folder.join(name)).collect())
        }
        fn is_folder(&self, path: &Path) -> bool {
            path.extension().is_none()
        }
    }
    for (levels, folders, cause) in
        [(1, 1, "16 folders deep"), (0, 3, "over 10000 folders"), (500, 2, "over 200000 levels")]
    {
        let packs = Pack::open_all(&Endless { levels, folders }, Path::new("top"));
        assert!(packs.last().unwrap().problems[0].cause.contains(cause), "{cause}");
    }
}

/// Never change these samples: every later version must open them.
#[test]
fn a_pack_and_levels_in_format_1_still_open() {
    let pack = Pack::open(&Disk, &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/pack-1"));
    assert_eq!((pack.name.in_language("zh"), pack.theme, &pack.problems[..]), ("保存", Some(Theme::Kelp), &[][..]));
    let [shooter, match3] = [0, 1].map(|index| game(&Disk.read(&pack.levels[index]).unwrap()));
    assert!(rows(&shooter)[0].starts_with("R2 G B Y #") && rows(&shooter)[1].starts_with("* @ ! $"));
    assert!(rows(&match3)[1].contains("R= G| B+") && rows(&match3)[2].contains("Y% #2 @"));
    assert_eq!((shooter.tasks().len(), shooter.level().rules.points, match3.tasks()[0].total), (4, 15, 3));
}

#[test]
fn a_list_of_levels_stays_tidy_as_it_grows_and_shrinks() {
    let listing = |manifest: &str, names: &[&str]| {
        let folder = folder(&[("pack.toml", manifest)]);
        let levels: Vec<_> = names.iter().map(|name| folder.path().join(name)).collect();
        Pack::open(&Disk, folder.path()).manifest_listing(&levels).unwrap()
    };
    let two = listing(&listing("", &["a"]), &["a", "b"]);
    assert_eq!(two, "levels = [\n    \"a\",\n    \"b\",\n]\n");
    assert_eq!(listing("levels = [\n  \"a\",\n  \"b\"\n]\n", &["a"]), "levels = [\n  \"a\",\n]\n");
    assert_eq!(listing("levels = [\n  \"a\" # easy\n]\n", &["a", "b"]), "levels = [\n  \"a\", # easy\n  \"b\",\n]\n");
    assert_eq!(listing("levels = [\"a\"]\n", &["a", "b"]), "levels = [\"a\", \"b\"]\n");
}
