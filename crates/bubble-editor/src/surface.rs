//! Drawing the game's scenes with egui.

use std::collections::HashMap;

use bubble_model::level::Value;
use bubble_model::{Draft, Key, Palette};
use bubble_storage::WorkerThread;
use bubble_view::board::thumbnail;
use bubble_view::{Atlas, PageId, Pixmap, Readiness, Scene, Textures};
use egui::emath::Rot2;
use egui::{Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2};
use glam::{UVec2, Vec2};

/// Maps between egui's points and the pixels of a scene that fills a rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    origin: Pos2,
    pixels_per_point: f32,
    pub size: Vec2,
}

impl Viewport {
    pub fn new(context: &Context, rect: Rect) -> Self {
        let pixels_per_point = context.pixels_per_point();
        let origin = (rect.min * pixels_per_point).round() / pixels_per_point;
        Self { origin, pixels_per_point, size: (Vec2::new(rect.width(), rect.height()) * pixels_per_point).round() }
    }

    pub fn scene(self) -> Scene {
        Scene::new(self.size)
    }

    pub fn to_pixels(self, point: Pos2) -> Vec2 {
        Vec2::new(point.x - self.origin.x, point.y - self.origin.y) * self.pixels_per_point
    }

    pub fn to_point(self, pixels: Vec2) -> Pos2 {
        self.origin + egui::vec2(pixels.x, pixels.y) / self.pixels_per_point
    }
}

pub struct Surface {
    atlas: Atlas,
    textures: HashMap<PageId, TextureHandle>,
    /// Whether the last frame lacked images that are being made.
    pub awaits_images: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self { atlas: Atlas::new(WorkerThread::spawn), textures: HashMap::new(), awaits_images: false }
    }
}

impl Surface {
    pub fn begin_frame(&mut self, context: &Context) {
        // Smaller pages than the window's size calls for are enough, and every graphics card takes them.
        let window = Viewport::new(context, context.content_rect()).size.min(Vec2::splat(2048.0));
        self.atlas.begin_frame(window, &mut Pages { context, textures: &mut self.textures });
    }

    pub fn end_frame(&mut self, context: &Context) {
        self.awaits_images = self.atlas.end_frame() != Readiness::Whole;
        if self.awaits_images {
            context.request_repaint();
        }
    }

    pub fn paint(&mut self, painter: &Painter, viewport: Viewport, scene: &Scene) {
        let quads = self.atlas.arrange(scene);
        for run in quads.chunk_by(|a, b| a.page == b.page) {
            let mut mesh = Mesh::with_texture(self.textures[&run[0].page].id());
            for quad in run {
                let [min, max] = [-0.5, 0.5].map(|side| viewport.to_point(quad.centre + side * quad.size));
                let [from, to] = [quad.source.min, quad.source.max()].map(|corner| pos2(corner.x, corner.y));
                mesh.add_rect_with_uv(
                    Rect { min, max },
                    Rect { min: from, max: to },
                    Color32::WHITE.gamma_multiply(quad.opacity),
                );
                let (centre, turn, corners) =
                    (viewport.to_point(quad.centre), Rot2::from_angle(quad.rotation), mesh.vertices.len() - 4);
                mesh.vertices[corners..]
                    .iter_mut()
                    .for_each(|corner| corner.pos = centre + turn * (corner.pos - centre));
            }
            painter.add(mesh);
        }
    }

    /// Fills a rectangle with whatever `draw` puts in a scene of its size.
    pub fn draw(&mut self, painter: &Painter, rect: Rect, draw: impl FnOnce(&mut Scene)) {
        let viewport = Viewport::new(painter.ctx(), rect);
        let mut scene = viewport.scene();
        draw(&mut scene);
        self.paint(painter, viewport, &scene);
    }

    pub fn draw_thumbnail(&mut self, painter: &Painter, rect: Rect, draft: &Draft) {
        if let (Some(painting), Some(Value::Number(colours))) = (draft.painting(), draft.value(Key::Colours)) {
            self.draw(painter, rect, |scene| {
                _ = thumbnail::draw(scene, scene.area(), painting, Palette::first(colours))
            });
        }
    }
}

struct Pages<'a> {
    context: &'a Context,
    textures: &'a mut HashMap<PageId, TextureHandle>,
}

impl Textures for Pages<'_> {
    fn create(&mut self, page: PageId, pixels: &Pixmap) {
        self.textures.insert(page, self.context.load_texture("sprites", image(pixels), TextureOptions::LINEAR));
    }

    fn write(&mut self, page: PageId, at: UVec2, pixels: &Pixmap) {
        if let Some(texture) = self.textures.get_mut(&page) {
            texture.set_partial([at.x as usize, at.y as usize], image(pixels), TextureOptions::LINEAR);
        }
    }

    fn free(&mut self, page: PageId) {
        self.textures.remove(&page);
    }
}

fn image(pixels: &Pixmap) -> ColorImage {
    ColorImage::from_rgba_premultiplied([pixels.width() as usize, pixels.height() as usize], pixels.data())
}
