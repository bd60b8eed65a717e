//! The game's own work at 1280×720, with no window: updating, building the scene and rasterising what is new.

use std::time::Duration;

use bubble_game::{App, Event};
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

impl Rig {
    fn frame(&mut self) -> Duration {
        timed(|| {
            self.app.update(1.0 / 60.0);
            self.app.take_cues();
            let scene = self.app.draw();
            self.atlas.begin_frame(scene.size, &mut Nowhere);
            let batches = self.atlas.arrange(scene, &mut Nowhere).chunk_by(|a, b| a.page == b.page).count();
            self.most_batches = self.most_batches.max(batches);
        })
    }

    /// The slowest frame of the half second after some input, with handling the input counted in.
    fn after(&mut self, input: impl FnOnce(&mut App)) -> Duration {
        let first = timed(|| input(&mut self.app)) + self.frame();
        (0..30).map(|_| self.frame()).fold(first, Duration::max)
    }

    fn press(&mut self, keys: &str) -> Duration {
        keys.split(' ').map(|name| self.after(|app| tap(app, name))).max().unwrap_or_default()
    }
}

pub fn time(inputs: &Inputs, table: &mut Table) {
    std::fs::create_dir(inputs.path("home"))
        .and_then(|()| std::fs::rename(inputs.path("pack"), inputs.path("home/levels")))
        .unwrap();
    let mut rig = None;
    let start = timed(|| {
        let app = game(&inputs.path("home"), None);
        rig = Some(Rig { atlas: Atlas::prepared_for(&app.draw()), app, most_batches: 0 });
    });
    table.add("start, to the title ready to draw", start);
    let mut rig = rig.unwrap();
    for (name, keys) in [
        ("map", "S Enter"),
        ("a campaign level and its lesson", "Enter Enter"),
        ("pause, and back to the title", "Escape S D Enter Escape"),
        ("endless", "S S Enter Escape"),
        ("settings and keys", "S S S S S Enter S S S S S S S S S Enter Escape Escape"),
        ("custom", "W Enter"),
        ("versus", "Escape S S S Enter Enter"),
    ] {
        table.add(name, rig.press(keys));
    }
    for (name, file) in [("open a pack", "home/levels"), ("open a recording", "game.replay")] {
        table.add(name, rig.after(|app| app.handle(Event::Dropped(inputs.path(file)))));
    }
    table.add("scrub a recording", rig.press("W D D D D"));
    for (kind, file) in [("shooter", "shooter.toml"), ("match-3", "gems.toml")] {
        table.add(&format!("{kind}: open"), rig.after(|app| app.handle(Event::Dropped(inputs.path(file)))));
        table.add(&format!("{kind}: hint"), rig.press("H"));
        rig.press("F7");
        rig.most_batches = 0;
        let mut frames: Vec<Duration> =
            (0..3000).map_while(|_| (!rig.app.title().contains(':')).then(|| rig.frame())).collect();
        frames.sort();
        for (name, share) in [("median frame", 0.5), ("99th percentile frame", 0.99), ("slowest frame", 1.0)] {
            table.add(&format!("{kind}: {name} of a bot's game"), frames[((frames.len() - 1) as f64 * share) as usize]);
        }
        table.add_number(&format!("{kind}: most sprite batches (a count)"), rig.most_batches as f64);
        table.add(&format!("{kind}: undo, save a recording"), rig.press("F6 F8"));
    }
    table.add("resize to 2560×1440", rig.after(|app| app.resize(vec2(2560.0, 1440.0))));
}
