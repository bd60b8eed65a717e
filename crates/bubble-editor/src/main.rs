//! The Bubbleworks level editor: the program that designers run.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use bubble_desktop::Program;
use bubble_editor::{Editor, Options};
use bubble_storage::Home;
use bubble_view::{Art, Painter};
use clap::Parser;
use egui::{IconData, ViewportBuilder};

/// Make and change Bubbleworks levels.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A level, or a pack's folder or zip, to open. A level that does not exist yet is made when it is saved.
    path: Option<PathBuf>,
}

const FIRST_SIZE: [f32; 2] = [1280.0, 800.0];

struct Window {
    editor: Editor,
    window: Option<Arc<bubble_desktop::Window>>,
}

impl Window {
    fn open(setup: &eframe::CreationContext, path: Option<PathBuf>) -> Self {
        let (home, window) = (Home::of_user(), setup.winit_window().cloned());
        if let Some(window) = &window {
            Program::Editor.place_window(window, &home, FIRST_SIZE);
        }
        Self { editor: Editor::new(&setup.egui_ctx, Options { path, home, window: window.clone() }), window }
    }
}

impl eframe::App for Window {
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.editor.logic(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.editor.ui(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if let Some(window) = &self.window {
            Program::Editor.remember_window(window, &Home::of_user());
        }
    }
}

fn main() -> ExitCode {
    let path = Arguments::parse().path;
    let icon = IconData { rgba: Painter::default().icon(Art::AppIcon, 64).take_demultiplied(), width: 64, height: 64 };
    let viewport = ViewportBuilder::default()
        .with_app_id("bubbleworks-editor")
        .with_inner_size(FIRST_SIZE)
        .with_min_inner_size([980.0, 520.0]);
    let native = eframe::NativeOptions {
        viewport: viewport.with_icon(icon),
        // The Quit in winit's own menu would end the editor without asking about unsaved changes.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    match eframe::run_native("Bubbleworks Editor", native, Box::new(|setup| Ok(Box::new(Window::open(setup, path))))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            bubble_desktop::report_no_window(Program::Editor, &error.to_string());
            ExitCode::FAILURE
        }
    }
}
