//! Match-3 on the screen.

use std::collections::HashMap;

use bubble_model::match3::{Blast, Event, Fall, Match3, Step, Swap};
use bubble_model::{Cell, Game, Move, Piece, Place, PuzzleGame, Rows, Status, Turn};
use glam::{Vec2, vec2};
use rust_i18n::t;

use super::display_options::DisplayOptions;
use super::effects::Effects;
use super::picking::{Picking, is_mobile};
use super::stage::{Script, Stage};
use crate::board::match3_board;
use crate::cue::Sound;
use crate::ease;
use crate::geometry::{Camera, Rect};
use crate::ink::{self, Ink};
use crate::input::Input;
use crate::scene::Scene;

const SWAP: f32 = 0.16;
const CLEAR: f32 = 0.2;
/// The first cell of a fall. Later ones take less, as under gravity.
const FALL: f32 = 0.12;
const BOUNCE: f32 = 0.2;
const SHUFFLE: f32 = 0.6;
/// A cascade speeds up after this many steps, so that a long one is not a long wait.
const PATIENT_STEPS: u32 = 4;

const VACANT: Cell = Cell::of(Piece::Vacant);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gait {
    Swap,
    /// Towards the other cell and back.
    Refuse,
    Fall,
    /// A fall from above the board.
    Enter,
    /// A new special swells into its cell.
    Appear,
}

/// How the piece in a cell is getting there.
#[derive(Clone, Copy, Debug)]
struct Motion {
    gait: Gait,
    from: Vec2,
    start: f32,
    duration: f32,
}

#[derive(Debug)]
pub(super) struct Match3Stage {
    rows: Rows,
    jelly: Vec<Vec<u8>>,
    script: Script<Event>,
    picking: Picking,
    motions: HashMap<Place, Motion>,
    /// Of the move on show: its steps, the pieces that it has cleared, and the cells fallen in this step.
    steps: u32,
    cleared: usize,
    fallen: u32,
    hint: Option<(Swap, f32)>,
    /// When the last move was played, if it lost the game.
    lost_at: Option<f32>,
}

impl Match3Stage {
    pub fn new(playing: &PuzzleGame<Match3>) -> Self {
        Self {
            rows: playing.rows(),
            jelly: playing.state.seen().board.jelly_rows(playing.puzzle.grid()),
            script: Script::new(),
            picking: Picking::default(),
            motions: HashMap::new(),
            steps: 0,
            cleared: 0,
            fallen: 0,
            hint: None,
            lost_at: None,
        }
    }

    fn replace(&mut self, place: Place, cell: Cell) -> Cell {
        std::mem::replace(&mut self.rows[place.row][place.column], cell)
    }

    fn set_off(&mut self, place: Place, gait: Gait, from: Vec2, start: f32, duration: f32) {
        self.motions.insert(place, Motion { gait, from, start, duration });
    }

    /// How long something takes this far into a cascade.
    fn paced(&self, duration: f32) -> f32 {
        duration / (1.0 + 0.3 * self.steps.saturating_sub(PATIENT_STEPS) as f32)
    }

    /// Applies an event to the picture, and gives its points.
    fn show(&mut self, event: Event, now: f32, effects: &mut Effects) -> u64 {
        match event {
            Event::Swapped(Swap { from, to }) => {
                let moved = self.replace(from, self.rows[to.row][to.column]);
                self.replace(to, moved);
                self.set_off(from, Gait::Swap, match3_board::centre(to), now, SWAP);
                self.set_off(to, Gait::Swap, match3_board::centre(from), now, SWAP);
                effects.sound(Sound::Swap, now);
                self.script.wait(SWAP);
            }
            Event::Fired(blast) => self.fire(&blast, now, effects),
            Event::Cleared(step) => {
                self.clear(&step, now, effects);
                return step.points;
            }
            Event::Fell(falls) => self.fall(&falls, now),
            Event::Refilled(_) => {
                effects.sound(Sound::Land, now);
                self.script.wait(self.paced(0.06));
            }
            Event::Shuffled(rows) => self.shuffle(rows, now, effects),
        }
        0
    }

