//! Saying that a window could not be opened.

use std::io::IsTerminal;

use rfd::{MessageDialog, MessageLevel};

use crate::placement::Program;

fn advice(program: Program) -> &'static str {
    match (std::env::consts::OS, program) {
        ("windows", Program::Game) => "It needs DirectX 12 or Vulkan. Update the graphics driver.",
        ("windows", Program::Editor) => "It needs OpenGL 2 or later. Update the graphics driver.",
        ("macos", Program::Game) => "It needs a Mac that has Metal. Update macOS.",
        ("macos", Program::Editor) => "It needs OpenGL, which a virtual machine may lack.",
        (_, Program::Game) => {
            "It needs a display and a Vulkan driver. On Debian or Ubuntu, install mesa-vulkan-drivers and libvulkan1."
        }
        (_, Program::Editor) => {
            "It needs a display and an OpenGL driver. On Debian or Ubuntu, install libgl1, libegl1 and libgl1-mesa-dri."
        }
    }
}

/// A program that was started from a menu has no terminal, so it shows a message box too.
pub fn report_no_window(program: Program, cause: &str) {
    let name = if program == Program::Game { "game" } else { "editor" };
    let message = format!("cannot open the {name}'s window ({cause}). {}", advice(program));
    eprintln!("error: {message}");
    if !std::io::stderr().is_terminal() {
        let dialog = MessageDialog::new().set_level(MessageLevel::Error).set_title("Bubbleworks");
        dialog.set_description(format!("Bubbleworks {message}")).show();
    }
}
