//! Shaping and drawing text.

use std::sync::{Arc, LazyLock};

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{
    Attrs, Buffer, CacheKeyFlags, Command, Ellipsize, EllipsizeHeightLimit, Family, FontSystem, Metrics, Shaping,
    SwashCache, SwashContent, SwashImage, Weight, Wrap,
};
use glam::{IVec2, Vec2, ivec2, vec2};
use resvg::tiny_skia::{
    ColorU8, FillRule, IntRect, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform,
};

use crate::ink::Ink;
use crate::scene::{Align, Text};
use crate::words::with_quotes;

const LINE_HEIGHT: f32 = 1.25;

/// Text that does not fit tries each of these shares of its size, down to its least, and is then cut short.
const SHRINKING: [f32; 6] = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5];

#[derive(Debug)]
pub(super) struct Lettering {
    fonts: FontSystem,
    /// Reading the system's fonts is slow, so it waits for a letter that the built-in one lacks.
    has_system_fonts: bool,
    outlines: SwashCache,
}

impl Default for Lettering {
    fn default() -> Self {
        Self { fonts: fonts(false), has_system_fonts: false, outlines: SwashCache::new() }
    }
}

fn fonts(with_system_fonts: bool) -> FontSystem {
    static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
        let mut database = Database::new();
        database.load_system_fonts();
        database
    });
    let mut database = if with_system_fonts { SYSTEM.clone() } else { Database::new() };
    database.load_font_source(Source::Binary(Arc::new(notosans::BOLD_TTF)));
    FontSystem::new_with_locale_and_db(rust_i18n::locale().to_string(), database)
}

/// Whether the built-in font and the system's have every letter of some words between them.
pub fn can_write(words: &str) -> bool {
    Lettering::default().missing_letters(&Text::new(words, 10.0)).is_empty()
}

fn missing_letters(buffer: &Buffer) -> Vec<char> {
    let runs = buffer.layout_runs();
    runs.flat_map(|run| {
        let missing = run.glyphs.iter().filter(|glyph| glyph.glyph_id == 0);
        missing.flat_map(|glyph| run.text[glyph.start..glyph.end].chars())
    })
    .collect()
}

/// Most letters are outlines, but some fonts have their emoji as pictures.
#[derive(Default)]
struct Shapes {
    outlines: PathBuilder,
    pictures: Vec<(IVec2, Pixmap)>,
}

impl Lettering {
    /// The inked part of a text that is laid out in `room`, and where in the room that is.
    pub fn draw(&mut self, text: &Text, room: Vec2) -> Option<(Pixmap, Vec2)> {
        let buffer = self.lay_out_in_any_font(text, room);
        let Shapes { outlines, pictures } = self.shapes(&buffer, vec2(0.0, (room.y - extent(&buffer).y) / 2.0));
        let stroke =
            Stroke { width: buffer.metrics().font_size / 4.0, line_join: LineJoin::Round, ..Stroke::default() };
        let margin = if text.outline.is_some() { stroke.width / 2.0 + 1.0 } else { 1.0 };
        let mut inked = outlines.clone();
        for (at, picture) in &pictures {
            inked.push_rect(IntRect::from_xywh(at.x, at.y, picture.width(), picture.height())?.to_rect());
        }
        let bounds = inked.finish()?.bounds().outset(margin, margin)?.round_out()?;

        let mut pixmap = Pixmap::new(bounds.width(), bounds.height())?;
        let offset = vec2(bounds.x() as f32, bounds.y() as f32);
        let transform = Transform::from_translate(-offset.x, -offset.y);
        if let Some(path) = outlines.finish() {
            if let Some(outline) = text.outline {
                pixmap.stroke_path(&path, &paint(outline), &stroke, transform, None);
            }
            pixmap.fill_path(&path, &paint(text.ink), FillRule::Winding, transform, None);
        }
        for (at, picture) in pictures {
            pixmap.draw_pixmap(at.x, at.y, picture.as_ref(), &PixmapPaint::default(), transform, None);
        }
        Some((pixmap, offset))
    }

    pub fn missing_letters(&mut self, text: &Text) -> Vec<char> {
        missing_letters(&self.lay_out_in_any_font(text, Vec2::splat(1e5)))
    }

    pub fn fits(&mut self, text: &Text, room: Vec2) -> bool {
        self.lay_out_in_any_font(text, room).wrap() == Wrap::Word
    }

