//! The screen on show, and moving between screens.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use bubble_model::{Dice, Seed, Stream, Theme};
use bubble_storage::{Home, SaveError, Worker};
use bubble_view::{Cue, Input, Rect, Scene, backdrop, contrast, ease};
use glam::{Vec2, vec2};
use rust_i18n::t;

use crate::controls::{Cause, Controls, Event, FULLSCREEN_KEY, Guard, Tool};
use crate::levels::Campaign;
use crate::saves::Saves;
use crate::screens::{self, CardKind, Go, Screen};
use crate::ui::Notices;
use crate::world::{FrameTime, World};

/// A stall longer than this is not played through.
const LONGEST_FRAME: f32 = 0.25;
const TRANSITION: f32 = 0.25;
const REGION_CHANGE: f32 = 0.5;
/// The seconds between looks at the files on show.
const WATCH_EVERY: f32 = 0.1;

/// How the game is started.
pub struct Options {
    pub home: Home,
    /// Writes the saves.
    pub worker: Arc<dyn Worker>,
    /// A level, pack or recording to open at once.
    pub path: Option<PathBuf>,
    /// Fixes every random draw.
    pub seed: Option<Seed>,
    /// Where the seeds of games come from otherwise. It should differ from one run to the next.
    pub entropy: Seed,
    /// A tag such as `zh-CN`.
    pub system_language: String,
}

/// What should be heard besides the effects. Volumes run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix {
    /// Whose music plays, if any does.
    pub theme: Option<Theme>,
    pub is_tense: bool,
    /// Whether no sound is likely until the player does something.
    pub is_resting: bool,
    pub music: f32,
    pub effects: f32,
}

/// The whole game, less its window.
pub struct App {
    world: World,
    /// The last is on show. Those before it are where `Go::Back` leads.
    screens: Vec<Box<dyn Screen>>,
    controls: Controls,
    guard: Guard,
    notices: Notices,
    /// Each is told once, though a full disk fails at every move.
    failures: HashSet<String>,
    /// The region before this one, and this one.
    themes: [Theme; 2],
    themed_at: f32,
    now: f32,
    shown_at: f32,
    unwatched_for: f32,
    has_focus: bool,
}

impl App {
    pub fn open(options: Options, size: Vec2) -> Self {
        let mut world = World {
            saves: Saves::open(&options.home, options.worker),
            home: options.home,
            campaign: Campaign::new(),
            area: Rect::of_size(size),
            seed: options.seed,
            seeds: Dice::new(options.entropy, Stream::Other),
            system_language: options.system_language,
            has_pointer_moved: false,
            shows_overlay: false,
            frame_time: FrameTime::default(),
            cues: Vec::new(),
            notices: Vec::new(),
        };
        world.apply_language();
        let first = screens::open(options.path.map_or(Go::Title, Go::Open), &mut world);
        Self {
            world,
            themes: [first.theme().unwrap_or_default(); 2],
            screens: vec![first],
            controls: Controls::default(),
            guard: Guard::default(),
            notices: Notices::default(),
            failures: HashSet::new(),
            themed_at: f32::MIN,
            now: 0.0,
            shown_at: f32::MIN,
            unwatched_for: 0.0,
            has_focus: true,
        }
    }

    pub fn resize(&mut self, size: Vec2) {
        if self.world.area.size != size {
            self.world.area = Rect::of_size(size);
            self.guard.forget_pointer();
        }
    }

    pub fn handle(&mut self, event: Event) {
        // Some desktops send input to a window that they never say has the focus.
        self.has_focus |= matches!(event, Event::Mouse(Input::PointerDown(_)) | Event::Key { is_down: true, .. });
        match &event {
            Event::Dropped(path) => self.go(Go::Open(path.clone())),
            Event::Moved => self.guard.forget_pointer(),
            Event::Focus(true) => self.has_focus = true,
            Event::Focus(false) => {
                self.has_focus = false;
                self.guard.forget_keys();
                self.interrupt();
            }
            Event::Unplugged => self.interrupt(),
            &Event::Key { ref name, is_down, is_repeat } => {
                let is_admitted = self.guard.admits_key(name, is_down, is_repeat);
                let is_taken = is_down && !is_repeat && self.take_key(name);
                if is_taken {
                    self.guard.forget_press();
                } else if is_admitted {
                    self.pass_on(&event);
                }
            }
            // A gamepad is heard whichever window it is meant for.
            Event::Button { is_down: true, .. } | Event::Stick { .. } if !self.has_focus => {}
            Event::Mouse(_) | Event::Button { .. } | Event::Stick { .. } => self.pass_on(&event),
        }
    }

    fn interrupt(&mut self) {
        for screen in &mut self.screens {
            screen.interrupt();
        }
    }

    fn pass_on(&mut self, event: &Event) {
        for gesture in self.controls.gestures(event, &self.world.settings().keys) {
            if let Input::PointerMoved(at) = gesture.input {
                self.world.has_pointer_moved = self.guard.has_moved(at);
            }
            if self.guard.admits(gesture.input) {
                self.ask(Cause::Input, |screen, world| screen.input(gesture, world));
            }
        }
    }

