//! Screens of settings: the game's own, and those of a match that is about to start.

use std::borrow::Cow;

use bubble_model::Theme;
use bubble_model::shooter::Guide;
use bubble_model::versus::{Opponent, Player};
use bubble_view::{Action, Input, Panel, Scene, Sheet, Sound, ink};
use rust_i18n::t;

use super::screen::{Go, Screen};
use crate::controls::{Device, Gesture};
use crate::levels::VERSUS;
use crate::saves::{Language, Settings};
use crate::ui::{Button, Menu, Page, Style, cycled, draw_stepper, stepped};
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Setting {
    Music,
    Effects,
    Fullscreen,
    Guide,
    Speed,
    ReducedMotion,
    HighContrast,
    Timers,
    IdleHints,
    Language,
    Opponent,
    Chains,
}

impl Setting {
    pub const OF_THE_GAME: &[Self] = {
        use Setting::*;
        &[Music, Effects, Fullscreen, Guide, Speed, ReducedMotion, HighContrast, Timers, IdleHints, Language]
    };
    pub const OF_VERSUS: &[Self] = &[Self::Opponent, Self::Chains];

    fn step(self, settings: &mut Settings, step: isize) {
        let turned = |volume: u8| volume.saturating_add_signed(10 * step as i8).min(100);
        match self {
            Self::Music => settings.music = turned(settings.music),
            Self::Effects => settings.effects = turned(settings.effects),
            Self::Fullscreen => settings.fullscreen.toggle(),
            Self::Guide => settings.guide = cycled(&[Guide::Full, Guide::Short, Guide::None], settings.guide, step),
            Self::Speed => settings.speed = cycled(&[50, 75, 100, 150, 200], settings.speed, step),
            Self::ReducedMotion => settings.reduced_motion.toggle(),
            Self::HighContrast => settings.high_contrast.toggle(),
            Self::Timers => settings.timers.toggle(),
            Self::IdleHints => settings.idle_hints.toggle(),
            Self::Language => settings.language = cycled(&Language::ALL, settings.language, step),
            Self::Opponent => settings.opponent = cycled(Opponent::ALL, settings.opponent, step),
            Self::Chains => settings.chains.toggle(),
        }
    }