    pub fn add_font(&mut self, font: Vec<u8>) {
        let mut database = self.fonts.db().clone();
        database.load_font_data(font);
        self.fonts = FontSystem::new_with_locale_and_db(self.fonts.locale().to_owned(), database);
        self.has_system_fonts = true;
    }

    fn lay_out_in_any_font(&mut self, text: &Text, room: Vec2) -> Buffer {
        let buffer = self.lay_out(text, room);
        if self.has_system_fonts || missing_letters(&buffer).is_empty() {
            return buffer;
        }
        self.fonts = fonts(true);
        self.has_system_fonts = true;
        self.lay_out(text, room)
    }

    fn lay_out(&mut self, text: &Text, room: Vec2) -> Buffer {
        let size = |share: f32| (f32::from(text.size) * share).max(text.least_size.max(1).into());
        let metrics = |share: f32| Metrics::relative(size(share), LINE_HEIGHT);
        let align = if text.align == Align::Centre { cosmic_text::Align::Center } else { cosmic_text::Align::Left };
        let attrs = Attrs::new().family(Family::Name("Noto Sans")).weight(Weight::BOLD);
        let mut buffer = Buffer::new_empty(metrics(1.0));
        buffer.set_wrap(Wrap::Word);
        buffer.set_size(Some(room.x), None);
        buffer.set_text(
            &with_quotes(&text.words),
            &attrs.cache_key_flags(CacheKeyFlags::DISABLE_HINTING),
            Shaping::Advanced,
            Some(align),
        );
        for share in SHRINKING {
            buffer.set_metrics(metrics(share));
            buffer.shape_until_scroll(&mut self.fonts, false);
            // One line may be taller than its room, as the height includes space round the letters.
            if extent(&buffer).cmple(vec2(room.x, room.y.max(metrics(share).line_height)) + 0.5).all() {
                return buffer;
            }
        }
        buffer.set_wrap(Wrap::WordOrGlyph);
        buffer.set_size(Some(room.x), Some(room.y));
        buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Height(room.y)));
        buffer.shape_until_scroll(&mut self.fonts, false);
        buffer
    }

    fn shapes(&mut self, buffer: &Buffer, origin: Vec2) -> Shapes {
        let mut shapes = Shapes::default();
        let path = &mut shapes.outlines;
        for run in buffer.layout_runs() {
            for glyph in run.glyphs {
                let placed = glyph.physical((origin.x, (origin.y + run.line_y).round()), 1.0);
                let pen = vec2(placed.x as f32 + placed.cache_key.x_bin.as_float(), placed.y as f32);
                let commands = self.outlines.get_outline_commands_uncached(&mut self.fonts, placed.cache_key);
                if commands.as_ref().is_none_or(|commands| commands.is_empty())
                    && let Some(image) = self.outlines.get_image_uncached(&mut self.fonts, placed.cache_key)
                {
                    let at = ivec2(placed.x + image.placement.left, placed.y - image.placement.top);
                    shapes.pictures.extend(colour_picture(&image).map(|picture| (at, picture)));
                }
                // A font's y points up.
                for command in commands.iter().flatten() {
                    match *command {
                        Command::MoveTo(to) => path.move_to(pen.x + to.x, pen.y - to.y),
                        Command::LineTo(to) => path.line_to(pen.x + to.x, pen.y - to.y),
                        Command::QuadTo(a, to) => path.quad_to(pen.x + a.x, pen.y - a.y, pen.x + to.x, pen.y - to.y),
                        Command::CurveTo(a, b, to) => {
                            path.cubic_to(
                                pen.x + a.x,
                                pen.y - a.y,
                                pen.x + b.x,
                                pen.y - b.y,
                                pen.x + to.x,
                                pen.y - to.y,
                            );
                        }
                        Command::Close => path.close(),
                    }
                }
            }
        }
        shapes
    }
}

fn colour_picture(image: &SwashImage) -> Option<Pixmap> {
    let mut picture = Pixmap::new(image.placement.width, image.placement.height)?;
    for (pixel, &[red, green, blue, alpha]) in picture.pixels_mut().iter_mut().zip(image.data.as_chunks().0) {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    (image.content == SwashContent::Color).then_some(picture)
}

fn extent(buffer: &Buffer) -> Vec2 {
    buffer.layout_runs().fold(Vec2::ZERO, |extent, run| extent.max(vec2(run.line_w, run.line_top + run.line_height)))
}

fn paint(Ink { rgba: [red, green, blue, alpha], .. }: Ink) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
