//! A game with no window, in a folder of its own, and a player who reads the screen.

use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use bubble_game::{App, Event, Options};
use bubble_model::{Game, Level, Move, Place, Seed, shooter};
use bubble_storage::{Home, Shipped, Storage, WorkerThread};
use bubble_view::{Action, Art, Image, Input, Rect, Sound, Touch, ink};
use gilrs::Button;
use glam::{Vec2, vec2};
use tempfile::TempDir;

use crate::pointing::clicks;

pub const SEED: Seed = 1;
pub const SIZE: Vec2 = vec2(1280.0, 720.0);
/// It is won by one shot straight up.
pub const PAIR: &str = "name = 'Pair'\n[board]\nrows = '. . R R . .'\n";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    Mouse,
    Keys,
    Pad,
    Finger,
}

pub struct Rig {
    pub app: App,
    pub device: Device,
    pub heard: Vec<Sound>,
    size: Vec2,
    folder: Rc<TempDir>,
}

pub fn shipped(pack: usize, level: usize) -> Arc<Level> {
    Shipped.draft(&Shipped::packs()[pack].levels[level]).level().unwrap().clone()
}

impl Rig {
    pub fn new() -> Self {
        Self::with_files(&[], None)
    }

    /// The user's folder is `home`, among the files.
    pub fn with_files(files: &[(&str, &str)], open: Option<&str>) -> Self {
        let folder = Rc::new(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| write(folder.path().join(name), text));
        Self::start(folder, open)
    }

    pub fn playing(level: &str) -> Self {
        Self::with_files(&[("level.toml", level)], Some("level.toml"))
    }

    fn start(folder: Rc<TempDir>, open: Option<&str>) -> Self {
        let (home, path) = (Home::on_disk(folder.path().join("home")), open.map(|name| folder.path().join(name)));
        let app = App::open(
            Options {
                host: bubble_game::Host::Desktop,
                home,
                worker: Arc::new(WorkerThread::spawn()),
                path,
                seed: Some(SEED),
                entropy: 0,
                system_language: "en-GB".to_owned(),
            },
            SIZE,
        );
        let mut rig = Self { app, device: Device::Mouse, heard: Vec::new(), size: SIZE, folder };
        rig.wait(0.1);
        rig
    }

    /// The game again, for the same user.
    pub fn restart(self) -> Self {
        drop(self.app);
        Self::start(self.folder, None)
    }

    pub fn beside(&self) -> Self {
        Self::start(self.folder.clone(), None)
    }

