//! Zips in and out, and links.

use bubble_storage::{Disk, Pack, Storage, archive, link};
use egui::{Key, OutputCommand};
use egui_kittest::kittest::Queryable;

use crate::rig::{MATCH3, Rig, SHOOTER};

fn pack() -> Rig {
    Rig::with_files(&[("pack/a.toml", SHOOTER), ("pack/b.toml", MATCH3)], Some("pack"))
}

fn zipped() -> Rig {
    let mut rig = pack();
    rig.stroke(&[(1, 3)]);
    for label in ["Share", "Save a zip…", "Save all", "Save"] {
        rig.click(label);
    }
    rig.wait_until(|rig| rig.shows("Exported"));
    rig
}

#[test]
fn a_zip_is_written_beside_the_pack_with_what_was_unsaved() {
    let files = archive::unpack(&std::fs::read(zipped().path("pack.zip")).unwrap()).unwrap();
    assert!(files.keys().eq(["a.toml", "b.toml", "pack.toml"]));
    assert!(str::from_utf8(files.values().next().unwrap()).unwrap().contains("R R R"));
}

#[test]
fn a_zip_opens_as_a_new_pack_among_the_users_levels() {
    let mut rig = zipped().restart(Some("pack.zip"));
    rig.wait_until(|rig| rig.shows("Level 2 b"));
    assert_eq!(rig.editor().document().path(), Some(&*Disk.resolve(&rig.path("home/levels/pack/a.toml"))));
}

#[test]
fn a_bad_zip_is_refused_and_nothing_is_written() {
    let mut rig = Rig::with_files(&[("bad.zip", "PK")], Some("bad.zip"));
    rig.wait_until(|rig| rig.shows("not a whole zip file"));
    assert!(!rig.path("home/levels/bad").exists());
}

#[test]
fn a_link_holds_the_level_as_painted_and_the_address_is_asked_for_once() {
    let mut rig = pack();
    rig.ctrl(Key::L);
    assert!(!rig.shows("QR code"));
    rig.fill("The address of any site that you have exported, or of the browser game:", "https://example.org/");
    rig.click("Copy link");
    assert!(rig.shows("Copied.") && rig.query_by_label("QR code").is_some());

    let mut rig = rig.restart(Some("pack"));
    rig.stroke(&[(1, 3)]);
    let modifiers = egui::Modifiers::COMMAND;
    rig.input_mut().events.push(egui::Event::Key {
        key: Key::L,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    });
    rig.step();
    let [OutputCommand::CopyText(copied)] = &rig.output().platform_output.commands[..] else {
        panic!("nothing was copied")
    };
    assert!(copied.starts_with("https://example.org/#level=") && link::read(copied).unwrap().text().contains("R R R"));
}

#[test]
fn a_packs_settings_give_its_id_author_description_and_unlocking() {
    let mut rig = pack();
    rig.menu(&["Pack", "Pack settings"]);
    for (label, text) in [("Pack author", "Bubbleworks"), ("Description", "Low water."), ("Pack id", "tide")] {
        rig.fill(label, text);
    }
    rig.click("in order");
    rig.click("Save");
    let written =
        "format = 1\nid = \"tide\"\nauthor = \"Bubbleworks\"\ndescription = \"Low water.\"\nunlock = \"in-order\"\n";
    assert_eq!(Pack::open(&Disk, &rig.path("pack")).manifest(), Some(written));
}
