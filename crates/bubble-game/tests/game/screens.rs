//! Every screen, with each device alone and at any size.

use bubble_game::Event;
use bubble_model::Draft;
use bubble_view::{Art, Sound, words};
use glam::{Vec2, vec2};

use crate::phone::{PHONES, assert_fits_a_phone};
use crate::rig::{Device, PAIR, Rig, shipped};

/// Goes to every screen, calling `look` on each.
fn walk(device: Device, size: Vec2, look: impl Fn(&mut Rig)) {
    let mut rig = Rig::with_files(&[("home/levels/pair.toml", PAIR), ("home/levels/bad.toml", "colour = 3")], None);
    rig.device = device;
    rig.resize(size);
    let go = |rig: &mut Rig, steps: &[(&str, &str)]| {
        for (label, arrival) in steps {
            rig.choose(label);
            rig.expect(arrival);
            look(rig);
        }
    };
    go(&mut rig, &[("Settings", "Music"), ("Music", "80%")]);
    if device != Device::Finger {
        go(&mut rig, &[("Keys", "Aim finely"), ("Back", "Music")]);
    }
    go(&mut rig, &[("Back", "Quit")]);
    go(
        &mut rig,
        &[("Custom", "Has errors"), ("bad.toml", "did you mean"), ("Choose a level", "Pair"), ("Pair", "SCORE")],
    );
    rig.pause();
    go(
        &mut rig,
        &[("Test tools", "Undo"), (if device == Device::Finger { "Overlay" } else { "Overlay · F3" }, "Seed: 1")],
    );
    rig.pause();
    go(&mut rig, &[("Choose a level", "My levels"), ("Back", "Quit"), ("Endless", "Gems"), ("Play", "Got it")]);
    rig.skip_lessons();
    rig.pause();
    go(
        &mut rig,
        &[("Leave", "Bubbles"), ("Back", "Quit"), ("Versus", "Opponent"), ("Opponent", "Turtle"), ("Start", "You")],
    );
    rig.pause();
    go(&mut rig, &[("Leave", "Quit"), ("Map", "0 of 72 stars")]);
    rig.choose_icon(Art::IconRight);
    rig.expect("Coral Garden");
    rig.choose_icon(Art::IconLeft);
    go(&mut rig, &[("1", "Match three")]);
    rig.win(&shipped(0, 0));
    look(&mut rig);
    go(
        &mut rig,
        &[
            ("Watch replay", "Take over"),
            ("×1", "×2"),
            ("Back", "Level complete!"),
            ("Choose a level", "3 of 72 stars"),
            ("Back", "Quit"),
        ],
    );
    rig.choose("Quit");
    assert!(rig.app.has_quit());
}

#[test]
fn each_device_alone_reaches_every_screen() {
    for device in [Device::Mouse, Device::Keys, Device::Pad] {
        walk(device, vec2(1280.0, 720.0), |_| {});
        walk(device, vec2(720.0, 1280.0), |_| {});
        walk(device, vec2(640.0, 360.0), |_| {});
    }
}

#[test]
fn on_the_smallest_phone_every_button_fits_a_finger_and_all_words_can_be_read() {
    for (device, size) in
        [Device::Finger, Device::Mouse].into_iter().flat_map(|device| PHONES.map(|size| (device, size)))
    {
        walk(device, size, |rig| {
            // The numbers that the overlay puts on cells are as small as the cells make them.
            if !rig.shows("Seed: 1") {
                assert_fits_a_phone(&rig.app.draw());
            }
        });
    }
}

#[test]
fn clicks_land_and_words_stay_in_the_window_at_any_size() {
    for size in [vec2(640.0, 480.0), vec2(3840.0, 2160.0), vec2(480.0, 800.0), vec2(901.0, 899.0), vec2(2500.0, 500.0)]
    {
        walk(Device::Mouse, size, |rig| {
            let scene = rig.app.draw();
            for (words, rect) in scene.texts() {
                assert!(
                    rect.min.cmpge(Vec2::NEG_ONE).all() && rect.max().cmple(size + 1.0).all(),
                    "{words:?} is at {rect:?} in {size}"
                );
            }
        });
    }
}

#[test]
fn a_window_of_no_size_is_safe_on_every_screen() {
    let size = vec2(1280.0, 720.0);
    walk(Device::Keys, size, |rig| {
        rig.resize(Vec2::ZERO);
        assert!(rig.app.draw().sprites.iter().all(|sprite| sprite.rect.size.is_finite()));
        rig.resize(size);
    });
}

#[test]
fn each_device_wins_a_match_3_level_with_the_score_that_the_rules_give() {
    let text = "kind = 'match3'\ncolours = 5\nboard.random_rows = 6\ngoal.score = 600";
    for device in [Device::Mouse, Device::Keys, Device::Pad, Device::Finger] {
        let mut rig = Rig::playing(text);
        rig.device = device;
        let score = rig.win(Draft::read("level", text).level().unwrap());
        assert_eq!(rig.app.title(), format!("level: Level complete! {} - Bubbleworks", words::number(score)));
        assert!([Sound::Swap, Sound::Match, Sound::Win, Sound::Star].iter().all(|sound| rig.heard.contains(sound)));
    }
}

#[test]
fn a_loss_says_why_and_retry_is_one_key_away() {
    let mut rig = Rig::playing("board.rows = 'R G B Y R G'\nrules.moves = 1");
    assert!(rig.app.mix().is_tense);
    rig.key("Space");
    rig.wait_for("You ran out of shots.");
    rig.wait(2.0);
    assert!(rig.heard.contains(&Sound::Lose));
    rig.key("Enter");
    assert_eq!(rig.reading("SHOTS LEFT"), "1");
}

#[test]
fn losing_the_focus_pauses_and_then_nothing_moves_or_sounds() {
    let mut rig = Rig::playing("board.random_rows = 3\nrules.hurry = 2");
    rig.app.handle(Event::Focus(false));
    rig.app.handle(Event::Focus(true));
    rig.wait(0.1);
    let picture = rig.app.draw();
    rig.wait(10.0);
    rig.expect("Paused");
    assert!(rig.app.is_resting() && rig.app.draw() == picture && rig.app.mix().theme.is_none());
    rig.key("Escape");
    rig.wait(2.5);
    assert_eq!(rig.reading("SHOTS"), "1");
}

#[test]
fn no_setting_changes_how_a_game_ends() {
    let settings = "format = 1\nmusic = 0\neffects = 0\nguide = 'none'\nspeed = 200\nreduced_motion = true\nhigh_contrast = true\ntimers = false";
    let text = "colours = 3\nboard.random_rows = 3";
    let titles = ["format = 1", settings].map(|settings| {
        let mut rig = Rig::with_files(&[("home/settings.toml", settings), ("level.toml", text)], Some("level.toml"));
        assert_eq!(rig.arts(Art::Ghost).is_empty(), settings.contains("guide"));
        assert_eq!(rig.arts(Art::Air).is_empty(), settings.contains("contrast"));
        rig.win(Draft::read("level", text).level().unwrap());
        rig.app.title()
    });
    assert_eq!(titles[0], titles[1]);
}

#[test]
fn with_timers_off_no_move_is_made_for_the_player() {
    let files = [
        ("home/settings.toml", "format = 1\ntimers = false"),
        ("level.toml", "board.random_rows = 3\nrules.hurry = 1"),
    ];
    let mut rig = Rig::with_files(&files, Some("level.toml"));
    rig.wait(5.0);
    assert_eq!(rig.reading("SHOTS"), "0");
}
