//! The panels beside the board: level, goal, score, moves and pressure.

mod arrangement;
mod compact;

use bubble_model::shooter::{Pressure, PressureCounts};
use bubble_model::{Cell, Game, Kind, Level, Objective, Piece, Position, Progress, Stars, Status, Task};
use glam::{Vec2, vec2};
use rust_i18n::t;

pub(super) use self::arrangement::Arrangement;
use self::arrangement::Cards;
use crate::art::Art;
use crate::board::draw_piece;
use crate::geometry::Rect;
use crate::ink::{self, Ink};
use crate::scene::{Panel, Scene, Text};
use crate::words;

/// In design pixels, of which a 720-pixel window has one to the pixel.
const CARD_WIDTH: f32 = 236.0;
const GAP: f32 = 18.0;
const HEADING: f32 = 44.0;
const TASK: f32 = 50.0;

/// What a level is called on the screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    /// Where it stands, such as its pack and number.
    pub heading: String,
    pub name: String,
}

impl Caption {
    /// For a level that is played by itself.
    pub fn alone(level: &Level) -> Self {
        Self { heading: t!("play.single").into_owned(), name: words::localised(&level.name).to_owned() }
    }
}

/// What the panels show.
pub(super) struct Hud<'a> {
    /// The game as it last was at rest on the screen.
    pub game: &'a Game,
    pub caption: &'a Caption,
    pub score: u64,
    /// A move counts as soon as it is made.
    pub latest: &'a Progress,
    pub seconds_left: Option<f32>,
}

enum Card {
    Level,
    Goal(Vec<Task>),
    Hint(String),
    Score,
    Count { heading: String, value: String, is_urgent: bool },
}

