//! Publishing a pack, and the games that come back.

use std::sync::Arc;

use bubble_bot::{Bot, Playtest};
use bubble_model::Draft;
use bubble_model::attempt::Attempt;
use bubble_server::{Options, Server};
use bubble_storage::Home;
use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::rig::Rig;

const LEVEL: &str = "board.rows = ['R R G G B B', ' ? ? ? ? ? ?']\nboard.random_rows = 2\nrules.moves = 20\n";

fn pack(results: &str) -> Rig {
    Rig::with_files(
        &[("pack/pack.toml", "id = 'tide'"), ("pack/1.toml", LEVEL), ("back.results", results)],
        Some("pack"),
    )
}

/// The novice's games of a level, under the names of two testers.
fn attempts(level: &str, count: u32) -> Vec<String> {
    let level = Draft::read("1", level).level().unwrap().clone();
    let attempt = |number: u32| {
        let game = Playtest { bot: Bot::Novice, games: count, seed: 0 }.game(&level, number);
        let [tester, id] = [number % 2, number].map(|number| number.to_string().parse().unwrap());
        let mut attempt = Attempt::new("tide".to_owned(), tester, id, number, &game);
        attempt.nickname = format!("Crab {}", number % 2);
        attempt.note = if number == 0 { "Lovely".to_owned() } else { String::new() };
        attempt.to_line()
    };
    (0..count).map(attempt).collect()
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_results(rig: &mut Rig, answer: &str) {
    let file = Dropped(rig.path("back.results"));
    rig.input_mut().dropped_files.push(Arc::new(file));
    rig.wait_until(|rig| rig.shows(answer));
    rig.click("OK");
}

#[test]
fn a_published_pack_has_a_link_and_its_games_fill_the_panel_as_they_arrive() {
    let mut rig = pack("");
    let options = Options { listen: ([127, 0, 0, 1], 0).into(), ..Options::of(&Home::on_disk(rig.path("elsewhere"))) };
    let server = Server::start(options).unwrap();
    let publish = |rig: &mut Rig, token: &str| {
        rig.click("Share");
        rig.click("Publish…");
        rig.fill("Address", &format!("http://{}/", server.address()));
        rig.fill("Owner's token", token);
        rig.click("Publish");
    };
    publish(&mut rig, "wrong");
    rig.wait_until(|rig| rig.shows("needs the owner's token"));
    rig.click("OK");
    publish(&mut rig, server.token());
    rig.wait_until(|rig| rig.shows("QR code"));
    let link = rig.get_all_by_label_contains("/play/").next().unwrap().accesskit_node().value().unwrap();
    rig.click("Close");

    for (count, line) in (1..).zip(attempts(LEVEL, 2)) {
        assert_eq!(bubble_desktop::post(&format!("{link}attempts"), None, line.as_bytes()).unwrap().status, 201);
        rig.wait_until(|rig| rig.shows(&format!(" of {count} · casual bot")));
    }
    assert!(rig.shows("Only 2 testers") && rig.shows("Crab 0: “Lovely”") && rig.shows("Where they played"));
    assert!(rig.read("pack/pack.toml") == "id = 'tide'" && !rig.read("home/editor.toml").contains(server.token()));

    let mut rig = rig.restart(Some("pack"));
    rig.key(Key::P);
    rig.wait_until(|rig| rig.shows("Crab 0: “Lovely”"));
}

#[test]
fn the_token_is_not_sent_unencrypted_beyond_the_local_network() {
    let mut rig = pack("");
    rig.menu(&["Pack", "Publish for testers…"]);
    rig.fill("Address", "http://example.org");
    rig.fill("Owner's token", "secret");
    assert!(rig.shows("Use https://") && rig.get_by_label("Publish").accesskit_node().is_disabled());
}

#[test]
fn dropped_results_are_kept_and_versions_are_not_mixed_and_any_game_can_be_watched() {
    let mut rig = pack(&[attempts(LEVEL, 3), attempts(&LEVEL.replace("20", "2"), 1)].concat().concat());
    for _ in 0..2 {
        drop_results(&mut rig, "Games read: 4");
    }
    let mut rig = rig.restart(Some("pack"));
    rig.click("People");
    rig.wait_until(|rig| rig.shows(" of 3 · casual bot"));
    rig.click("Version");
    rig.get_all_by_label_contains(" (1)").last().unwrap().click();
    rig.wait_until(|rig| rig.shows("0 of 1") && rig.shows("Only one tester"));
    rig.click("lost at move 2 · Crab 0");
    assert!(rig.shows("Watching Crab 0") && !rig.shows("casual bot 1"));
    rig.wait_until(|rig| rig.shows("Lost, out of moves"));
}

#[test]
fn a_file_with_no_games_is_refused() {
    drop_results(&mut pack("Hello"), "No game could be read");
}

#[test]
fn one_click_fits_a_bot_that_then_plays_and_tunes() {
    let mut rig = pack(&attempts(LEVEL, 4).concat());
    drop_results(&mut rig, "Games read: 4");
    rig.wait_until(|rig| rig.shows("Lovely"));
    rig.click("Fit a bot");
    rig.wait_until(|rig| rig.shows("too little data"));
    rig.click("OK");
    rig.wait_until(|rig| rig.shows("Your testers, as a bot"));
    rig.click("Tune…");
    rig.click("Your testers");
    rig.wait_until(|rig| rig.shows("fresh games") && rig.shows("for your testers' bot"));
}
