//! A shipped pack's levels along a winding path, with the player's stars and best scores.

use bubble_model::{Colour, Draft, Kind, Theme};
use bubble_view::board::thumbnail;
use bubble_view::{Art, Panel, Rect, Scene, Sound, ease, ink, words};
use glam::{Vec2, vec2};
use rust_i18n::t;

use super::screen::{Go, Screen};
use crate::controls::Gesture;
use crate::levels::Entry;
use crate::ui::{Button, Menu, Page, Style, draw_stars};
use crate::world::World;

const NODE: f32 = 68.0;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Level(usize),
    Pack(usize),
    Back,
}

pub struct Map {
    pack: usize,
    theme: Option<Theme>,
    drafts: Vec<Draft>,
    /// The level that the panel describes.
    described: usize,
    menu: Menu,
    now: f32,
}

impl Map {
    pub fn new(Entry { pack, level }: Entry, world: &World) -> Self {
        let pack_list = &world.campaign.pack_list;
        let drafts =
            (0..pack_list.packs[pack].levels.len()).map(|level| pack_list.draft(Entry { pack, level })).collect();
        Self {
            pack,
            theme: pack_list.packs[pack].theme,
            drafts,
            described: level,
            menu: Menu::focused_on(level),
            now: 0.0,
        }
    }

    fn across(&self, page: Page) -> usize {
        if page.is_portrait || self.drafts.len() <= 10 { 5 } else { 6 }
    }

    /// The path runs to and fro down the page, as a diver sinks.
    fn node(&self, page: Page, level: usize) -> Rect {
        let across = self.across(page);
        let (row, rows) = (level / across, self.drafts.len().div_ceil(across));
        let column = if row % 2 == 0 { level % across } else { across - 1 - level % across };
        let (centre, size) = if page.is_portrait {
            (vec2(0.0, -105.0), vec2(620.0, 570.0))
        } else {
            (vec2(-150.0, 10.0), vec2(710.0, 510.0))
        };
        let share = (vec2(column as f32, row as f32) + 0.5) / vec2(across as f32, rows as f32) - 0.5;
        let at = centre + size * share + vec2(0.0, 13.0 * (column as f32 * 1.4 + row as f32 * 0.4).sin());
        page.rect(at.x, at.y, NODE, NODE)
    }

    fn buttons(&self, world: &World) -> Vec<Button<Choice>> {
        let page = Page::of(world.area);
        let nodes = (0..self.drafts.len())
            .map(|level| Button::new(Choice::Level(level), self.node(page, level)).styled(Style::Bare));
        let packs = world.campaign.pack_list.packs.len();
        let turn = |step: usize, x, icon| {
            Button::new(Choice::Pack((self.pack + step) % packs), page.footer(x, 54.0)).with_icon(icon)
        };
        let back = Button::new(Choice::Back, page.footer(0.0, 200.0)).labelled(t!("back"));
        nodes.chain([turn(packs - 1, -150.0, Art::IconLeft), back, turn(1, 150.0, Art::IconRight)]).collect()
    }

    fn draw_node(&self, scene: &mut Scene, world: &World, level: usize) {
        let (page, entry, progress) = (Page::of(world.area), Entry { pack: self.pack, level }, world.saves.progress());
        let (rect, best, is_open) =
            (self.node(page, level), world.campaign.best(entry, progress), world.campaign.is_open(entry, progress));
        let is_focused = self.menu.focused == Some(level);
        let node = scene.group(|scene| {
            if is_focused {
                scene.add(
                    Panel::round(ink::GOLD.faded(0.3)).bordered(ink::GOLD, 4.0 * page.unit),
                    rect.shrunk(-7.0 * page.unit, -7.0 * page.unit),
                );
            }
            scene.add(
                if best.is_some() {
                    Art::NodeWon
                } else if is_open {
                    Art::NodeOpen
                } else {
                    Art::NodeLocked
                },
                rect,
            );
            scene.add(page.text((level + 1).to_string(), 25.0).outlined(ink::NAVY), rect).fade(if is_open {
                1.0
            } else {
                0.6
            });
            if self.drafts[level].level().is_some_and(|level| level.kind() == Kind::Match3) {
                scene.add(Art::Gem(Colour::Purple), Rect::centred(rect.at(0.9, 0.12), rect.size * 0.38));
            }
            if let Some(best) = best {
                draw_stars(scene, rect.strip(rect.size.y * 0.8, 25.0 * page.unit), best.stars.into(), 3);
            } else if !is_open {
                scene.add(Art::IconLock, Rect::centred(rect.at(0.5, 0.92), rect.size * 0.34));
            }
        });
        if is_open && best.is_none() && !world.settings().reduced_motion {
            node.scale(rect.centre(), 0.97 + 0.06 * ease::pulse(self.now, 0.7));
        }
    }

