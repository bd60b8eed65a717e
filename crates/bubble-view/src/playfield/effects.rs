//! Sparks, falling pieces, floating words and sounds. They are only for show, and never hold up input.

use std::f32::consts::TAU;

use bubble_model::{Cell, Dice, Kind, Piece, Stream};
use glam::{Vec2, vec2};
use rust_i18n::t;

use crate::art::Art;
use crate::board::{draw_piece, ink_of};
use crate::cue::{Cue, Sound};
use crate::ease;
use crate::geometry::{Camera, Rect};
use crate::ink::{self, Ink};
use crate::scene::{Panel, Scene, Text};
use crate::words;

/// Past this, sparks are left out: no one would see them among the rest.
const CROWD: usize = 500;

#[derive(Clone, Debug)]
enum Look {
    Piece(Cell),
    Art(Art),
    Drop(Ink),
    Words(String, Ink),
}

/// Something whose whole life is decided when it is made.
#[derive(Clone, Debug)]
struct Particle {
    look: Look,
    size: Vec2,
    start: f32,
    duration: f32,
    from: Vec2,
    velocity: Vec2,
    gravity: f32,
    rotation: f32,
    spin: f32,
    /// At its start and its end.
    scale: [f32; 2],
    /// The share of its life after which it fades.
    fades_from: f32,
}

impl Particle {
    fn new(look: Look, from: Vec2, size: f32, start: f32, duration: f32) -> Self {
        let (size, velocity) = (Vec2::splat(size), Vec2::ZERO);
        Self {
            look,
            size,
            start,
            duration,
            from,
            velocity,
            gravity: 0.0,
            rotation: 0.0,
            spin: 0.0,
            scale: [1.0; 2],
            fades_from: 0.5,
        }
    }
}

/// Times are in seconds, and lengths in the board's units.
#[derive(Debug)]
pub(super) struct Effects {
    /// Leaves out what moves only for show.
    pub is_calm: bool,
    kind: Kind,
    particles: Vec<Particle>,
    /// Each with the time that it is due.
    cues: Vec<(f32, Cue)>,
    dice: Dice,
    shaken_at: f32,
}

impl Effects {
    pub fn new(kind: Kind) -> Self {
        Self {
            is_calm: false,
            kind,
            particles: Vec::new(),
            cues: Vec::new(),
            dice: Dice::new(0, Stream::Other),
            shaken_at: f32::MIN,
        }
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.dice.fraction()
    }

    /// The same sound many times at once would only be loud, so it is played once.
    pub fn sound(&mut self, cue: impl Into<Cue>, start: f32) {
        let cue = cue.into();
        if !self.cues.iter().any(|&(due, other)| other.sound == cue.sound && (due - start).abs() < 0.03) {
            self.cues.push((start, cue));
        }
    }

    pub fn take_cues(&mut self, now: f32) -> Vec<Cue> {
        self.cues.extract_if(.., |&mut (due, _)| due <= now).map(|(_, cue)| cue).collect()
    }

    /// A piece crosses the board.
    pub fn glide(&mut self, cell: Cell, from: Vec2, to: Vec2, start: f32, duration: f32) {
        let piece = Particle::new(Look::Piece(cell), from, 1.0, start, duration);
        let lift = (to - from).y / duration;
        let velocity = (to - from) / duration + vec2(0.0, 0.8 * lift);
        self.particles.push(Particle {
            velocity,
            gravity: -1.6 * lift / duration,
            scale: [0.5, 1.0],
            fades_from: 0.999,
            ..piece
        });
    }

    /// A piece swells and bursts.
    pub fn pop(&mut self, cell: Cell, at: Vec2, start: f32) {
        if cell.piece == Piece::Creature {
            return self.rescue(at, start);
        }
        let swell = Particle::new(Look::Piece(cell), at, 1.0, start, 0.11);
        self.particles.push(Particle { scale: [1.0, 1.25], fades_from: 0.7, ..swell });
        self.ring(at, 1.5, start + 0.08);
        self.sparks(at, ink_of(cell.piece), start + 0.08);
    }

    pub fn ring(&mut self, at: Vec2, size: f32, start: f32) {
        let ring = Particle::new(Look::Art(Art::Ring), at, size, start, 0.28);
        self.particles.push(Particle { scale: [0.55, 1.0], fades_from: 0.1, ..ring });
    }

    pub fn sparks(&mut self, at: Vec2, ink: Ink, start: f32) {
        for index in 0..if self.particles.len() < CROWD && !self.is_calm { 7 } else { 0 } {
            let (look, size) = if index % 3 == 0 { (Look::Art(Art::Spark), 0.5) } else { (Look::Drop(ink), 0.2) };
            let velocity = Vec2::from_angle(self.between(0.0, TAU)) * self.between(1.5, 3.8);
            let spark = Particle::new(look, at + velocity * 0.08, size, start, self.between(0.35, 0.6));
            self.particles.push(Particle { velocity, gravity: 6.0, spin: velocity.x, scale: [1.0, 0.3], ..spark });
        }
    }

    /// A fading copy of a moving piece.
    pub fn trail(&mut self, piece: Piece, at: Vec2, start: f32) {
        let drop = Particle::new(Look::Drop(ink_of(piece).faded(0.35)), at, 0.7, start, 0.2);
        self.particles.extend((!self.is_calm).then_some(Particle { scale: [1.0, 0.2], fades_from: 0.0, ..drop }));
    }

    /// A piece falls away with a little spin.
    pub fn drop(&mut self, cell: Cell, at: Vec2, start: f32) {
        if cell.piece == Piece::Creature {
            return self.rescue(at, start);
        }
        let (velocity, spin) = (vec2(self.between(-0.7, 0.7), self.between(-2.2, 0.0)), self.between(-3.0, 3.0));
        let piece = Particle::new(Look::Piece(cell), at, 1.0, start, 0.85);
        self.particles.push(Particle { velocity, spin, gravity: 20.0, fades_from: 0.6, ..piece });
    }

