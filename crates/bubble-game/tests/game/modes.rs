//! Endless and versus.

use bubble_bot::{Bot, Playtest};
use bubble_game::Event;
use bubble_model::versus::Player;
use bubble_model::{Draft, GameOrMatch};
use bubble_storage::{Disk, Storage};
use bubble_view::Sound;
use gilrs::Button;

use crate::rig::Rig;

fn recorded(rig: &mut Rig) -> GameOrMatch {
    rig.key("F8");
    let path = rig.path("home/levels/recordings/versus-1.replay");
    let played = Disk.read_recording(&path).unwrap().replay(|_, _, _| {}).unwrap();
    std::fs::remove_file(path).unwrap();
    played
}

#[test]
fn every_endless_game_ends_even_for_the_expert_bot() {
    for text in [
        include_str!("../../../../assets/modes/endless-bubbles.toml"),
        include_str!("../../../../assets/modes/endless-gems.toml"),
    ] {
        let draft = Draft::read("mode", text);
        let tally = Playtest { bot: Bot::Expert, games: 50, seed: 1 }.run(draft.level().unwrap());
        assert!(draft.problems().is_empty() && (60 * 50..600 * 50).contains(&tally.moves), "{} moves", tally.moves);
    }
}

#[test]
fn an_endless_game_goes_in_the_table() {
    let mut rig = Rig::new();
    rig.choose("Endless");
    rig.key("Enter");
    rig.skip_lessons();
    let mut targets = (450..850).step_by(70).cycle();
    while !rig.shows("Game over") {
        rig.click(glam::vec2(targets.next().unwrap() as f32, 150.0));
        rig.wait(1.5);
    }
    rig.wait(3.0);
    rig.expect("High score no. 1");
    let score = rig.app.title().split(' ').nth(4).unwrap().to_owned();
    let mut rig = rig.restart();
    rig.choose("Endless");
    rig.expect(&format!("1.   {score}"));
}

#[test]
fn the_computer_wins_two_rounds_against_a_poor_player_and_the_match_replays() {
    let mut rig = Rig::with_files(&[("home/settings.toml", "format = 1\nopponent = 5\nchains = true")], None);
    ["Versus", "Start"].into_iter().for_each(|label| rig.choose(label));
    for step in 0.. {
        if rig.shows("wins!") {
            break;
        }
        if step % 16 == 0 {
            rig.click(glam::vec2(350.0, 150.0));
        }
        rig.wait(0.25);
    }
    // A player who is still firing does not dismiss the result.
    rig.key("Space");
    ["Kraken wins!", "0 – 2"].into_iter().for_each(|words| rig.expect(words));
    assert!(rig.heard.contains(&Sound::Attack));

    let moves = recorded(&mut rig).history().len();
    rig.choose("Watch replay");
    rig.wait_for(&format!("{moves} / {moves}"));
    assert!(!rig.restart().shows("Continue"));
}

#[test]
fn two_players_each_have_their_own_controls_and_their_match_resumes() {
    let mut rig = Rig::with_files(&[("home/settings.toml", "format = 1\nopponent = 0")], None);
    ["Versus", "Start"].into_iter().for_each(|label| rig.choose(label));
    for key in ["Space", "Enter"] {
        rig.key(key);
        rig.wait(2.0);
    }
    for pad in [1, 0] {
        rig.app.handle(Event::Button { pad, button: Button::South, is_down: true });
        rig.wait(2.0);
    }
    let mut rig = rig.restart();
    rig.choose("Continue");
    let players: Vec<Player> = recorded(&mut rig).history().iter().map(|(stamp, _)| stamp.unwrap().player).collect();
    assert_eq!(players, [Player::Left, Player::Right, Player::Right, Player::Left]);
}

#[test]
fn a_match_resumes_against_the_opponent_that_it_began_with() {
    let mut rig = Rig::new();
    ["Versus", "Start"].into_iter().for_each(|label| rig.choose(label));
    rig.key("Space");
    rig.pause();
    ["Leave", "Versus", "Opponent", "Back"].into_iter().for_each(|label| rig.choose(label));
    let mut rig = rig.restart();
    rig.choose("Continue");
    assert!(rig.shows("Crab") && !rig.shows("Turtle"));
}
