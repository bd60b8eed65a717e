//! Keeping the window as the game wants it: its title, fullscreen, a screen that stays lit, the file dialog and the network.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use bubble_game::{App, Event, Request};
use ggez::winit::window::{Fullscreen, Window};
use rfd::AsyncFileDialog;

use crate::network;

#[derive(Clone, Copy, Default, PartialEq)]
enum Screen {
    #[default]
    Windowed,
    /// Fullscreen has been asked for, and the system has yet to give it.
    Filling,
    Filled,
}

#[derive(Default)]
pub struct Desktop {
    title: String,
    screen: Screen,
    /// The screen is kept awake until this is dropped.
    awake: Option<Sender<!>>,
    choosing: Option<Receiver<PathBuf>>,
    sending: Option<Receiver<Option<u16>>>,
    is_typing: bool,
}

impl Desktop {
    pub fn follow(&mut self, app: &mut App, window: &Window) {
        if self.title != app.title() {
            self.title = app.title();
            window.set_title(&self.title);
        }
        if app.is_fullscreen() == (self.screen == Screen::Windowed) {
            self.screen = if app.is_fullscreen() { Screen::Filling } else { Screen::Windowed };
            window.set_fullscreen(app.is_fullscreen().then_some(Fullscreen::Borderless(None)));
        }
        if app.needs_screen_awake() != self.awake.is_some() {
            self.awake = app.needs_screen_awake().then(keep_awake);
        }
        if app.is_typing() != self.is_typing {
            self.is_typing = app.is_typing();
            window.set_ime_allowed(self.is_typing);
        }
        for request in app.take_requests() {
            match request {
                Request::ChooseFile if self.choosing.is_none() => self.choosing = Some(choose_file(window)),
                Request::Send { url, body } => self.sending = Some(network::send(url, body)),
                Request::ChooseFile | Request::Download { .. } | Request::Text(_) => {}
            }
        }
        if let Some(Ok(status)) = self.sending.as_ref().map(Receiver::try_recv) {
            app.handle(Event::Answered(status));
        }
        match self.choosing.as_ref().map(Receiver::try_recv) {
            Some(Ok(path)) => app.handle(Event::Dropped(path)),
            Some(Err(TryRecvError::Disconnected)) => self.choosing = None,
            Some(Err(TryRecvError::Empty)) | None => {}
        }
    }

    /// On X11, only its size shows that the window manager has taken a window out of fullscreen.
    pub fn notice_resize(&mut self, app: &mut App, window: &Window) {
        let size = window.inner_size();
        let fills_screen = window.fullscreen().is_some()
            && window
                .current_monitor()
                .is_none_or(|screen| size.width + 2 >= screen.size().width && size.height + 2 >= screen.size().height);
        if fills_screen {
            self.screen = Screen::Filled;
            app.handle(Event::Fullscreen(true));
        } else if self.screen == Screen::Filled {
            app.handle(Event::Fullscreen(false));
        }
    }
}

/// Asking may be slow, and Windows wants it undone by the thread that asked.
fn keep_awake() -> Sender<!> {
    let (holder, dropped) = channel();
    std::thread::spawn(move || {
        let _awake = keepawake::Builder::default().display(true).app_name("Bubbleworks").reason("Playing").create();
        _ = dropped.recv();
    });
    holder
}

/// macOS opens dialogs only from the main thread, so only the waiting is done on another.
fn choose_file(window: &Window) -> Receiver<PathBuf> {
    let dialog = AsyncFileDialog::new().set_parent(window).add_filter("Bubbleworks", &["toml", "zip", "replay"]);
    let (answer, (deliver, delivery)) = (dialog.pick_file(), channel());
    std::thread::spawn(move || pollster::block_on(answer).map(|file| deliver.send(file.into())));
    delivery
}
