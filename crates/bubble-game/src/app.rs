//! The whole game, less its window: the screen on show, and moving between screens.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use bubble_library::Home;
use bubble_model::{Recording, Seed, file};
use bubble_view::{Input, Rect, Scene, backdrop, ease};
use glam::Vec2;

use crate::library::{Entry, Library};
use crate::screens::{Broken, Go, Levels, Play, Screen, Source, Title};

/// A stall longer than this is not played through.
const LONGEST_FRAME: f32 = 0.25;
const FADE_IN: f32 = 0.18;

pub struct App {
    library: Library,
    screen: Box<dyn Screen>,
    area: Rect,
    now: f32,
    shown_at: f32,
    has_quit: bool,
}

impl App {
    /// Starts at the title with the shipped levels, or at once in a level, pack or recording.
    pub fn open(home: &Home, path: Option<&Path>, seed: Option<Seed>, size: Vec2) -> Result<Self> {
        let (library, area) = (Library::usual(home, seed), Rect::of_size(size));
        let mut app =
            Self { library, screen: Box::new(Title::new()), area, now: 0.0, shown_at: f32::MIN, has_quit: false };
        match path {
            None => {}
            Some(path) if file::has_extension(path, Recording::EXTENSION) => {
                let game = Recording::open(path).and_then(|recording| recording.replay(|_, _| {}));
                app.go(Go::Play(Source::Recording(game.with_context(|| path.display().to_string())?.into())));
            }
            Some(path) => {
                path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
                app.library = Library::at(path, seed).map_err(|problem| anyhow!("{}: {problem}", path.display()))?;
                app.go(Go::Play(Source::Level(Entry::default())));
            }
        }
        app.shown_at = f32::MIN;
        Ok(app)
    }

    pub fn resize(&mut self, size: Vec2) {
        self.area = Rect::of_size(size);
    }

    pub fn input(&mut self, input: Input) {
        if let Some(go) = self.screen.input(input, self.area, &self.library) {
            self.go(go);
        }
    }

    pub fn lose_focus(&mut self) {
        self.screen.interrupt();
    }

    /// Moves time on by some seconds.
    pub fn update(&mut self, elapsed: f32) {
        let elapsed = elapsed.min(LONGEST_FRAME);
        self.now += elapsed;
        self.screen.update(elapsed, self.area);
    }

    pub fn draw(&self) -> Scene {
        let mut scene = Scene::new(self.area.size);
        backdrop::draw(&mut scene, self.screen.theme(), self.now);
        scene.group(|scene| self.screen.draw(scene)).fade(ease::progress(self.now, self.shown_at, FADE_IN));
        scene
    }

    /// For the window. It names the level, and its result once it has one.
    pub fn title(&self) -> String {
        self.screen.title().map_or("Bubbleworks".to_owned(), |title| format!("{title} - Bubbleworks"))
    }

    /// Whether nothing that matters is moving, so that frames can be few.
    pub fn is_resting(&self) -> bool {
        self.screen.is_resting()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn go(&mut self, go: Go) {
        let (library, area) = (&self.library, self.area);
        self.screen = match go {
            Go::Quit => return self.has_quit = true,
            Go::Title => Box::new(Title::new()),
            Go::Levels(entry) => Box::new(Levels::new(library, entry)),
            Go::Play(Source::Recording(game)) => Box::new(Play::watching(game, area)),
            Go::Play(Source::Level(entry)) => {
                let draft = library.draft(entry);
                match draft.level() {
                    Some(level) => Box::new(Play::new(library, entry, level, area)),
                    None => Box::new(Broken::new(library, entry, &draft)),
                }
            }
        };
        self.shown_at = self.now;
    }
}