    fn fire(&mut self, blast: &Blast, now: f32, effects: &mut Effects) {
        let board = match3_board::cells(&self.rows).shrunk(-0.4, -0.4);
        match blast {
            Blast::Row(_) | Blast::Column(_) => effects.sound(Sound::Zap, now),
            Blast::Seek { .. } => effects.sound(Sound::Seek, now),
            Blast::Square { .. } => {}
        }
        match *blast {
            Blast::Row(place) => effects.beam(
                board.min.with_y(match3_board::centre(place).y),
                board.max().with_y(match3_board::centre(place).y),
                1.4,
                now,
            ),
            Blast::Column(place) => effects.beam(
                board.min.with_x(match3_board::centre(place).x),
                board.max().with_x(match3_board::centre(place).x),
                1.4,
                now,
            ),
            Blast::Square { centre, reach } => {
                effects.blast(match3_board::centre(centre), 2.0 * reach as f32 + 2.0, now)
            }
            Blast::Seek { from, ref targets } => {
                targets.iter().for_each(|&target| {
                    effects.beam(match3_board::centre(from), match3_board::centre(target), 0.45, now)
                });
                effects.ring(match3_board::centre(from), 3.0, now);
                self.script.wait(self.paced(0.15));
            }
        }
        self.script.wait(self.paced(0.03));
    }

    fn clear(&mut self, step: &Step, now: f32, effects: &mut Effects) {
        self.steps = step.number;
        self.fallen = 0;
        self.cleared += step.cleared.len();
        effects.sound(Sound::Match.raised(step.number - 1), now);
        for &(place, cell) in &step.cleared {
            self.replace(place, VACANT);
            effects.pop(cell, match3_board::centre(place), now);
        }
        for &(place, cell) in &step.changed {
            let (before, at) = (self.replace(place, cell), match3_board::centre(place));
            effects
                .sound(if before.piece == Piece::Block || before.locked { Sound::Crack } else { Sound::Special }, now);
            if cell == VACANT {
                effects.drop(before, at, now);
            } else {
                self.set_off(place, Gait::Appear, at, now, self.paced(CLEAR));
            }
            effects.sparks(at, if before.piece == Piece::Block { Ink::rgb(0xc98f4e) } else { ink::WHITE }, now);
        }
        for &place in &step.jelly {
            self.jelly[place.row][place.column] -= 1;
            effects.sparks(match3_board::centre(place), Ink::rgb(0xff8fd0), now);
        }
        let middle = step.cleared.iter().map(|&(place, _)| match3_board::centre(place)).sum::<Vec2>()
            / step.cleared.len().max(1) as f32;
        effects.points(step.points, middle, now);
        self.script.wait(self.paced(CLEAR));
    }

    fn fall(&mut self, falls: &[Fall], now: f32) {
        let duration = self.paced(FALL / (1.0 + self.fallen as f32).powf(0.6));
        self.fallen += 1;
        falls.iter().filter_map(|fall| fall.from).for_each(|from| _ = self.replace(from, VACANT));
        for &Fall { from, to, cell } in falls {
            self.replace(to, cell);
            match from {
                Some(from) => self.set_off(to, Gait::Fall, match3_board::centre(from), now, duration),
                None => self.set_off(to, Gait::Enter, match3_board::centre(to) - Vec2::Y, now, duration),
            }
        }
        self.script.wait(duration);
    }

    /// Each piece glides from where one like it was, or from the middle if its colour is new.
    fn shuffle(&mut self, rows: Rows, now: f32, effects: &mut Effects) {
        let middle = match3_board::cells(&rows).centre();
        let mut old: Vec<(Place, Cell)> =
            Place::each(&self.rows).filter(|&(place, cell)| rows[place.row][place.column] != cell).collect();
        for place in old.iter().map(|&(place, _)| place).collect::<Vec<_>>() {
            let source = old.iter().rposition(|&(_, cell)| cell == rows[place.row][place.column]);
            let from = source.map_or(middle, |index| match3_board::centre(old.remove(index).0));
            self.set_off(place, Gait::Swap, from, now + SHUFFLE / 2.0, SHUFFLE);
        }
        self.rows = rows;
        effects.sound(Sound::Shuffle, now);
        effects.announce(t!("play.shuffle").into_owned(), middle, now);
        self.script.wait(1.5 * SHUFFLE);
    }

