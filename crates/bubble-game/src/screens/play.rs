//! Playing a level or watching a recording, with the pause and result cards over it.

use std::rc::Rc;
use std::sync::Arc;

use bubble_bot::Bot;
use bubble_model::{Dice, Game, Kind, Level, Status, Theme};
use bubble_view::{Action, Art, Caption, Input, Panel, Playfield, Rect, Scene, Text, ease, ink, words};
use glam::{Vec2, vec2};
use rust_i18n::t;

use super::result;
use super::screen::{Go, Screen, Source};
use crate::library::{Entry, Library};
use crate::menu::{self, Button, Face, Menu};

/// A match-3 player who has been still for this many seconds is shown a swap.
const IDLE_HINT: f32 = 8.0;
/// The board is left on show this long after a loss, while it turns grey.
const MOURNING: f32 = 0.9;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Pause,
    Hint,
    Resume,
    Retry,
    Next(Entry),
    Levels,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Playing,
    Paused,
    /// With the seconds for which the result has been on show; negative until it is.
    Ended(f32),
}

pub struct Play {
    source: Source,
    next: Option<Entry>,
    name: String,
    theme: Theme,
    playfield: Playfield,
    phase: Phase,
    menu: Menu,
}

impl Play {
    pub fn new(library: &Library, entry: Entry, level: &Arc<Level>, area: Rect) -> Self {
        let game = Game::new(level.clone(), level.seed_for_attempt(library.seed));
        let play = Self::of(Source::Level(entry), game, library.caption(entry, level), area);
        Self { next: library.after(entry), theme: library.theme(entry, Some(level)), ..play }
    }

    pub fn watching(recorded: Rc<Game>, area: Rect) -> Self {
        let caption = Caption { heading: t!("play.recording").into_owned(), ..Caption::alone(recorded.level()) };
        let mut play = Self::of(
            Source::Recording(recorded.clone()),
            Game::new(recorded.level().clone(), recorded.seed()),
            caption,
            area,
        );
        play.playfield.perform(recorded.history());
        play
    }

