//! Zips, exports and links.

use std::assert_matches;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bubble_model::{Draft, Theme, Unlock};
use bubble_storage::archive::{self, ArchiveError};
use bubble_storage::export::{Export, ExportError};
use bubble_storage::link::{self, LinkError};
use bubble_storage::{Memory, Pack, Shipped, Storage, Zips};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const PAIR: &str = "# Private.\nboard.rows = '. . R R . .'\n";
const SITE: &str = "https://example.org/game/";

fn zip_of<Text: AsRef<[u8]>>(files: impl IntoIterator<Item = (impl ToString, Text)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(text.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn storage<Text: AsRef<[u8]>>(files: impl IntoIterator<Item = (&'static str, Text)>) -> Zips {
    Zips::over(Arc::new(Memory::with_files(files)))
}

fn exported(storage: &Zips, source: &str) -> Vec<Pack> {
    Export::of(storage, Path::new(source)).unwrap().write_zip(storage, Path::new("/out.zip")).unwrap();
    Pack::open_all(storage, Path::new("/out.zip"))
}

fn outline(storage: &Zips, path: &str) -> Vec<PathBuf> {
    Pack::outline(storage, Path::new(path))
}

#[test]
fn a_zip_opens_alike_however_a_file_manager_made_it() {
    for names in [
        &["关 1.toml", "b/2.toml"][..],
        &["mine/关 1.toml", "mine/b/2.toml", "__MACOSX/mine/._1.toml", "mine/.DS_Store"],
        &["mine\\关 1.toml", "mine\\b\\2.toml"],
        &["./关 1.toml", "./b/2.toml"],
    ] {
        let storage = storage([("/My Pack.ZIP", zip_of(names.iter().map(|name| (name, PAIR))))]);
        assert_eq!(outline(&storage, "/My Pack.ZIP"), ["关 1.toml", "b/2.toml"].map(PathBuf::from), "{names:?}");
        assert_eq!(storage.read_level(Path::new("/My Pack.ZIP/b/2.toml")).unwrap(), PAIR);
        assert_eq!(Pack::open_all(&storage, Path::new("/My Pack.ZIP"))[1].about.id.as_deref(), Some("my-pack"));
    }
}

#[test]
fn a_zip_with_a_path_that_leaves_its_folder_is_refused() {
    for name in
        ["../a.toml", "b/../../a.toml", "/etc/a.toml", "..\\a.toml", "C:\\a.toml", "c:a.toml", ".hidden/../../a"]
    {
        assert_matches!(
            archive::unpack(&zip_of([("1.toml", PAIR), (name, PAIR)])),
            Err(ArchiveError::Outside(_)),
            "{name}"
        );
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("a.toml", "/etc/passwd", SimpleFileOptions::default()).unwrap();
    assert_matches!(archive::unpack(zip.finish().unwrap().get_ref()), Err(ArchiveError::Link(_)));
}

#[test]
fn a_zip_that_would_not_unpack_whole_on_windows_is_refused() {
    assert_matches!(archive::unpack(&zip_of([("a.toml", PAIR), ("A.toml", PAIR)])), Err(ArchiveError::Twice(_)));
    assert_matches!(archive::unpack(&zip_of([("con.toml", PAIR)])), Err(ArchiveError::Unportable(_)));
}

#[test]
fn a_zip_past_a_limit_is_refused_even_if_it_lies_about_its_size() {
    let many = zip_of((0..=archive::MAX_FILES).map(|number| (number, "")));
    assert_matches!(archive::unpack(&many), Err(ArchiveError::TooMany));

    let size = archive::LIMIT.bytes() + 1;
    let mut bomb = zip_of([("a.toml", vec![b' '; size])]);
    assert_matches!(archive::unpack(&bomb), Err(ArchiveError::TooLarge(_)));
    while let Some(at) = bomb.array_windows().position(|bytes| *bytes == (size as u32).to_le_bytes()) {
        bomb[at..at + 4].copy_from_slice(&9u32.to_le_bytes());
    }
    assert_matches!(archive::unpack(&bomb), Err(ArchiveError::TooLarge(_) | ArchiveError::Malformed(_)));
}

#[test]
fn a_zip_that_is_cut_short_or_damaged_never_gives_other_files() {
    let zip = zip_of([("1.toml", PAIR), ("2.toml", PAIR)]);
    for at in 0..zip.len() {
        let mut damaged = zip.clone();
        damaged[at] ^= 0x55;
        for files in [&zip[..at], &damaged].into_iter().flat_map(archive::unpack) {
            assert!(files.values().all(|bytes| bytes == PAIR.as_bytes()), "at {at}");
        }
    }
}

#[test]
fn a_zip_that_lies_in_a_pack_is_not_a_chapter_of_it() {
    let storage = storage([("/pack/1.toml", PAIR.into()), ("/pack/old.zip", zip_of([("1.toml", PAIR)]))]);
    assert_eq!(outline(&storage, "/pack"), [PathBuf::from("1.toml")]);
}

#[test]
fn an_export_plays_as_its_pack_does_and_holds_nothing_else() {
    let storage = storage([
        ("/Tide/pack.toml", "# Mine.\nunlock = 'In Order'\nlevels = ['b.toml', 'deep', 'empty', 'a.toml']"),
        ("/Tide/a.toml", PAIR),
        ("/Tide/b.toml", PAIR),
        ("/Tide/unlisted.toml", PAIR),
        ("/Tide/notes.txt", ""),
        ("/Tide/.deleted/c.toml", PAIR),
        ("/Tide/deep/1.toml", PAIR),
        ("/Tide/empty/notes.txt", ""),
    ]);
    let packs = exported(&storage, "/Tide");
    assert_eq!(outline(&storage, "/out.zip"), outline(&storage, "/Tide"));
    assert!(packs.iter().all(|pack| pack.problems.is_empty() && pack.about.unlock == Some(Unlock::InOrder)));
    assert_eq!((packs[0].name.in_language("en"), packs[1].about.id.as_deref()), ("Tide", Some("tide")));
    let files = archive::unpack(&storage.read(Path::new("/out.zip"), usize::MAX).unwrap()).unwrap();
    assert!(files.keys().eq(["a.toml", "b.toml", "deep/1.toml", "empty/pack.toml", "pack.toml"]), "{:?}", files.keys());
}

#[test]
fn one_level_is_exported_alone_with_its_packs_region() {
    let storage =
        storage([("/p/pack.toml", "id = 'p'\ntheme = 'kelp'\nlevels = ['a.toml', 'b.toml']"), ("/p/a.toml", PAIR)]);
    let [pack] = &exported(&storage, "/p/a.toml")[..] else { panic!() };
    assert_eq!((pack.levels.len(), pack.about.theme, pack.about.id.as_deref()), (1, Some(Theme::Kelp), Some("a")));
}

#[test]
fn a_pack_with_errors_is_not_exported() {
    let storage = storage([("/p/1.toml", PAIR), ("/p/2.toml", "board.rows = 'X'")]);
    assert!(
        matches!(Export::of(&storage, Path::new("/p")), Err(ExportError::Broken { file, .. }) if file.ends_with("2.toml"))
    );
}

#[test]
fn a_stored_zip_and_link_of_format_1_open() {
    let storage = storage([("/sent.zip", include_bytes!("stored/pack-1.zip"))]);
    let [pack] = &Pack::open_all(&storage, Path::new("/sent.zip"))[..] else { panic!() };
    assert!(pack.problems.is_empty() && pack.levels.len() == 2 && pack.about.id.is_some());
    let linked = link::read(include_str!("stored/link-1.txt")).unwrap();
    let zipped = storage.draft(Path::new("/sent.zip/shooter.toml"));
    assert_eq!(linked.level().unwrap().setup, zipped.level().unwrap().setup);
}

#[test]
fn every_shipped_level_comes_through_a_link_whole_with_its_packs_region() {
    for pack in Shipped::packs() {
        for draft in pack.levels.iter().map(|path| Shipped.draft(path)) {
            let opened = link::read(&link::make(SITE, &draft, pack.about.theme).unwrap()).unwrap();
            let (sent, opened) = (draft.level().unwrap(), opened.level().unwrap());
            assert_eq!((&sent.rules, &sent.setup, sent.seed), (&opened.rules, &opened.setup, opened.seed));
            assert_eq!(
                (&sent.name, &sent.hint, sent.fingerprint()),
                (&opened.name, &opened.hint, opened.fingerprint())
            );
            assert_eq!(opened.theme, Some(sent.theme_in(pack.about.theme)));
        }
    }
}

#[test]
fn a_link_carries_no_comment_and_survives_a_sentence_round_it() {
    let draft = Draft::read("pair", "\u{feff}# Private.\r\nboard.rows = '''\r\nR R G G\r\n R . G .\r\n'''\r\n");
    let link = link::make(&format!(" {SITE}#old "), &draft, None).unwrap();
    let opened = link::read(&format!("Try it ({link}).")).unwrap();
    assert!(link.starts_with("https://example.org/game/#level=1.") && !opened.text().contains("Private"));
    assert_eq!(opened.level().unwrap().setup, draft.level().unwrap().setup);
}

#[test]
fn a_link_that_is_cut_off_anywhere_says_so() {
    let link = link::make(SITE, &Draft::read("pair", PAIR), None).unwrap();
    for end in SITE.len() + "#level".len()..link.len() {
        assert!(link::is_link(&link[..end]));
        assert_eq!(link::read(&link[..end]).err(), Some(LinkError::CutOff), "{}", &link[..end]);
    }
    assert_eq!(link::read(&link.replace("=1.", "=2.")).err(), Some(LinkError::Newer));
}

#[test]
fn a_link_needs_a_web_address() {
    for site in ["", "example.org", "javascript:alert(1)", "https://", "https://a b"] {
        assert_eq!(link::make(site, &Draft::read("pair", PAIR), None), Err(LinkError::Site));
    }
}
