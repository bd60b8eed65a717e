//! Drawing quads with WebGL 2: one instanced call for each run on the same texture.

use std::collections::HashMap;

use bubble_view::{PageId, Pixmap, Quad, Textures};
use glam::{UVec2, Vec2};
use web_sys::js_sys::Float32Array;
use web_sys::{WebGl2RenderingContext as Gl, WebGlTexture, WebGlUniformLocation};

const VERTEX_SHADER: &str = "#version 300 es
    uniform vec2 window;
    layout(location = 0) in vec4 place;
    layout(location = 1) in vec4 source;
    layout(location = 2) in vec2 rotation_and_opacity;
    out vec2 uv;
    out float opacity;
    void main() {
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
        float c = cos(rotation_and_opacity.x), s = sin(rotation_and_opacity.x);
        vec2 pixel = place.xy + mat2(c, s, -s, c) * ((corner - 0.5) * place.zw);
        gl_Position = vec4((pixel / window - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
        uv = source.xy + corner * source.zw;
        opacity = rotation_and_opacity.y;
    }";

const FRAGMENT_SHADER: &str = "#version 300 es
    precision highp float;
    uniform sampler2D page;
    in vec2 uv;
    in float opacity;
    out vec4 colour;
    void main() { colour = texture(page, uv) * opacity; }";

/// The floats in each of the vertex shader's inputs, and the bytes of a quad.
const ATTRIBUTES: [i32; 3] = [4, 4, 2];
const STRIDE: i32 = 4 * 10;

pub struct Renderer {
    gl: Gl,
    window: WebGlUniformLocation,
    textures: HashMap<PageId, WebGlTexture>,
}

impl Renderer {
    /// `None` if the context has been lost.
    pub fn new(gl: Gl) -> Option<Self> {
        let program = gl.create_program()?;
        for (kind, source) in [(Gl::VERTEX_SHADER, VERTEX_SHADER), (Gl::FRAGMENT_SHADER, FRAGMENT_SHADER)] {
            let shader = gl.create_shader(kind)?;
            gl.shader_source(&shader, source);
            gl.compile_shader(&shader);
            gl.attach_shader(&program, &shader);
        }
        gl.link_program(&program);
        gl.use_program(Some(&program));
        gl.bind_buffer(Gl::ARRAY_BUFFER, gl.create_buffer().as_ref());
        let mut offset = 0;
        for (location, floats) in (0..).zip(ATTRIBUTES) {
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_with_i32(location, floats, Gl::FLOAT, false, STRIDE, offset);
            gl.vertex_attrib_divisor(location, 1);
            offset += 4 * floats;
        }
        gl.enable(Gl::BLEND);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        gl.clear_color(0.031, 0.102, 0.239, 1.0);
        Some(Self { window: gl.get_uniform_location(&program, "window")?, gl, textures: HashMap::new() })
    }

    pub fn present(&self, size: Vec2, quads: &[Quad]) {
        let gl = &self.gl;
        gl.viewport(0, 0, gl.drawing_buffer_width(), gl.drawing_buffer_height());
        gl.uniform2f(Some(&self.window), size.x, size.y);
        gl.clear(Gl::COLOR_BUFFER_BIT);
        for run in quads.chunk_by(|a, b| a.page == b.page) {
            let floats: Vec<f32> = run.iter().flat_map(attributes).collect();
            gl.bind_texture(Gl::TEXTURE_2D, self.textures.get(&run[0].page));
            gl.buffer_data_with_array_buffer_view(Gl::ARRAY_BUFFER, &Float32Array::from(&floats[..]), Gl::STREAM_DRAW);
            gl.draw_arrays_instanced(Gl::TRIANGLE_STRIP, 0, 4, run.len() as i32);
        }
    }
}

fn attributes(&Quad { source, centre, size, rotation, opacity, .. }: &Quad) -> [f32; 10] {
    [centre.x, centre.y, size.x, size.y, source.min.x, source.min.y, source.size.x, source.size.y, rotation, opacity]
}

/// These fail only when the context is lost, and everything is then made again.
impl Textures for Renderer {
    fn create(&mut self, page: PageId, pixels: &Pixmap) {
        let (gl, Some(texture)) = (&self.gl, self.gl.create_texture()) else { return };
        gl.bind_texture(Gl::TEXTURE_2D, Some(&texture));
        gl.tex_storage_2d(Gl::TEXTURE_2D, 1, Gl::RGBA8, pixels.width() as i32, pixels.height() as i32);
        gl.tex_parameteri(Gl::TEXTURE_2D, Gl::TEXTURE_MIN_FILTER, Gl::LINEAR as i32);
        for wrap in [Gl::TEXTURE_WRAP_S, Gl::TEXTURE_WRAP_T] {
            gl.tex_parameteri(Gl::TEXTURE_2D, wrap, Gl::CLAMP_TO_EDGE as i32);
        }
        self.textures.insert(page, texture);
        self.write(page, UVec2::ZERO, pixels);
    }

    fn write(&mut self, page: PageId, at: UVec2, pixels: &Pixmap) {
        self.gl.bind_texture(Gl::TEXTURE_2D, self.textures.get(&page));
        _ = self.gl.tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_u8_array(
            Gl::TEXTURE_2D,
            0,
            at.x as i32,
            at.y as i32,
            pixels.width() as i32,
            pixels.height() as i32,
            Gl::RGBA,
            Gl::UNSIGNED_BYTE,
            Some(pixels.data()),
        );
    }

    fn free(&mut self, page: PageId) {
        self.gl.delete_texture(self.textures.remove(&page).as_ref());
    }
}
