//! The shooter on the screen.

use bubble_model::shooter::{self, Aim, Event, Flight, Guide, Layout, Shooter};
use bubble_model::{Cell, Game, Move, Piece, Place, Playing, Position, Rows, Status, Turn};
use glam::{Vec2, vec2};

use super::aiming::Aiming;
use super::effects::Effects;
use super::octopus::Octopus;
use super::stage::{Script, Stage};
use crate::art::Art;
use crate::board::{Shot, tank};
use crate::ease;
use crate::geometry::{Camera, Rect};
use crate::ink;
use crate::input::{Action, Input};
use crate::scene::Scene;

/// In diameters a second. A very long flight goes faster, to take no more than `LONGEST_FLIGHT`.
const SPEED: f32 = 25.0;
const LONGEST_FLIGHT: f32 = 1.0;
/// From one ring of a pop to the next.
const RIPPLE: f32 = 0.035;
const NUDGE: f32 = 0.25;
const RELOAD: f32 = 0.18;
const SLIDE: f32 = 0.28;

#[derive(Debug)]
enum Step {
    Launch(Aim, Piece),
    Show(Event),
    /// Lets the pops be seen before the board moves.
    Pause,
    /// The game as the move left it.
    Rest(Box<Playing<Shooter>>),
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
    rested: Playing<Shooter>,
    layout: Layout,
    rows: Rows,
    script: Script<Step>,
    aiming: Aiming,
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
    pub fn new(playing: &Playing<Shooter>) -> Self {
        Self {
            rested: playing.clone(),
            layout: playing.state.seen().board.layout(),
            rows: playing.rows(),
            script: Script::new(),
            aiming: Aiming::default(),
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

    fn set(&mut self, place: Place, cell: Cell) -> Vec2 {
        while self.rows.len() <= place.row {
            self.rows.push(vec![Cell::EMPTY; self.layout.row_length(self.rows.len())]);
        }
        self.rows[place.row][place.column] = cell;
        tank::centre(self.layout, place)
    }

    fn launch(&mut self, aim: Aim, piece: Piece, start: f32, effects: &mut Effects) {
        let flight = Flight::new(self.layout, &self.rows, aim);
        let length = flight.length() as f32;
        let speed = SPEED.max(length / LONGEST_FLIGHT);
        let passing = |distance: f32| (tank::vector(flight.at(distance.into())), start + distance / speed);
        for (at, time) in (3..(length * 2.5) as usize).map(|puff| passing(puff as f32 / 2.5)) {
            effects.trail(piece, at, time + 0.02);
        }
        for (at, time) in flight.bounces().map(|distance| passing(distance as f32)) {
            effects.ring(at + vec2(if at.x < 1.0 { -0.4 } else { 0.4 }, 0.0), 0.8, time);
        }
        self.script.wait(length / speed);
        (self.flying, self.is_spent, self.fired_at) = (Some(Flying { flight, piece, start, speed }), true, start);
    }

    /// Applies an event to the picture, and gives its points.
    fn show(&mut self, event: Event, now: f32, effects: &mut Effects) -> u64 {
        let width = self.layout.shape.width() as f32;
        let label_at = |at: Vec2| at.clamp(vec2(0.9, 1.0), vec2(width - 0.9, f32::MAX));
        match event {
            Event::Swapped => {}
            Event::Landed { place, piece, .. } => {
                (self.struck, self.struck_at, self.flying) = (self.set(place, Cell::of(piece)), now, None);
            }
            Event::BombFired(place) => effects.blast(tank::centre(self.layout, place), 5.5, now),
            Event::LightningFired { row } => {
                let y = tank::centre(self.layout, Place::new(row, 0)).y;
                effects.beam(vec2(-0.3, y), vec2(width + 0.3, y), 1.6, now);
            }
            Event::Cracked(bubbles) => {
                bubbles.into_iter().for_each(|(place, cell)| effects.sparks(self.set(place, cell), ink::WHITE, now));
            }
            Event::Popped { bubbles, points } => {
                for (place, cell) in bubbles {
                    let at = self.set(place, Cell::EMPTY);
                    let start = now + at.distance(self.struck).round() * RIPPLE;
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
                effects.praise(count, tank::inside(self.layout.shape).at(0.5, 0.6), start);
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
        sum / bubbles.len() as f32
    }

    fn slide(&mut self, layout: Layout, now: f32, effects: &mut Effects) {
        (self.is_ceiling_sliding, self.layout, self.slid_at) = (layout.ceiling > self.layout.ceiling, layout, now);
        effects.shake(now + SLIDE);
        self.script.wait(SLIDE);
    }

    /// How many rows lie between the lowest bubble and the one that loses.
    fn headroom(&self) -> usize {
        self.layout.rows().saturating_sub(self.rows().len() + 1)
    }

    fn draw_bubbles(&self, scene: &mut Scene, camera: Camera, now: f32, trembling: bool) {
        let (nudge, slid) = (ease::spring(ease::progress(now, self.struck_at, NUDGE)), self.slid(now));
        let is_lost = matches!(self.rested.progress().status, Status::Lost(_));
        for (place, cell) in Place::each(&self.rows).filter(|(_, cell)| !cell.is_empty()) {
            let home = tank::centre(self.layout, place);
            let pushed = (home - self.struck).normalize_or(Vec2::NEG_Y)
                * 0.2
                * (1.0 - home.distance(self.struck) / 3.0).max(0.0);
            let tremble = (now * 38.0 + place.row as f32 * 2.0).sin() * 0.018 * f32::from(trembling);
            let centre = home + pushed * nudge + vec2(tremble, (slid - 1.0) * tank::ROW);
            let is_arriving = place.row == 0 && !self.is_ceiling_sliding;
            tank::draw_bubble(scene, camera, cell, centre).fade(if is_arriving { (slid * 2.0).min(1.0) } else { 1.0 });
            if is_lost {
                let start = self.rested_at + (self.rows.len() - place.row) as f32 * 0.7 / self.rows.len() as f32;
                scene.add(Art::Stone, camera.square(centre, 1.0)).fade(0.85 * ease::progress(now, start, 0.15));
            }
        }
    }

    fn slid(&self, now: f32) -> f32 {
        ease::progress(now, self.slid_at, SLIDE).powi(2)
    }

    fn draw_launcher(&self, scene: &mut Scene, camera: Camera, now: f32) {
        let (shape, aim, seen) = (self.layout.shape, self.aiming.aim(), self.rested.state.seen());
        let (octopus, pivot) = (Octopus::beside_launcher(shape), tank::vector(shape.launcher()));
        let mood = match seen.progress.status {
            Status::Won => Art::OctopusHappy,
            Status::Lost(_) => Art::OctopusSad,
            _ if now < self.popped_until + 0.45 => Art::OctopusHappy,
            _ if self.headroom() < 2 => Art::OctopusWorried,
            _ => Art::OctopusCalm,
        };
        tank::draw_launcher(
            scene,
            camera,
            shape,
            aim,
            ease::there_and_back(ease::progress(now, self.fired_at, 0.22).sqrt()),
        );
        octopus.draw(scene, camera, mood, pivot + tank::heading(aim) * 6.0, now);
        if seen.progress.is_over() {
            return;
        }

        let ((hand, held_size), loaded) = (octopus.hand(), ease::progress(now, self.loaded_at, RELOAD));
        let mut draw = |piece, at: Vec2, size| {
            _ = tank::draw_bubble(scene, camera, Cell::of(piece), at).scale(camera.to_screen(at), size)
        };
        draw(seen.launcher.next(), hand, held_size * ease::overshoot(loaded));
        if !self.is_spent {
            let tossed = hand.lerp(pivot, loaded) - vec2(0.0, 0.7 * ease::there_and_back(loaded));
            draw(seen.launcher.loaded(), tossed, held_size + (1.0 - held_size) * loaded);
        }
        if self.rested.puzzle.setup().swap {
            let is_hinted = self.hint == Some(shooter::Move::Swap.into());
            let icon = scene.add(Art::IconSwap, camera.square(hand + vec2(0.12, -0.72), 0.7));
            icon.scale(if is_hinted { 0.8 + 0.3 * ease::pulse(now, 2.0) } else { 0.55 }).fade(if is_hinted {
                1.0
            } else {
                0.55
            });
        }
    }

    fn draw_flying(&self, scene: &mut Scene, camera: Camera, now: f32) {
        let Some(Flying { flight, piece, start, speed }) = &self.flying else { return };
        let flown = f64::from((now - start) * speed).min(flight.length());
        let squash = flight.bounces().map(|bounce| 1.0 - (bounce - flown).abs() as f32).fold(0.0, f32::max) * 0.25;
        let centre = tank::vector(flight.at(flown));
        let bubble = tank::draw_bubble(scene, camera, Cell::of(*piece), centre);
        bubble.transform(camera.to_screen(centre), vec2(0.999 - squash, 1.0 + squash / 2.0), 0.0);
    }

    fn draw_hint(&self, scene: &mut Scene, camera: Camera, now: f32) {
        let Some(Move::Shooter(shooter::Move::Shoot(aim))) = self.hint else { return };
        let Some(shot) = Shot::preview(&self.rested, aim) else { return };
        scene.group(|scene| shot.draw_path(scene, camera, Guide::Full, now)).fade(0.55);
        let landing = camera.square(tank::centre(self.layout, shot.landing), 1.5);
        scene.add(Art::Ring, landing).scale(0.8 + 0.2 * ease::pulse(now, 1.5));
        scene.add(Art::IconHint, landing).scale(0.4);
    }
}

impl Stage for ShooterStage {
    fn bounds(&self) -> Rect {
        tank::bounds(self.layout.shape)
    }

    fn input(&mut self, input: Input) -> Option<Move> {
        let (shape, swap) = (self.layout.shape, Some(shooter::Move::Swap.into()));
        let is_on_next =
            |at| Octopus::beside_launcher(shape).area.contains(at) || at.distance(tank::vector(shape.launcher())) < 0.7;
        match input {
            Input::PointerDown(at) if is_on_next(at) => return swap,
            Input::PointerDown(at) => {
                self.aiming.point(tank::aim_at(shape, at));
                return self.shoot();
            }
            Input::PointerMoved(at) => self.aiming.point(tank::aim_at(shape, at)),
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
                Event::Landed { aim, piece, .. } => Some(Step::Launch(aim, piece)),
                Event::RowAdded(_) | Event::CeilingLowered => Some(Step::Pause),
                _ => None,
            };
            before.into_iter().chain([Step::Show(event)])
        });
        self.script.start(steps.chain([Step::Rest(after.clone())]), now);
        self.hint = None;
    }

    fn refuse(&mut self, _: Move, _: f32) {}

    fn advance(&mut self, now: f32, elapsed: f32, effects: &mut Effects) -> u64 {
        self.aiming.advance(elapsed);
        let mut points = 0;
        while let Some((step, at)) = self.script.due(now) {
            match step {
                Step::Launch(aim, piece) => self.launch(aim, piece, at, effects),
                Step::Show(event) => points += self.show(event, at, effects),
                Step::Pause => self.script.wait((self.popped_until.max(self.struck_at) + 0.12 - at).max(0.0)),
                Step::Rest(playing) => {
                    (self.rested, self.is_spent, self.loaded_at, self.rested_at) = (*playing, false, at, at);
                }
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

    fn draw(&self, scene: &mut Scene, camera: Camera, now: f32) {
        let (shape, puzzle, seen) = (self.layout.shape, &self.rested.puzzle, self.rested.state.seen());
        let (guide, is_playing) = (puzzle.setup().guide, !seen.progress.is_over());
        let shot = Shot::preview(&self.rested, self.aiming.aim()).filter(|_| !self.is_busy());
        let pressure = puzzle.pressure_in(seen).zip(puzzle.setup().pressure_limit(seen.progress.moves));

        tank::draw_water(
            scene,
            camera,
            shape,
            if self.headroom() < 2 && is_playing { ease::pulse(now, 1.2) } else { 0.0 },
        );
        if let Some(shot) = shot.as_ref().filter(|_| guide == Guide::Full) {
            shot.draw_halos(scene, camera, 0.75 + 0.25 * ease::pulse(now, 1.2));
        }
        self.draw_bubbles(scene, camera, now, is_playing && pressure.is_some_and(|(left, of)| left == 1 && of > 1));
        let lowered = self.layout.ceiling as f32 - if self.is_ceiling_sliding { 1.0 - self.slid(now) } else { 0.0 };
        tank::draw_ceiling(scene, camera, shape, lowered);
        self.draw_hint(scene, camera, now);
        if let Some(shot) = shot {
            shot.draw_path(scene, camera, guide, now);
        }
        self.draw_flying(scene, camera, now);
        self.draw_launcher(scene, camera, now);
        tank::draw_frame(scene, camera, tank::inside(shape));
        if let Some((left, of)) = pressure {
            tank::draw_pips(scene, camera, shape, left, of);
        }
    }
}
