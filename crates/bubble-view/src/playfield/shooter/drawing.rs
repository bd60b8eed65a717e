//! Drawing the shooter's stage as it is at one moment.

use bubble_model::shooter::{self, Guide};
use bubble_model::{Cell, Move, Place, Status};
use glam::{Vec2, vec2};

use super::{Flying, SLIDE, ShooterStage};
use crate::art::Art;
use crate::board::{Shot, shooter_board};
use crate::ease;
use crate::geometry::Camera;
use crate::playfield::display_options::DisplayOptions;
use crate::playfield::octopus::Octopus;
use crate::playfield::stage::Stage;
use crate::scene::Scene;

const NUDGE: f32 = 0.25;
const RELOAD: f32 = 0.18;

impl ShooterStage {
    pub(super) fn draw_tank(&self, scene: &mut Scene, camera: Camera, now: f32, options: DisplayOptions) {
        let (shape, guide) = (self.layout.shape, self.rested.puzzle.setup().guide.max(options.guide));
        let is_aiming = !self.script.is_running() && self.dragged_aim() != Some(None);
        let shot = is_aiming.then(|| Shot::preview(&self.rested, self.aiming.aim())).flatten();
        let is_alarmed = self.is_crowded() && !self.rested.progress().is_over();
        // What moves for ever holds still for a player who asks for less motion.
        let ticking = if options.reduced_motion { 0.0 } else { now };

        shooter_board::draw_water(scene, camera, shape, if is_alarmed { ease::pulse(ticking, 1.2) } else { 0.0 });
        if let Some(shot) = shot.as_ref().filter(|_| guide == Guide::Full) {
            shot.draw_halos(scene, camera, 0.75 + 0.25 * ease::pulse(ticking, 1.2));
        }
        self.draw_bubbles(scene, camera, now, self.is_on_last_pip() && !options.reduced_motion);
        let lowered = self.layout.ceiling as f32 - if self.is_ceiling_sliding { 1.0 - self.slid(now) } else { 0.0 };
        shooter_board::draw_ceiling(scene, camera, shape, lowered);
        self.draw_hint(scene, camera, ticking);
        if let Some(shot) = shot {
            shot.draw_path(scene, camera, guide, ticking);
        }
        self.draw_flying(scene, camera, now);
        self.draw_launcher(scene, camera, now);
        shooter_board::draw_frame(scene, camera, shooter_board::inside(shape));
        // The base is below the window unless the tank stands clear of the floor.
        shooter_board::draw_bar(scene, camera, shooter_board::inside(shape), shooter_board::inside(shape).max().y);
        if let Some((left, of)) = self.pips() {
            shooter_board::draw_pips(scene, camera, shape, left, of);
        }
    }

    fn draw_bubbles(&self, scene: &mut Scene, camera: Camera, now: f32, trembling: bool) {
        let (nudge, slid) = (ease::spring(ease::progress(now, self.struck_at, NUDGE)), self.slid(now));
        let is_lost = matches!(self.rested.progress().status, Status::Lost(_));
        for (place, cell) in Place::each(&self.rows).filter(|(_, cell)| !cell.is_empty()) {
            let home = shooter_board::centre(self.layout, place);
            let pushed = (home - self.struck).normalize_or(Vec2::NEG_Y)
                * 0.2
                * (1.0 - home.distance(self.struck) / 3.0).max(0.0);
            let tremble = (now * 38.0 + place.row as f32 * 2.0).sin() * 0.018 * f32::from(trembling);
            let centre = home + pushed * nudge + vec2(tremble, (slid - 1.0) * shooter_board::ROW);
            let is_arriving = place.row == 0 && !self.is_ceiling_sliding;
            shooter_board::draw_bubble(scene, camera, cell, centre).fade(if is_arriving {
                (slid * 2.0).min(1.0)
            } else {
                1.0
            });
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
        let (octopus, pivot) = (Octopus::beside_launcher(shape), shooter_board::vector(shape.launcher()));
        let mood = match seen.progress.status {
            Status::Won => Art::OctopusHappy,
            Status::Lost(_) => Art::OctopusSad,
            _ if now < self.popped_until + 0.45 => Art::OctopusHappy,
            _ if self.is_crowded() => Art::OctopusWorried,
            _ => Art::OctopusCalm,
        };
        shooter_board::draw_launcher(
            scene,
            camera,
            shape,
            aim,
            ease::there_and_back(ease::progress(now, self.fired_at, 0.22).sqrt()),
        );
        octopus.draw(scene, camera, mood, pivot + shooter_board::heading(aim) * 6.0, now);
        if seen.progress.is_over() {
            return;
        }

        let ((hand, held_size), loaded) = (octopus.hand(), ease::progress(now, self.loaded_at, RELOAD));
        let mut draw = |piece, at: Vec2, size| {
            _ = shooter_board::draw_bubble(scene, camera, Cell::of(piece), at).scale(camera.to_screen(at), size)
        };
        draw(seen.launcher.next(), hand, held_size * ease::overshoot(loaded));
        if !self.is_spent {
            let tossed = hand.lerp(pivot, loaded) - vec2(0.0, 0.7 * ease::there_and_back(loaded));
            draw(seen.launcher.loaded(), tossed, held_size + (1.0 - held_size) * loaded);
        }
        if self.rested.puzzle.setup().swap {
            let icon = camera.square(hand + vec2(0.12, -0.72), 0.7);
            if self.hint.is_some_and(Move::is_exchange) {
                scene.add(Art::Ring, camera.square(hand, 1.5)).scale(0.8 + 0.2 * ease::pulse(now, 1.5));
                scene.add(Art::IconSwap, icon).scale(0.8 + 0.3 * ease::pulse(now, 2.0));
                scene.add(Art::IconHint, camera.square(hand + vec2(0.12, -1.45), 0.7));
            } else {
                scene.add(Art::IconSwap, icon).scale(0.55).fade(0.55);
            }
        }
    }

    fn draw_flying(&self, scene: &mut Scene, camera: Camera, now: f32) {
        let Some(Flying { flight, piece, start, speed }) = &self.flying else { return };
        let flown = f64::from((now - start) * speed).min(flight.length());
        let squash = flight.bounces().map(|bounce| 1.0 - (bounce - flown).abs() as f32).fold(0.0, f32::max) * 0.25;
        let centre = shooter_board::vector(flight.at(flown));
        let bubble = shooter_board::draw_bubble(scene, camera, Cell::of(*piece), centre);
        bubble.transform(camera.to_screen(centre), vec2(0.999 - squash, 1.0 + squash / 2.0), 0.0);
    }

    fn draw_hint(&self, scene: &mut Scene, camera: Camera, now: f32) {
        let Some(Move::Shooter(shooter::Move::Shoot(aim))) = self.hint else { return };
        let Some(shot) = Shot::preview(&self.rested, aim) else { return };
        scene.group(|scene| shot.draw_path(scene, camera, Guide::Full, now)).fade(0.55);
        let landing = camera.square(shooter_board::centre(self.layout, shot.landing), 1.5);
        scene.add(Art::Ring, landing).scale(0.8 + 0.2 * ease::pulse(now, 1.5));
        scene.add(Art::IconHint, landing).scale(0.4);
    }
}
