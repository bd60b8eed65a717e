//! Testing a pack for its designer.

use bubble_game::{Event, Request};
use bubble_model::attempt::{Attempt, Rating};
use bubble_view::Art;

use crate::phone::{PHONES, assert_fits_a_phone};
use crate::rig::{Device, PAIR, Rig, shipped};

const SERVED: &str = "id = 'tide'\nname = 'Tide'\ncollect = true\nserver = 'https://example.org/play/secret/'";
const LONG: &str = "board.random_rows = 4\nrules.pressure = 'none'";

fn opened(manifest: &str, level: &str) -> Rig {
    Rig::with_files(&[("pack/pack.toml", manifest), ("pack/1.toml", level)], Some("pack"))
}

fn agreed(manifest: &str, level: &str) -> Rig {
    let mut rig = opened(manifest, level);
    rig.choose("I agree");
    rig.skip_lessons();
    rig
}

impl Rig {
    fn fire(&mut self) {
        self.key("Space");
        self.wait(2.5);
    }

    fn finish(&mut self) {
        self.fire();
        self.wait(4.0);
        self.expect("Level complete!");
    }

    fn reopen(self) -> Self {
        let mut rig = self.restart();
        rig.app.handle(Event::Dropped(rig.path("pack")));
        rig.wait(0.5);
        rig
    }

    /// Answers all that the game sends with a status, and gives it.
    fn serve(&mut self, status: Option<u16>) -> Vec<Attempt> {
        let mut sent = Vec::new();
        while let Some(Request::Send { url, body }) = self.app.take_requests().pop() {
            assert_eq!(url, "https://example.org/play/secret/attempts");
            sent.push(Attempt::read(body.as_bytes()).unwrap());
            self.app.handle(Event::Answered(status));
        }
        sent
    }

    fn type_in(&mut self, text: &str) {
        for letter in text.chars() {
            self.app.handle(Event::Typed(letter.into()));
            self.key(if letter == ' ' { "Space" } else { "A" });
        }
        self.key("Enter");
    }

    fn attempt_files(&self) -> usize {
        self.app.finish_saving();
        let testers = self.path("home/attempts").read_dir().into_iter().flatten().flatten();
        testers.map(|tester| tester.path().read_dir().unwrap().count()).sum()
    }
}

#[test]
fn it_says_what_is_sent_and_to_whom_and_after_a_no_keeps_and_sends_nothing() {
    let mut rig = opened(SERVED, PAIR);
    rig.expect("each move, how long you thought");
    rig.expect("sent to the pack's designer at example.org");
    rig.choose("No, thanks");
    rig.skip_lessons();
    rig.finish();
    assert!(rig.serve(Some(201)).is_empty() && rig.attempt_files() == 0 && !rig.shows("How was it?"));
    assert!(!rig.reopen().shows("I agree"));
}

#[test]
fn the_campaign_and_a_pack_that_does_not_ask_send_nothing() {
    let mut rig = agreed(SERVED, PAIR).restart();
    rig.choose("Play");
    rig.win(&shipped(0, 0));
    let mut other = opened(&SERVED.replace("collect = true", ""), PAIR);
    other.skip_lessons();
    other.finish();
    for rig in [&mut rig, &mut other] {
        assert!(rig.serve(Some(201)).is_empty() && rig.attempt_files() == 0 && !rig.shows("My results"));
    }
}

#[test]
fn an_attempt_is_sent_with_its_times_hints_rating_note_and_nickname_on_any_device() {
    for device in [Device::Mouse, Device::Keys, Device::Pad, Device::Finger] {
        let mut rig = opened(SERVED, PAIR);
        rig.device = device;
        rig.choose("Nickname…");
        rig.type_in("Crab x\u{8}1");
        rig.choose("I agree");
        rig.skip_lessons();
        rig.wait(3.0);
        rig.key("H");
        rig.finish();
        let [won] = &rig.serve(Some(201))[..] else { panic!() };
        assert!(won.nickname == "Crab 1" && won.hints == [0] && (3000..4500).contains(&won.thinking[0]), "{won:?}");

        rig.choose("Too easy");
        rig.choose("Note…");
        rig.type_in("好玩");
        let rated = rig.serve(Some(201)).pop().unwrap();
        assert!(rated.id == won.id && rated.revision > won.revision && !rated.is_open);
        assert_eq!((rated.rating, rated.note.as_str(), rig.attempt_files()), (Some(Rating::TooEasy), "好玩", 0));
    }
}