    fn draw_piece(
        &self,
        scene: &mut Scene,
        camera: Camera,
        place: Place,
        cell: Cell,
        now: f32,
        options: DisplayOptions,
    ) {
        let (home, mut stretch, mut opacity) = (match3_board::centre(place), Vec2::ONE, 1.0);
        let mut centre = home;
        if let Some(&Motion { gait, from, start, duration }) = self.motions.get(&place) {
            let share = ease::progress(now, start, duration);
            let bounce = ease::there_and_back(ease::progress(now, start + duration, BOUNCE));
            match gait {
                Gait::Swap => centre = from.lerp(home, ease::smooth(share)),
                Gait::Refuse => centre = home.lerp(from, 0.55 * ease::there_and_back(share)),
                Gait::Fall | Gait::Enter => {
                    (centre, stretch) =
                        (from.lerp(home, share) + vec2(0.0, 0.05 * bounce), 1.0 + vec2(0.08, -0.11) * bounce);
                    opacity = if gait == Gait::Enter { share * share } else { 1.0 };
                }
                Gait::Appear => stretch *= 1.0 + 0.3 * ease::there_and_back(share),
            }
        }
        if let Some((Swap { from, to }, since)) = self.hint.filter(|(swap, _)| [swap.from, swap.to].contains(&place))
            && !options.reduced_motion
        {
            let other = match3_board::centre(if place == from { to } else { from });
            centre = centre.lerp(other, 0.22 * ease::there_and_back((now - since) * 1.6 % 1.6));
        }
        if self.picking.picked == Some(place) {
            stretch *= 1.06 + 0.06 * options.pulse(now, 2.0);
        }
        if let Some(lost_at) = self.lost_at.filter(|_| !self.is_busy()) {
            opacity *= 1.0 - 0.65 * ease::progress(now, lost_at + (self.rows.len() - place.row) as f32 * 0.07, 0.15);
        }
        match3_board::draw_gem(scene, camera, cell, centre)
            .transform(camera.to_screen(centre), stretch, 0.0)
            .fade(opacity);
    }
}

impl Stage for Match3Stage {
    fn bounds(&self) -> Rect {
        match3_board::bounds(&self.rows)
    }

    fn input(&mut self, input: Input) -> Option<Move> {
        self.picking.input(input, &self.rows).map(Move::from)
    }

    fn release(&mut self) {
        self.picking.release();
    }

    fn hurried_move(&self, game: &Game) -> Option<Move> {
        game.moves().first().copied()
    }

    fn show_hint(&mut self, hint: Move, now: f32) {
        if let Move::Match3(swap) = hint {
            self.hint = Some((swap, now));
        }
    }

    fn line_up(&mut self, coming: Move, _: f32) {
        if let Move::Match3(swap) = coming {
            self.picking.picked = Some(swap.from);
        }
    }

    fn begin(&mut self, turn: Turn, game: &Game, now: f32) {
        let Turn::Match3(events) = turn else { return };
        self.script.start(events, now);
        self.hint = None;
        self.steps = 0;
        self.cleared = 0;
        self.lost_at = matches!(game.progress().status, Status::Lost(_)).then_some(now);
        self.picking.release();
    }

    fn refuse(&mut self, refused: Move, now: f32, effects: &mut Effects) {
        let Move::Match3(Swap { from, to }) = refused else { return };
        effects.sound(Sound::Refuse, now);
        for (place, other) in [(from, to), (to, from)] {
            if match3_board::cells(&self.rows).contains(match3_board::centre(place)) && is_mobile(&self.rows, place) {
                self.set_off(place, Gait::Refuse, match3_board::centre(other), now, 2.0 * SWAP);
            }
        }
    }

    fn advance(&mut self, now: f32, _: f32, effects: &mut Effects) -> u64 {
        let (mut points, was_busy) = (0, self.is_busy());
        while let Some((event, at)) = self.script.due(now) {
            points += self.show(event, at, effects);
        }
        if was_busy && !self.is_busy() {
            effects.praise(self.cleared * 2 / 3, match3_board::cells(&self.rows).centre(), now);
            self.lost_at = self.lost_at.map(|_| now);
        }
        points
    }

    fn is_busy(&self) -> bool {
        self.script.is_running()
    }

    fn rows(&self) -> Rows {
        self.rows.clone()
    }

    fn centres(&self) -> Vec<(Place, Vec2)> {
        Place::each(&self.rows)
            .filter(|(_, cell)| !cell.is_empty())
            .map(|(place, _)| (place, match3_board::centre(place)))
            .collect()
    }

    fn draw(&self, scene: &mut Scene, camera: Camera, now: f32, options: DisplayOptions) {
        match3_board::draw_tank(scene, camera, &self.rows);
        match3_board::draw_tiles(scene, camera, &self.rows, &self.jelly);
        let hinted = self
            .hint
            .iter()
            .flat_map(|(swap, _)| [swap.from, swap.to])
            .map(|place| (Some(place), ink::GOLD, 0.5 + 0.5 * options.pulse(now, 1.0)));
        let hovered = self.picking.hovered.filter(|&place| is_mobile(&self.rows, place));
        let markers =
            [(hovered, ink::AQUA, 0.4), (self.picking.cursor, ink::AQUA, 1.0), (self.picking.picked, ink::WHITE, 1.0)];
        for (place, ink, opacity) in hinted.chain(markers) {
            if let Some(place) = place {
                match3_board::draw_marker(scene, camera, place, ink, opacity);
            }
        }
        for (place, cell) in Place::each(&self.rows) {
            self.draw_piece(scene, camera, place, cell, now, options);
        }
    }
}
