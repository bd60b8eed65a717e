//! What is shown in place of a level that has errors.

use bubble_model::{Draft, Theme};
use bubble_view::{Action, Input, Panel, Rect, Scene, Text, ink};
use glam::vec2;
use rust_i18n::t;

use super::screen::{Go, Screen, Source};
use crate::library::{Entry, Library};
use crate::menu::{self, Button, Menu};

const PROBLEMS_SHOWN: usize = 3;

#[derive(Clone, Copy)]
enum Choice {
    Reload,
    Levels,
}

pub struct Broken {
    entry: Entry,
    theme: Theme,
    file: String,
    /// Each problem, and the line that it is on.
    problems: Vec<(String, String)>,
    others: usize,
    menu: Menu,
}

impl Broken {
    pub fn new(library: &Library, entry: Entry, draft: &Draft) -> Self {
        let errors: Vec<_> = draft.problems().iter().filter(|problem| problem.is_error()).collect();
        let problems = errors.iter().take(PROBLEMS_SHOWN).map(|problem| {
            let (line, _) = problem.line_and_column(draft.text());
            match draft.text().lines().nth(line - 1).filter(|_| problem.span.is_some()) {
                Some(quoted) => {
                    (t!("broken.line", line = line, message = problem).into_owned(), quoted.trim().to_owned())
                }
                None => (problem.to_string(), String::new()),
            }
        });
        Self {
            entry,
            theme: library.theme(entry, None),
            file: library.path(entry).display().to_string(),
            problems: problems.collect(),
            others: errors.len().saturating_sub(PROBLEMS_SHOWN),
            menu: Menu::focused_on(0),
        }
    }

    fn card(&self, area: Rect) -> Rect {
        Rect::centred(area.centre(), vec2(720.0, 310.0 + 100.0 * self.problems.len() as f32) * menu::unit(area))
    }

    fn buttons(&self, area: Rect) -> Vec<Button<Choice>> {
        let (card, unit) = (self.card(area), menu::unit(area));
        let choices =
            [(Choice::Reload, t!("broken.reload").into_owned()), (Choice::Levels, t!("pause.levels").into_owned())];
        menu::column(card.below(card.size.y - 150.0 * unit), unit, choices)
    }
}

impl Screen for Broken {
    fn input(&mut self, input: Input, area: Rect, _: &Library) -> Option<Go> {
        let choice = if input == Input::Pressed(Action::Back) {
            Choice::Levels
        } else {
            self.menu.input(input, &self.buttons(area))?
        };
        Some(match choice {
            Choice::Reload => Go::Play(Source::Level(self.entry)),
            Choice::Levels => Go::Levels(self.entry),
        })
    }

    fn draw(&self, scene: &mut Scene) {
        let (card, unit) = (self.card(scene.area()), menu::unit(scene.area()));
        let line = |down: f32, height: f32| card.shrunk(32.0 * unit, 0.0).strip(down * unit, height * unit);
        scene.add(Panel::glass(unit), card);
        scene.add(Text::new(t!("broken.title"), 32.0 * unit), line(22.0, 44.0));
        scene.add(Text::new(&self.file, 16.0 * unit).inked(ink::AQUA), line(68.0, 40.0));
        let mut down = 116.0;
        for (message, quoted) in &self.problems {
            scene.add(Text::new(message, 18.0 * unit).on_left(), line(down, 56.0));
            scene.add(
                Text::new(quoted, 17.0 * unit).inked(ink::GOLD).on_left(),
                line(down + 58.0, 26.0).shrunk(20.0 * unit, 0.0),
            );
            down += 100.0;
        }
        if self.others > 0 {
            scene
                .add(Text::new(t!("broken.more", count = self.others), 16.0 * unit).inked(ink::AQUA), line(down, 26.0));
        }
        self.menu.draw(scene, &self.buttons(scene.area()), unit);
    }

    fn theme(&self) -> Theme {
        self.theme
    }

    fn title(&self) -> Option<String> {
        Some(t!("broken.title").into_owned())
    }
}
