//! Drawing the path, its levels, and the panel that describes one.

use bubble_model::{Colour, Kind};
use bubble_view::board::thumbnail;
use bubble_view::{Art, Panel, Rect, Scene, Sheet, ease, ink, words};
use glam::{Vec2, vec2};
use rust_i18n::t;

use super::{Map, panel};
use crate::ui::{Page, draw_stars};
use crate::world::World;

impl Map {
    pub(super) fn draw_map(&self, scene: &mut Scene, world: &World) {
        let (page, pack, count) = (Page::of(world.area), self.pack(), self.drafts.len());
        let best = |index| self.campaign.best(self.entry(index), world.saves.progress());
        let stars: usize = (0..count).filter_map(best).map(|best| usize::from(best.stars)).sum();
        let mut facts = vec![t!("map.stars", stars = stars, total = 3 * count)];
        facts.extend(pack.about.author.as_ref().map(|author| t!("map.author", author = author)));
        page.draw_heading(scene, words::localised(&pack.name));
        page.draw_subheading(scene, facts.join("  ·  "));
        for index in 1..count {
            let [from, to] = [index - 1, index].map(|index| self.node(page, index).centre());
            // Where the path turns to the next row it bows outwards.
            let is_turn = index % self.across(page) == 0;
            let bow = if is_turn { (from.x - self.node(page, index - 2).centre().x) * 0.42 } else { 0.0 };
            for share in (1..8).map(|dot| dot as f32 / 8.0) {
                let at = from.lerp(to, share) + vec2(bow * ease::there_and_back(share), 0.0);
                let dot = Panel::round(if best(index - 1).is_some() { ink::GOLD } else { ink::WHITE.faded(0.55) });
                scene.add(dot, Rect::centred(at, Vec2::splat(page.pick(8.0, 6.0, 6.0) * page.unit)));
            }
        }
        for index in 0..count {
            self.draw_node(scene, world, index);
        }
        self.draw_panel(scene, world);
    }

    fn draw_node(&self, scene: &mut Scene, world: &World, index: usize) {
        let (page, entry, progress) = (Page::of(world.area), self.entry(index), world.saves.progress());
        let (rect, best, is_open) =
            (self.node(page, index), self.campaign.best(entry, progress), self.campaign.is_open(entry, progress));
        let is_focused = self.menu.focused == Some(index);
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
            scene.add(page.text((entry.level + 1).to_string(), 25.0).outlined(ink::NAVY), rect).fade(if is_open {
                1.0
            } else {
                0.6
            });
            if self.drafts[index].level().is_some_and(|level| level.kind() == Kind::Match3) {
                scene.add(Art::Gem(Colour::Purple), Rect::centred(rect.at(0.9, 0.12), rect.size * 0.38));
            }
            if let Some(best) = best {
                draw_stars(scene, rect.strip(rect.size.y * 0.8, rect.size.y * 0.37), best.stars.into(), 3);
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
        let inside =
            panel(page).shrunk(page.pick(20.0, 14.0, 14.0) * page.unit, page.pick(20.0, 14.0, 14.0) * page.unit);
        let (picture, details) = match page.sheet {
            Sheet::Wide => (inside.strip(0.0, 260.0 * page.unit), inside.below(276.0 * page.unit)),
            Sheet::Tall => (inside.slice(0.0, 110.0 * page.unit), inside.beyond(124.0 * page.unit)),
            Sheet::Low => (inside.strip(0.0, 140.0 * page.unit), inside.below(150.0 * page.unit)),
        };
        let line = |down: f32, height: f32| details.strip(down * details.size.y, height * details.size.y);
        scene.add(Panel::glass(page.unit), panel(page));
        let (Some(level), Some(painting)) = (draft.level(), draft.painting()) else {
            scene.add(page.text(t!("custom.broken"), 20.0).inked(ink::GOLD), inside);
            return;
        };
        let frame = picture.shrunk(-6.0 * page.unit, -6.0 * page.unit);
        scene.add(Panel::new(ink::TRACK.faded(0.7), 12.0 * page.unit), frame);
        thumbnail::draw(scene, picture, painting, level.rules.palette(0));
        scene.add(page.text(words::localised(&level.name), 26.0), line(0.0, 0.36));
        let entry = self.entry(self.described);
        let best = self.campaign.best(entry, progress);
        draw_stars(scene, line(0.38, 0.28), best.map_or(0, |best| best.stars.into()), 3);
        let remark = match best {
            Some(best) => t!("map.best", score = words::number(best.score)),
            None => t!(if self.campaign.is_open(entry, progress) { "map.new" } else { "map.locked" }),
        };
        scene.add(page.text(remark, 18.0).inked(ink::AQUA), line(0.67, 0.34));
    }
}
