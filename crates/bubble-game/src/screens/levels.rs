//! Choosing a level, a page at a time.

use bubble_model::{Draft, Theme};
use bubble_view::board::thumbnail;
use bubble_view::{Action, Art, Input, Rect, Scene, Text, ink, words};
use glam::{Vec2, vec2};
use rust_i18n::t;

use super::screen::{Go, Screen, Source};
use crate::library::{Entry, Library};
use crate::menu::{Button, Face, Menu};

const PAGE: usize = 10;

#[derive(Clone, Copy)]
enum Choice {
    Level(Entry),
    /// Another page, by its first level.
    Turn(Entry),
    Back,
}

pub struct Levels {
    name: String,
    theme: Theme,
    first: Entry,
    drafts: Vec<Draft>,
    /// This page's place among all of them, and how many there are.
    position: (usize, usize),
    neighbours: [Option<Entry>; 2],
    menu: Menu,
}

impl Levels {
    pub fn new(library: &Library, focus: Entry) -> Self {
        let firsts = library.packs().iter().enumerate();
        let pages: Vec<Entry> = firsts
            .flat_map(|(pack, levels)| (0..levels.levels.len()).step_by(PAGE).map(move |level| Entry { pack, level }))
            .collect();
        let (first, pack) = (Entry { level: focus.level / PAGE * PAGE, ..focus }, &library.packs()[focus.pack]);
        let page = pages.iter().position(|&page| page == first).unwrap_or(0);
        Self {
            name: words::localised(&pack.name).to_owned(),
            theme: library.theme(first, None),
            first,
            drafts: (first.level..pack.levels.len())
                .take(PAGE)
                .map(|level| library.draft(Entry { level, ..first }))
                .collect(),
            position: (page, pages.len()),
            neighbours: [page.checked_sub(1), Some(page + 1)].map(|page| pages.get(page?).copied()),
            menu: Menu::focused_on(focus.level % PAGE),
        }
    }

    /// The size of a design pixel, and the cards in a row.
    fn scale(area: Rect) -> (f32, usize) {
        let fit = |size: Vec2| (area.size / size).min_element();
        if area.size.x > area.size.y { (fit(vec2(1080.0, 720.0)), 5) } else { (fit(vec2(680.0, 1160.0)), 3) }
    }

    fn buttons(&self, area: Rect) -> Vec<Button<Choice>> {
        let (unit, across) = Self::scale(area);
        let (pitch, down) = (vec2(204.0, 232.0), PAGE.div_ceil(across) as f32);
        let rect = |centre: Vec2, size: Vec2| Rect::centred(area.centre() + centre * unit, size * unit);
        let cards = (0..self.drafts.len()).map(|index| Button {
            choice: Choice::Level(Entry { level: self.first.level + index, ..self.first }),
            face: Face::Card,
            rect: rect(
                (vec2((index % across) as f32, (index / across) as f32) - vec2(across as f32 - 1.0, down - 1.0) / 2.0)
                    * pitch,
                pitch - 16.0,
            ),
        });
        let y = down * pitch.y / 2.0 + 46.0;
        let arrows = self.neighbours.into_iter().zip([(Art::IconLeft, -160.0), (Art::IconRight, 160.0)]).filter_map(
            |(page, (art, x))| {
                Some(Button {
                    choice: Choice::Turn(page?),
                    face: Face::Icon(art),
                    rect: rect(vec2(x, y), Vec2::splat(56.0)),
                })
            },
        );
        let back = Button {
            choice: Choice::Back,
            face: Face::Label(t!("levels.back").into_owned()),
            rect: rect(vec2(0.0, y), vec2(200.0, 56.0)),
        };
        cards.chain(arrows).chain([back]).collect()
    }
}

impl Screen for Levels {
    fn input(&mut self, input: Input, area: Rect, library: &Library) -> Option<Go> {
        let choice = if input == Input::Pressed(Action::Back) {
            Choice::Back
        } else {
            self.menu.input(input, &self.buttons(area))?
        };
        match choice {
            Choice::Level(entry) => Some(Go::Play(Source::Level(entry))),
            Choice::Back => Some(Go::Title),
            Choice::Turn(page) => {
                // The focus stays on the arrow, so that one key can leaf through a long pack.
                let side = usize::from(self.neighbours[1] == Some(page));
                *self = Self::new(library, page);
                let is_same_arrow = |button: &Button<Choice>| matches!(button.choice, Choice::Turn(to) if Some(to) == self.neighbours[side]);
                self.menu = Menu::focused_on(self.buttons(area).iter().position(is_same_arrow).unwrap_or(0));
                None
            }
        }
    }

    fn draw(&self, scene: &mut Scene) {
        let (area, buttons) = (scene.area(), self.buttons(scene.area()));
        let (unit, _) = Self::scale(area);
        let heading = |up: f32, height: f32| {
            Rect::centred(vec2(area.centre().x, buttons[0].rect.min.y - up * unit), vec2(640.0, height) * unit)
        };
        scene.add(Text::new(&self.name, 44.0 * unit).outlined(ink::NAVY), heading(78.0, 58.0));
        if let (page, pages @ 2..) = self.position {
            scene.add(
                Text::new(t!("levels.page", page = page + 1, pages = pages), 18.0 * unit).outlined(ink::NAVY),
                heading(30.0, 26.0),
            );
        }
        self.menu.draw(scene, &buttons, unit);
        for (number, (draft, button)) in (self.first.level + 1..).zip(self.drafts.iter().zip(&buttons)) {
            let inside = button.rect.shrunk(14.0 * unit, 14.0 * unit);
            let (picture, label) = (inside.strip(0.0, 138.0 * unit), inside.below(144.0 * unit));
            let name = match (draft.level(), draft.painting()) {
                (Some(level), Some(painting)) => {
                    thumbnail::draw(scene, picture, painting, level.rules.palette(0));
                    words::localised(&level.name)
                }
                _ => {
                    scene.add(Art::IconWarning, Rect::centred(picture.centre(), Vec2::splat(64.0 * unit)));
                    scene
                        .add(Text::new(t!("levels.broken"), 15.0 * unit).inked(ink::GOLD), picture.below(108.0 * unit));
                    draft.stem()
                }
            };
            let is_own_number = name.parse() == Ok(number);
            scene.add(
                Text::new(if is_own_number { number.to_string() } else { format!("{number}. {name}") }, 18.0 * unit),
                label,
            );
        }
    }

    fn theme(&self) -> Theme {
        self.theme
    }
}
