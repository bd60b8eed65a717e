//! Watching a recording: pausing, stepping, scrubbing, changing speed and taking over.

use bubble_model::{GameOrMatch, Theme};
use bubble_session::Session;
use bubble_view::{Action, Art, Input, Panel, Rect, Scene, ink};
use glam::{Vec2, vec2};
use rust_i18n::t;

use super::arena::Arena;
use super::overlay;
use super::screen::{Go, Screen};
use crate::controls::{Gesture, Tool};
use crate::levels::Source;
use crate::ui::{Button, Menu, Page, Style, cycled};
use crate::world::World;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Run,
    Step(isize),
    Speed,
    TakeOver,
    Back,
    Scrub,
}

pub struct Viewer {
    recorded: GameOrMatch,
    session: Session,
    /// In percent.
    speed: u32,
    is_scrubbing: bool,
    menu: Menu,
}

fn replay(recorded: &GameOrMatch, position: usize) -> Session {
    let mut session = Session::replay(recorded, position);
    if let GameOrMatch::Alone(game) = recorded {
        session.playfield_mut().caption = Some(Source::Recorded(game.level().clone()).caption(game.level()));
    }
    session
}

/// The area of the boards, and the page of the controls below it.
fn split(area: Rect) -> (Rect, Page) {
    let page = Page::of(area);
    let bar = page.pick(112.0, 126.0, 66.0) * page.unit;
    (area.strip(0.0, (area.size.y - bar).max(0.0)), page.centred_on(area.at(0.5, 1.0) - vec2(0.0, bar / 2.0)))
}

impl Viewer {
    pub fn new(recorded: GameOrMatch, world: &mut World) -> Self {
        let session = replay(&recorded, 0);
        let mut viewer = Self { recorded, session, speed: 100, is_scrubbing: false, menu: Menu::focused_on(0) };
        viewer.update(0.0, world);
        viewer
    }

    fn position(&self) -> usize {
        self.session.moves_begun()
    }

    fn length(&self) -> usize {
        self.recorded.move_count()
    }

    fn is_running(&self) -> bool {
        self.position() < self.session.replay_until
    }

    fn stop(&mut self) {
        self.session.replay_until = self.position();
    }

    /// Jumps to a position and stops there.
    fn seek(&mut self, position: usize) {
        let position = position.min(self.length());
        if position != self.position() {
            self.session = replay(&self.recorded, position);
        }
        self.stop();
    }

    fn buttons(&self, page: Page) -> Vec<Button<Choice>> {
        // The middle and the width of each.
        let [run, back, earlier, later, speed, take_over] = page.pick(
            [(-74.0, 64.0), (-256.0, 116.0), (-138.0, 48.0), (-10.0, 48.0), (76.0, 96.0), (230.0, 168.0)],
            [(-121.0, 64.0), (-164.0, 96.0), (-185.0, 54.0), (-57.0, 54.0), (15.0, 80.0), (136.0, 152.0)],
            [(-201.0, 58.0), (-338.0, 90.0), (-261.0, 54.0), (-141.0, 54.0), (-73.0, 72.0), (39.0, 140.0)],
        );
        let (y, height) = page.pick((22.0, 48.0), (30.0, 54.0), (0.0, 54.0));
        let button = |choice, (x, width), y| Button::new(choice, page.rect(x, y, width, height));
        let run_icon = if self.is_running() { Art::IconPause } else { Art::IconPlay };
        let grip = track(page).shrunk(-12.0 * page.unit, page.pick(-12.0, -22.0, -22.0) * page.unit);
        vec![
            button(Choice::Run, run, y).styled(Style::Main).with_icon(run_icon),
            button(Choice::Back, back, page.pick(y, -y, y)).labelled(t!("back")),
            button(Choice::Step(-1), earlier, y).with_icon(Art::IconStepBack),
            button(Choice::Step(1), later, y).with_icon(Art::IconStepForward),
            button(Choice::Speed, speed, y).labelled(format!("×{}", self.speed as f32 / 100.0)),
            button(Choice::TakeOver, take_over, y).labelled(t!("viewer.take_over")),
            Button::new(Choice::Scrub, grip).styled(Style::Bare),
        ]
    }