    fn value(self, settings: &Settings) -> String {
        let switch = |is_on| t!(if is_on { "settings.on" } else { "settings.off" });
        let percent = |value: u8| Cow::from(format!("{value}%"));
        let named = |name: String| Cow::from(t!(format!("settings.{self}_{name}")).into_owned());
        String::from(match self {
            Self::Music => percent(settings.music),
            Self::Effects => percent(settings.effects),
            Self::Fullscreen => switch(settings.fullscreen),
            Self::Guide => named(settings.guide.to_string()),
            Self::Speed => percent(settings.speed),
            Self::ReducedMotion => switch(settings.reduced_motion),
            Self::HighContrast => switch(settings.high_contrast),
            Self::Timers => switch(settings.timers),
            Self::IdleHints => switch(settings.idle_hints),
            // Its own name would be drawn as boxes.
            Self::Language if settings.language == Language::Chinese && rust_i18n::locale().starts_with("en") => {
                t!("settings.language_no_font")
            }
            Self::Language => named(settings.language.to_string()),
            Self::Opponent if settings.opponent == Opponent::Person => t!("settings.second_player"),
            Self::Opponent => {
                t!(
                    "settings.strength",
                    name = named(settings.opponent.to_string()),
                    strength = settings.opponent as u8 + 1
                )
            }
            Self::Chains => switch(settings.chains),
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Row,
    Keys,
    Start,
    Back,
}

pub struct Form {
    rows: &'static [Setting],
    menu: Menu,
}

impl Form {
    pub fn new(rows: &'static [Setting]) -> Self {
        Self { rows, menu: Menu::focused_on(if rows == Setting::OF_VERSUS { rows.len() } else { 0 }) }
    }

    fn is_for_versus(&self) -> bool {
        self.rows == Setting::OF_VERSUS
    }

    fn buttons(&self, world: &World) -> Vec<Button<Choice>> {
        let (page, down) = (Page::of(world.area), self.rows.len().div_ceil(2));
        let place = |index: usize| match page.sheet {
            Sheet::Wide => page.rect(0.0, -240.0 + 54.0 * index as f32, 620.0, 48.0),
            Sheet::Tall => page.rect(0.0, -285.0 + 59.0 * index as f32, 424.0, 54.0),
            Sheet::Low if self.is_for_versus() => page.rect(0.0, -140.0 + 59.0 * index as f32, 620.0, 54.0),
            Sheet::Low => {
                page.rect(384.0 * (index / down) as f32 - 192.0, -138.0 + 59.0 * (index % down) as f32, 376.0, 54.0)
            }
        };
        let rows = (0..self.rows.len()).map(|index| Button::new(Choice::Row, place(index)).styled(Style::Card));
        let back = |x| Button::new(Choice::Back, page.footer(x, 200.0)).labelled(t!("back"));
        let others = if self.is_for_versus() {
            let start = page.pick(
                page.rect(0.0, -94.0, 310.0, 64.0),
                page.rect(0.0, -150.0, 310.0, 64.0),
                page.footer(106.0, 200.0),
            );
            let start = Button::new(Choice::Start, start).styled(Style::Main).labelled(t!("versus.start"));
            vec![start, back(page.pick(0.0, 0.0, -106.0))]
        } else if world.device == Device::Finger {
            vec![back(0.0)]
        } else {
            vec![Button::new(Choice::Keys, page.footer(106.0, 200.0)).labelled(t!("keys.title")), back(-106.0)]
        };
        rows.chain(others).collect()
    }
}

impl Screen for Form {
    fn input(&mut self, Gesture { input, .. }: Gesture, world: &mut World) -> Option<Go> {
        let (buttons, row_before) = (self.buttons(world), self.menu.focused);
        let choice = self.menu.input(input, &buttons, Choice::Back, world);
        // Left and right change a value, so up and down must lead from one column to the other.
        let next_row = match input {
            Input::Pressed(Action::Up) => row_before.and_then(|row| row.checked_sub(1)),
            Input::Pressed(Action::Down) => row_before.map(|row| row + 1),
            _ => None,
        };
        self.menu.focused = next_row.filter(|&row| row < self.rows.len()).or(self.menu.focused);
        if let Some(row) = row_before.filter(|&row| row < self.rows.len())
            && let Some(step) = stepped(input, buttons[row].rect, choice == Some(Choice::Row))
        {
            world.saves.change_settings(|settings| self.rows[row].step(settings, step));
            world.sound(Sound::Pop);
            self.menu.focused = row_before;
            if self.rows[row] == Setting::Language {
                world.apply_language();
            }
        }
        match choice? {
            Choice::Row => None,
            Choice::Keys => Some(Go::Keys),
            Choice::Back => Some(Go::Back),
            Choice::Start => {
                world.saves.forget_unfinished(VERSUS);
                Some(Go::Versus)
            }
        }
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let (page, settings) = (Page::of(world.area), world.settings());
        let buttons = self.buttons(world);
        page.draw_heading(scene, t!(if self.is_for_versus() { "title.versus" } else { "settings.title" }));
        self.menu.draw(scene, &buttons, page.unit);
        for (setting, button) in self.rows.iter().zip(&buttons) {
            draw_stepper(scene, button.rect, page.unit, &t!(format!("settings.{setting}")), &setting.value(settings));
        }
        if self.is_for_versus() {
            let keys = |player| {
                [Action::Left, Action::Right, Action::Confirm, Action::Swap]
                    .map(|action| settings.key_label(settings.keys.key(player, action)))
                    .join(", ")
            };
            let controls = match settings.opponent {
                Opponent::Person if world.device == Device::Finger => t!("versus.controls_finger"),
                Opponent::Person => t!("versus.controls", left = keys(Player::Left), right = keys(Player::Right)),
                _ => t!("versus.chains"),
            };
            let (y, width, height) = page.pick((110.0, 620.0, 270.0), (100.0, 424.0, 380.0), (54.0, 760.0, 196.0));
            let panel = page.rect(0.0, y, width, height);
            let inside = panel.shrunk(30.0 * page.unit, 18.0 * page.unit);
            scene.add(Panel::glass(page.unit), panel);
            scene.add(page.text(t!("versus.rules"), 20.0), inside.strip(0.0, inside.size.y / 2.0));
            scene.add(page.text(controls, 18.0).inked(ink::AQUA), inside.below(inside.size.y / 2.0));
        }
    }

    fn theme(&self) -> Option<Theme> {
        self.is_for_versus().then_some(Theme::Wreck)
    }
}