    fn draw_panel(&self, scene: &mut Scene, world: &World) {
        let (page, draft, progress) = (Page::of(world.area), &self.drafts[self.described], world.saves.progress());
        let (Some(level), Some(painting)) = (draft.level(), draft.painting()) else { return };
        let (panel, picture, details) = match page.is_portrait {
            true => (
                page.rect(0.0, 315.0, 620.0, 220.0),
                page.rect(-180.0, 315.0, 210.0, 184.0),
                page.rect(115.0, 315.0, 340.0, 170.0),
            ),
            false => (
                page.rect(365.0, 14.0, 280.0, 490.0),
                page.rect(365.0, -80.0, 240.0, 260.0),
                page.rect(365.0, 150.0, 244.0, 170.0),
            ),
        };
        let line = |down: f32, height: f32| details.strip(down * page.unit, height * page.unit);
        scene.add(Panel::glass(page.unit), panel);
        scene.add(
            Panel::new(ink::TRACK.faded(0.7), 12.0 * page.unit),
            picture.shrunk(-6.0 * page.unit, -6.0 * page.unit),
        );
        thumbnail::draw(scene, picture, painting, level.rules.palette(0));
        scene.add(page.text(words::localised(&level.name), 26.0), line(0.0, 66.0));
        let entry = Entry { pack: self.pack, level: self.described };
        let best = world.campaign.best(entry, progress);
        draw_stars(scene, line(70.0, 50.0), best.map_or(0, |best| best.stars.into()), 3);
        let remark = match best {
            Some(best) => t!("map.best", score = words::number(best.score)),
            None => t!(if world.campaign.is_open(entry, progress) { "map.new" } else { "map.locked" }),
        };
        scene.add(page.text(remark, 18.0).inked(ink::AQUA), line(124.0, 48.0));
    }
}

impl Screen for Map {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        let choice = self.menu.input(gesture.input, &self.buttons(world), Choice::Back, world);
        self.described = self.menu.focused.filter(|&level| level < self.drafts.len()).unwrap_or(self.described);
        match choice? {
            Choice::Back => return Some(Go::Title),
            Choice::Level(level) => {
                let entry = Entry { pack: self.pack, level };
                if world.campaign.is_open(entry, world.saves.progress()) {
                    return Some(Go::Play(world.campaign.source(entry)));
                }
                world.sound(Sound::Refuse);
            }
            Choice::Pack(pack) => {
                // The focus stays on the arrow, so that one key can leaf through the packs.
                let arrow = self.menu.focused.unwrap_or(0).saturating_sub(self.drafts.len());
                *self = Self::new(Entry { pack, level: 0 }, world);
                self.menu = Menu::focused_on(self.drafts.len() + arrow);
            }
        }
        None
    }

    fn update(&mut self, elapsed: f32, _: &mut World) {
        self.now += elapsed;
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let (page, levels) = (Page::of(world.area), 0..self.drafts.len());
        let best = |level| world.campaign.best(Entry { pack: self.pack, level }, world.saves.progress());
        let stars: usize = levels.clone().filter_map(best).map(|best| usize::from(best.stars)).sum();
        page.draw_heading(scene, words::localised(&world.campaign.pack_list.packs[self.pack].name));
        page.draw_subheading(scene, t!("map.stars", stars = stars, total = 3 * levels.len()));
        for level in 1..levels.end {
            let [from, to] = [level - 1, level].map(|level| self.node(page, level).centre());
            // Where the path turns to the next row it bows outwards.
            let is_turn = level % self.across(page) == 0;
            let bow = if is_turn { (from.x - self.node(page, level - 2).centre().x) * 0.42 } else { 0.0 };
            for share in (1..8).map(|dot| dot as f32 / 8.0) {
                let at = from.lerp(to, share) + vec2(bow * ease::there_and_back(share), 0.0);
                let dot = Panel::round(if best(level - 1).is_some() { ink::GOLD } else { ink::WHITE.faded(0.55) });
                scene.add(dot, Rect::centred(at, Vec2::splat(8.0 * page.unit)));
            }
        }
        levels.for_each(|level| self.draw_node(scene, world, level));
        self.draw_panel(scene, world);
        self.menu.draw(scene, &self.buttons(world), page.unit);
    }

    fn theme(&self) -> Option<Theme> {
        self.theme
    }
}