impl Hud<'_> {
    pub fn draw(&self, scene: &mut Scene, arrangement: Arrangement) {
        let (unit, level) = (arrangement.unit, self.game.level());
        match arrangement.cards {
            Cards::Beside(columns) => {
                let (goal, counts) = (Card::Goal(self.game.tasks()), self.counts());
                let hint = level.hint.as_ref().map(|hint| Card::Hint(words::localised(hint).to_owned()));
                let sides: [Vec<Card>; 2] = [
                    [Card::Level, goal].into_iter().chain(hint).collect(),
                    [Card::Score].into_iter().chain(counts).collect(),
                ];
                for (mut column, cards) in columns.into_iter().zip(sides) {
                    let wanted: f32 = cards.iter().map(|card| self.height(card) + GAP).sum();
                    let unit = unit.min(column.size.y / wanted);
                    for card in cards {
                        self.draw_card(scene, &card, column.strip(0.0, self.height(&card) * unit), unit);
                        column = column.below((self.height(&card) + GAP) * unit);
                    }
                }
            }
            Cards::None => {}
            Cards::BesideCompact(columns) => self.draw_compact_columns(scene, columns, unit),
            Cards::Above(area) => self.draw_above(scene, area, unit),
        }
    }

    fn counts(&self) -> Vec<Card> {
        let count = |heading: &str, value: u32, is_urgent| Card::Count {
            heading: t!(heading).into_owned(),
            value: words::number(value.into()),
            is_urgent,
        };
        let is_shooter = self.game.level().kind() == Kind::Shooter;
        let rules = &self.game.level().rules;
        let mut counts = vec![match rules.moves_left(self.latest) {
            Some(left) => count(
                if is_shooter { "hud.shots_left" } else { "hud.moves_left" },
                left,
                rules.is_short_of_moves(self.latest),
            ),
            None => count(if is_shooter { "hud.shots" } else { "hud.moves" }, self.latest.moves, false),
        }];
        if let Position::Shooter(playing) = self.game.position() {
            let (setup, seen) = (playing.puzzle.setup(), playing.state.seen());
            let heading = match (setup.pressure_counts, setup.pressure) {
                (PressureCounts::MissesInARow, _) => "hud.misses_left",
                (PressureCounts::Shots, Pressure::LowerCeiling) => "hud.ceiling_in",
                (PressureCounts::Shots, _) => "hud.row_in",
            };
            counts.extend(playing.puzzle.pressure_in(seen).map(|left| count(heading, left, left == 1)));
            let waiting = (setup.incoming.len() - seen.arrived) as u32;
            counts.extend((!setup.incoming.is_empty()).then(|| count("hud.rows_to_come", waiting, false)));
        }
        counts.extend(self.seconds_left.map(|left| count("hud.seconds", left.ceil() as u32, left <= 3.0)));
        counts
    }

    fn height(&self, card: &Card) -> f32 {
        match card {
            Card::Level | Card::Count { .. } => 108.0,
            Card::Goal(tasks) => HEADING + TASK * tasks.len().max(1) as f32 + 16.0,
            Card::Hint(hint) => HEADING + 22.0 * (words::width(hint) / 20 + 1).min(7) as f32 + 16.0,
            Card::Score => 112.0 + if self.game.level().rules.stars.is_some() { 66.0 } else { 0.0 },
        }
    }

    fn heading(&self, card: &Card) -> String {
        let multiplier = self.game.level().rules.multiplier(self.game.progress());
        let heading = match card {
            Card::Level => self.caption.heading.clone(),
            Card::Goal(_) => t!("hud.goal").into_owned(),
            Card::Hint(_) => t!("hud.hint").into_owned(),
            Card::Score if multiplier > 1 => t!("hud.streak", times = multiplier).into_owned(),
            Card::Score => t!("hud.score").into_owned(),
            Card::Count { heading, .. } => heading.clone(),
        };
        heading.to_uppercase()
    }

    fn draw_card(&self, scene: &mut Scene, card: &Card, rect: Rect, unit: f32) {
        scene.add(Panel::glass(unit), rect);
        let inside = rect.shrunk(14.0 * unit, 0.0);
        scene.add(Text::new(self.heading(card), 15.0 * unit).inked(ink::AQUA), inside.strip(18.0 * unit, 22.0 * unit));
        let body = inside.strip(HEADING * unit, rect.size.y - (HEADING + 14.0) * unit);
        match card {
            Card::Level => _ = scene.add(Text::new(&self.caption.name, 27.0 * unit), body),
            Card::Hint(hint) => _ = scene.add(Text::new(hint, 16.5 * unit), body),
            Card::Goal(tasks) if tasks.is_empty() => _ = scene.add(Text::new(t!("goal.endless"), 20.0 * unit), body),
            Card::Goal(tasks) => {
                let height = body.size.y / tasks.len() as f32;
                for (index, task) in tasks.iter().enumerate() {
                    self.draw_task(scene, task, body.strip(index as f32 * height, height), unit);
                }
            }
            Card::Score => {
                scene.add(Text::new(words::number(self.score), 44.0 * unit), body.strip(0.0, 54.0 * unit));
                self.draw_stars(scene, body.strip(58.0 * unit, 40.0 * unit), unit);
            }
            Card::Count { value, is_urgent, .. } => {
                scene.add(Text::new(value, 42.0 * unit).inked(if *is_urgent { ink::DANGER } else { ink::WHITE }), body);
            }
        }
    }

    fn draw_task(&self, scene: &mut Scene, task: &Task, rect: Rect, unit: f32) {
        let kind = self.game.level().kind();
        let icon = Rect::centred(rect.at(0.0, 0.5) + vec2(26.0 * unit, 0.0), Vec2::splat(42.0 * unit));
        match task.objective {
            Objective::Collect(colour) => _ = draw_piece(scene, kind, Cell::of(Piece::Colour(colour)), icon),
            Objective::Clear => _ = scene.add(Art::BubbleCluster, icon),
            Objective::Rescue => _ = scene.add(Art::Creature, icon),
            Objective::Jelly => _ = scene.add(Art::Jelly(2), icon),
            Objective::Score => _ = scene.add(Art::Star, icon),
        }
        if task.is_met {
            scene.add(Art::IconTick, Rect::centred(icon.at(0.85, 0.8), icon.size * 0.55));
        }
        let (done, total) = (task.total.saturating_sub(task.left), task.total.max(task.left));
        let label = match task.objective {
            Objective::Clear => t!("goal.clear", count = words::number(task.left)).into_owned(),
            Objective::Score => t!("goal.score", score = words::number(total)).into_owned(),
            _ => format!("{} / {}", words::number(done), words::number(total)),
        };
        let right =
            Rect::new(icon.max().x + 12.0 * unit, icon.min.y, rect.max().x - icon.max().x - 16.0 * unit, icon.size.y);
        scene.add(Text::new(label, 22.0 * unit).on_left(), right.strip(0.0, 28.0 * unit));
        draw_bar(scene, right.strip(32.0 * unit, 7.0 * unit), done as f32 / total as f32, Ink::rgb(0x4be08a));
    }

    /// That a win could take, from here.
    fn fewest_moves(&self) -> u32 {
        self.game.progress().moves + u32::from(self.game.progress().status != Status::Won)
    }

    /// Score stars light as the bar reaches them. Move stars go out as it runs down past them.
    fn draw_stars(&self, scene: &mut Scene, rect: Rect, unit: f32) {
        let Some(stars) = self.game.level().rules.stars else { return };
        let along = |value: f32, marks: [f32; 3]| {
            let between = |from: f32, to: f32| ((value - from) / (to - from).max(1.0)).clamp(0.0, 1.0);
            (between(marks[0], marks[1]) + between(marks[1], marks[2])) / 2.0
        };
        let fewest_moves = self.fewest_moves();
        let filled = match stars {
            Stars::Score(scores) => along(self.score as f32, [0, scores[0], scores[1]].map(|score| score as f32)),
            Stars::Moves(limits) => along(
                -(fewest_moves as f32),
                [2 * limits[0] - limits[1], limits[0], limits[1]].map(|moves| -(moves as f32)),
            ),
        };
        let lit = stars.earned(self.score, fewest_moves);
        let bar = Rect::centred(rect.centre(), vec2(rect.size.x - 50.0 * unit, 13.0 * unit));
        draw_bar(scene, bar, filled, ink::GOLD);
        for (index, is_lit) in [true, lit[0], lit[1]].into_iter().enumerate() {
            scene.add(
                if is_lit { Art::Star } else { Art::StarEmpty },
                Rect::centred(bar.at(index as f32 / 2.0, 0.5), Vec2::splat(40.0 * unit)),
            );
        }
        let marks = match stars {
            Stars::Score(scores) => scores.map(|score| words::number(score.into())),
            Stars::Moves(limits) => limits.map(|limit| t!("hud.within", moves = limit).into_owned()),
        };
        for (mark, x) in marks.into_iter().zip([0.5, 1.0]) {
            let room = Rect::centred(bar.at(x, 0.5) + vec2(0.0, 31.0 * unit), vec2(62.0, 18.0) * unit);
            scene.add(Text::new(mark, 15.0 * unit).inked(ink::AQUA), room);
        }
    }
}

fn draw_bar(scene: &mut Scene, rect: Rect, share: f32, ink: Ink) {
    scene.add(Panel::round(ink::TRACK), rect);
    if share > 0.0 {
        let width = (rect.size.x * share).max(rect.size.y);
        scene.add(Panel::round(ink), Rect { size: rect.size.with_x(width), ..rect });
    }
}
