//! Choosing an endless game, under its high scores.

use bubble_model::{Colour, Kind, Theme};
use bubble_view::{Art, Panel, Rect, Scene, Sheet, ink, words};
use glam::Vec2;
use rust_i18n::t;

use super::screen::{Go, Screen};
use crate::controls::Gesture;
use crate::levels::Source;
use crate::saves::HighScore;
use crate::ui::{Button, Menu, Page, Style};
use crate::world::World;

const KINDS: [Kind; 2] = [Kind::Shooter, Kind::Match3];

pub struct Endless {
    /// By kind.
    keys: [String; 2],
    is_unfinished: [bool; 2],
    menu: Menu,
}

impl Endless {
    pub fn new(focus: Kind, world: &World) -> Self {
        let keys = KINDS.map(|kind| Source::Endless(kind).save_key().unwrap_or_default());
        let is_unfinished = keys.each_ref().map(|key| world.saves.unfinished(key).is_some());
        Self { keys, is_unfinished, menu: Menu::focused_on(focus as usize) }
    }

    /// A choice of no kind goes back.
    fn buttons(&self, page: Page) -> Vec<Button<Option<Kind>>> {
        let play = KINDS.map(|kind| {
            let label = t!(if self.is_unfinished[kind as usize] { "title.continue" } else { "title.play" });
            let down = page.pick(426.0, 218.0, 218.0);
            let rect = table(page, kind).shrunk(40.0 * page.unit, 0.0).strip(down * page.unit, 54.0 * page.unit);
            Button::new(Some(kind), rect).styled(Style::Main).labelled(label)
        });
        play.into_iter().chain([Button::new(None, page.footer(0.0, 200.0)).labelled(t!("back"))]).collect()
    }
}

fn table(page: Page, kind: Kind) -> Rect {
    let side = kind as usize as f32 - 0.5;
    match page.sheet {
        Sheet::Wide => page.rect(396.0 * side, 0.0, 380.0, 504.0),
        Sheet::Tall => page.rect(0.0, 302.0 * side - 6.0, 424.0, 288.0),
        Sheet::Low => page.rect(384.0 * side, -14.0, 376.0, 288.0),
    }
}

fn draw_table(scene: &mut Scene, page: Page, kind: Kind, scores: &[HighScore]) {
    let panel = table(page, kind);
    let line = |down: f32, height: f32| {
        panel.shrunk(page.pick(26.0, 18.0, 12.0) * page.unit, 0.0).strip(down * page.unit, height * page.unit)
    };
    let (art, name, count) = match kind {
        Kind::Shooter => (Art::BubbleCluster, "endless.bubbles", "result.shots"),
        Kind::Match3 => (Art::Gem(Colour::Purple), "endless.gems", "result.moves"),
    };
    scene.add(Panel::glass(page.unit), panel);
    let is_wide = page.sheet == Sheet::Wide;
    let (icon, title) = if is_wide {
        (line(20.0, 60.0), line(84.0, 36.0))
    } else {
        (line(12.0, 50.0).column(0, 3, 0.0), line(12.0, 50.0).column(1, 3, 0.0))
    };
    scene.add(art, Rect::centred(icon.centre(), Vec2::splat(icon.size.y)));
    scene.add(page.text(t!(name), 27.0), title);
    for rank in 0..HighScore::KEPT {
        let down = HighScore::KEPT / 2;
        let row = if is_wide {
            line(134.0 + 35.0 * rank as f32, 30.0)
        } else {
            line(70.0 + 35.0 * (rank % down) as f32, 24.0).column(rank / down, 2, 6.0 * page.unit)
        };
        let ink = if rank == 0 { ink::GOLD } else { ink::WHITE };
        let score = scores.get(rank).map_or("–".to_owned(), |high| words::number(high.score));
        scene.add(
            page.text(format!("{}.{}{score}", rank + 1, page.pick("   ", " ", " ")), 21.0).inked(ink).on_left(),
            row.column(0, 2, 0.0),
        );
        if let Some(high) = scores.get(rank) {
            scene.add(page.text(t!(count, count = high.moves), 16.0).inked(ink::AQUA), row.column(1, 2, 0.0));
        }
    }
}

impl Screen for Endless {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        let kind = self.menu.input(gesture.input, &self.buttons(Page::of(world.area)), None, world)?;
        Some(kind.map_or(Go::Title, |kind| Go::Play(Source::Endless(kind))))
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let page = Page::of(world.area);
        page.draw_heading(scene, t!("title.endless"));
        for (kind, key) in KINDS.into_iter().zip(&self.keys) {
            draw_table(scene, page, kind, world.saves.progress().high_scores(key));
        }
        self.menu.draw(scene, &self.buttons(page), page.unit);
    }

    fn theme(&self) -> Option<Theme> {
        Some(Theme::Kelp)
    }
}