    /// Handles a key that has a meaning other than its binding, and says whether it was one.
    fn take_key(&mut self, name: &str) -> bool {
        if self.screens.last_mut().is_some_and(|screen| screen.capture_key(name, &mut self.world)) {
            return true;
        }
        // With Alt, a key is meant for the desktop, unless the player has made Alt one of the game's keys.
        let keys = &self.world.settings().keys;
        let has_alt = ["AltLeft", "AltRight"].iter().any(|alt| self.guard.is_held(alt) && keys.meaning(alt).is_none());
        if name == FULLSCREEN_KEY || has_alt && name == "Enter" {
            self.world.saves.change_settings(|settings| settings.fullscreen.toggle());
        } else if let Some(tool) = Tool::of_key(name).filter(|_| !has_alt) {
            self.ask(Cause::Input, |screen, world| screen.use_tool(tool, world));
        } else {
            return has_alt;
        }
        true
    }

    /// Moves time on by some seconds.
    pub fn update(&mut self, elapsed: f32) {
        self.guard.update(elapsed);
        self.world.saves.update(elapsed);
        self.unwatched_for += elapsed;
        if self.unwatched_for >= WATCH_EVERY {
            self.unwatched_for = 0.0;
            self.ask(Cause::Game, |screen, world| screen.watch_files(world));
        }
        let played = if self.is_resting() { 0.0 } else { elapsed.min(LONGEST_FRAME) };
        self.now += played;
        self.ask(Cause::Game, |screen, world| {
            screen.update(played, world);
            None
        });

        if let Some(theme) =
            self.screens.last().and_then(|screen| screen.theme()).filter(|&theme| theme != self.themes[1])
        {
            self.themes = [self.themes[1], theme];
            self.themed_at = self.now;
        }

        for error in self.world.saves.take_errors() {
            let failure = match error {
                SaveError::SetAside { file, aside, .. } => {
                    t!("notice.damaged", file = file.display(), aside = aside.display())
                }
                SaveError::Failed { file, cause } => t!("notice.not_saved", file = file.display(), cause = cause),
            };
            if self.failures.insert(failure.to_string()) {
                self.world.notify(failure);
            }
        }
        self.notices.update(elapsed, self.world.notices.drain(..));
    }

    pub fn draw(&self) -> Scene {
        let (mut scene, settings) = (Scene::new(self.world.area.size), self.world.settings());
        let is_instant = settings.reduced_motion || self.is_resting();
        let share = |start, duration| if is_instant { 1.0 } else { ease::progress(self.now, start, duration) };
        let (arrived, themed) = (ease::out(share(self.shown_at, TRANSITION)), share(self.themed_at, REGION_CHANGE));
        backdrop::draw_change(&mut scene, self.themes, themed, if settings.reduced_motion { 0.0 } else { self.now });
        let screen = scene.group(|scene| {
            if let Some(screen) = self.screens.last() {
                screen.draw(scene, &self.world);
            }
        });
        screen.fade(arrived).shift(vec2(0.0, 0.03 * self.world.area.size.y * (1.0 - arrived)));
        self.notices.draw(&mut scene);
        if settings.high_contrast {
            contrast::heighten(&mut scene);
        }
        scene
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.world.cues)
    }

    pub fn mix(&self) -> Mix {
        let (settings, screen) = (self.world.settings(), self.screens.last());
        let is_heard = settings.music > 0 && !self.is_resting();
        let [music, effects] = [settings.music, settings.effects].map(|percent| f32::from(percent.min(100)) / 100.0);
        Mix {
            theme: is_heard.then_some(self.themes[1]),
            is_tense: is_heard && screen.is_some_and(|screen| screen.is_tense()),
            is_resting: self.is_resting(),
            music,
            effects,
        }
    }

    /// For the window. It names the level, and its result once it has one.
    pub fn title(&self) -> String {
        let title = self.screens.last().and_then(|screen| screen.title());
        title
            .map_or("Bubbleworks".to_owned(), |title| format!("{} - Bubbleworks", title.replace(char::is_control, " ")))
    }

    pub fn is_fullscreen(&self) -> bool {
        self.world.settings().fullscreen
    }

    pub fn report_frame(&mut self, time: FrameTime) {
        self.world.frame_time = time;
    }

    /// Whether time stands still, so that the picture changes only when something is done.
    pub fn is_resting(&self) -> bool {
        !self.has_focus || self.screens.last().is_none_or(|screen| screen.card().is_some_and(CardKind::stops_time))
    }

    pub fn finish_saving(&self) {
        self.world.saves.flush();
    }

    pub fn has_quit(&self) -> bool {
        self.screens.is_empty()
    }

    /// Goes wherever the screen on show answers with.
    fn ask(&mut self, cause: Cause, question: impl FnOnce(&mut dyn Screen, &mut World) -> Option<Go>) {
        let Some(screen) = self.screens.last_mut() else { return };
        let card = screen.card();
        let go = question(screen.as_mut(), &mut self.world);
        if go.is_some() || screen.card() != card {
            self.guard.change_screen(cause);
        }
        if let Some(go) = go {
            self.go(go);
        }
    }

    fn go(&mut self, go: Go) {
        match go {
            Go::Quit => self.screens.clear(),
            Go::Back if self.screens.len() > 1 => _ = self.screens.pop(),
            Go::Settings | Go::Keys | Go::Watch(_) => self.screens.push(screens::open(go, &mut self.world)),
            _ => self.screens = vec![screens::open(go, &mut self.world)],
        }
        self.shown_at = self.now;
        if let Some(screen) = self.screens.last_mut() {
            screen.update(0.0, &mut self.world);
        }
    }
}
