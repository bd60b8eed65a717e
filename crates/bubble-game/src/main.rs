//! Bubbleworks: the program that players run.

mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use bubble_game::App;
use bubble_library::Home;
use bubble_model::Seed;
use clap::Parser;

/// Play Bubbleworks.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A level, a pack or a recording to open at once.
    path: Option<PathBuf>,
    /// Fix every random draw.
    #[arg(long)]
    seed: Option<Seed>,
}

fn main() -> ExitCode {
    let Arguments { path, seed } = Arguments::parse();
    match App::open(&Home::of_user(), path.as_deref(), seed, window::FIRST_SIZE).and_then(window::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
