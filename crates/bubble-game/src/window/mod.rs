//! The only part of the game that knows ggez: it passes input in and draws scenes out.

mod keys;
mod renderer;

use std::time::Duration;

use anyhow::{Context as _, Result};
use bubble_game::App;
use bubble_view::{Action, Art, Input, Painter};
use ggez::conf::{WindowMode, WindowSetup};
use ggez::event::EventHandler;
use ggez::input::keyboard::KeyInput;
use ggez::winit::dpi::LogicalSize;
use ggez::winit::event::MouseButton;
use ggez::winit::window::Icon;
use ggez::{Context, ContextBuilder, GameResult};
use glam::{Vec2, vec2};
use renderer::Renderer;

pub const FIRST_SIZE: Vec2 = vec2(1280.0, 720.0);

/// ggez draws as fast as it can, even when nothing moves or the window is hidden.
const RESTING_FRAME: Duration = Duration::from_millis(30);
const SHORTEST_FRAME: Duration = Duration::from_millis(4);

const NO_WINDOW: &str = "cannot open the game's window. It needs a display and a graphics driver; \
    on Debian or Ubuntu, `scripts/play` installs what is missing (mesa-vulkan-drivers, libvulkan1)";

struct Window {
    app: App,
    renderer: Renderer,
    title: String,
    /// A new window is told that it has lost a focus that it never had.
    has_focus: bool,
}

pub fn run(app: App) -> Result<()> {
    let mode = WindowMode {
        logical_size: Some(LogicalSize::new(FIRST_SIZE.x, FIRST_SIZE.y)),
        resize_on_scale_factor_change: true,
        ..WindowMode::default().resizable(true).min_dimensions(320.0, 320.0)
    };
    let builder = ContextBuilder::new("bubbleworks", "bubbleworks").with_conf_file(false).window_mode(mode);
    let (context, events) =
        builder.window_setup(WindowSetup::default().title(&app.title())).build().context(NO_WINDOW)?;

    let icon = Painter::default()
        .icon(Art::AppIcon, 64)
        .and_then(|icon| Icon::from_rgba(icon.take_demultiplied(), 64, 64).ok());
    context.gfx.window().set_window_icon(icon);
    let window = Window { title: app.title(), has_focus: false, app, renderer: Renderer::new(&context.gfx)? };
    Ok(ggez::event::run(context, events, window)?)
}

impl Window {
    fn send(&mut self, inputs: impl IntoIterator<Item = Input>) -> GameResult {
        inputs.into_iter().for_each(|input| self.app.input(input));
        Ok(())
    }
}

impl EventHandler for Window {
    fn update(&mut self, context: &mut Context) -> GameResult {
        self.app.resize(context.gfx.drawable_size().into());
        self.app.update(context.time.delta().as_secs_f32());
        if self.title != self.app.title() {
            self.title = self.app.title();
            context.gfx.set_window_title(&self.title);
        }
        if self.app.has_quit() {
            context.request_quit();
        }
        std::thread::sleep(if self.app.is_resting() {
            RESTING_FRAME
        } else {
            SHORTEST_FRAME.saturating_sub(context.time.delta())
        });
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        self.renderer.draw(&mut context.gfx, self.app.draw())
    }

    fn mouse_motion_event(&mut self, _: &mut Context, x: f32, y: f32, _: f32, _: f32) -> GameResult {
        self.send([Input::PointerMoved(vec2(x, y))])
    }

    fn mouse_button_down_event(&mut self, _: &mut Context, button: MouseButton, x: f32, y: f32) -> GameResult {
        self.send(match button {
            MouseButton::Left => Some(Input::PointerDown(vec2(x, y))),
            MouseButton::Right => Some(Input::Pressed(Action::Swap)),
            _ => None,
        })
    }

    fn mouse_button_up_event(&mut self, _: &mut Context, button: MouseButton, x: f32, y: f32) -> GameResult {
        self.send((button == MouseButton::Left).then_some(Input::PointerUp(vec2(x, y))))
    }

    fn key_down_event(&mut self, _: &mut Context, key: KeyInput, is_repeat: bool) -> GameResult {
        self.send(keys::action(&key).filter(|&action| !is_repeat || keys::repeats(action)).map(Input::Pressed))
    }

    fn key_up_event(&mut self, _: &mut Context, key: KeyInput) -> GameResult {
        self.send(keys::action(&key).map(Input::Released))
    }

    fn focus_event(&mut self, _: &mut Context, gained: bool) -> GameResult {
        if std::mem::replace(&mut self.has_focus, gained) && !gained {
            self.app.lose_focus();
        }
        Ok(())
    }
}
