//! A pack's levels along a winding path, with the player's stars and best scores.

mod drawing;

use bubble_model::{Draft, Theme};
use bubble_storage::Pack;
use bubble_view::{Art, Input, Rect, Scene, Sheet, Sound, ink, words};
use glam::vec2;
use rust_i18n::t;

use super::screen::{CardKind, Go, Screen};
use crate::controls::{Device, Gesture};
use crate::levels::{Campaign, Entry};
use crate::ui::{Button, Card, Menu, Page, Style, cycled};
use crate::world::World;

/// The most levels on one page.
const PAGE: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// By its place on the page.
    Level(usize),
    /// The level that is described.
    Play,
    Turn(isize),
    About,
    Map,
    Back,
}

pub struct Map {
    campaign: Campaign,
    /// The first level of the page, and all those on it.
    first: Entry,
    drafts: Vec<Draft>,
    /// The one that the panel describes, and that it did before the last press.
    described: usize,
    was_described: usize,
    shows_about: bool,
    menu: Menu,
    now: f32,
}

/// Where a level is described.
fn panel(page: Page) -> Rect {
    match page.sheet {
        Sheet::Wide => page.rect(365.0, 14.0, 280.0, 490.0),
        Sheet::Tall => page.rect(0.0, 250.0, 424.0, 140.0),
        Sheet::Low => page.rect(280.0, 0.0, 204.0, 300.0),
    }
}

impl Map {
    pub fn new(campaign: Campaign, entry: Entry) -> Self {
        let mut map = Self {
            campaign,
            first: entry,
            drafts: Vec::new(),
            described: 0,
            was_described: 0,
            shows_about: false,
            menu: Menu::default(),
            now: 0.0,
        };
        map.turn_to(entry);
        map
    }

    /// At the level that the player has reached. One who has not begun is first told what the pack is.
    pub fn introducing(campaign: Campaign, world: &World) -> Self {
        let next = campaign.next(world.saves.progress());
        let is_new = next == Entry::default() && campaign.best(next, world.saves.progress()).is_none();
        let mut map = Self::new(campaign, next);
        map.shows_about = is_new && map.has_about();
        map
    }

    fn turn_to(&mut self, entry: Entry) {
        self.first = Entry { level: entry.level / PAGE * PAGE, ..entry };
        let count = (self.pack().levels.len() - self.first.level).min(PAGE);
        self.drafts = (0..count).map(|index| self.campaign.pack_list.draft(self.entry(index))).collect();
        self.described = entry.level % PAGE;
        self.menu = Menu::focused_on(self.described);
    }

    fn pack(&self) -> &Pack {
        &self.campaign.pack_list.packs[self.first.pack]
    }

    fn has_about(&self) -> bool {
        self.pack().about.description.is_some()
    }

    fn entry(&self, index: usize) -> Entry {
        Entry { level: self.first.level + index, ..self.first }
    }

    /// The first level of each.
    fn pages(&self) -> Vec<Entry> {
        self.campaign.pack_list.entries().filter(|entry| entry.level % PAGE == 0).collect()
    }

    fn across(&self, page: Page) -> usize {
        match self.drafts.len() {
            ..=10 => page.pick(5, 4, 5),
            _ => page.pick(6, 5, 8),
        }
    }

    /// The path runs to and fro down the page, as a diver sinks.
    fn node(&self, page: Page, index: usize) -> Rect {
        let across = self.across(page);
        let (row, rows) = (index / across, self.drafts.len().div_ceil(across));
        let column = if row % 2 == 0 { index % across } else { across - 1 - index % across };
        let (centre, size, side, wave) = page.pick(
            (vec2(-150.0, 10.0), vec2(710.0, 510.0), 68.0, 13.0),
            (vec2(0.0, -60.0), vec2(410.0, 460.0), 58.0, 6.0),
            (vec2(-106.0, 0.0), vec2(550.0, 300.0), 55.0, 4.0),
        );
        let share = (vec2(column as f32, row as f32) + 0.5) / vec2(across as f32, rows as f32) - 0.5;
        let at = centre + size * share + vec2(0.0, wave * (column as f32 * 1.4 + row as f32 * 0.4).sin());
        page.rect(at.x, at.y, side, side)
    }

    fn about_card(&self, area: Rect) -> Card<Choice> {
        Card::new(area, 290.0, vec![(Choice::Play, t!("title.play").into()), (Choice::Map, t!("title.map").into())])
    }

