//! The shooter on the screen.

mod dragging;
mod drawing;

use bubble_model::shooter::{self, Aim, Event, Flight, Layout, Shooter};
use bubble_model::{Cell, Game, Move, Piece, Place, Position, PuzzleGame, Rows, Turn};
use glam::{Vec2, vec2};

use self::dragging::Drag;
use super::aiming::Aiming;
use super::display_options::DisplayOptions;
use super::effects::Effects;
use super::octopus::Octopus;
use super::stage::{Script, Stage};
use crate::board::shooter_board;
use crate::cue::Sound;
use crate::geometry::{Camera, Rect};
use crate::ink;
use crate::input::{Action, Input, Touch};
use crate::scene::Scene;

/// In diameters a second. A very long flight goes faster, to take no more than `LONGEST_FLIGHT`.
const SPEED: f32 = 25.0;
const LONGEST_FLIGHT: f32 = 1.0;
/// From one ring of a pop to the next.
const RIPPLE: f32 = 0.035;
const SLIDE: f32 = 0.28;
const RISE: f32 = 0.35;

#[derive(Debug)]
enum Step {
    Launch(Aim, Piece),
    Show(Event),
    /// Bubbles float up from the floor to some cells.
    Rise(Vec<(Place, Cell)>),
    /// Lets the pops be seen before the board moves.
    Pause,
    /// The game as the move left it.
    Rest(Box<PuzzleGame<Shooter>>),
}

#[derive(Debug)]
struct Flying {
    flight: Flight,
    piece: Piece,
    start: f32,
    speed: f32,
}

#[derive(Debug)]
pub(super) struct ShooterStage {
    /// The game as it last was at rest on the screen.
    rested: PuzzleGame<Shooter>,
    layout: Layout,
    rows: Rows,
    script: Script<Step>,
    aiming: Aiming,
    drag: Option<Drag>,
    flying: Option<Flying>,
    /// Whether the launcher has fired and not yet been loaded again.
    is_spent: bool,
    /// Where the last shot stuck.
    struck: Vec2,
    /// When the last of its pops bursts.
    popped_until: f32,
    /// Whether the last slide was the ceiling's, rather than a new row's.
    is_ceiling_sliding: bool,
    hint: Option<Move>,
    fired_at: f32,
    struck_at: f32,
    loaded_at: f32,
    slid_at: f32,
    rested_at: f32,
}

impl ShooterStage {
    pub fn new(playing: &PuzzleGame<Shooter>) -> Self {
        Self {
            rested: playing.clone(),
            layout: playing.state.seen().board.layout(),
            rows: playing.rows(),
            script: Script::new(),
            aiming: Aiming::default(),
            drag: None,
            flying: None,
            is_spent: false,
            struck: Vec2::ZERO,
            popped_until: f32::MIN,
            is_ceiling_sliding: false,
            hint: None,
            fired_at: f32::MIN,
            struck_at: f32::MIN,
            loaded_at: f32::MIN,
            slid_at: f32::MIN,
            rested_at: f32::MIN,
        }
    }

    fn shoot(&self) -> Option<Move> {
        Some(shooter::Move::Shoot(self.aiming.aim()).into())
    }

    /// Whether a press there asks for the next bubble.
    fn is_on_launcher(&self, at: Vec2) -> bool {
        let shape = self.layout.shape;
        Octopus::beside_launcher(shape).area.contains(at) || at.distance(shooter_board::vector(shape.launcher())) < 0.7
    }

    fn touch(&mut self, touch: Touch, at: Vec2) -> Option<Move> {
        match touch {
            Touch::Began => self.drag = Some(Drag::new(at)),
            Touch::Moved => self.drag.as_mut()?.move_to(at),
            Touch::Cancelled => self.drag = None,
            Touch::Lifted => {
                // A finger rolls as it lifts, so the shot is the one that the guide last showed.
                let drag = self.drag.take()?;
                if !drag.has_moved && self.is_on_launcher(drag.start) {
                    return Some(shooter::Move::Swap.into());
                }
                self.aiming.point(drag.aim(self.layout.shape)?);
                return self.shoot();
            }
        }
        None
    }

    /// The aim that a finger is holding, if one is down: `Some(None)` while lifting it would not fire.
    fn dragged_aim(&self) -> Option<Option<Aim>> {
        let drag = self.drag?;
        Some(drag.aim(self.layout.shape).filter(|_| drag.has_moved || !self.is_on_launcher(drag.start)))
    }

    fn set(&mut self, place: Place, cell: Cell) -> Vec2 {
        while self.rows.len() <= place.row {
            self.rows.push(vec![Cell::EMPTY; self.layout.row_length(self.rows.len())]);
        }
        self.rows[place.row][place.column] = cell;
        shooter_board::centre(self.layout, place)
    }

