//! The panels as a phone has room for them: above the board if it is upright, and beside it if not.

use bubble_model::{Game, Setup, shooter};
use glam::Vec2;
use rust_i18n::t;

use super::{Card, Hud};
use crate::art::Art;
use crate::geometry::Rect;
use crate::ink;
use crate::scene::{Panel, Scene, Text};
use crate::words;

/// In design pixels.
const TITLE: f32 = 66.0;
const COUNT: f32 = 56.0;
const TASK: f32 = 38.0;
const LINE: f32 = 19.0;
const GAP: f32 = 5.0;
const SMALL_PRINT: f32 = 15.0;
/// The corner that is left for the buttons.
const BUTTONS: f32 = 120.0;
const STARS: f32 = 66.0;

const TASKS_ACROSS: usize = 3;

/// It is the same all through a game, so that the board stays where it is.
pub(super) fn height_above(game: &Game) -> f32 {
    TITLE + counts_height(game) + GAP + goal_height(game, TASKS_ACROSS) + tip_height(game, 48)
}

/// With over three side by side, their headings take two lines.
fn counts_height(game: &Game) -> f32 {
    let of_shooter = match &game.level().setup {
        Setup::Shooter(setup) => {
            usize::from(setup.pressure != shooter::Pressure::None) + usize::from(!setup.incoming.is_empty())
        }
        Setup::Match3(_) => 0,
    };
    if of_shooter + usize::from(game.level().rules.hurry.is_some()) > 1 { COUNT + LINE } else { COUNT }
}

fn goal_height(game: &Game, across: usize) -> f32 {
    TASK * game.tasks().len().div_ceil(across).max(1) as f32 + 6.0
}

fn tip_height(game: &Game, letters_a_line: usize) -> f32 {
    let lines = |hint| words::width(words::localised(hint)).div_ceil(letters_a_line).min(200 / letters_a_line);
    game.level().hint.as_ref().map_or(0.0, |hint| LINE * lines(hint) as f32 + 8.0)
}