    /// Handles an input that moves along the track, and says whether it was one.
    fn scrub(&mut self, input: Input, track_button: &Button<Choice>, has_focus: bool, page: Page) -> bool {
        let (track, jump) = (track(page), self.length().div_ceil(40));
        let under = |point: Vec2| ((point.x - track.min.x) / track.size.x * self.length() as f32).round() as usize;
        let position = match input {
            Input::PointerDown(point) if track_button.rect.contains(point) => under(point),
            Input::PointerMoved(point) | Input::PointerUp(point) if self.is_scrubbing => under(point),
            // At its start, the key moves the focus on, which on a phone has no other way off the track.
            Input::Pressed(Action::Left) if has_focus && self.position() > 0 => self.position().saturating_sub(jump),
            Input::Pressed(Action::Right) if has_focus => self.position() + jump,
            _ => return false,
        };
        self.is_scrubbing = matches!(input, Input::PointerDown(_) | Input::PointerMoved(_));
        self.seek(position);
        true
    }
}

fn track(page: Page) -> Rect {
    let (x, y, width) = page.pick((-52.0, -28.0, 500.0), (6.0, -30.0, 208.0), (210.0, 0.0, 164.0));
    page.rect(x, y, width, 10.0)
}

impl Screen for Viewer {
    fn input(&mut self, Gesture { input, .. }: Gesture, world: &mut World) -> Option<Go> {
        let (_, page) = split(world.area);
        let buttons = self.buttons(page);
        if self.scrub(input, buttons.last()?, self.menu.focused == Some(buttons.len() - 1), page) {
            return None;
        }
        match self.menu.input(input, &buttons, Choice::Back, world)? {
            Choice::Run | Choice::Scrub if self.is_running() => self.stop(),
            Choice::Run | Choice::Scrub => {
                self.seek(self.position() % self.length().max(1));
                self.session.replay_until = self.length();
            }
            Choice::Step(..0) => self.seek(self.position().saturating_sub(1)),
            Choice::Step(_) => {
                let is_running_to_end = self.session.replay_until == self.length();
                let from = if is_running_to_end { self.position() } else { self.session.replay_until };
                self.session.replay_until = self.length().min(from + 1);
            }
            Choice::Speed => self.speed = cycled(&[100, 200, 400, 800, 50], self.speed, 1),
            Choice::Back => return Some(Go::Back),
            Choice::TakeOver => {
                // There is nothing to play after the move that ends a game, so that one is left to make.
                let last = self.length() - usize::from(self.recorded.is_over());
                return Some(Go::TakeOver(self.recorded.rewound(self.position().min(last))));
            }
        }
        None
    }

    fn use_tool(&mut self, tool: Tool, world: &mut World) -> Option<Go> {
        match tool {
            Tool::Record => world.save_recording(self.recorded.clone()),
            Tool::Overlay => world.shows_overlay.toggle(),
            _ => {}
        }
        None
    }

    fn update(&mut self, elapsed: f32, world: &mut World) {
        let (area, _) = split(world.area);
        let elapsed = elapsed * self.speed as f32 / 100.0;
        if self.recorded.contest().is_some() {
            Arena::default().run(&mut self.session, elapsed, area, world);
        } else {
            self.session.playfield_mut().area = area;
            world.run(&mut self.session, elapsed);
        }
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let (area, page) = split(world.area);
        if self.recorded.contest().is_some() {
            Arena::default().draw(scene, &self.session, area);
        } else {
            self.session.playfield().draw(scene);
            overlay::draw(scene, &self.session, world);
        }
        let (buttons, track, share) =
            (self.buttons(page), track(page), self.position() as f32 / self.length().max(1) as f32);
        scene.add(ink::NAVY, world.area.below(area.size.y));
        scene.add(Panel::round(ink::AQUA.faded(0.3)), track);
        scene.add(
            ink::AQUA,
            Rect { size: track.size * vec2(share, 1.0), ..track }.shrunk(2.0 * page.unit, 2.0 * page.unit),
        );
        let knob = if self.menu.focused == Some(buttons.len() - 1) { ink::GOLD } else { ink::WHITE };
        let knob = Panel::round(knob).bordered(knob, page.unit);
        scene.add(knob, Rect::centred(track.at(share, 0.5), Vec2::splat(24.0 * page.unit)));
        let (x, y, width) = page.pick((266.0, -28.0, 104.0), (170.0, -30.0, 92.0), (346.0, 0.0, 82.0));
        scene.add(page.text(format!("{} / {}", self.position(), self.length()), 18.0), page.rect(x, y, width, 40.0));
        self.menu.draw(scene, &buttons, page.unit);
    }

    fn interrupt(&mut self) {
        self.stop();
    }

    fn theme(&self) -> Option<Theme> {
        self.recorded.game(None).level().theme
    }

    fn title(&self) -> Option<String> {
        Some(format!("{}: {} / {}", t!("play.recording"), self.position(), self.length()))
    }
}