    /// A creature is let out and swims up and away.
    fn rescue(&mut self, at: Vec2, start: f32) {
        let (creature, across) =
            (Particle::new(Look::Art(Art::Creature), at, 1.4, start, 1.3), self.between(-1.0, 1.0));
        self.particles.push(Particle {
            velocity: vec2(across, 0.3),
            gravity: -4.0,
            scale: [0.7, 1.0],
            fades_from: 0.7,
            ..creature
        });
        self.sound(Sound::Rescue, start);
        self.ring(at, 2.0, start);
        self.sparks(at, ink::GOLD, start);
    }

    pub fn blast(&mut self, at: Vec2, size: f32, start: f32) {
        let blast = Particle::new(Look::Art(Art::Blast), at, 3.0, start, 0.4);
        self.particles.push(Particle { scale: [0.4, size / 3.0], fades_from: 0.3, spin: 1.0, ..blast });
        self.sound(Sound::Blast, start);
        self.shake(start);
    }

    pub fn beam(&mut self, from: Vec2, to: Vec2, width: f32, start: f32) {
        let beam = Particle::new(Look::Art(Art::Beam), from.midpoint(to), 1.0, start, 0.4);
        self.particles.push(Particle {
            size: vec2(from.distance(to), width),
            rotation: (to - from).to_angle(),
            fades_from: 0.35,
            ..beam
        });
    }

    pub fn points(&mut self, points: u64, at: Vec2, start: f32) {
        if points > 0 {
            self.float(format!("+{}", words::number(points)), ink::WHITE, at, 0.55, start);
        }
    }

    /// A word of praise for a move that took `pieces`, if it deserves one.
    pub fn praise(&mut self, pieces: usize, at: Vec2, start: f32) {
        let praise = match pieces {
            0..8 => return,
            8..14 => t!("praise.good"),
            14..22 => t!("praise.great"),
            _ => t!("praise.best"),
        };
        self.sound(Sound::Praise, start);
        self.announce(praise.into_owned(), at, start);
        self.shake(start);
    }

    pub fn announce(&mut self, words: String, at: Vec2, start: f32) {
        self.float(words, ink::GOLD, at, 0.9, start);
    }

    fn float(&mut self, words: String, ink: Ink, at: Vec2, size: f32, start: f32) {
        let words = Particle::new(Look::Words(words, ink), at, size, start, 1.0);
        self.particles.push(Particle { velocity: vec2(0.0, -0.6), scale: [0.6, 1.0], fades_from: 0.65, ..words });
    }

    pub fn shake(&mut self, start: f32) {
        if !self.is_calm {
            self.shaken_at = start;
        }
    }

    /// How far the board is shaken from its place.
    pub fn shaking(&self, now: f32) -> Vec2 {
        let share = ease::progress(now, self.shaken_at, 0.3);
        vec2((share * 31.0).sin(), (share * 23.0).sin()) * 0.07 * (1.0 - share)
    }

    pub fn forget_finished(&mut self, now: f32) {
        self.particles.retain(|particle| now < particle.start + particle.duration);
        // No one is listening to these.
        self.cues.retain(|&(due, _)| now < due + 1.0);
    }

    pub fn is_empty(&self) -> bool {
        self.particles.is_empty()
    }

    pub fn draw(&self, scene: &mut Scene, camera: Camera, now: f32) {
        // A piece that is waiting its turn to go is still seen in its place. Words go on top.
        let shown = || {
            self.particles.iter().filter(|particle| now >= particle.start || matches!(particle.look, Look::Piece(_)))
        };
        let is_words = |particle: &&Particle| matches!(particle.look, Look::Words(..));
        for particle in shown().filter(|particle| !is_words(particle)).chain(shown().filter(is_words)) {
            self.draw_particle(scene, camera, particle, (now - particle.start).max(0.0));
        }
    }

    fn draw_particle(&self, scene: &mut Scene, camera: Camera, particle: &Particle, age: f32) {
        let share = age / particle.duration;
        let centre = particle.from + (particle.velocity + vec2(0.0, particle.gravity * age / 2.0)) * age;
        let (rect, mut stretch) = (camera.rect(Rect::centred(centre, particle.size)), Vec2::ONE);
        let group = scene.group(|scene| match &particle.look {
            Look::Piece(cell) => _ = draw_piece(scene, self.kind, *cell, rect),
            Look::Art(Art::Beam) => {
                // Beams come in every length, and one raster serves them all.
                stretch = particle.size / vec2(6.0, 1.0);
                scene.add(Art::Beam, camera.rect(Rect::centred(centre, vec2(6.0, 1.0))));
            }
            Look::Art(art) => _ = scene.add(*art, rect),
            Look::Drop(ink) => _ = scene.add(Panel::round(*ink), rect),
            Look::Words(words, ink) => {
                let text = Text::new(words, rect.size.y).inked(*ink).outlined(Ink::rgb(0x0b3f6e));
                scene.add(text, Rect::centred(rect.centre(), rect.size * vec2(9.0, 1.5)));
            }
        });
        let grown = if let Look::Words(..) = particle.look {
            ease::overshoot((share * 4.0).min(1.0))
        } else {
            ease::out(share)
        };
        let scale = particle.scale[0] + (particle.scale[1] - particle.scale[0]) * grown;
        let opacity = 1.0 - ease::progress(share, particle.fades_from, 1.0 - particle.fades_from);
        group.transform(rect.centre(), stretch * scale, particle.rotation + particle.spin * age).fade(opacity);
    }
}