#[test]
fn an_attempt_waits_through_failures_and_a_restart_until_it_is_acknowledged() {
    let mut rig = agreed(SERVED, PAIR);
    rig.finish();
    let mut tries = Vec::new();
    for status in [None, Some(200), Some(429), Some(507)] {
        tries.extend(rig.serve(status));
        rig.wait(31.0);
    }
    let mut rig = rig.restart();
    tries.extend(rig.serve(Some(201)));
    assert!(tries.len() == 5 && tries.iter().all(|again| *again == tries[0]));
    assert!(rig.restart().serve(Some(201)).is_empty());
}

#[test]
fn a_game_that_is_left_is_sent_and_carrying_it_on_is_the_same_attempt() {
    let mut rig = agreed(SERVED, LONG);
    rig.fire();
    assert!(rig.serve(Some(201)).is_empty());
    rig.app.handle(Event::Focus(false));
    let left = rig.serve(Some(201)).pop().unwrap();

    let mut rig = rig.reopen();
    rig.serve(Some(201));
    rig.fire();
    rig.pause();
    rig.choose("Start again");
    let given_up = rig.serve(Some(201)).pop().unwrap();
    assert!(left.is_open && !given_up.is_open && given_up.id == left.id && given_up.thinking.len() == 2);

    rig.fire();
    rig.pause();
    rig.wait(0.1);
    let next = rig.serve(Some(201)).pop().unwrap();
    assert!(next.id != left.id && next.number == left.number + 1 && next.tester == left.tester);
}

#[test]
fn once_a_tester_stops_in_any_window_nothing_more_is_sent() {
    let mut rig = agreed(SERVED, PAIR);
    rig.finish();
    rig.serve(None);
    rig.app.finish_saving();
    let mut other = rig.beside();
    other.serve(None);
    rig.choose("My results");
    rig.expect("Games waiting to be sent: 1");
    rig.choose("Stop");
    rig.app.finish_saving();
    for rig in [&mut rig, &mut other] {
        rig.wait(60.0);
        assert!(rig.serve(Some(201)).is_empty());
    }
}

#[test]
fn an_agreement_does_not_hold_for_another_server() {
    let rig = agreed(SERVED, PAIR);
    rig.write("pack/pack.toml", &SERVED.replace("example.org", "example.net"));
    rig.reopen().expect("designer at example.net");
}

#[test]
fn a_game_that_test_tools_have_helped_is_not_sent() {
    let mut rig = agreed(SERVED, PAIR);
    rig.key("F5");
    rig.finish();
    assert!(rig.serve(Some(201)).is_empty());
}

#[test]
fn with_no_server_the_results_are_saved_as_one_file() {
    let mut rig = agreed("id = 'tide'\ncollect = true", PAIR);
    rig.finish();
    let mut rig = rig.reopen();
    rig.finish();
    rig.choose("My results");
    rig.expect("Games kept: 2");
    rig.choose("Save my results");
    let file = rig.path("home/levels/recordings").read_dir().unwrap().next().unwrap().unwrap().path();
    let text = std::fs::read_to_string(file).unwrap();
    assert!(text.lines().flat_map(|line| Attempt::read(line.as_bytes())).count() == 2 && rig.serve(None).is_empty());
}

#[test]
fn stored_answers_and_attempts_of_format_1_open() {
    let attempt = (
        "home/attempts/00000000000000a1/00000000000000b2.results",
        include_str!("../../../bubble-model/tests/stored/attempt-1.results"),
    );
    let mut rig = Rig::with_files(&[("home/testing.toml", include_str!("../stored/testing-1.toml")), attempt], None);
    let sent = rig.serve(Some(201));
    assert_eq!((sent[0].nickname.as_str(), sent[0].note.as_str()), ("Crab", "Lovely"));
}

#[test]
fn its_screens_fit_a_phone_with_the_longest_names() {
    let long = format!("{SERVED}\nauthor = '{0}'", "Wide words ".repeat(9)).replace("Tide", &"Wide words ".repeat(9));
    for size in PHONES {
        let mut rig = opened(&long, PAIR);
        rig.resize(size);
        rig.device = Device::Finger;
        let look = |rig: &Rig| assert_fits_a_phone(&rig.app.draw());
        rig.choose("Nickname…");
        rig.app.handle(Event::Typed("Wide ".repeat(9)));
        look(&rig);
        rig.choose("Done");
        look(&rig);
        rig.choose("I agree");
        rig.skip_lessons();
        rig.choose_icon(Art::IconPause);
        look(&rig);
        rig.choose("Resume");
        rig.finish();
        look(&rig);
        rig.choose("My results");
        look(&rig);
    }
}
