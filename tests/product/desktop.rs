//! A display of our own, with the real programs on it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use glam::Vec2;
use tempfile::TempDir;

use crate::programs::program;

/// A process that ends with its test.
pub struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    _server: Running,
    display: String,
    pub folder: TempDir,
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(120) {
        match look() {
            Some(found) => return found,
            None => std::thread::sleep(Duration::from_millis(50)),
        }
    }
    panic!("waited in vain for {what}");
}

impl Desktop {
    pub fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command
            .args("-displayfd 1 -screen 0 1280x880x24 -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(command.spawn().expect("Xvfb is installed; `scripts/test` installs it"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, display: format!(":{number}"), folder: TempDir::new().unwrap() }
    }

    /// It runs in an empty folder, with an empty home, no sound card and no gamepad.
    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("DISPLAY", &self.display).env("HOME", self.folder.path());
        command
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output =
            self.command(Path::new("xdotool")).args(arguments.split(' ')).output().expect("xdotool is installed");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Starts a program, and gives its window the focus and the top left corner.
    pub fn launch(&self, name: &str, arguments: &[&str]) -> (Running, String) {
        let mut command = self.command(program(name));
        let running = Running(command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let window = wait_for("a window", || {
            Some(self.xdotool("search --onlyvisible --name Bubbleworks")).filter(|id| !id.is_empty())
        });
        self.xdotool(&format!("windowmove {window} 0 0 windowfocus --sync {window}"));
        (running, window)
    }

    pub fn click(&self, point: Vec2) {
        self.xdotool(&format!("mousemove {} {} sleep 0.1 click 1", point.x.round(), point.y.round()));
    }

    #[track_caller]
    pub fn wait_for_title(&self, window: &str, title: &str) {
        wait_for(title, || (self.xdotool(&format!("getwindowname {window}")) == title).then_some(()));
    }
}
