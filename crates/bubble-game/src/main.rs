//! Bubbleworks: the program that players run.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod window;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use bubble_game::{App, Options};
use bubble_model::Seed;
use bubble_storage::{Home, WorkerThread};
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
    /// Print a line for each frame: its whole time and the game's own share in microseconds, its draw calls, and that share in CPU time.
    #[arg(long)]
    log_frames: bool,
}

fn run(Arguments { path, seed, log_frames }: Arguments) -> Result<()> {
    if let Some(path) = &path {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let options = Options {
        home: Home::of_user(),
        worker: Arc::new(WorkerThread::spawn()),
        path,
        seed,
        entropy: rand::random(),
        system_language: sys_locale::get_locale().unwrap_or_default(),
    };
    window::run(App::open(options, window::FIRST_SIZE), log_frames)
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