    fn launch(&mut self, aim: Aim, piece: Piece, start: f32, effects: &mut Effects) {
        let flight = Flight::new(self.layout, &self.rows, aim);
        let length = flight.length() as f32;
        let speed = SPEED.max(length / LONGEST_FLIGHT);
        let passing = |distance: f32| (shooter_board::vector(flight.at(distance.into())), start + distance / speed);
        for (at, time) in (3..(length * 2.5) as usize).map(|puff| passing(puff as f32 / 2.5)) {
            effects.trail(piece, at, time + 0.02);
        }
        for (at, time) in flight.bounces().map(|distance| passing(distance as f32)) {
            effects.ring(at + vec2(if at.x < 1.0 { -0.4 } else { 0.4 }, 0.0), 0.8, time);
            effects.sound(Sound::Bounce, time);
        }
        effects.sound(Sound::Shoot, start);
        self.script.wait(length / speed);
        self.flying = Some(Flying { flight, piece, start, speed });
        self.is_spent = true;
        self.fired_at = start;
    }

    /// Applies an event to the picture, and gives its points.
    fn show(&mut self, event: Event, now: f32, effects: &mut Effects) -> u64 {
        let width = self.layout.shape.width() as f32;
        let label_at = |at: Vec2| at.clamp(vec2(0.9, 1.0), vec2(width - 0.9, f32::MAX));
        match event {
            Event::Swapped => effects.sound(Sound::Swap, now),
            Event::Attacked(bubbles) => {
                bubbles.into_iter().for_each(|(place, cell)| effects.ring(self.set(place, cell), 1.4, now));
                effects.sound(Sound::Row, now);
            }
            Event::Landed { place, piece, .. } | Event::Rose { place, piece } => {
                effects.sound(Sound::Stick, now);
                self.struck = self.set(place, Cell::of(piece));
                self.struck_at = now;
                self.flying = None;
            }
            Event::BombFired(place) => effects.blast(shooter_board::centre(self.layout, place), 5.5, now),
            Event::LightningFired { row } => {
                let y = shooter_board::centre(self.layout, Place::new(row, 0)).y;
                effects.beam(vec2(-0.3, y), vec2(width + 0.3, y), 1.6, now);
                effects.sound(Sound::Zap, now);
            }
            Event::Cracked(bubbles) => {
                bubbles.into_iter().for_each(|(place, cell)| effects.sparks(self.set(place, cell), ink::WHITE, now));
                effects.sound(Sound::Crack, now);
            }
            Event::Popped { bubbles, points } => {
                for (place, cell) in bubbles {
                    let at = self.set(place, Cell::EMPTY);
                    let ring = at.distance(self.struck).round();
                    let start = now + ring * RIPPLE;
                    effects.sound(Sound::Pop.raised(ring as u32), start + 0.08);
                    effects.pop(cell, at, start);
                    self.popped_until = self.popped_until.max(start + 0.1);
                }
                effects.points(points, label_at(self.struck), now + 0.1);
                return points;
            }
            Event::Dropped { bubbles, points } => {
                let (count, start) = (bubbles.len(), self.popped_until);
                let middle = self.drop(bubbles, start, effects);
                effects.points(points, label_at(middle + vec2(0.0, 1.2)), start + 0.15);
                effects.praise(count, shooter_board::inside(self.layout.shape).at(0.5, 0.6), start);
                return points;
            }
            Event::Slipped(bubbles) => _ = self.drop(bubbles, now, effects),
            Event::RowAdded(row) => {
                self.rows.insert(0, row);
                self.slide(self.layout.with_rows_added(1), now, effects);
            }
            Event::CeilingLowered => self.slide(self.layout.with_ceiling_lowered(), now, effects),
        }
        0
    }

    /// Gives the middle of what fell.
    fn drop(&mut self, bubbles: Vec<(Place, Cell)>, start: f32, effects: &mut Effects) -> Vec2 {
        let mut sum = Vec2::ZERO;
        for &(place, cell) in &bubbles {
            let at = self.set(place, Cell::EMPTY);
            effects.drop(cell, at, start);
            sum += at;
        }
        effects.sound(Sound::Drop, start);
        sum / bubbles.len() as f32
    }

    fn slide(&mut self, layout: Layout, now: f32, effects: &mut Effects) {
        self.is_ceiling_sliding = layout.ceiling > self.layout.ceiling;
        self.layout = layout;
        self.slid_at = now;
        effects.shake(now + SLIDE);
        effects.sound(Sound::Row, now + SLIDE);
        self.script.wait(SLIDE);
    }

    fn rise(&mut self, bubbles: Vec<(Place, Cell)>, now: f32, effects: &mut Effects) {
        let floor = shooter_board::inside(self.layout.shape).max().y;
        for (place, cell) in bubbles {
            let to = shooter_board::centre(self.layout, place);
            effects.glide(cell, to.with_y(floor), to, now, RISE);
        }
        self.script.wait(RISE);
    }

    fn rest(&mut self, playing: PuzzleGame<Shooter>, now: f32, effects: &mut Effects) {
        let has_shot = playing.progress().moves > self.rested.progress().moves;
        self.rested = playing;
        self.is_spent = false;
        self.loaded_at = now;
        self.rested_at = now;
        if has_shot && self.is_on_last_pip() {
            effects.sound(Sound::Warning, now);
        }
    }