    fn of(source: Source, game: Game, caption: Caption, area: Rect) -> Self {
        let (name, theme) = (caption.name.clone(), game.level().theme.unwrap_or_default());
        Self {
            source,
            next: None,
            name,
            theme,
            playfield: Playfield::new(game, caption, area),
            phase: Phase::Playing,
            menu: Menu::default(),
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.playfield.release();
        (self.phase, self.menu) = (phase, if phase == Phase::Playing { Menu::default() } else { Menu::focused_on(0) });
    }

    fn hint(&mut self, bot: Bot) {
        let game = self.playfield.game();
        let moves = bubble_bot::suggest(game, bot, &mut Dice::new(game.progress().moves, 0));
        if let Some(&first) = moves.first().filter(|_| self.playfield.is_ready()) {
            self.playfield.show_hint(first);
        }
    }

    /// The height of what is above the card's buttons, and those buttons' choices and labels.
    fn card_contents(&self) -> (f32, Vec<(Choice, &'static str)>) {
        let levels = (Choice::Levels, "pause.levels");
        if self.phase == Phase::Paused {
            return (100.0, vec![(Choice::Resume, "pause.resume"), (Choice::Retry, "pause.retry"), levels]);
        }
        let next = self.next.filter(|_| self.playfield.game().progress().status == Status::Won);
        let choices = next.map(|next| (Choice::Next(next), "result.next")).into_iter();
        (result::HEIGHT, choices.chain([(Choice::Retry, "result.retry"), levels]).collect())
    }

    fn card(&self, area: Rect) -> Rect {
        let (top, choices) = self.card_contents();
        Rect::centred(area.centre(), vec2(440.0, top + 68.0 * choices.len() as f32 + 20.0) * menu::unit(area))
    }

    fn buttons(&self, area: Rect) -> Vec<Button<Choice>> {
        let unit = menu::unit(area);
        if self.phase == Phase::Playing {
            let corner = |x: f32| Rect::centred(area.at(1.0, 0.0) + vec2(-x, 34.0) * unit, Vec2::splat(46.0 * unit));
            let icons = [(Choice::Pause, Art::IconPause, 38.0), (Choice::Hint, Art::IconHint, 94.0)];
            return icons.map(|(choice, art, x)| Button { choice, face: Face::Icon(art), rect: corner(x) }).into();
        }
        let (top, choices) = self.card_contents();
        menu::column(
            self.card(area).below(top * unit),
            unit,
            choices.into_iter().map(|(choice, key)| (choice, t!(key).into_owned())),
        )
    }
}

impl Screen for Play {
    fn input(&mut self, input: Input, area: Rect, _: &Library) -> Option<Go> {
        let choice = match (input, self.phase) {
            (_, Phase::Ended(..0.0)) => None,
            (Input::Pressed(Action::Back), Phase::Playing) => Some(Choice::Pause),
            (Input::Pressed(Action::Back), Phase::Paused) => Some(Choice::Resume),
            (Input::Pressed(Action::Back), Phase::Ended(_)) => Some(Choice::Levels),
            (Input::Pressed(Action::Hint), Phase::Playing) => Some(Choice::Hint),
            (Input::Pressed(Action::Retry), Phase::Paused | Phase::Ended(_)) => Some(Choice::Retry),
            _ => self.menu.input(input, &self.buttons(area)),
        };
        match choice {
            None if self.phase == Phase::Playing
                && !self.menu.is_pressed()
                && matches!(self.source, Source::Level(_)) =>
            {
                self.playfield.set_area(area);
                self.playfield.input(input);
            }
            None => {}
            Some(Choice::Pause) => self.enter(Phase::Paused),
            Some(Choice::Resume) => self.enter(Phase::Playing),
            Some(Choice::Hint) => self.hint(Bot::Expert),
            Some(Choice::Retry) => return Some(Go::Play(self.source.clone())),
            Some(Choice::Next(entry)) => return Some(Go::Play(Source::Level(entry))),
            Some(Choice::Levels) => {
                return Some(Go::Levels(if let Source::Level(entry) = self.source { entry } else { Entry::default() }));
            }
        }
        None
    }

    fn update(&mut self, elapsed: f32, area: Rect) {
        self.playfield.set_area(area);
        if self.phase == Phase::Paused {
            return;
        }
        let idle_before = self.playfield.thinking();
        self.playfield.update(elapsed);
        let game = self.playfield.game();
        let is_played_out =
            matches!(self.source, Source::Recording(_)) && self.playfield.is_ready() && !self.playfield.is_performing();
        match self.phase {
            Phase::Ended(age) => self.phase = Phase::Ended(age + elapsed),
            _ if self.playfield.is_finished() || is_played_out => {
                self.enter(Phase::Ended(if game.progress().status == Status::Won { -0.1 } else { -MOURNING }));
            }
            _ if game.level().kind() == Kind::Match3
                && (idle_before..self.playfield.thinking()).contains(&IDLE_HINT) =>
            {
                self.hint(Bot::Novice)
            }
            _ => {}
        }
    }

    fn draw(&self, scene: &mut Scene) {
        let (area, unit) = (scene.area(), menu::unit(scene.area()));
        self.playfield.draw(scene);
        let shown = match self.phase {
            Phase::Playing => return self.menu.draw(scene, &self.buttons(area), unit),
            Phase::Paused => 1.0,
            Phase::Ended(age) => ease::progress(age, 0.0, 0.25),
        };
        scene.add(ink::NAVY.faded(0.55), area).fade(shown);
        let card = scene.group(|scene| {
            let card = self.card(area);
            scene.add(Panel::glass(unit).opaque(), card);
            match self.phase {
                Phase::Ended(age) => result::draw(scene, card, unit, self.playfield.game(), age),
                _ => _ = scene.add(Text::new(t!("pause.title"), 38.0 * unit), card.strip(24.0 * unit, 50.0 * unit)),
            }
            self.menu.draw(scene, &self.buttons(area), unit);
        });
        card.scale(area.centre(), 0.8 + 0.2 * ease::overshoot(shown)).fade(shown);
    }

    fn theme(&self) -> Theme {
        self.theme
    }

    fn interrupt(&mut self) {
        if self.phase == Phase::Playing {
            self.enter(Phase::Paused);
        }
    }

    fn title(&self) -> Option<String> {
        let game = self.playfield.game();
        Some(match self.phase {
            Phase::Ended(0.0..) => {
                format!("{}: {} {}", self.name, result::heading(game), words::number(game.progress().score))
            }
            _ => self.name.clone(),
        })
    }

    fn is_resting(&self) -> bool {
        self.phase == Phase::Paused
    }
}
