//! The window, the gamepads and the speaker: input is passed in, and scenes and sounds out.
//!
//! ggez's own loop draws without pause and does not report dropped files, so this has its own.

mod desktop;
mod events;
mod renderer;
mod speaker;

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use bubble_desktop::Program;
use bubble_game::{App, Event, FrameTime, Gamepads};
use bubble_storage::{Home, WorkerThread};
use bubble_view::{Art, Atlas, ImageKey, Painter, Readiness, Scene};
use cpu_time::ThreadTime;
use desktop::Desktop;
use ggez::conf::{WindowMode, WindowSetup};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::{LogicalSize, PhysicalSize};
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::{Icon, WindowId};
use ggez::{Context, ContextBuilder, GameResult};
use glam::{Vec2, vec2};
use renderer::Renderer;
use speaker::Speaker;

pub const FIRST_SIZE: Vec2 = vec2(1280.0, 720.0);

/// How often files and gamepads are looked at while nothing moves.
const RESTING_FRAME: Duration = Duration::from_millis(50);
/// For a display that does not hold frames back to its own rate.
const SHORTEST_FRAME: Duration = Duration::from_millis(6);

/// In pixels. ggez asks the graphics card for no larger a texture, and panics over it.
const LARGEST_SIDE: u32 = ImageKey::LARGEST_SIDE;

/// The game's own work, by the clock and in CPU time.
#[derive(Clone, Copy, Default)]
struct Work {
    clock: Duration,
    cpu: Duration,
}

struct Window {
    app: App,
    home: Home,
    renderer: Renderer,
    context: Context,
    speaker: Speaker,
    gamepads: Gamepads,
    desktop: Desktop,
    /// As of the last step, and the work that went into it.
    scene: Scene,
    work: Work,
    /// Whether the window shows just that.
    is_up_to_date: bool,
    /// A new window is told that it has lost a focus that it never had.
    has_had_focus: bool,
    is_hidden: bool,
    last_step: Instant,
    logs_frames: bool,
    outcome: GameResult,
}

pub fn run(app: App, home: Home, logs_frames: bool) -> Result<()> {
    let scene = app.draw();
    let (speaker, atlas) = (Speaker::start(app.mix()), Atlas::new(WorkerThread::spawn).preparing(&scene));
    let mode = WindowMode {
        logical_size: Some(LogicalSize::new(FIRST_SIZE.x, FIRST_SIZE.y)),
        resize_on_scale_factor_change: true,
        // ggez cannot survive the window being made too large while it starts.
        visible: false,
        ..WindowMode::default().resizable(true).min_dimensions(320.0, 320.0)
    };
    let builder = ContextBuilder::new("bubbleworks", "bubbleworks").with_conf_file(false).window_mode(mode);
    let (context, events) = builder.window_setup(WindowSetup::default().title(&app.title())).build()?;
    let (window, icon) = (context.gfx.window(), Painter::default().icon(Art::AppIcon, 64));
    window.set_window_icon(Icon::from_rgba(icon.take_demultiplied(), 64, 64).ok());
    window.set_max_inner_size(Some(PhysicalSize::new(LARGEST_SIDE, LARGEST_SIDE)));
    window.set_visible(true);
    Program::Game.place_window(window, &home, FIRST_SIZE.into());

    let mut window = Window {
        app,
        home,
        renderer: Renderer::new(&context.gfx, atlas)?,
        context,
        speaker,
        gamepads: Gamepads::open(),
        desktop: Desktop::default(),
        scene,
        work: Work::default(),
        is_up_to_date: false,
        has_had_focus: false,
        // ggez waits for ever for a frame that macOS will not give to a window that it has not yet shown.
        is_hidden: cfg!(target_os = "macos"),
        last_step: Instant::now(),
        logs_frames,
        outcome: Ok(()),
    };
    events.run_app(&mut window)?;
    Ok(window.outcome?)
}

impl Work {
    /// Reading the CPU's time is itself slow, so it is done only if `is_logged`.
    fn add<T>(&mut self, is_logged: bool, work: impl FnOnce() -> T) -> T {
        let (start, cpu_start) = (Instant::now(), is_logged.then(ThreadTime::now));
        let result = work();
        self.clock += start.elapsed();
        self.cpu += cpu_start.map_or_default(|start| start.elapsed());
        result
    }
}

