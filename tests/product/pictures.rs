//! Each screen and each piece, against its golden picture. `UPDATE_SNAPSHOTS=1` takes new ones.
//!
//! The game runs here as it would in a browser: its files are in memory, and it has no other thread.

use std::path::Path;
use std::sync::Arc;

use bubble_game::{App, Event, Options};
use bubble_model::level::read_cells;
use bubble_model::{Draft, Game, Kind, Recording};
use bubble_storage::{Home, Inline, Memory, Storage};
use bubble_view::board::draw_piece;
use bubble_view::{Art, Image, Painter, Rect, Scene, contrast, ink};
use egui_kittest::{SnapshotOptions, SnapshotResults, try_image_snapshot_options};
use glam::{Vec2, vec2};
use image::RgbaImage;

use crate::headless::tap;

const SIZE: Vec2 = vec2(1280.0, 720.0);
const PAIR: &str = "name = 'Pair'\nboard.rows = '. . R R . .'";
const GEMS: &str = "name = 'Gems'\nkind = 'match3'\nboard.random_rows = 7\nrules.moves = 9\ngoal.score = 900";

/// Rounding differs a little between processors. One missing letter is more than this.
fn tolerance() -> SnapshotOptions {
    SnapshotOptions::new().threshold(40.0).max_failed_pixels(4).output_path("golden")
}

fn compare(results: &mut SnapshotResults, painter: &mut Painter, name: &str, scene: &Scene) {
    let pixmap = painter.flatten(scene).unwrap();
    let picture = RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take()).unwrap();
    results.add(try_image_snapshot_options(&picture, name, &tolerance()));
}

fn files() -> Arc<Memory> {
    let mut game = Game::new(Draft::read("pair", PAIR).level().unwrap().clone(), 1);
    game.play(game.parse_move("30").unwrap()).unwrap();
    Arc::new(Memory::with_files([
        ("/home/levels/pair.toml", PAIR),
        ("/home/levels/gems.toml", GEMS),
        ("/broken.toml", "board.rows = 'R R X G'"),
        ("/pair.replay", &Recording::of(game).to_toml().unwrap()),
    ]))
}

fn open(storage: Arc<Memory>) -> App {
    let home = Home { storage, folder: "/home".into() };
    let system_language = String::new();
    App::open(
        Options {
            host: bubble_game::Host::Desktop,
            home,
            path: None,
            worker: Arc::new(Inline),
            seed: Some(1),
            entropy: 1,
            system_language,
        },
        SIZE,
    )
}

/// Each step is a key, a file to drop on the window, or `wait`.
fn follow(app: &mut App, steps: &str) {
    for step in steps.split_whitespace() {
        match step {
            "wait" => (0..40).for_each(|_| app.update(0.1)),
            path if path.starts_with('/') => app.handle(Event::Dropped(path.into())),
            key => tap(app, key),
        }
        (0..4).for_each(|_| app.update(0.1));
    }
}

#[test]
fn every_screen_looks_as_it_did() {
    let screens = [
        ("title", ""),
        ("map", "S Enter"),
        ("lesson", "Enter"),
        ("shooter", "Enter Enter"),
        ("pause", "Enter Enter Escape"),
        ("endless", "S S Enter"),
        ("versus-setup", "S S S Enter"),
        ("versus", "S S S Enter Enter"),
        ("custom", "S S S S Enter"),
        ("settings", "S S S S S Enter"),
        ("keys", "S S S S S Enter S S S S S S S S S S Enter"),
        ("match3", "/home/levels/gems.toml"),
        ("result", "/home/levels/pair.toml Space wait"),
        ("broken", "/broken.toml"),
        ("replay", "/pair.replay wait"),
    ];
    let (mut results, mut painter) = (SnapshotResults::new(), Painter::default());
    // Each is reached in a desktop's window, and then shown in that at half size, and on a phone each way up.
    let windows = [("", SIZE / 2.0, 0.5), ("phone-", vec2(360.0, 640.0), 1.0), ("sideways-", vec2(640.0, 360.0), 1.0)];
    for ((name, steps), (prefix, pixels, scale)) in
        screens.into_iter().flat_map(|screen| windows.map(|window| (screen, window)))
    {
        let (name, mut app) = (&format!("{prefix}{name}"), open(files()));
        follow(&mut app, steps);
        app.resize(pixels, scale);
        app.update(0.0);
        let mut scene = app.draw();
        // The sea is in one picture only, since it would make them all several times as large.
        for sprite in scene.sprites.iter_mut().filter(|_| name != "title") {
            if let Image::Art(Art::Backdrop(_)) = sprite.image {
                sprite.image = ink::NAVY.into();
            }
        }
        compare(&mut results, &mut painter, name, &scene);
    }
    results.unwrap();
}

#[test]
fn every_piece_looks_as_it_did() {
    const SIDE: f32 = 48.0;
    let kinds = [
        (Kind::Shooter, "R G B Y P O C W ? # * @ ! $ R2 R3"),
        (Kind::Match3, "R G B Y P O C W ? # #2 @ $ R= G| B+ Y%"),
    ];
    let mut scene = Scene::new(vec2(17.0, 2.0) * SIDE);
    scene.add(ink::NAVY, scene.area());
    for (row, (kind, cells)) in kinds.into_iter().enumerate() {
        for (column, cell) in read_cells(cells, kind).unwrap().into_iter().enumerate() {
            draw_piece(&mut scene, kind, cell, Rect::new(column as f32 * SIDE, row as f32 * SIDE, SIDE, SIDE));
        }
    }
    let (mut results, mut painter) = (SnapshotResults::new(), Painter::default());
    compare(&mut results, &mut painter, "pieces", &scene);
    contrast::heighten(&mut scene);
    compare(&mut results, &mut painter, "pieces-high-contrast", &scene);
    results.unwrap();
}

#[test]
fn a_whole_level_is_played_and_saved_with_no_disk_and_no_thread() {
    let storage = files();
    let mut app = open(storage.clone());
    follow(&mut app, "/home/levels/pair.toml Space wait F8");
    assert!(app.title().starts_with("Pair: "), "{}", app.title());
    let recording = storage.read_recording(Path::new("/home/levels/recordings/pair-1.replay")).unwrap();
    assert!(recording.replay(|_, _, _| {}).unwrap().is_over());
}