impl Hud<'_> {
    pub(super) fn draw_above(&self, scene: &mut Scene, area: Rect, unit: f32) {
        let stars = if self.game.level().rules.stars.is_some() { STARS * unit } else { 0.0 };
        let title = area.strip(8.0 * unit, 50.0 * unit).slice(4.0 * unit, area.size.x - BUTTONS * unit);
        let heading = Text::new(&self.caption.heading, SMALL_PRINT * unit).outlined(ink::NAVY).on_left();
        scene.add(heading, title.strip(0.0, 22.0 * unit).slice(0.0, title.size.x - stars));
        scene.add(Text::new(&self.caption.name, 21.0 * unit).outlined(ink::NAVY).on_left(), title.below(22.0 * unit));
        self.draw_small_stars(scene, title.strip(0.0, 22.0 * unit).beyond(title.size.x - stars));

        let counts = area.strip(TITLE * unit, counts_height(self.game) * unit);
        let cards = self.score_and_counts();
        // Each is as wide as its heading needs, or its longest word if it has two lines.
        let needed = |card: &Card| words::width(&self.heading(card)).max(if cards.len() > 3 { 16 } else { 10 }) as f32;
        let letter = (counts.size.x + GAP * unit) / cards.iter().map(needed).sum::<f32>();
        let mut across = 0.0;
        for card in &cards {
            self.draw_count(scene, card, counts.slice(across, needed(card) * letter - GAP * unit), unit);
            across += needed(card) * letter;
        }

        let rest = area.below((TITLE + counts_height(self.game) + GAP) * unit);
        let goal = rest.strip(0.0, goal_height(self.game, TASKS_ACROSS) * unit);
        self.draw_goal(scene, goal, TASKS_ACROSS, unit);
        if let Some(hint) = &self.game.level().hint {
            let tip = Text::new(words::localised(hint), SMALL_PRINT * unit).outlined(ink::NAVY);
            scene.add(tip, rest.below(goal.size.y + 4.0 * unit));
        }
    }

    pub(super) fn draw_compact_columns(&self, scene: &mut Scene, [left, right]: [Rect; 2], unit: f32) {
        let stars = if self.game.level().rules.stars.is_some() { 24.0 } else { 0.0 };
        let level = left.strip(0.0, (74.0 + stars) * unit);
        let line = |down: f32, height: f32| level.shrunk(6.0 * unit, 0.0).strip(down * unit, height * unit);
        scene.add(Panel::glass(0.7 * unit), level);
        scene.add(Text::new(&self.caption.heading, SMALL_PRINT * unit).inked(ink::AQUA), line(7.0, 20.0));
        scene.add(Text::new(&self.caption.name, 20.0 * unit), line(27.0, 42.0));
        self.draw_small_stars(scene, line(68.0, stars));

        let rest = left.below(level.size.y + GAP * unit);
        let goal = rest.strip(0.0, (goal_height(self.game, 1) * unit).min(rest.size.y));
        self.draw_goal(scene, goal, 1, unit);
        let rest = rest.below(goal.size.y + GAP * unit);
        if let Some(hint) = &self.game.level().hint {
            let tip = rest.strip(0.0, ((tip_height(self.game, 18) + 6.0) * unit).min(rest.size.y));
            scene.add(Panel::glass(0.7 * unit), tip);
            scene.add(Text::new(words::localised(hint), SMALL_PRINT * unit), tip.shrunk(7.0 * unit, 4.0 * unit));
        }

        for (index, card) in self.score_and_counts().iter().enumerate() {
            self.draw_count(scene, card, right.strip((62.0 + (COUNT + GAP) * index as f32) * unit, COUNT * unit), unit);
        }
    }

    fn score_and_counts(&self) -> Vec<Card> {
        [Card::Score].into_iter().chain(self.counts()).collect()
    }

    fn draw_count(&self, scene: &mut Scene, card: &Card, rect: Rect, unit: f32) {
        let value = match card {
            Card::Count { value, is_urgent: true, .. } => Text::new(value, 26.0 * unit).inked(ink::DANGER),
            Card::Count { value, .. } => Text::new(value, 26.0 * unit),
            _ => Text::new(words::number(self.score), 26.0 * unit),
        };
        let inside = rect.shrunk(2.0 * unit, 3.0 * unit);
        let heading = inside.strip(0.0, inside.size.y - 30.0 * unit);
        scene.add(Panel::glass(0.7 * unit), rect);
        scene.add(Text::new(self.heading(card), SMALL_PRINT * unit).inked(ink::AQUA), heading);
        scene.add(value, inside.below(heading.size.y));
    }

    fn draw_goal(&self, scene: &mut Scene, rect: Rect, most_across: usize, unit: f32) {
        let (tasks, inside) = (self.game.tasks(), rect.shrunk(4.0 * unit, 3.0 * unit));
        scene.add(Panel::glass(0.7 * unit), rect);
        if tasks.is_empty() {
            scene.add(Text::new(t!("goal.endless"), 17.0 * unit), inside);
        }
        let height = inside.size.y / tasks.len().div_ceil(most_across) as f32;
        for (row, tasks) in tasks.chunks(most_across).enumerate() {
            let spare = (inside.size.x - 200.0 * unit * tasks.len() as f32).max(0.0);
            let row = inside.strip(row as f32 * height, height).shrunk(spare / 2.0, 0.0);
            for (index, task) in tasks.iter().enumerate() {
                self.draw_task(scene, task, row.column(index, tasks.len(), 0.0), 0.72 * unit.min(height / TASK));
            }
        }
    }

    fn draw_small_stars(&self, scene: &mut Scene, rect: Rect) {
        let Some(stars) = self.game.level().rules.stars else { return };
        let [second, third] = stars.earned(self.score, self.fewest_moves());
        for (place, is_lit) in [(-1.0, true), (0.0, second), (1.0, third)] {
            let centre = rect.centre() + Vec2::X * place * rect.size.y;
            scene.add(if is_lit { Art::Star } else { Art::StarEmpty }, Rect::centred(centre, Vec2::splat(rect.size.y)));
        }
    }
}
