//! The window, the gamepads and the speaker: input is passed in, and scenes and sounds out.
//!
//! ggez's own loop draws without pause and does not report dropped files, so this has its own.

mod events;
mod renderer;
mod speaker;

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use bubble_game::{App, Event, FrameTime};
use bubble_storage::WorkerThread;
use bubble_view::{Art, Atlas, Painter, Readiness, Scene};
use cpu_time::ThreadTime;
use ggez::conf::{WindowMode, WindowSetup};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::LogicalSize;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::{Fullscreen, Icon, WindowId};
use ggez::{Context, ContextBuilder, GameResult};
use gilrs::Gilrs;
use glam::{Vec2, vec2};
use renderer::Renderer;
use speaker::Speaker;

pub const FIRST_SIZE: Vec2 = vec2(1280.0, 720.0);

/// How often files and gamepads are looked at while nothing moves.
const RESTING_FRAME: Duration = Duration::from_millis(50);
/// For a display that does not hold frames back to its own rate.
const SHORTEST_FRAME: Duration = Duration::from_millis(6);

const NO_WINDOW: &str = "cannot open the game's window. It needs a display and a graphics driver; \
    on Debian or Ubuntu, install mesa-vulkan-drivers and libvulkan1";

struct Window {
    app: App,
    renderer: Renderer,
    context: Context,
    speaker: Speaker,
    gamepads: Option<Gilrs>,
    /// What the window shows, if the game is resting and the picture is still good.
    shown: Option<Scene>,
    /// Whether the last frame lacked images that are being made.
    awaits_images: bool,
    title: String,
    is_fullscreen: bool,
    /// A new window is told that it has lost a focus that it never had.
    has_had_focus: bool,
    is_hidden: bool,
    last_frame: Instant,
    logs_frames: bool,
    outcome: GameResult,
}

pub fn run(app: App, logs_frames: bool) -> Result<()> {
    let (speaker, atlas) = (Speaker::start(app.mix()), Atlas::new(WorkerThread::spawn).preparing(&app.draw()));
    let mode = WindowMode {
        logical_size: Some(LogicalSize::new(FIRST_SIZE.x, FIRST_SIZE.y)),
        resize_on_scale_factor_change: true,
        ..WindowMode::default().resizable(true).min_dimensions(320.0, 320.0)
    };
    let builder = ContextBuilder::new("bubbleworks", "bubbleworks").with_conf_file(false).window_mode(mode);
    let (context, events) =
        builder.window_setup(WindowSetup::default().title(&app.title())).build().context(NO_WINDOW)?;
    let icon = Painter::default().icon(Art::AppIcon, 64);
    context.gfx.window().set_window_icon(Icon::from_rgba(icon.take_demultiplied(), 64, 64).ok());

    let mut window = Window {
        title: app.title(),
        app,
        renderer: Renderer::new(&context.gfx, atlas)?,
        context,
        speaker,
        gamepads: Gilrs::new().ok(),
        shown: None,
        awaits_images: false,
        is_fullscreen: false,
        has_had_focus: false,
        // ggez waits for ever for a frame that macOS will not give to a window that it has not yet shown.
        is_hidden: cfg!(target_os = "macos"),
        last_frame: Instant::now(),
        logs_frames,
        outcome: Ok(()),
    };
    events.run_app(&mut window)?;
    Ok(window.outcome?)
}

impl Window {
    fn frame(&mut self) -> GameResult {
        let (start, size) = (Instant::now(), Vec2::from(self.context.gfx.drawable_size()));
        let elapsed = start - std::mem::replace(&mut self.last_frame, start);
        self.gamepads.iter_mut().flat_map(events::of_gamepads).for_each(|event| self.app.handle(event));
        self.sync_window();

        let working = Instant::now();
        let running = self.logs_frames.then(ThreadTime::now);
        self.app.resize(size);
        self.app.update(elapsed.as_secs_f32());
        self.speaker.play(self.app.mix(), self.app.take_cues());
        let scene = self.app.draw();
        self.awaits_images = false;
        if self.is_hidden || size.min_element() < 1.0 || self.shown.as_ref() == Some(&scene) {
            return Ok(());
        }
        let (quads, readiness) = self.renderer.arrange(&self.context.gfx, &scene);
        self.awaits_images = readiness != Readiness::Whole;
        self.shown = (self.app.is_resting() && !self.awaits_images).then_some(scene);
        // Where nothing moves, a card that came in parts would be noticed, and a frame's wait is not.
        if self.app.is_resting() && readiness == Readiness::WithGaps {
            return Ok(());
        }
        let own = working.elapsed();
        let own_cpu = running.map(|running| running.elapsed());
        let draw_calls = self.renderer.present(&mut self.context.gfx, &quads)?;

        let whole = start.elapsed();
        // The overlay shows these, and a picture that changed with them would never rest.
        if !self.app.is_resting() {
            self.app.report_frame(FrameTime { whole, own, draw_calls });
        }
        if let Some(own_cpu) = own_cpu {
            let [whole, own, own_cpu] = [whole, own, own_cpu].map(|time| time.as_micros());
            _ = writeln!(std::io::stdout(), "{whole} {own} {draw_calls} {own_cpu}");
        }
        Ok(())
    }

    /// Keeps the title and the size of the window as the game wants them.
    fn sync_window(&mut self) {
        let (window, title) = (self.context.gfx.window(), self.app.title());
        if self.title != title {
            window.set_title(&title);
            self.title = title;
        }
        if std::mem::replace(&mut self.is_fullscreen, self.app.is_fullscreen()) != self.is_fullscreen {
            window.set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }
}

impl ApplicationHandler for Window {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, event_loop: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        ggez::event::process_window_event(&mut self.context, &mut id, &mut event);
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => self.shown = None,
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                self.shown = None;
                if is_hidden || !self.has_had_focus || self.context.gfx.window().has_focus() {
                    self.app.handle(Event::Focus(!is_hidden));
                }
            }
            WindowEvent::Focused(has_focus) => {
                self.has_had_focus |= has_focus;
                if self.has_had_focus {
                    self.app.handle(Event::Focus(has_focus));
                }
            }
            other => {
                self.app.resize(self.context.gfx.drawable_size().into());
                if let Some(event) = events::of_window(other, self.context.mouse.position().into()) {
                    self.app.handle(event);
                }
            }
        }
    }

    /// On macOS the program may end without anything being dropped.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.finish_saving();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.last_frame.elapsed() >= SHORTEST_FRAME {
            self.outcome = self.frame();
        }
        if self.app.has_quit() || self.outcome.is_err() {
            event_loop.exit();
        }
        let is_still = self.app.is_resting() && !self.awaits_images;
        let pause = if is_still || self.is_hidden { RESTING_FRAME } else { SHORTEST_FRAME };
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.last_frame + pause));
    }
}
