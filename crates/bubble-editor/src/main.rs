//! The Bubbleworks level editor: the program that designers run.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::path::PathBuf;
use std::process::ExitCode;

use bubble_editor::{Editor, Options};
use bubble_storage::Home;
use bubble_view::{Art, Painter};
use clap::Parser;
use egui::{IconData, ViewportBuilder};

/// Make and change Bubbleworks levels.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A level or a pack to open. A level that does not exist yet is made when it is saved.
    path: Option<PathBuf>,
}

struct Window(Editor);

impl eframe::App for Window {
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.0.logic(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.ui(ui);
    }
}

fn main() -> ExitCode {
    let options = Options { path: Arguments::parse().path, home: Home::of_user(), system_dialogs: true };
    let icon = IconData { rgba: Painter::default().icon(Art::AppIcon, 64).take_demultiplied(), width: 64, height: 64 };
    let viewport = ViewportBuilder::default()
        .with_app_id("bubbleworks-editor")
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([860.0, 520.0]);
    let native = eframe::NativeOptions { viewport: viewport.with_icon(icon), ..Default::default() };
    match eframe::run_native(
        "Bubbleworks Editor",
        native,
        Box::new(|setup| Ok(Box::new(Window(Editor::new(&setup.egui_ctx, options))))),
    ) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: cannot open the editor's window: {error}");
            ExitCode::FAILURE
        }
    }
}
