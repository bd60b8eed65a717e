//! Packs that have been sent: their own map and progress, from one version to the next.

use std::path::Path;

use bubble_game::Event;
use bubble_model::Draft;
use bubble_storage::export::Export;
use bubble_storage::{Disk, link};
use bubble_view::Art;

use crate::rig::{PAIR, Rig};

const MANIFEST: &str = "id = 'tide'\nname = 'Tide'\nauthor = 'Bubbleworks'\nunlock = 'in-order'";

fn pack(levels: usize) -> Rig {
    let rig = Rig::with_files(&[("tide/pack.toml", MANIFEST)], None);
    (1..=levels).for_each(|number| rig.write(&format!("tide/{number}.toml"), PAIR));
    rig
}

/// Sends the pack as it now is, and opens it in a game that has just started.
fn receive(rig: Rig) -> Rig {
    Export::of(&Disk, &rig.path("tide")).unwrap().write_zip(&Disk, &rig.path("tide.zip")).unwrap();
    let mut rig = rig.restart();
    rig.app.handle(Event::Dropped(rig.path("tide.zip")));
    rig.wait(0.5);
    rig
}

fn win(rig: &mut Rig, level: &str) {
    rig.choose(level);
    rig.skip_lessons();
    rig.key("Space");
    rig.wait(4.0);
    rig.choose("Choose a level");
}

#[test]
fn a_new_version_keeps_the_progress_of_unchanged_levels() {
    let mut rig = receive(pack(2));
    ["1", "2"].into_iter().for_each(|level| win(&mut rig, level));
    rig.expect("6 of 6 stars  ·  by Bubbleworks");

    rig.write("tide/1.toml", &format!("# Renamed.\n{}", PAIR.replace("Pair", "Couple")));
    rig.write("tide/2.toml", &PAIR.replace("R R", "G G"));
    rig.write("tide/3.toml", PAIR);
    receive(rig).expect("3 of 9 stars");
}

#[test]
fn a_packs_progress_is_its_own() {
    let mut rig = receive(pack(2));
    win(&mut rig, "1");
    ["Back", "Map"].into_iter().for_each(|label| rig.choose(label));
    rig.expect("0 of 72 stars");
    rig.write("tide/pack.toml", &MANIFEST.replace("'tide'", "'other'"));
    receive(rig).expect("0 of 6 stars");
}

#[test]
fn a_pack_chooses_whether_its_levels_open_in_order() {
    let mut rig = receive(pack(5));
    assert_eq!(rig.arts(Art::NodeLocked).len(), 4);
    win(&mut rig, "1");
    assert_eq!(rig.arts(Art::NodeLocked).len(), 2);
    rig.write("tide/pack.toml", "id = 'tide'");
    assert!(receive(rig).arts(Art::NodeLocked).is_empty());
}

#[test]
fn a_long_pack_has_pages() {
    let mut rig = receive(pack(40));
    assert!(rig.shows("30") && !rig.shows("31"));
    rig.choose_icon(Art::IconRight);
    assert!(rig.shows("31") && rig.shows("40"));
}

#[test]
fn a_description_is_shown_until_the_pack_is_begun_and_then_on_request() {
    let rig = pack(2);
    rig.write("tide/pack.toml", &format!("{MANIFEST}\ndescription = 'Low water.'"));
    let mut rig = receive(rig);
    rig.expect("Low water.");
    win(&mut rig, "Play");
    let mut rig = receive(rig);
    assert!(!rig.shows("Low water."));
    rig.choose("About");
    rig.expect("Low water.");
}

#[test]
fn a_bad_zip_says_why_it_is_refused() {
    let mut rig = Rig::with_files(&[("home/levels/bad.zip", "PK")], None);
    ["Custom", "bad.zip"].into_iter().for_each(|label| rig.choose(label));
    rig.expect("not a whole zip file");
    rig.choose("Choose a level");
    rig.expect("My levels");
}

#[test]
fn a_link_opens_its_level_or_says_that_it_is_cut_off() {
    let link = link::make("https://example.org/", &Draft::read("pair", PAIR), None).unwrap();
    let mut rig = Rig::new();
    for (text, words) in [(&link[..], "Pair"), (&link[..link.len() - 3], "The link is cut off")] {
        rig.app.handle(Event::Dropped(Path::new(text).to_owned()));
        rig.expect(words);
    }
}
