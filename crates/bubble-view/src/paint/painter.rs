//! Rasterising one image, or a whole scene.

use std::collections::HashMap;

use glam::{UVec2, Vec2, uvec2};
use resvg::tiny_skia::{
    Color, FillRule, FilterQuality, GradientStop, LinearGradient, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Point,
    SpreadMode, Stroke, Transform,
};
use resvg::usvg::{Options, Resolvers, Tree};
use serde::{Deserialize, Serialize};

use super::lettering::Lettering;
use crate::art::Art;
use crate::geometry::Rect;
use crate::ink::Ink;
use crate::scene::{Image, Panel, Scene, Sprite};

/// An image, and the size that it is rasterised at.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ImageKey {
    pub image: Image,
    pub size: UVec2,
}

impl ImageKey {
    /// No graphics card is asked for a larger texture, so a larger sprite is stretched.
    pub const LARGEST_SIDE: u32 = 8192;

    /// A fill is the same all over, so a few pixels do.
    pub fn of(sprite: &Sprite) -> Self {
        let is_fill = matches!(sprite.image, Image::Fill(_));
        Self {
            image: sprite.image.clone(),
            size: if is_fill {
                UVec2::splat(4)
            } else {
                sprite.rect.size.round().as_uvec2().min(UVec2::splat(Self::LARGEST_SIDE))
            },
        }
    }
}

/// An image's pixels, which for text are only the part of its sprite that has ink.
#[derive(Debug)]
pub struct Raster {
    pub pixmap: Pixmap,
    /// From the top left of the sprite.
    pub offset: Vec2,
}

impl Raster {
    pub fn size(&self) -> UVec2 {
        uvec2(self.pixmap.width(), self.pixmap.height())
    }

    pub fn inked(&self) -> Rect {
        Rect { min: self.offset, size: self.size().as_vec2() }
    }
}

/// Where a raster goes on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub centre: Vec2,
    pub size: Vec2,
}

impl Sprite {
    /// Where the inked part of a raster goes, scaled if it was made for another size. A sprite that
    /// is not stretched or turned sits on whole pixels, and so stays sharp.
    pub(super) fn placement(&self, made_for: &ImageKey, inked: Rect) -> Placement {
        let whole = self.rect.size.round();
        let scale = whole / made_for.size.as_vec2();
        let from_centre = inked.centre() * scale - whole / 2.0;
        let centre = match self.stretch == Vec2::ONE && self.rotation == 0.0 {
            true => self.rect.min.round() + whole / 2.0 + from_centre,
            false => self.rect.centre() + Vec2::from_angle(self.rotation).rotate(from_centre * self.stretch),
        };
        Placement { centre, size: inked.size * scale * self.stretch }
    }
}

/// Draws images in software, and keeps the art and fonts that it has read.
#[derive(Debug, Default)]
pub struct Painter {
    art: HashMap<Art, Tree>,
    lettering: Lettering,
}

