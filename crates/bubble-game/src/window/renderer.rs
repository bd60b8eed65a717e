//! Drawing a scene with ggez.
//!
//! ggez blends in linear colour, but the art is made to be blended as sRGB values, as the editor
//! and `bubble render` do. So a scene is drawn into a plain image, which is then decoded.

use std::collections::HashMap;

use bubble_view::{Atlas, PageId, Pixmap, Quad, Readiness, Scene, Textures};
use ggez::GameResult;
use ggez::graphics::{
    BlendMode, Canvas, Color, DrawParam, GraphicsContext, Image, ImageFormat, InstanceArray, Rect, ScreenImage, Shader,
    ShaderBuilder,
};
use glam::{UVec2, Vec2};

const PLAIN: ImageFormat = ImageFormat::Rgba8Unorm;

pub struct Renderer {
    atlas: Atlas,
    images: HashMap<PageId, Image>,
    target: ScreenImage,
    decode: Shader,
}

impl Renderer {
    pub fn new(graphics: &GraphicsContext, mut atlas: Atlas) -> GameResult<Self> {
        let decode = ShaderBuilder::new().fragment_code(include_str!("decode.wgsl")).build(graphics)?;
        let target = ScreenImage::new_raw(graphics, PLAIN, 1.0, 1.0, 1);
        atlas.wait();
        Ok(Self { atlas, images: HashMap::new(), target, decode })
    }

    pub fn arrange(&mut self, graphics: &GraphicsContext, scene: &Scene) -> (Vec<Quad>, Readiness) {
        self.atlas.begin_frame(scene.size, &mut Pages { graphics, images: &mut self.images });
        (self.atlas.arrange(scene), self.atlas.end_frame())
    }

    /// Shows a frame, and gives the number of draw calls that it took.
    pub fn present(&mut self, graphics: &mut GraphicsContext, quads: &[Quad]) -> GameResult<usize> {
        graphics.begin_frame()?;
        let target = self.target.image(graphics);
        let mut canvas = Canvas::from_image(graphics, target.clone(), Color::BLACK);
        canvas.set_blend_mode(BlendMode::PREMULTIPLIED);
        let runs = quads.chunk_by(|a, b| a.page == b.page);
        for run in runs.clone() {
            let image = &self.images[&run[0].page];
            let mut batch = InstanceArray::new(graphics, image.clone());
            batch.set(run.iter().map(|quad| placed(quad, image)));
            canvas.draw(&batch, DrawParam::default());
        }
        canvas.finish(graphics)?;

        let needs_decoding = graphics.surface_format().is_srgb();
        if needs_decoding {
            let mut canvas = Canvas::from_frame(graphics, None);
            canvas.set_shader(&self.decode);
            canvas.set_blend_mode(BlendMode::REPLACE);
            canvas.draw(&target, DrawParam::default());
            canvas.finish(graphics)?;
        } else {
            graphics.present(&target)?;
        }
        // This copies the frame to the window, which is one more.
        graphics.end_frame()?;
        Ok(runs.count() + usize::from(needs_decoding) + 1)
    }
}

fn placed(quad: &Quad, page: &Image) -> DrawParam {
    let pixels = quad.source.size * Vec2::new(page.width() as f32, page.height() as f32);
    let corner = quad.centre - Vec2::from_angle(quad.rotation).rotate(quad.size / 2.0);
    let source = Rect::new(quad.source.min.x, quad.source.min.y, quad.source.size.x, quad.source.size.y);
    // ggez decodes a tint's colour from sRGB, so this is encoded to come out equal to the opacity.
    let tint =
        if quad.opacity < 0.003_130_8 { 12.92 * quad.opacity } else { 1.055 * quad.opacity.powf(1.0 / 2.4) - 0.055 };
    let param = DrawParam::default().src(source).dest(corner).rotation(quad.rotation).scale(quad.size / pixels);
    param.color(Color::new(tint, tint, tint, quad.opacity))
}

struct Pages<'a> {
    graphics: &'a GraphicsContext,
    images: &'a mut HashMap<PageId, Image>,
}

impl Textures for Pages<'_> {
    fn create(&mut self, page: PageId, pixels: &Pixmap) {
        self.images
            .insert(page, Image::from_pixels(self.graphics, pixels.data(), PLAIN, pixels.width(), pixels.height()));
    }

    fn write(&mut self, page: PageId, at: UVec2, pixels: &Pixmap) {
        let (texture, width, height) = (self.images[&page].wgpu().texture(), pixels.width(), pixels.height());
        self.graphics.wgpu().queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: at.x, y: at.y, z: 0 }, ..texture.as_image_copy() },
            pixels.data(),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    fn free(&mut self, page: PageId) {
        self.images.remove(&page);
    }
}
