//! A ggez window with one label, which `scripts/time-window` measures the game against. Like the
//! game with `--log-frames`, it prints each frame's time in microseconds.

use ggez::conf::{WindowMode, WindowSetup};
use ggez::event::EventHandler;
use ggez::graphics::{Canvas, Color, DrawParam, Text};
use ggez::{Context, ContextBuilder, GameResult};

struct Bare;

impl EventHandler for Bare {
    fn update(&mut self, context: &mut Context) -> GameResult {
        println!("{}", context.time.delta().as_micros());
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        let mut canvas = Canvas::from_frame(context, Color::BLUE);
        canvas.draw(&Text::new("Bubbleworks"), DrawParam::default());
        canvas.finish(context)
    }
}

fn main() -> GameResult {
    let builder = ContextBuilder::new("bare", "bare").window_setup(WindowSetup::default().title("Bubbleworks"));
    let (context, events) = builder.window_mode(WindowMode::default().dimensions(1280.0, 720.0)).build()?;
    ggez::event::run(context, events, Bare)
}
