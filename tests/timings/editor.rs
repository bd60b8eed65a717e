//! The editor's own work, with no window. An action is timed as its slowest frame, while bots play.

use std::time::{Duration, Instant};

use bubble_editor::Editor;
use bubble_model::Place;
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Role, TouchPhase, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{AccessKitNode, Queryable};

use crate::headless::editor;
use crate::inputs::Inputs;
use crate::table::{Table, timed};

const MENUS: [&str; 3] = ["File", "Level", "Pack"];

type Rig = Harness<'static, Option<Editor>>;

fn key(key: Key, modifiers: Modifiers) -> Vec<Event> {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into()
}

fn stroke(from: Pos2, to: Pos2) -> Vec<Event> {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    vec![Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
}

/// Each event has a frame to itself, since a tool is in hand only from the frame after its key.
fn slowest(rig: &mut Rig, events: Vec<Event>) -> Duration {
    let frame = |event| {
        rig.input_mut().events.extend(event);
        timed(|| rig.step())
    };
    events.into_iter().map(Some).chain([None, None, None]).map(frame).max().unwrap_or_default()
}

/// Clicks through a menu or a dialog. A label may go on with the item's keys.
fn choose(rig: &mut Rig, labels: &str) -> Duration {
    let click = |label| {
        let is_labelled = |node: &AccessKitNode| {
            node.role() == Role::Button && node.label().is_some_and(|words| words.starts_with(label))
        };
        let centres: Vec<Pos2> = rig.query_all_by(is_labelled).map(|button| button.rect().center()).collect();
        let centre = if MENUS.contains(&label) { centres.first() } else { centres.last() };
        let &centre = centre.unwrap_or_else(|| panic!("nothing is labelled {label}"));
        slowest(rig, stroke(centre, centre))
    };
    labels.split(" > ").map(click).max().unwrap_or_default()
}

/// Answers a dialog that asks for a name.
fn answer(rig: &mut Rig, name: &str) -> Duration {
    slowest(rig, [vec![Event::Text(name.to_owned())], key(Key::Enter, Modifiers::NONE)].concat())
}

/// Runs frames as a window would until some words appear, and gives the time that each took.
fn frames_until(rig: &mut Rig, is_wanted: impl Fn(&str) -> bool) -> Vec<Duration> {
    let mut frames = Vec::new();
    loop {
        assert!(frames.len() < 5000, "the words never came");
        frames.push(timed(|| rig.step()));
        if rig.query_all_by(|node| node.value().is_some_and(|words| is_wanted(&words))).next().is_some() {
            return frames;
        }
        std::thread::sleep(Duration::from_millis(4));
    }
}

pub fn time(inputs: &Inputs, table: &mut Table) {
    let (plain, ctrl) = (|pressed| key(pressed, Modifiers::NONE), |pressed| key(pressed, Modifiers::COMMAND));
    for (kind, file) in [("shooter", "shooter.toml"), ("match-3", "gems.toml")] {
        let mut rig = editor(&inputs.path("home"), &inputs.path(file));
        let [first, last] =
            [Place::new(0, 0), Place::new(2, 1)].map(|place| rig.state().as_ref().unwrap().locate(place).unwrap());
        let has_finished = |words: &str| words.starts_with("novice") && !words.contains('…');
        frames_until(&mut rig, has_finished);

        let start = Instant::now();
        rig.input_mut().events.extend(stroke(last, last));
        rig.run_steps(2);
        let mut frames = frames_until(&mut rig, |words| words.starts_with("won by the casual"));
        table.add(&format!("{kind}: stroke to first estimate"), start.elapsed());
        frames.extend(frames_until(&mut rig, |words| words.starts_with("novice") && !words.starts_with("novice …")));
        table.add(&format!("{kind}: stroke to 1,000 casual and 500 novice games"), start.elapsed());
        frames.sort();
        table.add(&format!("{kind}: median frame while bots play"), frames[frames.len() / 2]);

        for (name, colour, tool, to) in
            [("line", "1", Key::L, last), ("fill", "3", Key::F, first), ("replace", "2", Key::R, first)]
        {
            let text = |rig: &Rig| rig.state().as_ref().unwrap().document().draft().text().to_owned();
            let (before, events) = (text(&rig), [vec![Event::Text(colour.to_owned())], plain(tool), stroke(first, to)]);
            table.add(&format!("{kind}: {name}"), slowest(&mut rig, events.concat()));
            assert_ne!(text(&rig), before, "{name} painted nothing");
        }
        let actions = [
            ("undo", [ctrl(Key::Z), ctrl(Key::Z), ctrl(Key::Z)].concat()),
            ("select all and flip", [ctrl(Key::A), plain(Key::X)].concat()),
            ("copy and paste", vec![Event::Copy, Event::Paste("R G\nB Y".to_owned())]),
            (
                "insert a row",
                [plain(Key::Escape), ctrl(Key::A), ctrl(Key::I), ctrl(Key::Z), plain(Key::Escape)].concat(),
            ),
            ("zoom", ctrl(Key::Plus)),
            ("preview", [plain(Key::A), vec![Event::PointerMoved(last)]].concat()),
            ("save", ctrl(Key::S)),
            ("test play", plain(Key::F5)),
            ("source", [plain(Key::Escape), ctrl(Key::U)].concat()),
            ("tune", ctrl(Key::T)),
        ];
        for (name, events) in actions {
            table.add(&format!("{kind}: {name}"), slowest(&mut rig, events));
        }
    }

    let start = Instant::now();
    let mut rig = editor(&inputs.path("home"), &inputs.path("pack"));
    table.add("pack: start and open", start.elapsed());
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, -150.0),
        modifiers: Modifiers::NONE,
        phase: TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
    };
    let scrolls = (0..20).map(|_| slowest(&mut rig, vec![Event::PointerMoved(pos2(100.0, 400.0)), wheel.clone()]));
    table.add("pack: scroll", scrolls.max().unwrap_or_default());
    for (name, events) in [
        ("next level", plain(Key::PageDown)),
        ("add a level", ctrl(Key::N)),
        ("duplicate", ctrl(Key::D)),
        ("reorder", stroke(pos2(100.0, 200.0), pos2(100.0, 400.0))),
    ] {
        table.add(&format!("pack: {name}"), slowest(&mut rig, events));
    }
    let manifest = || std::fs::read_to_string(inputs.path("pack/pack.toml")).ok();
    // The first change to this pack also writes its list of levels.
    let steps = ["the reordering", "the duplicate", "the first change"];
    let undoing = steps.iter().map(|step| ("undo", Key::Z, step));
    for (verb, letter, step) in undoing.chain(steps.iter().rev().map(|step| ("redo", Key::Y, step))) {
        let before = manifest();
        table.add(&format!("pack: {verb} {step}"), slowest(&mut rig, ctrl(letter)));
        assert_ne!(manifest(), before, "{verb} changed nothing");
    }

    // Each is chosen, answered with a name if it asks for one, and watched until it has said some words.
    let set = inputs.path("set").display().to_string();
    for (name, labels, reply, ending) in [
        ("pack: rename", "Pack > Rename", Some("Renamed"), None),
        ("pack: delete", "Pack > Delete", None, None),
        ("pack: settings", "Pack > Pack settings > Save", None, None),
        ("pack: add to the game", "Pack > Add to the game", None, Some("The game lists")),
        ("save as", "File > Save as", Some("other"), None),
        ("export a picture", "File > Export", Some("picture"), Some("Exported")),
        ("suggest stars", "Level > Suggest stars", None, Some("Set ")),
        ("save all", "File > Save all", None, None),
        ("generate", "File > New level > Generated > Cancel", None, None),
        ("import a set", "File > Import", Some(&set), Some("1 001")),
        ("copy a shipped pack", "File > Open a copy > Coral > The whole", None, None),
    ] {
        let mut frames = vec![choose(&mut rig, labels)];
        frames.extend(reply.map(|reply| answer(&mut rig, reply)));
        frames.extend(ending.into_iter().flat_map(|ending| frames_until(&mut rig, |words| words.starts_with(ending))));
        table.add(name, frames.into_iter().max().unwrap_or_default());
    }
}
