//! The draw list.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::art::Art;
use crate::geometry::Rect;
use crate::ink::{self, Ink};

/// What a sprite shows. It is rasterised at the sprite's size, once, and kept.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Image {
    Art(Art),
    /// A plain rectangle.
    Fill(Ink),
    Panel(Panel),
    Text(Text),
}

/// A rounded rectangle, shaded from top to bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Panel {
    pub fill: [Ink; 2],
    pub border: Ink,
    /// In quarters of a pixel.
    pub(crate) border_width: u16,
    pub(crate) radius: u16,
}

impl Panel {
    pub fn new(fill: Ink, radius: f32) -> Self {
        Self { fill: [fill; 2], border: ink::CLEAR, border_width: 0, radius: radius as u16 }
    }

    /// With ends as round as they can be; in a square, a disc.
    pub fn round(fill: Ink) -> Self {
        Self::new(fill, f32::MAX)
    }

    /// The dark glass that text stands on. `unit` is the size of a design pixel.
    pub fn glass(unit: f32) -> Self {
        let glass = Self::new(Ink::rgb(0x10366b).faded(0.82), 22.0 * unit);
        glass.shaded_to(ink::NAVY.faded(0.82)).bordered(ink::AQUA.faded(0.45), 2.0 * unit)
    }

    /// With nothing showing through it.
    pub fn opaque(self) -> Self {
        Self { fill: self.fill.map(|ink| ink.faded(1.0)), ..self }
    }

    pub fn shaded_to(self, bottom: Ink) -> Self {
        Self { fill: [self.fill[0], bottom], ..self }
    }

    pub fn bordered(self, border: Ink, width: f32) -> Self {
        Self { border, border_width: (4.0 * width.max(1.0)) as u16, ..self }
    }
}

/// Where lines of text sit across their sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Align {
    Left,
    Centre,
}

/// Words in the middle of their sprite. They wrap, then shrink, to stay inside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Text {
    pub words: String,
    /// In pixels.
    pub size: u16,
    /// It shrinks no further than this, and is cut short instead.
    pub least_size: u16,
    pub ink: Ink,
    pub outline: Option<Ink>,
    pub align: Align,
}

impl Text {
    /// No panel has room for more, and shaping a megabyte would stall a frame.
    const LONGEST: usize = 2000;

    /// The smallest that can be read on a phone.
    pub const LEGIBLE: u16 = 12;

    pub fn new(words: impl AsRef<str>, size: f32) -> Self {
        let words = words.as_ref().chars().take(Self::LONGEST).collect();
        let size = (size.round() as u16).max(1);
        // What is small already is in a picture that is too small to be read in any case.
        let least_size = if size < Self::LEGIBLE { size.div_ceil(2) } else { Self::LEGIBLE.max(size / 2) };
        Self { words, size, least_size, ink: ink::WHITE, outline: None, align: Align::Centre }
    }

    pub fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub fn outlined(self, outline: Ink) -> Self {
        Self { outline: Some(outline), ..self }
    }

    pub fn on_left(self) -> Self {
        Self { align: Align::Left, ..self }
    }
}

macro_rules! images_from {
    ($($variant:ident($source:ty)),*) => {$(
        impl From<$source> for Image {
            fn from(source: $source) -> Self {
                Self::$variant(source)
            }
        }
    )*};
}

images_from!(Art(Art), Fill(Ink), Panel(Panel), Text(Text));

/// An image in a rectangle of pixels, stretched and turned about its centre.
///
/// Animate with `stretch` rather than the rectangle's size, which would rasterise it each frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub image: Image,
    pub rect: Rect,
    pub stretch: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    pub opacity: f32,
}

impl Sprite {
    pub fn scale(&mut self, by: f32) -> &mut Self {
        self.stretch(Vec2::splat(by))
    }

    pub fn stretch(&mut self, by: Vec2) -> &mut Self {
        self.stretch *= by;
        self
    }

    pub fn turn(&mut self, radians: f32) -> &mut Self {
        self.rotation += radians;
        self
    }

    pub fn fade(&mut self, opacity: f32) -> &mut Self {
        self.opacity *= opacity;
        self
    }
}

/// Everything in one frame, from the back to the front.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub size: Vec2,
    pub sprites: Vec<Sprite>,
}

impl Scene {
    pub fn new(size: Vec2) -> Self {
        Self { size, sprites: Vec::with_capacity(512) }
    }

    pub fn area(&self) -> Rect {
        Rect::of_size(self.size)
    }

    pub fn add(&mut self, image: impl Into<Image>, rect: Rect) -> &mut Sprite {
        self.sprites.push_mut(Sprite { image: image.into(), rect, stretch: Vec2::ONE, rotation: 0.0, opacity: 1.0 })
    }

    /// Draws some sprites, and gives them back to be changed together.
    pub fn group(&mut self, draw: impl FnOnce(&mut Self)) -> Group<'_> {
        let first = self.sprites.len();
        draw(self);
        Group(&mut self.sprites[first..])
    }

    /// For a screen that has `factor` pixels to each point that the scene was laid out in.
    pub fn scaled(mut self, factor: f32) -> Self {
        let scale = |length: &mut u16| *length = (f32::from(*length) * factor).round() as u16;
        self.size = (self.size * factor).round();
        for sprite in &mut self.sprites {
            sprite.rect = Rect { min: sprite.rect.min * factor, size: sprite.rect.size * factor };
            match &mut sprite.image {
                Image::Panel(panel) => [&mut panel.radius, &mut panel.border_width].map(scale),
                Image::Text(text) => [&mut text.size, &mut text.least_size].map(scale),
                Image::Art(_) | Image::Fill(_) => continue,
            };
        }
        self
    }

    pub(crate) fn visible(&self) -> impl Iterator<Item = &Sprite> {
        self.sprites.iter().filter(|sprite| {
            sprite.opacity > 0.004 && sprite.rect.size.min_element() >= 0.5 && sprite.stretch.abs().min_element() > 0.0
        })
    }

    /// The words on show, for tests to read.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.sprites.iter().filter_map(|sprite| match &sprite.image {
            Image::Text(text) => Some((text.words.as_str(), sprite.rect)),
            _ => None,
        })
    }
}

/// Sprites that move as one thing.
#[derive(Debug)]
pub struct Group<'a>(&'a mut [Sprite]);

impl Group<'_> {
    pub fn fade(self, opacity: f32) -> Self {
        self.0.iter_mut().for_each(|sprite| sprite.opacity *= opacity);
        self
    }

    pub fn shift(self, by: Vec2) -> Self {
        self.0.iter_mut().for_each(|sprite| sprite.rect.min += by);
        self
    }

    /// Stretches, then turns, about a point.
    pub(crate) fn transform(self, pivot: Vec2, stretch: Vec2, radians: f32) -> Self {
        for sprite in self.0.iter_mut() {
            let centre = pivot + Vec2::from_angle(radians).rotate((sprite.rect.centre() - pivot) * stretch);
            sprite.stretch(stretch).turn(radians).rect = Rect::centred(centre, sprite.rect.size);
        }
        self
    }

    pub fn scale(self, pivot: Vec2, by: f32) -> Self {
        self.transform(pivot, Vec2::splat(by), 0.0)
    }
}
