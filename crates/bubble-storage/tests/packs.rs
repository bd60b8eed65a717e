//! Folders of levels, and reading and saving files.

use std::fs;
use std::path::Path;

use bubble_model::format::Limit;
use bubble_model::{Game, Theme, row_text};
use bubble_storage::names::{self, NameError};
use bubble_storage::{Disk, Entry, FileKind, Memory, Pack, Storage};
use tempfile::TempDir;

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
    packs.iter().flat_map(|pack| &pack.levels).map(|path| names::stem(path)).collect()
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
    assert_eq!((packs[0].name.in_language("en"), packs[0].about.theme), ("Mine", Some(Theme::Kelp)));
    assert_eq!(stems(&packs), ["b", "a"]);
    assert_eq!(problems(folder.path()), ["`c.toml` is in the folder but not in `levels`"]);
    assert_eq!(Pack::open_all(&Disk, &folder.path().join("a.toml"))[0].about.theme, Some(Theme::Kelp));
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
    assert_eq!(Disk.draft(Path::new("/dev/zero")).problems()[0].cause, "cannot read it: it is not an ordinary file");

    let outer = self::folder(&[("pack.toml", "levels = ['out/a.toml']")]);
    symlink(folder.path(), outer.path().join("out")).unwrap();
    assert_eq!(problems(outer.path())[0], "`out/a.toml` is outside the pack's folder");

    symlink("a.toml", folder.path().join("link.toml")).unwrap();
    Disk.write(&folder.path().join("link.toml"), b"new").unwrap();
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
fn packs_past_the_limits_are_refused() {
    /// Every folder holds the same.
    struct Endless {
        levels: usize,
        folders: usize,
    }
    impl Storage for Endless {
        fn read(&self, _: &Path, _: usize) -> std::io::Result<Vec<u8>> {
            Ok(LEVEL.into())
        }
        fn list(&self, folder: &Path) -> std::io::Result<Vec<Entry>> {
            let names = (0..self.levels)
                .map(|name| format!("{name}.toml"))
                .chain((0..self.folders).map(|name| name.to_string()));
            let paths = names.map(|name| folder.join(name));
            Ok(paths.map(|path| Entry { kind: self.kind(&path).unwrap(), path, is_link: false }).collect())
        }
        fn kind(&self, path: &Path) -> Option<FileKind> {
            Some(if path.extension().is_none() { FileKind::Folder } else { FileKind::File })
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
    assert_eq!(
        (pack.name.in_language("zh"), pack.about.theme, &pack.problems[..]),
        ("保存", Some(Theme::Kelp), &[][..])
    );
    let [shooter, match3] = [0, 1].map(|index| Game::new(Disk.draft(&pack.levels[index]).level().unwrap().clone(), 1));
    let rows = |game: &Game| game.rows().iter().map(|row| row_text(row)).collect::<Vec<_>>();
    assert!(rows(&shooter)[0].starts_with("R2 G B Y #") && rows(&shooter)[1].starts_with("* @ ! $"));
    assert!(rows(&match3)[1].contains("R= G| B+") && rows(&match3)[2].contains("Y% #2 @"));
    assert_eq!((shooter.tasks().len(), shooter.level().rules.points, match3.tasks()[0].total), (4, 15, 3));
}

#[test]
fn a_level_that_notepad_has_misnamed_is_not_skipped_in_silence() {
    let folder = folder(&[("1.toml", LEVEL), ("2.toml.txt", LEVEL), ("notes.txt", "")]);
    let warning = "`2.toml.txt` is skipped, since its name does not end in `.toml`; rename it to `2.toml`";
    assert_eq!(problems(folder.path()), [warning]);
    fs::remove_file(folder.path().join("1.toml")).unwrap();
    assert_eq!(problems(folder.path()), [warning, "there are no level files (`.toml`) in this folder"]);
}

#[test]
fn a_file_of_another_sort_gets_one_message_that_says_what_it_is() {
    let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    for (bytes, words) in [
        (png.to_vec(), "it is a picture (png)"),
        ([&png[..], &vec![0; 2 << 20]].concat(), "it is a picture (png)"),
        (b"PK\x03\x04\x14\0\0\0\x08\0\xff".to_vec(), "ends in `.zip`"),
        (b"7z\xbc\xaf\x27\x1c\0\x04".to_vec(), "unpack it"),
        (b"0 0 1 1 2 2 3 3\n 0 1 1 2 2 3 3\n".to_vec(), "bubble import"),
    ] {
        let draft = Memory::with_files([("/file", bytes)]).draft(Path::new("/file"));
        assert!(
            draft.problems().len() == 1 && draft.problems()[0].to_string().contains(words),
            "{:?}",
            draft.problems()
        );
    }
}

#[test]
fn a_manifest_is_known_in_any_letter_case_unless_it_holds_a_level() {
    let open =
        |text: &str| Pack::open(&Memory::with_files([("/p/Pack.toml", text), ("/p/a.toml", LEVEL)]), Path::new("/p"));
    assert_eq!(
        (open("name = 'Mine'").name.in_language("en"), stems(&[open("name = 'Mine'")])),
        ("Mine", vec!["a".to_owned()])
    );
    assert_eq!(stems(&[open(LEVEL)]), ["a", "Pack"]);
}

#[test]
fn names_that_are_made_are_safe_on_every_system() {
    let storage = Memory::with_files([("/p/Reef.toml", "")]);
    let made = |name| names::file_name(&names::unused(&storage, Path::new("/p"), &names::slug(name), ".toml"));
    assert_eq!(
        ["Con", "COM1", "Pack", "reef", "Console"].map(made),
        ["con-2.toml", "com1-2.toml", "pack-2.toml", "reef-2.toml", "console.toml"]
    );
}

#[test]
fn names_that_are_chosen_are_refused_unless_they_are_safe_on_every_system() {
    let storage = Memory::with_files([("/p/Reef.toml", "")]);
    let check = |name| names::check_level_name(&storage, &Path::new("/p").join(name));
    assert_eq!(check("Pack.toml"), Err(NameError::Manifest));
    assert_eq!(check("Aux.toml"), Err(NameError::Reserved("Aux".to_owned())));
    assert_eq!(check("what?.toml"), Err(NameError::Character('?')));
    assert_eq!(check("reef.toml"), Err(NameError::CaseTwin("Reef.toml".to_owned())));
    assert_eq!([check("Reef.toml"), check("珊瑚 2.toml")], [Ok(()), Ok(())]);
}

#[test]
fn text_that_could_not_be_read_again_replaces_nothing() {
    let (storage, path) = (Memory::with_files([("/a.toml", LEVEL)]), Path::new("/a.toml"));
    assert!(storage.write_text(path, &"#".repeat(Limit::LEVEL.bytes() + 1), Limit::LEVEL).is_err());
    assert_eq!(storage.read_level(path).unwrap(), LEVEL);
    storage.write_text(path, &"#".repeat(Limit::LEVEL.bytes()), Limit::LEVEL).unwrap();
    assert_eq!(storage.read_level(path).unwrap().len(), Limit::LEVEL.bytes());
}
