//! Keeping rasterised images in a few textures, so that a frame is a few draw calls.

use std::collections::{BTreeMap, HashMap};
use std::thread::JoinHandle;

use glam::{UVec2, Vec2, uvec2};
use guillotiere::{AllocId, AtlasAllocator, size2};
use resvg::tiny_skia::Pixmap;

use super::painter::{Painter, Placement, Raster};
use crate::art::Art;
use crate::geometry::Rect;
use crate::scene::{Image, Scene, Sprite};

/// Names one texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageId(u32);

/// The textures of a window library.
pub trait Textures {
    fn create(&mut self, page: PageId, pixels: &Pixmap);
    fn write(&mut self, page: PageId, at: UVec2, pixels: &Pixmap);
    fn free(&mut self, page: PageId);
}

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

/// An image, and the size that it is rasterised at.
type Key = (Image, UVec2);

/// The height of the blurred backdrop that stands in for one that is being drawn.
const SKETCH: u32 = 45;

const LARGEST_PAGE: u32 = 4096;

struct Page {
    size: UVec2,
    /// `None` for a page that one large image has to itself.
    allocator: Option<AtlasAllocator>,
}

struct Entry {
    page: PageId,
    allocation: Option<AllocId>,
    source: Rect,
    offset: Vec2,
    pixels: Vec2,
    last_frame: u64,
}

/// A cache of images in textures. What is not in use makes way when it is full, so it stays small.
#[derive(Default)]
pub struct Atlas {
    painter: Painter,
    pages: BTreeMap<PageId, Page>,
    entries: HashMap<Key, Entry>,
    /// Rasters that were made ahead of their use.
    ready: HashMap<Key, Raster>,
    /// A backdrop takes many frames to draw, so another thread does that.
    backdrop: Option<(Key, JoinHandle<Option<Raster>>)>,
    pages_made: u32,
    page_side: u32,
    /// The frame at which the shared pages were last emptied.
    repacked_at: u64,
    frame: u64,
}

impl Atlas {
    /// An atlas that has done the slow part of showing a scene, for a thread to make while a window opens.
    pub fn prepared_for(scene: &Scene) -> Self {
        let mut atlas = Self::default();
        for sprite in scene.sprites.iter().filter(|sprite| sprite.is_visible()).chain(&scene.upcoming) {
            let key = (sprite.image.clone(), sprite.raster_size());
            if !atlas.ready.contains_key(&key) {
                atlas.ready.extend(atlas.painter.raster(&key.0, key.1).map(|raster| (key, raster)));
            }
        }
        atlas
    }

    /// Whether the last frame had all that it needed, rather than a stand-in.
    pub fn is_settled(&self) -> bool {
        self.backdrop.is_none()
    }

    /// Starts a frame in a window of some size. Large images that the last one did not use are freed.
    pub fn begin_frame(&mut self, window: Vec2, textures: &mut impl Textures) {
        self.evict(|_, entry| entry.allocation.is_none(), textures);
        self.ready.retain(|_, _| self.frame == 0);
        self.frame += 1;
        if let Some((key, thread)) = self.backdrop.take_if(|(_, thread)| thread.is_finished()) {
            self.ready.extend(thread.join().ok().flatten().map(|raster| (key, raster)));
        }
        self.page_side =
            (window.min_element() as u32).next_power_of_two().clamp(1024, LARGEST_PAGE).max(self.page_side);
        if self.pages.values().filter(|page| page.allocator.is_some()).count() > 1 {
            self.repack(textures);
        }
    }

    /// Sprites from two shared pages alternate, at a draw call each, so all start again in one. If
    /// that has just been tried, the page must be larger.
    fn repack(&mut self, textures: &mut impl Textures) {
        if self.repacked_at + 2 > self.frame && self.repacked_at > 0 {
            if self.page_side == LARGEST_PAGE {
                return;
            }
            self.page_side *= 2;
        }
        self.repacked_at = self.frame;
        self.evict(|_, entry| entry.allocation.is_some(), textures);
    }

    /// The quads that show a scene until the next frame, with `textures` brought up to date for them.
    pub fn arrange(&mut self, scene: Scene, textures: &mut impl Textures) -> Vec<Quad> {
        if !scene.upcoming.is_empty() {
            let sprites = scene
                .upcoming
                .into_iter()
                .map(|sprite| Sprite { opacity: 1.0, stretch: Vec2::ONE, ..sprite })
                .collect();
            self.arrange(Scene { sprites, ..Scene::new(scene.size) }, textures);
        }
        let mut quads = Vec::with_capacity(scene.sprites.len());
        for sprite in scene.sprites.into_iter().filter(|sprite| sprite.is_visible()) {
            let (size, is_backdrop) = (sprite.raster_size(), matches!(sprite.image, Image::Art(Art::Backdrop(_))));
            let mut key = (sprite.image.clone(), size);
            if is_backdrop && !self.entries.contains_key(&key) {
                key = self.backdrop_or_stand_in(key);
            }
            if !self.entries.contains_key(&key) {
                let Some(raster) = self.ready.remove(&key).or_else(|| self.painter.raster(&key.0, key.1)) else {
                    continue;
                };
                let entry = self.store(&raster, matches!(key.0, Image::Fill(_)) || key.1 != size, textures);
                self.entries.insert(key.clone(), entry);
            }
            let Some(entry) = self.entries.get_mut(&key) else { continue };
            entry.last_frame = self.frame;
            let Placement { centre, size } =
                sprite.placement(entry.offset, if is_backdrop { size.as_vec2() } else { entry.pixels });
            let (rotation, opacity) = (sprite.rotation, sprite.opacity.min(1.0));
            quads.push(Quad { page: entry.page, source: entry.source, centre, size, rotation, opacity });
        }
        quads
    }