    fn buttons(&self, world: &World) -> Vec<Button<Choice>> {
        if self.shows_about {
            return self.about_card(world.area).buttons;
        }
        let page = Page::of(world.area);
        let mut buttons: Vec<_> = (0..self.drafts.len())
            .map(|index| Button::new(Choice::Level(index), self.node(page, index)).styled(Style::Bare))
            .collect();
        let mut labelled = vec![(Choice::Back, "back")];
        labelled.extend(self.has_about().then_some((Choice::About, "map.about")));
        labelled.extend((world.device == Device::Finger).then_some((Choice::Play, "title.play")));
        let width = (205.0 * labelled.len() as f32).min(page.pick(615.0, 306.0, 615.0));
        for (index, &(choice, label)) in labelled.iter().enumerate() {
            let rect = page.footer(0.0, width).column(index, labelled.len(), 6.0 * page.unit);
            let style = if choice == Choice::Play { Style::Main } else { Style::Plain };
            buttons.push(Button::new(choice, rect).labelled(t!(label)).styled(style));
        }
        if self.pages().len() > 1 {
            let x = (width / 2.0 + 48.0).min(page.pick(f32::MAX, 186.0, f32::MAX));
            for (step, icon) in [(-1, Art::IconLeft), (1, Art::IconRight)] {
                buttons.push(Button::new(Choice::Turn(step), page.footer(x * step as f32, 54.0)).with_icon(icon));
            }
        }
        buttons
    }

    fn play(&self, index: usize, world: &mut World) -> Option<Go> {
        let is_open = self.campaign.is_open(self.entry(index), world.saves.progress());
        if !is_open {
            world.sound(Sound::Refuse);
        }
        is_open.then(|| Go::Play(self.campaign.source(self.entry(index))))
    }

    fn draw_about(&self, scene: &mut Scene, world: &World) {
        let (page, card, pack) = (Page::of(world.area), self.about_card(world.area), self.pack());
        let name = words::localised(pack.about.name.as_ref().unwrap_or(&pack.name));
        card.draw(scene, name, &self.menu, 1.0, |scene| {
            if let Some(author) = &pack.about.author {
                scene.add(page.text(t!("map.author", author = author), 19.0).inked(ink::AQUA), card.line(76.0, 28.0));
            }
            if let Some(description) = &pack.about.description {
                scene.add(page.text(words::localised(description), 20.0), card.line(110.0, 166.0));
            }
        });
    }
}

impl Screen for Map {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        if let Input::PointerDown(_) = gesture.input {
            self.was_described = self.described;
        }
        let back = if self.shows_about { Choice::Map } else { Choice::Back };
        let choice = self.menu.input(gesture.input, &self.buttons(world), back, world);
        if let Some(index) = self.menu.focused.filter(|&index| !self.shows_about && index < self.drafts.len()) {
            self.described = index;
        }
        match choice? {
            Choice::Back => return Some(Go::Title),
            // A finger cannot hover, so its first tap on a level only describes it.
            Choice::Level(index) if gesture.device == Device::Finger && index != self.was_described => {}
            Choice::Level(index) => return self.play(index, world),
            Choice::Play => return self.play(self.described, world),
            Choice::About | Choice::Map => {
                self.shows_about.toggle();
                self.menu = Menu::focused_on(if self.shows_about { 0 } else { self.described });
            }
            Choice::Turn(step) => {
                self.turn_to(cycled(&self.pages(), self.first, step));
                // The focus stays on the arrow, so that one key can leaf through the pages.
                self.menu.focused = self.buttons(world).iter().position(|button| button.choice == Choice::Turn(step));
            }
        }
        None
    }

    fn update(&mut self, elapsed: f32, _: &mut World) {
        self.now += elapsed;
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        self.draw_map(scene, world);
        if self.shows_about {
            self.draw_about(scene, world);
        } else {
            self.menu.draw(scene, &self.buttons(world), Page::of(world.area).unit);
        }
    }

    fn theme(&self) -> Option<Theme> {
        self.pack().about.theme
    }

    fn title(&self) -> Option<String> {
        Some(words::localised(&self.pack().name).to_owned())
    }

    fn card(&self) -> Option<CardKind> {
        self.shows_about.then_some(CardKind::Lesson)
    }
}