    pub fn resize(&mut self, size: Vec2) {
        self.size = size;
        self.app.resize(size, 1.0);
        self.wait(0.1);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        write(self.path(name), text);
    }

    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds / 0.05).round() as u32 {
            self.app.update(0.05);
            self.heard.extend(self.app.take_cues().iter().map(|cue| cue.sound));
        }
    }

    /// Waits for words that depend on the game's time, or on its other thread.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) {
        for _ in 0..5000 {
            if self.shows(words) {
                return;
            }
            self.wait(0.25);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        self.expect(words);
    }

    pub fn texts(&self) -> Vec<String> {
        self.app.draw().texts().map(|(words, _)| words.to_owned()).collect()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    #[track_caller]
    pub fn expect(&self, words: &str) {
        assert!(self.shows(words), "with {:?}, no {words:?} in {:#?}", self.device, self.texts());
    }

    /// What a panel shows under its heading.
    #[track_caller]
    pub fn reading(&self, heading: &str) -> String {
        self.expect(heading);
        self.texts().into_iter().skip_while(|text| text != heading).nth(1).unwrap()
    }

    pub fn arts(&self, art: Art) -> Vec<Rect> {
        self.app
            .draw()
            .sprites
            .into_iter()
            .filter(|sprite| sprite.image == art.into())
            .map(|sprite| sprite.rect)
            .collect()
    }

    pub fn hold(&mut self, name: &str, is_down: bool) {
        self.app.handle(Event::Key { name: name.to_owned(), is_down, is_repeat: false });
    }

    pub fn key(&mut self, name: &str) {
        [true, false].into_iter().for_each(|is_down| self.hold(name, is_down));
        self.wait(0.3);
    }

    pub fn click(&mut self, point: Vec2) {
        for input in [Input::PointerMoved, Input::PointerDown, Input::PointerUp] {
            self.app.handle(Event::Mouse(input(point)));
        }
    }

    pub fn touch(&mut self, finger: u64, touch: Touch, at: Vec2) {
        self.app.handle(Event::Touch { finger, touch, at });
    }

    /// A click, or a tap with a finger.
    pub fn point_at(&mut self, point: Vec2) {
        if self.device == Device::Finger {
            self.touch(0, Touch::Began, point);
            self.touch(0, Touch::Lifted, point);
        } else {
            self.click(point);
        }
    }

    fn points(&self) -> bool {
        matches!(self.device, Device::Mouse | Device::Finger)
    }

    /// A tap that takes no time, on the keys or the gamepad.
    pub fn tap(&mut self, action: Action) {
        let (name, button) = match action {
            Action::Left => ("ArrowLeft", Button::DPadLeft),
            Action::Right => ("ArrowRight", Button::DPadRight),
            Action::Up => ("ArrowUp", Button::DPadUp),
            Action::Down => ("ArrowDown", Button::DPadDown),
            Action::Swap => ("X", Button::West),
            Action::Back => ("Escape", Button::Start),
            _ => ("Enter", Button::South),
        };
        for is_down in [true, false] {
            match self.device {
                Device::Pad => self.app.handle(Event::Button { pad: 0, button, is_down }),
                _ => self.hold(name, is_down),
            }
        }
    }

    /// Presses the last thing with these very words on it, using only the device.
    #[track_caller]
    pub fn choose(&mut self, label: &str) {
        let found = self.app.draw().texts().filter(|(words, _)| *words == label).last().map(|(_, rect)| rect);
        self.press_at(found.unwrap_or_else(|| panic!("no {label:?} in {:#?}", self.texts())).centre());
    }

    pub fn choose_icon(&mut self, art: Art) {
        self.press_at(self.arts(art).pop().unwrap().centre());
    }

    fn press_at(&mut self, target: Vec2) {
        if self.points() {
            self.point_at(target);
        } else {
            self.steer_to(target);
            self.tap(Action::Confirm);
        }
        self.wait(0.4);
    }

    /// Moves the gold frame towards a point until it is round it.
    fn steer_to(&mut self, target: Vec2) {
        let mut visited = Vec::new();
        while visited.len() < 40 {
            let is_gold = |image: &Image| matches!(image, Image::Panel(panel) if panel.border == ink::GOLD);
            let focus = self.app.draw().sprites.into_iter().find(|sprite| is_gold(&sprite.image));
            let focus = focus.unwrap_or_else(|| panic!("nothing has the focus among {:?}", self.texts())).rect;
            let offset = target - focus.centre();
            let is_level =
                offset.y.abs() < focus.size.y / 2.0 || visited.iter().filter(|&&rect| rect == focus).count() % 2 == 1;
            match (focus.contains(target), is_level) {
                (true, _) => return,
                (_, true) => self.tap(if offset.x < 0.0 { Action::Left } else { Action::Right }),
                (_, false) => self.tap(if offset.y < 0.0 { Action::Up } else { Action::Down }),
            }
            visited.push(focus);
        }
        panic!("{:?} cannot reach {target} among {:?}", self.device, self.texts());
    }

    pub fn pause(&mut self) {
        match self.device {
            Device::Mouse | Device::Finger => self.choose_icon(Art::IconPause),
            _ => self.tap(Action::Back),
        }
        self.expect("Paused");
    }

    pub fn skip_lessons(&mut self) {
        while self.shows("Got it") {
            self.choose("Got it");
        }
    }

    /// Makes a move of `game`, which mirrors the one on the screen, and does not wait for it.
    pub fn make(&mut self, game: &mut Game, played: Move) {
        self.skip_lessons();
        let points = self.points();
        let mut repeat = |action, times| (0..times).for_each(|_| self.tap(action));
        match played {
            _ if points => clicks(game, played, self.size).into_iter().for_each(|point| self.point_at(point)),
            Move::Shooter(shooter::Move::Swap) => repeat(Action::Swap, 1),
            Move::Shooter(shooter::Move::Shoot(aim)) => {
                [(Action::Left, 640), (Action::Right, aim.index()), (Action::Confirm, 1)]
                    .into_iter()
                    .for_each(|(action, times)| repeat(action, times));
            }
            Move::Match3(swap) => {
                let Place { row, column } = swap.from.min(swap.to);
                let towards = if swap.from.row == swap.to.row { Action::Right } else { Action::Down };
                let taps = [
                    (Action::Left, 13),
                    (Action::Up, 13),
                    (Action::Right, column),
                    (Action::Down, row),
                    (Action::Confirm, 1),
                    (towards, 1),
                ];
                taps.into_iter().for_each(|(action, times)| repeat(action, times));
            }
        }
        game.play(played).unwrap();
        self.wait(0.05);
    }

    /// Plays the moves of a game from its start, and gives the score that they make.
    pub fn follow(&mut self, played: &Game) -> u64 {
        let mut game = played.rewound(0);
        for &played in played.history() {
            self.make(&mut game, played);
            // A real player is never so quick that one move's save overtakes another's.
            self.app.finish_saving();
            self.wait(if let Move::Shooter(_) = played { 2.5 } else { 12.0 });
        }
        game.progress().score
    }

    pub fn win(&mut self, level: &Arc<Level>) -> u64 {
        let score = self.follow(&bubble_bot::solve(level, SEED).unwrap());
        self.wait(4.0);
        self.expect("Level complete!");
        score
    }
}

fn write(path: PathBuf, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