impl Window {
    fn size(&self) -> Vec2 {
        self.context.gfx.drawable_size().into()
    }

    fn tell_size(&mut self) {
        self.app.resize(self.size(), self.context.gfx.window().scale_factor() as f32);
    }

    /// Moves the game on, unless it has only just been. This goes on while the window cannot be drawn in.
    fn step(&mut self) {
        if self.last_step.elapsed() < SHORTEST_FRAME {
            return;
        }
        let elapsed = std::mem::replace(&mut self.last_step, Instant::now()).elapsed();
        for event in self.gamepads.events() {
            self.app.handle(event);
        }
        self.desktop.follow(&mut self.app, self.context.gfx.window());
        self.tell_size();
        self.work = Work::default();
        self.work.add(self.logs_frames, || {
            self.app.update(elapsed.as_secs_f32());
            self.speaker.play(self.app.mix(), self.app.take_cues());
            let scene = self.app.draw();
            self.is_up_to_date &= self.app.is_resting() && scene == self.scene;
            self.scene = scene;
        });
    }

    fn can_draw(&self) -> bool {
        !self.is_hidden && self.size().min_element() >= 1.0 && self.size().max_element() <= LARGEST_SIDE as f32
    }

    fn draw(&mut self) -> GameResult {
        let (quads, readiness) =
            self.work.add(self.logs_frames, || self.renderer.arrange(&self.context.gfx, &self.scene));
        self.is_up_to_date = readiness == Readiness::Whole;
        // Where nothing moves, a card that came in parts would be noticed, and a frame's wait is not.
        if self.app.is_resting() && readiness == Readiness::WithGaps {
            return Ok(());
        }
        // Arranging can be slow, and the window may have been resized meanwhile.
        if !self.can_draw() {
            self.is_up_to_date = false;
            return Ok(());
        }
        // Wayland then asks for no more frames while the window is out of sight, where drawing one would block.
        self.context.gfx.window().pre_present_notify();
        let draw_calls = self.renderer.present(&mut self.context.gfx, &quads)?;

        let (whole, work) = (self.last_step.elapsed(), std::mem::take(&mut self.work));
        // The overlay shows these, and a picture that changed with them would never rest.
        if !self.app.is_resting() {
            self.app.report_frame(FrameTime { whole, own: work.clock, draw_calls });
        }
        if self.logs_frames {
            let [whole, own, own_cpu] = [whole, work.clock, work.cpu].map(|time| time.as_micros());
            _ = writeln!(std::io::stdout(), "{whole} {own} {draw_calls} {own_cpu}");
        }
        Ok(())
    }
}

impl ApplicationHandler for Window {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, event_loop: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        // Not every window manager keeps to the largest size.
        if matches!(event, WindowEvent::Resized(_)) && self.size().max_element() > LARGEST_SIDE as f32 {
            let size = self.size().as_uvec2().min([LARGEST_SIDE; 2].into());
            self.app.handle(Event::Fullscreen(false));
            _ = self.context.gfx.window().request_inner_size(PhysicalSize::new(size.x, size.y));
            return;
        }
        ggez::event::process_window_event(&mut self.context, &mut id, &mut event);
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Resized(_) => self.desktop.notice_resize(&mut self.app, self.context.gfx.window()),
            WindowEvent::RedrawRequested if self.can_draw() => {
                self.step();
                self.outcome = self.draw();
                // While a window is dragged, Windows sends it nothing but the redraws that it asks for.
                if cfg!(windows) && !self.app.is_resting() {
                    self.context.gfx.window().request_redraw();
                }
            }
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                self.is_up_to_date = false;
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
                self.tell_size();
                for event in events::of_window(other, self.context.mouse.position().into()) {
                    self.app.handle(event);
                }
            }
        }
    }

    /// On macOS the program may end without anything being dropped.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.finish_saving();
        Program::Game.remember_window(self.context.gfx.window(), &self.home);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let last_step = self.last_step;
        self.step();
        if self.last_step != last_step && !self.is_up_to_date && self.can_draw() {
            self.context.gfx.window().request_redraw();
        }
        if self.app.has_quit() || self.outcome.is_err() {
            event_loop.exit();
        }
        let is_still = self.app.is_resting() && self.is_up_to_date;
        let pause = if is_still || self.is_hidden { RESTING_FRAME } else { SHORTEST_FRAME };
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.last_step + pause));
    }
}
