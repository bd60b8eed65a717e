//! The first screen, with a bot playing each puzzle behind it.

use std::sync::Arc;

use bubble_bot::Bot;
use bubble_model::{Game, Kind, Level, Seed, Theme};
use bubble_session::{Driver, Session};
use bubble_view::{Action, Art, Input, Rect, Scene, Sheet};
use rust_i18n::t;

use super::screen::{Go, Screen};
use crate::controls::Gesture;
use crate::levels::{Source, VERSUS, versus_level};
use crate::ui::{Button, Menu, Page, Style};
use crate::world::World;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Play,
    Map,
    Endless,
    Versus,
    Custom,
    Settings,
    Quit,
}

const OTHERS: [(Choice, Art, &str); 6] = [
    (Choice::Map, Art::IconMap, "title.map"),
    (Choice::Endless, Art::IconEndless, "title.endless"),
    (Choice::Versus, Art::IconVersus, "title.versus"),
    (Choice::Custom, Art::IconFolder, "title.custom"),
    (Choice::Settings, Art::IconSettings, "settings.title"),
    (Choice::Quit, Art::IconQuit, "title.quit"),
];

pub struct Title {
    menu: Menu,
    has_unfinished: bool,
    demonstrations: [Session; 2],
    now: f32,
}

fn demonstration(level: &Arc<Level>, seed: Seed) -> Session {
    Session::alone(Game::new(level.clone(), seed), Driver::bot(Bot::Expert, 1.1, seed), None)
}

impl Title {
    pub fn new(world: &mut World) -> Self {
        let gems = Source::Endless(Kind::Match3).level().expect("the endless level has no errors");
        let has_unfinished = unfinished(world).is_some();
        let demonstrations = [versus_level(), gems].map(|level| demonstration(&level, world.seed_for(&level)));
        let mut title = Self { menu: Menu::focused_on(0), has_unfinished, demonstrations, now: 0.0 };
        title.arrange(world.area);
        title
    }

    fn arrange(&mut self, area: Rect) {
        let page = Page::of(area);
        let (x, y, width, height) =
            page.pick((345.0, 115.0, 330.0, 490.0), (108.0, 292.0, 200.0, 190.0), (308.0, 50.0, 156.0, 300.0));
        for (session, x) in self.demonstrations.iter_mut().zip([-x, x]) {
            session.playfield_mut().area = page.rect(x, y, width, height);
        }
    }

    fn buttons(&self, world: &World) -> Vec<Button<Choice>> {
        let page = Page::of(world.area);
        let top = page.pick(-96.0, -216.0, -62.0);
        let play = Button::new(Choice::Play, page.rect(0.0, top, 310.0, 68.0)).styled(Style::Main);
        let play = play.with_icon(Art::IconPlay).labelled(t!(if self.has_unfinished {
            "title.continue"
        } else {
            "title.play"
        }));
        let place = |index: usize| match page.sheet {
            Sheet::Wide => page.rect(0.0, top + 74.0 + 62.0 * index as f32, 280.0, 52.0),
            Sheet::Tall => page.rect(0.0, top + 72.0 + 61.0 * index as f32, 280.0, 54.0),
            Sheet::Low => {
                page.rect(226.0 * (index % 2) as f32 - 113.0, top + 76.0 + 64.0 * (index / 2) as f32, 216.0, 54.0)
            }
        };
        let others = OTHERS.into_iter().filter(|&(choice, ..)| !(choice == Choice::Quit && world.is_in_browser()));
        let others = others.enumerate().map(|(index, (choice, icon, label))| {
            Button::new(choice, place(index)).with_icon(icon).labelled(t!(label))
        });
        [play].into_iter().chain(others).collect()
    }
}

/// The way to the game that was played last, if it is not over.
fn unfinished(world: &World) -> Option<Go> {
    let key = world.saves.progress().last_played.as_deref().filter(|key| world.saves.unfinished(key).is_some())?;
    let endless = [Kind::Shooter, Kind::Match3]
        .map(Source::Endless)
        .into_iter()
        .find(|mode| mode.save_key().as_deref() == Some(key));
    let level = world.campaign.find(key).map(|entry| world.campaign.source(entry));
    level.or(endless).map(Go::Play).or((key == VERSUS).then_some(Go::Versus))
}

impl Screen for Title {
    fn input(&mut self, Gesture { input, .. }: Gesture, world: &mut World) -> Option<Go> {
        let buttons = self.buttons(world);
        // Backing out of one screen too many must not close the game.
        if input == Input::Pressed(Action::Back) {
            self.menu = Menu::focused_on(buttons.len() - 1);
            return None;
        }
        let choice = self.menu.input(input, &buttons, Choice::Quit, world)?;
        let next = world.campaign.next(world.saves.progress());
        Some(match choice {
            Choice::Play => unfinished(world).unwrap_or_else(|| Go::Play(world.campaign.source(next))),
            Choice::Map => Go::Map(world.campaign.pack_list.clone(), next),
            Choice::Endless => Go::Endless(Kind::Shooter),
            Choice::Versus => Go::VersusSetup,
            Choice::Custom => Go::Custom(world.levels_folder()),
            Choice::Settings => Go::Settings,
            Choice::Quit => Go::Quit,
        })
    }

    fn update(&mut self, elapsed: f32, world: &mut World) {
        let elapsed = if world.settings().reduced_motion { 0.0 } else { elapsed };
        self.now += elapsed;
        for session in &mut self.demonstrations {
            if session.playfield().is_finished() {
                *session = demonstration(session.game().level(), session.game().seed().wrapping_add(1));
            }
            session.update(elapsed);
            // They play in silence.
            session.playfield_mut().take_cues();
        }
        self.arrange(world.area);
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let page = Page::of(world.area);
        for session in &self.demonstrations {
            session.playfield().draw(scene);
        }
        let (width, down) = page.pick((720.0, 118.0), (416.0, 72.0), (400.0, 62.0));
        scene
            .add(Art::Logo, page.rect(0.0, down - page.bottom, width, width * 4.0 / 15.0))
            .turn(0.012 * (self.now * 0.9).sin());
        self.menu.draw(scene, &self.buttons(world), page.unit);
    }

    fn theme(&self) -> Option<Theme> {
        Some(Theme::Shallows)
    }
}
