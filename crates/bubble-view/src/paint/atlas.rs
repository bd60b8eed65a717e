//! Turning scenes into textured quads, with no frame held up by an image that is new.
//!
//! New images are rasterised on other threads. For the frame or two that this takes, each has a
//! stand-in if there is one: the same thing at another size, or whatever it is replacing.

use std::collections::HashMap;
use std::mem::discriminant;

use bubble_storage::Worker;
use glam::Vec2;

use super::pages::{PageId, Pages, Slot, Textures};
use super::painter::{ImageKey, Placement};
use super::raster_worker::{RasterQueue, RasterWorker, Rasteriser, Sighting};
use crate::art::Art;
use crate::geometry::Rect;
use crate::scene::{Image, Scene, Sprite};

/// Part of a texture, placed on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub page: PageId,
    /// In fractions of the page.
    pub source: Rect,
    pub centre: Vec2,
    pub size: Vec2,
    pub rotation: f32,
    pub opacity: f32,
}

/// How much of a frame could be shown. Unless it is whole, the same scene will soon look better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Readiness {
    #[default]
    Whole,
    WithStandIns,
    WithGaps,
}

/// The images that a window's scenes use. A frame is `begin_frame`, `arrange` for each scene, then `end_frame`.
pub struct Atlas {
    pages: Pages,
    /// A backdrop takes many frames, so it has a worker of its own.
    backdrops: RasterQueue,
    others: RasterQueue,
    /// What may stand in: the images that have just arrived, and then those of the last frame.
    recent: Vec<Sighting>,
    shown: Vec<Sighting>,
    missing: HashMap<ImageKey, Rect>,
    readiness: Readiness,
}

impl Atlas {
    /// Images are made by workers that `new_worker` gives.
    pub fn new<W: Worker + 'static>(new_worker: impl Fn() -> W) -> Self {
        Self::with_rasterisers([(); 2].map(|()| RasterWorker::new(new_worker())))
    }

    pub fn with_rasterisers([backdrops, others]: [impl Rasteriser + 'static; 2]) -> Self {
        Self {
            pages: Pages::default(),
            backdrops: RasterQueue::new(backdrops),
            others: RasterQueue::new(others),
            recent: Vec::new(),
            shown: Vec::new(),
            missing: HashMap::new(),
            readiness: Readiness::Whole,
        }
    }

    /// Begins on the images of a scene, so that they are made while a window opens.
    pub fn preparing(mut self, scene: &Scene) -> Self {
        self.missing = scene.visible().map(|sprite| (ImageKey::of(sprite), sprite.rect)).collect();
        self.end_frame();
        self
    }

    /// Waits for the images that are being made, so that the next frame has them.
    pub fn wait(&mut self) {
        self.others.wait();
        self.backdrops.wait();
    }

    /// For when the graphics driver has thrown the textures away.
    pub fn forget_textures(&mut self) {
        self.pages = Pages::default();
    }

    /// Starts a frame in a window of some size, and brings `textures` up to date.
    pub fn begin_frame(&mut self, window: Vec2, textures: &mut impl Textures) {
        let arrived = self.backdrops.collect().into_iter().chain(self.others.collect());
        let rasters;
        (self.recent, rasters) = arrived.map(|(wanted, raster)| (wanted.clone(), (wanted.key, raster))).unzip();
        self.recent.append(&mut self.shown);
        self.pages.begin_frame(window, rasters, textures);
    }

    /// The quads that show a scene until the next frame.
    pub fn arrange(&mut self, scene: &Scene) -> Vec<Quad> {
        let mut quads = Vec::with_capacity(scene.sprites.len());
        for sprite in scene.visible() {
            let wanted = ImageKey::of(sprite);
            let found = match self.pages.find(&wanted) {
                Some(slot) => Some((wanted, slot)),
                None => self.stand_in(wanted, sprite, scene),
            };
            let Some((key, slot)) = found else { continue };
            let Placement { centre, size } = sprite.placement(&key, slot.inked);
            let (rotation, opacity) = (sprite.rotation, sprite.opacity.min(1.0));
            quads.push(Quad { page: slot.page, source: slot.source, centre, size, rotation, opacity });
            self.shown.push(Sighting { key, rect: sprite.rect });
        }
        quads
    }

    /// Orders the images that the frame lacked.
    pub fn end_frame(&mut self) -> Readiness {
        let (backdrops, others) = (self.missing.drain().map(|(key, rect)| Sighting { key, rect }))
            .partition(|wanted| matches!(wanted.key.image, Image::Art(Art::Backdrop(_))));
        self.backdrops.order(backdrops);
        self.others.order(others);
        std::mem::take(&mut self.readiness)
    }

    /// Notes that an image is missing, and finds the nearest stand-in for it.
    fn stand_in(&mut self, wanted: ImageKey, sprite: &Sprite, scene: &Scene) -> Option<(ImageKey, Slot)> {
        self.missing.insert(wanted, sprite.rect);
        let distance = |seen: &&Sighting| distance(seen.rect, sprite.rect);
        let stand_in = (self.recent.iter())
            .filter(|seen| is_alike(seen, sprite) || is_replaced(seen, sprite, scene))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .and_then(|seen| Some((seen.key.clone(), self.pages.find(&seen.key)?)));
        self.readiness =
            self.readiness.max(if stand_in.is_some() { Readiness::WithStandIns } else { Readiness::WithGaps });
        stand_in
    }
}

/// Whether a sprite shows the same thing but for its size.
fn is_alike(seen: &Sighting, sprite: &Sprite) -> bool {
    match (&seen.key.image, &sprite.image) {
        (Image::Text(one), Image::Text(other)) => {
            let scale = sprite.rect.size / seen.rect.size;
            one.words == other.words && one.ink == other.ink && scale.max_element() < 1.2 * scale.min_element()
        }
        (Image::Panel(one), Image::Panel(other)) => one.fill == other.fill && one.border == other.border,
        (one, other) => one == other,
    }
}

/// Whether a sprite takes the place of something of its kind that has gone, as a new score does.
fn is_replaced(seen: &Sighting, by: &Sprite, scene: &Scene) -> bool {
    let is_there = |sprite: &Sprite| distance(seen.rect, sprite.rect) < sprite.rect.size.min_element() / 3.0;
    discriminant(&seen.key.image) == discriminant(&by.image)
        && is_there(by)
        && !scene.visible().any(|sprite| is_there(sprite) && sprite.image == seen.key.image)
}

fn distance(one: Rect, other: Rect) -> f32 {
    (one.min - other.min).abs().max((one.max() - other.max()).abs()).max_element()
}