impl Painter {
    /// A scene as one picture, or `None` if it has no size.
    pub fn flatten(&mut self, scene: &Scene) -> Option<Pixmap> {
        let mut picture = Pixmap::new(scene.size.x as u32, scene.size.y as u32)?;
        let mut rasters = HashMap::new();
        for sprite in scene.visible() {
            let key = ImageKey::of(sprite);
            let raster = rasters.entry(key.clone()).or_insert_with(|| self.raster(&key));
            let (Placement { centre, size }, pixels) =
                (sprite.placement(&key, raster.inked()), raster.size().as_vec2());
            let transform = Transform::from_translate(centre.x, centre.y)
                .pre_rotate(sprite.rotation.to_degrees())
                .pre_scale(size.x / pixels.x, size.y / pixels.y)
                .pre_translate(-pixels.x / 2.0, -pixels.y / 2.0);
            let paint =
                PixmapPaint { opacity: sprite.opacity, quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
            picture.draw_pixmap(0, 0, raster.pixmap.as_ref(), &paint, transform, None);
        }
        Some(picture)
    }

    /// One drawing in a square, such as a window's icon.
    pub fn icon(&mut self, art: Art, side: u32) -> Pixmap {
        self.raster(&ImageKey { image: art.into(), size: UVec2::splat(side) }).pixmap
    }

    /// The letters in an image that no font has.
    pub fn missing_letters(&mut self, key: &ImageKey) -> Vec<char> {
        match &key.image {
            Image::Text(text) if !text.words.is_ascii() => self.lettering.missing_letters(text),
            _ => Vec::new(),
        }
    }

    /// For where the system's fonts cannot be read.
    pub fn add_font(&mut self, font: Vec<u8>) {
        self.lettering.add_font(font);
    }

    /// Whether a sprite is of words that have too little room, even at their least size.
    pub fn is_cut_short(&mut self, sprite: &Sprite) -> bool {
        matches!(&sprite.image, Image::Text(text) if !self.lettering.fits(text, sprite.rect.size.round()))
    }

    /// One clear pixel if there is nothing to see.
    pub fn raster(&mut self, ImageKey { image, size }: &ImageKey) -> Raster {
        let paint = |draw: &mut dyn FnMut(&mut Pixmap)| {
            let mut pixmap = Pixmap::new(size.x, size.y)?;
            draw(&mut pixmap);
            Some((pixmap, Vec2::ZERO))
        };
        let drawn = match image {
            Image::Art(art) => paint(&mut |pixmap| self.draw_art(*art, pixmap)),
            Image::Fill(ink) => paint(&mut |pixmap| pixmap.fill(colour(*ink))),
            Image::Panel(panel) => paint(&mut |pixmap| _ = draw_panel(panel, pixmap)),
            Image::Text(text) => self.lettering.draw(text, size.as_vec2()),
        };
        let (pixmap, offset) = drawn.unwrap_or_else(|| (Pixmap::new(1, 1).expect("it has a size"), Vec2::ZERO));
        Raster { pixmap, offset }
    }

    fn draw_art(&mut self, art: Art, pixmap: &mut Pixmap) {
        let read =
            || Tree::from_data(art.svg(), &Options::default(), &Resolvers::default()).expect("the art is valid SVG");
        let tree = self.art.entry(art).or_insert_with(read);
        let drawn = Vec2::new(tree.size().width(), tree.size().height());
        let wanted = Vec2::new(pixmap.width() as f32, pixmap.height() as f32);
        // A backdrop keeps its proportions and its sea floor, and loses its sides or its top.
        let scale =
            if let Art::Backdrop(_) = art { Vec2::splat((wanted / drawn).max_element()) } else { wanted / drawn };
        // Its scenery is at the sides, so a tall window shows one of those.
        let offset = (wanted - drawn * scale) * Vec2::new(if wanted.x < wanted.y { 0.0 } else { 0.5 }, 1.0);
        resvg::render(tree, Transform::from_row(scale.x, 0.0, 0.0, scale.y, offset.x, offset.y), &mut pixmap.as_mut());
    }
}

fn colour(Ink { rgba: [red, green, blue, alpha], .. }: Ink) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

fn draw_panel(panel: &Panel, pixmap: &mut Pixmap) -> Option<()> {
    let (size, width) = (Vec2::new(pixmap.width() as f32, pixmap.height() as f32), f32::from(panel.border_width) / 4.0);
    let outline = rounded_rectangle(Vec2::splat(width / 2.0), size - width / 2.0, panel.radius.into())?;
    let stops = vec![GradientStop::new(0.0, colour(panel.fill[0])), GradientStop::new(1.0, colour(panel.fill[1]))];
    let shader =
        LinearGradient::new(Point::zero(), Point::from_xy(0.0, size.y), stops, SpreadMode::Pad, Transform::identity())?;
    pixmap.fill_path(&outline, &Paint { shader, ..Paint::default() }, FillRule::Winding, Transform::identity(), None);

    let mut border = Paint::default();
    border.set_color(colour(panel.border));
    pixmap.stroke_path(&outline, &border, &Stroke { width, ..Stroke::default() }, Transform::identity(), None);
    Some(())
}

fn rounded_rectangle(min: Vec2, max: Vec2, radius: f32) -> Option<Path> {
    /// How far from a corner a cubic's control points go to make a quarter circle.
    const HANDLE: f32 = 0.4477;
    let radius = radius.min((max - min).min_element() / 2.0);
    let corners =
        [(Vec2::new(max.x, min.y), Vec2::X), (max, Vec2::Y), (Vec2::new(min.x, max.y), -Vec2::X), (min, -Vec2::Y)];
    let mut path = PathBuilder::new();
    path.move_to(min.x + radius, min.y);
    for (corner, heading) in corners {
        let (back, on) = (-heading * radius, heading.perp() * radius);
        let [start, a, b, end] = [back, back * HANDLE, on * HANDLE, on].map(|offset| corner + offset);
        path.line_to(start.x, start.y);
        path.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y);
    }
    path.close();
    path.finish()
}