    /// The misses or shots that are left before the pressure comes, and out of how many.
    fn pips(&self) -> Option<(u32, u32)> {
        let (puzzle, seen) = (&self.rested.puzzle, self.rested.state.seen());
        puzzle.pressure_in(seen).zip(puzzle.setup().pressure_limit(seen.progress.moves))
    }

    fn is_on_last_pip(&self) -> bool {
        !self.rested.progress().is_over() && self.pips().is_some_and(|(left, of)| left == 1 && of > 1)
    }

    /// How many rows lie between the lowest bubble and the one that loses.
    fn headroom(&self) -> usize {
        self.layout.losing_row().saturating_sub(self.rows().len())
    }
}

impl Stage for ShooterStage {
    fn bounds(&self) -> Rect {
        shooter_board::bounds(self.layout.shape)
    }

    fn input(&mut self, input: Input) -> Option<Move> {
        let (shape, swap) = (self.layout.shape, Some(shooter::Move::Swap.into()));
        match input {
            Input::PointerDown(at) if self.is_on_launcher(at) => return swap,
            Input::Finger(touch, at) => return self.touch(touch, at),
            Input::PointerDown(at) => {
                self.aiming.point(shooter_board::aim_at(shape, at));
                return self.shoot();
            }
            Input::PointerMoved(at) => self.aiming.point(shooter_board::aim_at(shape, at)),
            Input::Pressed(Action::Confirm | Action::Up) => return self.shoot(),
            Input::Pressed(Action::Swap | Action::Down) => return swap,
            Input::Pressed(action) => self.aiming.key(action, true),
            Input::Released(action) => self.aiming.key(action, false),
            Input::PointerUp(_) => {}
        }
        None
    }

    fn release(&mut self) {
        self.aiming.release();
        self.drag = None;
    }

    fn hurried_move(&self, _: &Game) -> Option<Move> {
        self.shoot()
    }

    fn show_hint(&mut self, hint: Move, _: f32) {
        self.hint = Some(hint);
    }

    fn line_up(&mut self, coming: Move, share: f32) {
        if let Move::Shooter(shooter::Move::Shoot(aim)) = coming {
            self.aiming.turn_towards(aim, 2.0 * share);
        }
    }

    fn begin(&mut self, turn: Turn, game: &Game, now: f32) {
        let (Turn::Shooter(events), Position::Shooter(after)) = (turn, game.position()) else { return };
        let steps = events.into_iter().flat_map(|event| {
            let before = match event {
                Event::Landed { aim, piece, .. } => vec![Step::Launch(aim, piece)],
                Event::Rose { place, piece } => vec![Step::Pause, Step::Rise(vec![(place, Cell::of(piece))])],
                Event::Attacked(ref bubbles) => vec![Step::Pause, Step::Rise(bubbles.clone())],
                Event::RowAdded(_) | Event::CeilingLowered => vec![Step::Pause],
                _ => Vec::new(),
            };
            before.into_iter().chain([Step::Show(event)])
        });
        self.script.start(steps.chain([Step::Rest(after.clone())]), now);
        self.hint = None;
    }

    fn refuse(&mut self, _: Move, now: f32, effects: &mut Effects) {
        effects.sound(Sound::Refuse, now);
    }

    fn advance(&mut self, now: f32, elapsed: f32, effects: &mut Effects) -> u64 {
        self.aiming.advance(elapsed);
        if let Some(drag) = &mut self.drag {
            drag.advance(elapsed);
        }
        if let Some(aim) = self.dragged_aim().flatten() {
            self.aiming.point(aim);
        }
        let mut points = 0;
        while let Some((step, at)) = self.script.due(now) {
            match step {
                Step::Launch(aim, piece) => self.launch(aim, piece, at, effects),
                Step::Show(event) => points += self.show(event, at, effects),
                Step::Pause => self.script.wait((self.popped_until.max(self.struck_at) + 0.12 - at).max(0.0)),
                Step::Rise(bubbles) => self.rise(bubbles, at, effects),
                Step::Rest(playing) => self.rest(*playing, at, effects),
            }
        }
        points
    }

    fn is_busy(&self) -> bool {
        self.script.is_running()
    }

    fn rows(&self) -> Rows {
        let depth = self.rows.iter().rposition(|row| row.iter().any(|cell| !cell.is_empty())).map_or(0, |row| row + 1);
        self.rows[..depth].to_vec()
    }

    fn centres(&self) -> Vec<(Place, Vec2)> {
        self.layout.places().map(|place| (place, shooter_board::centre(self.layout, place))).collect()
    }

    fn is_crowded(&self) -> bool {
        self.headroom() < 2
    }

    fn draw(&self, scene: &mut Scene, camera: Camera, now: f32, options: DisplayOptions) {
        self.draw_tank(scene, camera, now, options);
    }
}
