//! The game's own work at 1280×720, with no window: handling input, updating, and arranging the scene.

use std::time::Duration;

use bubble_game::{App, Event};
use bubble_storage::WorkerThread;
use bubble_view::{Atlas, PageId, Pixmap, Textures};
use glam::{UVec2, vec2};

use crate::headless::{game, tap};
use crate::inputs::Inputs;
use crate::table::{Table, timed};

struct Nowhere;

impl Textures for Nowhere {
    fn create(&mut self, _: PageId, _: &Pixmap) {}
    fn write(&mut self, _: PageId, _: UVec2, _: &Pixmap) {}
    fn free(&mut self, _: PageId) {}
}

struct Rig {
    app: App,
    atlas: Atlas,
    most_batches: usize,
}

/// How long a frame took, and how long until the images that it lacked had been made too.
#[derive(Clone, Copy, Default)]
struct Cost {
    frame: Duration,
    whole: Duration,
}

impl Cost {
    fn worst(self, other: Self) -> Self {
        Self { frame: self.frame.max(other.frame), whole: self.whole.max(other.whole) }
    }

    fn add_to(self, table: &mut Table, name: &str) {
        table.add_both(name, self.frame, self.whole);
    }
}

impl Rig {
    fn frame(&mut self, input: impl FnOnce(&mut App)) -> Cost {
        let frame = timed(|| {
            input(&mut self.app);
            self.app.update(1.0 / 60.0);
            self.app.take_cues();
            let scene = self.app.draw();
            self.atlas.begin_frame(scene.size, &mut Nowhere);
            let batches = self.atlas.arrange(&scene).chunk_by(|a, b| a.page == b.page).count();
            self.most_batches = self.most_batches.max(batches);
            self.atlas.end_frame();
        });
        Cost { frame, whole: frame + timed(|| self.atlas.wait()) }
    }

    /// The worst of the half second after some input.
    fn after(&mut self, input: impl FnOnce(&mut App)) -> Cost {
        let first = self.frame(input);
        (0..30).map(|_| self.frame(|_| {})).fold(first, Cost::worst)
    }

    fn press(&mut self, keys: &str) -> Cost {
        keys.split(' ').map(|name| self.after(|app| tap(app, name))).fold(Cost::default(), Cost::worst)
    }
}

pub fn time(inputs: &Inputs, table: &mut Table) {
    std::fs::create_dir(inputs.path("home"))
        .and_then(|()| std::fs::rename(inputs.path("pack"), inputs.path("home/levels")))
        .unwrap();
    let mut rig = None;
    let start = timed(|| {
        let app = game(&inputs.path("home"), None);
        rig.insert(Rig { atlas: Atlas::new(WorkerThread::spawn).preparing(&app.draw()), app, most_batches: 0 })
            .atlas
            .wait();
    });
    table.add("start, to the title ready to draw", start);
    let mut rig = rig.unwrap();
    for (name, keys) in [
        ("map", "S Enter"),
        ("a campaign level and its lesson", "Enter Enter"),
        ("pause, and back to the title", "Escape S D Enter Escape"),
        ("endless", "S S Enter Escape"),
        ("settings and keys", "S S S S S Enter S S S S S S S S S S Enter Escape Escape"),
        ("custom", "W Enter"),
        ("versus", "Escape S S S Enter Enter"),
    ] {
        rig.press(keys).add_to(table, name);
    }
    for (name, file) in [("open a pack", "home/levels"), ("open a recording", "game.replay")] {
        rig.after(|app| app.handle(Event::Dropped(inputs.path(file)))).add_to(table, name);
    }
    rig.press("W D D D D").add_to(table, "scrub a recording");
    for (kind, file) in [("shooter", "shooter.toml"), ("match-3", "gems.toml")] {
        rig.after(|app| app.handle(Event::Dropped(inputs.path(file)))).add_to(table, &format!("{kind}: open"));
        rig.press("H").add_to(table, &format!("{kind}: hint"));
        rig.press("F7");
        rig.most_batches = 0;
        let mut frames: Vec<Duration> =
            (0..3000).map_while(|_| (!rig.app.title().contains(':')).then(|| rig.frame(|_| {}).frame)).collect();
        frames.sort();
        for (name, share) in [("median frame", 0.5), ("99th percentile frame", 0.99), ("slowest frame", 1.0)] {
            table.add(&format!("{kind}: {name} of a bot's game"), frames[((frames.len() - 1) as f64 * share) as usize]);
        }
        table.add_text(&format!("{kind}: most sprite batches (a count)"), rig.most_batches.to_string());
        rig.press("F6 F8").add_to(table, &format!("{kind}: undo, save a recording"));
    }
    rig.after(|app| app.resize(vec2(2560.0, 1440.0), 1.0)).add_to(table, "resize to 2560×1440");
}
