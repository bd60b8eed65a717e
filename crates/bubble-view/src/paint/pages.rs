//! Keeping rasters in textures: the large ones in a page each, and the rest in one that they share,
//! so that a frame is a few draw calls.

use std::cmp::Reverse;
use std::collections::HashMap;

use glam::{UVec2, Vec2, uvec2};
use guillotiere::{AllocId, AtlasAllocator, size2};
use resvg::tiny_skia::Pixmap;

use super::painter::{ImageKey, Raster};
use crate::geometry::Rect;
use crate::scene::Image;

const SMALLEST_SIDE: u32 = 1024;
const LARGEST_SIDE: u32 = 4096;

/// The frames for which unused words are kept. A score that counts up leaves new ones in every frame.
const TEXT_LIFE: u64 = 30;

/// Names one texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PageId(u32);

/// The textures of a window library.
pub trait Textures {
    fn create(&mut self, page: PageId, pixels: &Pixmap);
    fn write(&mut self, page: PageId, at: UVec2, pixels: &Pixmap);
    fn free(&mut self, page: PageId);
}

type Rasters = Vec<(ImageKey, Raster)>;

/// Where a raster is kept.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub page: PageId,
    /// In fractions of the page.
    pub source: Rect,
    /// The part of its sprite that it covers, in pixels.
    pub inked: Rect,
}

struct Entry {
    slot: Slot,
    /// In the shared page. The pixels are kept so that it can be packed again.
    share: Option<(AllocId, Raster)>,
    last_frame: u64,
}

#[derive(Default)]
pub(super) struct Pages {
    entries: HashMap<ImageKey, Entry>,
    shared: Option<(PageId, AtlasAllocator)>,
    pages_made: u32,
    frame: u64,
}

impl Pages {
    /// Where a raster is, for use in this frame.
    pub fn find(&mut self, key: &ImageKey) -> Option<Slot> {
        let entry = self.entries.get_mut(key)?;
        entry.last_frame = self.frame;
        Some(entry.slot)
    }

    /// Lets go of what has had its time, and takes in new rasters. Nothing moves until the next frame.
    pub fn begin_frame(&mut self, window: Vec2, mut rasters: Rasters, textures: &mut impl Textures) {
        let frame = self.frame;
        self.take(textures, |key, entry| match (&entry.share, &key.image) {
            (None, _) => entry.last_frame < frame,
            (_, Image::Text(_)) => entry.last_frame + TEXT_LIFE < frame,
            _ => false,
        });
        self.frame += 1;

        let least_side = (window.min_element() as u32).next_power_of_two().clamp(SMALLEST_SIDE, LARGEST_SIDE);
        let is_large =
            |size: UVec2| size.max_element() + 2 > least_side || size.element_product() > least_side.pow(2) / 8;
        let mut alone: Vec<_> = rasters.extract_if(.., |(_, raster)| is_large(raster.size())).collect();
        let is_large_enough = self.shared.as_ref().is_some_and(|(_, allocator)| side_of(allocator) >= least_side);
        if is_large_enough {
            rasters = self.share(rasters, textures);
        }
        if !is_large_enough || !rasters.is_empty() {
            alone.extend(self.repack(least_side, rasters, textures));
        }
        for (key, raster) in alone {
            let (page, source) = (self.add_page(&raster.pixmap, textures), Rect::of_size(Vec2::ONE));
            let slot = Slot { page, source, inked: raster.inked() };
            self.entries.insert(key, Entry { slot, share: None, last_frame: self.frame });
        }
    }

    /// Starts the shared page again with some new rasters and those in use, and gives back any that do not fit.
    fn repack(&mut self, least_side: u32, mut rasters: Rasters, textures: &mut impl Textures) -> Rasters {
        let taken = self.take(textures, |_, entry| entry.share.is_some());
        let in_use = taken.into_iter().filter(|(_, entry)| entry.last_frame + 1 >= self.frame);
        rasters.extend(in_use.filter_map(|(key, entry)| Some((key, entry.share?.1))));
        rasters.sort_by_key(|(_, raster)| Reverse(raster.size().y));

        // A third of the page is left spare, so that this is seldom needed.
        let area: f32 = rasters.iter().map(|(_, raster)| raster.size().element_product() as f32).sum();
        let side = ((1.5 * area).sqrt() as u32).next_power_of_two().clamp(least_side, LARGEST_SIDE);
        let page = match self.shared.take() {
            Some((page, allocator)) if side_of(&allocator) == side => page,
            other => {
                if let Some((page, _)) = other {
                    textures.free(page);
                }
                self.add_page(&Pixmap::new(side, side).expect("a page has a size"), textures)
            }
        };
        self.shared = Some((page, AtlasAllocator::new(size2(side as i32, side as i32))));
        self.share(rasters, textures)
    }

    /// Puts rasters in the shared page, and gives back those that there is no room for.
    fn share(&mut self, rasters: Rasters, textures: &mut impl Textures) -> Rasters {
        let Some((page, allocator)) = &mut self.shared else { return rasters };
        let (mut left_out, side) = (Vec::new(), side_of(allocator) as f32);
        for (key, raster) in rasters {
            let size = raster.size();
            let Some(allocation) = allocator.allocate(size2(size.x as i32 + 2, size.y as i32 + 2)) else {
                left_out.push((key, raster));
                continue;
            };
            let at = uvec2(allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32);
            textures.write(*page, at, &with_margin(&raster.pixmap));

            // A fill is stretched so far that it would blend with its margin.
            let inset = f32::from(matches!(key.image, Image::Fill(_)));
            let area = Rect { min: (at + 1).as_vec2(), size: size.as_vec2() }.shrunk(inset, inset);
            let source = Rect { min: area.min / side, size: area.size / side };
            let slot = Slot { page: *page, source, inked: raster.inked() };
            self.entries.insert(key, Entry { slot, share: Some((allocation.id, raster)), last_frame: self.frame });
        }
        left_out
    }

    fn add_page(&mut self, pixels: &Pixmap, textures: &mut impl Textures) -> PageId {
        self.pages_made += 1;
        textures.create(PageId(self.pages_made), pixels);
        PageId(self.pages_made)
    }

    /// Takes out the chosen entries, and frees their room.
    fn take(
        &mut self,
        textures: &mut impl Textures,
        is_chosen: impl Fn(&ImageKey, &Entry) -> bool,
    ) -> Vec<(ImageKey, Entry)> {
        let taken: Vec<_> = self.entries.extract_if(|key, entry| is_chosen(key, entry)).collect();
        for (_, entry) in &taken {
            match (&entry.share, &mut self.shared) {
                (Some((allocation, _)), Some((_, allocator))) => allocator.deallocate(*allocation),
                _ => textures.free(entry.slot.page),
            }
        }
        taken
    }
}

fn side_of(allocator: &AtlasAllocator) -> u32 {
    allocator.size().width as u32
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