    /// The backdrop if it is ready. If not, it is set going, and the largest one like it stands in.
    fn backdrop_or_stand_in(&mut self, wanted: Key) -> Key {
        if self.ready.contains_key(&wanted) {
            return wanted;
        }
        self.backdrop.get_or_insert_with(|| {
            let (image, size) = wanted.clone();
            (wanted.clone(), std::thread::spawn(move || Painter::default().raster(&image, size)))
        });
        let alike = self.entries.keys().filter(|key| key.0 == wanted.0).max_by_key(|key| key.1.element_product());
        alike
            .cloned()
            .unwrap_or_else(|| (wanted.0, (wanted.1 * SKETCH / wanted.1.y).clamp(UVec2::splat(4), UVec2::splat(512))))
    }

    fn store(&mut self, raster: &Raster, is_stretched: bool, textures: &mut impl Textures) -> Entry {
        let (size, page_side) = (uvec2(raster.pixmap.width(), raster.pixmap.height()), self.page_side);
        let (page, allocation, at) =
            if size.max_element() + 2 > page_side || size.element_product() > page_side.pow(2) / 8 {
                (self.add_page(&raster.pixmap, None, textures), None, UVec2::ZERO)
            } else {
                let (page, allocation, at) = self.make_room(size + 2, textures);
                textures.write(page, at, &with_margin(&raster.pixmap));
                (page, Some(allocation), at + 1)
            };
        // What is stretched far must not blend with the margin.
        let inset = f32::from(is_stretched);
        let (area, page_size) =
            (Rect { min: at.as_vec2(), size: size.as_vec2() }.shrunk(inset, inset), self.pages[&page].size.as_vec2());
        let source = Rect { min: area.min / page_size, size: area.size / page_size };
        Entry { page, allocation, source, offset: raster.offset, pixels: size.as_vec2(), last_frame: self.frame }
    }

    /// Old text goes first, since scores leave a lot of it; then anything old; then a page is added.
    fn make_room(&mut self, size: UVec2, textures: &mut impl Textures) -> (PageId, AllocId, UVec2) {
        let page_side = self.page_side;
        for attempt in 0.. {
            let found = self.pages.iter_mut().find_map(|(&id, page)| {
                let allocation = page.allocator.as_mut()?.allocate(size2(size.x as i32, size.y as i32))?;
                Some((id, allocation.id, uvec2(allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32)))
            });
            match (found, attempt) {
                (Some(found), _) => return found,
                (None, 0) => self.evict(|image, _| matches!(image, Image::Text(_)), textures),
                (None, 1) => self.evict(|_, _| true, textures),
                (None, _) => {
                    let allocator = Some(AtlasAllocator::new(size2(page_side as i32, page_side as i32)));
                    self.add_page(&Pixmap::new(page_side, page_side).expect("a page has a size"), allocator, textures);
                }
            }
        }
        unreachable!("a new page has room")
    }

    fn add_page(&mut self, pixels: &Pixmap, allocator: Option<AtlasAllocator>, textures: &mut impl Textures) -> PageId {
        self.pages_made += 1;
        let id = PageId(self.pages_made);
        textures.create(id, pixels);
        self.pages.insert(id, Page { size: uvec2(pixels.width(), pixels.height()), allocator });
        id
    }

    /// Drops the chosen images unless this frame has used them, and the pages that leaves empty.
    fn evict(&mut self, is_chosen: impl Fn(&Image, &Entry) -> bool, textures: &mut impl Textures) {
        let frame = self.frame;
        for (_, entry) in
            self.entries.extract_if(|(image, _), entry| entry.last_frame < frame && is_chosen(image, entry))
        {
            let allocator = self.pages.get_mut(&entry.page).and_then(|page| page.allocator.as_mut());
            let is_empty = allocator.zip(entry.allocation).is_none_or(|(allocator, allocation)| {
                allocator.deallocate(allocation);
                allocator.is_empty()
            });
            if is_empty {
                self.pages.remove(&entry.page);
                textures.free(entry.page);
            }
        }
    }
}

/// With a clear pixel all round, so that neighbours on a page never bleed in.
fn with_margin(pixmap: &Pixmap) -> Pixmap {
    let mut larger = Pixmap::new(pixmap.width() + 2, pixmap.height() + 2).expect("it is smaller than a page");
    let width = pixmap.width() as usize;
    for (to, from) in larger.pixels_mut().chunks_mut(width + 2).skip(1).zip(pixmap.pixels().chunks(width)) {
        to[1..=width].copy_from_slice(from);
    }
    larger
}
