//! Bubbleworks: the program that players run.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod network;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use bubble_desktop::Program;
use bubble_game::{App, Host, Options};
use bubble_model::Seed;
use bubble_model::manifest::host_of;
use bubble_storage::{Home, WorkerThread, archive, link};
use clap::Parser;

/// Play Bubbleworks.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A level, a pack, a recording, or a link to a level or a published pack, to open at once.
    path: Option<PathBuf>,
    /// Fix every random draw.
    #[arg(long)]
    seed: Option<Seed>,
    /// Print a line for each frame: its whole time and the game's own share in microseconds, its draw calls, and that share in CPU time.
    #[arg(long)]
    log_frames: bool,
}

fn run(Arguments { mut path, seed, log_frames }: Arguments) -> Result<ExitCode> {
    let home = Home::of_user();
    let address = path.as_ref().and_then(|path| path.to_str());
    if let Some(link) = address.filter(|address| host_of(address).is_some() && !link::is_link(address)) {
        path = Some(network::fetch_pack(link, &home)?);
    }
    if let Some(path) = path.as_ref().filter(|path| !link::is_link(&path.to_string_lossy())) {
        let zip = path.ancestors().find(|zip| archive::is_zip(zip) && zip.is_file());
        zip.unwrap_or(path).metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let options = Options {
        host: Host::Desktop,
        home: home.clone(),
        worker: Arc::new(WorkerThread::spawn()),
        path,
        seed,
        entropy: rand::random(),
        system_language: sys_locale::get_locale().unwrap_or_default(),
    };
    let shown = window::run(App::open(options, window::FIRST_SIZE), home, log_frames);
    Ok(shown.map_or_else(
        |error| {
            bubble_desktop::report_no_window(Program::Game, &format!("{error:#}"));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    ))
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(status) => status,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
