//! The screen on show, and moving between screens.

use std::collections::HashSet;
use std::sync::Arc;

use bubble_model::versus::Player;
use bubble_model::{Dice, Stream, Theme};
use bubble_storage::{Home, Pack, SaveError, Storage, Zips};
use bubble_view::{Cue, Input, Rect, Scene, Touch, backdrop, contrast, ease};
use glam::{Vec2, vec2};
use rust_i18n::t;

use crate::controls::{Cause, Controls, Device, Event, FULLSCREEN_KEY, Gesture, Guard, Tool};
use crate::host::{Host, Options, Request};
use crate::levels::{Campaign, PackList};
use crate::mix::Mix;
use crate::saves::Saves;
use crate::screens::{self, CardKind, Go, Screen};
use crate::testing::Testing;
use crate::ui::Notices;
use crate::world::{FrameTime, World};

/// A stall longer than this is not played through.
const LONGEST_FRAME: f32 = 0.25;
const TRANSITION: f32 = 0.25;
const REGION_CHANGE: f32 = 0.5;
/// The seconds between looks at the files on show.
const WATCH_EVERY: f32 = 0.1;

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
    /// Screens are laid out in points. Only events and the finished scene are in pixels.
    pixels_per_point: f32,
}

impl App {
    /// `size` is in points.
    pub fn open(options: Options, size: Vec2) -> Self {
        let home = Home { storage: Arc::new(Zips::over(options.home.storage)), ..options.home };
        let (is_touched, site_pack) = match &options.host {
            Host::Browser { is_touched, pack, .. } => (*is_touched, pack.clone()),
            Host::Desktop => (false, None),
        };
        let site_packs = site_pack.iter().flat_map(|pack| Pack::open_all(home.storage.as_ref(), pack));
        let (saves, [low, high]) =
            (Saves::open(&home, options.worker), [0, 32].map(|shift| (options.entropy >> shift) as u32));
        let mut world = World {
            testing: Testing::open(&home, &saves, Dice::new(low, Stream::Bot(high))),
            saves,
            entered: None,
            campaign: Campaign::of(PackList::custom(&home, site_packs).unwrap_or_else(PackList::shipped)),
            home,
            host: options.host,
            device: if is_touched { Device::Finger } else { Device::MouseAndKeys },
            requests: Vec::new(),
            area: Rect::of_size(size),
            seed: options.seed,
            seeds: Dice::new(low ^ high.rotate_left(16), Stream::Other),
            system_language: options.system_language,
            has_pointer_moved: false,
            shows_overlay: false,
            frame_time: FrameTime::default(),
            cues: Vec::new(),
            notices: Vec::new(),
        };
        world.apply_language();
        let first = screens::open(options.path.or(site_pack).map_or(Go::Title, Go::Open), &mut world);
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
            pixels_per_point: 1.0,
        }
    }

    pub fn resize(&mut self, pixels: Vec2, pixels_per_point: f32) {
        let size = pixels / pixels_per_point;
        self.pixels_per_point = pixels_per_point;
        if self.world.area.size != size {
            self.world.area = Rect::of_size(size);
            self.guard.forget_pointer();
        }
    }

    pub fn handle(&mut self, event: Event) {
        let event = event.in_points(self.pixels_per_point);
        // Some desktops send input to a window that they never say has the focus.
        self.has_focus |= matches!(
            event,
            Event::Mouse(Input::PointerDown(_))
                | Event::Key { is_down: true, .. }
                | Event::Touch { touch: Touch::Began, .. }
        );
        match &event {
            Event::Dropped(path) => self.go(Go::Open(path.clone())),
            Event::Typed(text) => self.ask(Cause::Input, |screen, _| {
                screen.take_typing(text);
                None
            }),
            Event::Entered(text) => self.world.entered = Some(text.clone()),
            &Event::Answered(status) => {
                self.world.testing.note_answer(&self.world.saves, status);
                self.send_attempts(0.0);
            }
            Event::KeyLabel { name, label } => self.world.learn_key_label(name, label),
            &Event::Fullscreen(is_on) if is_on != self.is_fullscreen() => {
                self.world.saves.change_settings(|settings| settings.fullscreen = is_on);
            }
            Event::Fullscreen(_) => {}
            &Event::Touch { finger, touch, at } => {
                let player = self.screens.last().and_then(|screen| screen.player_at(at, &self.world));
                let gestures = self.controls.touched(finger, touch, at, player.unwrap_or(Player::Right));
                self.make_gestures(gestures);
            }
            Event::Moved => self.guard.forget_pointer(),
            Event::Focus(true) => self.has_focus = true,
            Event::Focus(false) => {
                self.has_focus = false;
                self.guard.forget_keys();
                self.controls.forget_fingers();
                self.interrupt();
                // A page that is being closed has no more frames.
                self.send_attempts(0.0);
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

    fn send_attempts(&mut self, elapsed: f32) {
        let is_in_play = self.screens.last().is_some_and(|screen| screen.is_in_play());
        self.world.requests.extend(self.world.testing.update(elapsed, &self.world.home, is_in_play));
    }

    fn pass_on(&mut self, event: &Event) {
        let gestures = self.controls.gestures(event, &self.world.settings().keys);
        self.make_gestures(gestures);
    }

    fn make_gestures(&mut self, gestures: Vec<Gesture>) {
        for gesture in gestures {
            if matches!(gesture.input, Input::PointerDown(_) | Input::Pressed(_)) {
                self.world.device = gesture.device;
            }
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
        self.send_attempts(elapsed);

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
                SaveError::Failed { cause, .. } if self.world.is_in_browser() => t!("notice.no_storage", cause = cause),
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
        scene.scaled(self.pixels_per_point)
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.world.cues)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.world.requests)
    }

    /// With each zip as a folder. A file that is to be opened must be written through this.
    pub fn storage(&self) -> &dyn Storage {
        self.world.storage()
    }

    pub fn mix(&self) -> Mix {
        let is_tense = self.screens.last().is_some_and(|screen| screen.is_tense());
        Mix::new(self.world.settings(), self.themes[1], is_tense, self.is_resting())
    }

    /// A gamepad does not keep the screen awake by itself, as the mouse and the keys do.
    pub fn needs_screen_awake(&self) -> bool {
        self.world.device == Device::Gamepad && !self.is_resting()
    }

    /// For the window. It names the level, and its result once it has one.
    pub fn title(&self) -> String {
        let title = self.screens.last().and_then(|screen| screen.title());
        title
            .map_or("Bubbleworks".to_owned(), |title| format!("{} - Bubbleworks", title.replace(char::is_control, " ")))
    }

    /// Whether keys are being taken as text, so that an input method is of use.
    pub fn is_typing(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.card() == Some(CardKind::Typing))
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

    /// Whether something would be lost if the game ended now.
    pub fn has_unsaved_work(&self) -> bool {
        self.world.saves.has_work()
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
            Go::Type(prompt) if self.world.is_in_browser() => return self.world.requests.push(Request::Text(prompt)),
            Go::Settings | Go::Keys | Go::Watch(_) | Go::Testing(_) | Go::Type(_) => {
                self.screens.push(screens::open(go, &mut self.world))
            }
            _ => self.screens = vec![screens::open(go, &mut self.world)],
        }
        self.shown_at = self.now;
        if let Some(screen) = self.screens.last_mut() {
            screen.update(0.0, &mut self.world);
        }
    }
}
