//! The game as the page's scripts see it. Places and sizes are in the canvas's pixels.

use std::path::Path;
use std::sync::Arc;

use bubble_game::{App, Event, Gamepads, Host, Options, Prompt, Request};
use bubble_storage::{Home, Inline, archive, link, names};
use bubble_view::{Action, Atlas, Input, Readiness, Scene, Touch};
use glam::{Vec2, vec2};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Math;
use web_sys::{WebGl2RenderingContext, Worker};

use crate::rasterising::WebWorker;
use crate::renderer::Renderer;
use crate::sound::{Effect, Loops};
use crate::storage::{BrowserStorage, HOME, SITE_PACK};

#[wasm_bindgen]
pub enum Pointing {
    Down,
    Moved,
    Up,
    Cancelled,
}

#[wasm_bindgen]
#[derive(Clone, Copy, Default)]
pub enum RequestKind {
    #[default]
    ChooseFile,
    Download,
    Send,
    Text,
}

/// Something for the page to do.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct PageRequest {
    pub kind: RequestKind,
    /// The name of a file, an address, or a heading.
    pub name: String,
    /// What is to be handed over or sent.
    pub bytes: Vec<u8>,
    /// The rest are a prompt's.
    pub text: String,
    pub most: usize,
    pub accept: String,
    pub cancel: String,
}

impl From<Request> for PageRequest {
    fn from(request: Request) -> Self {
        match request {
            Request::ChooseFile => Self::default(),
            Request::Download { name, bytes } => Self { kind: RequestKind::Download, name, bytes, ..Self::default() },
            Request::Send { url, body } => {
                Self { kind: RequestKind::Send, name: url, bytes: body.into(), ..Self::default() }
            }
            Request::Text(Prompt { heading, text, most, accept, cancel }) => {
                Self { kind: RequestKind::Text, name: heading, bytes: Vec::new(), text, most, accept, cancel }
            }
        }
    }
}

/// Some words on the screen, and their middle.
#[wasm_bindgen(getter_with_clone)]
pub struct Words {
    pub text: String,
    pub x: f32,
    pub y: f32,
}

#[wasm_bindgen]
pub struct Game {
    app: App,
    atlas: Atlas,
    /// There is none while the browser has taken the WebGL context away.
    renderer: Option<Renderer>,
    gamepads: Gamepads,
    /// What the canvas shows, if the game is resting and the picture is still good.
    shown: Option<Scene>,
}

#[wasm_bindgen]
impl Game {
    /// `address` is the page's, and may be a link. `site_pack` is the zip of an exported site, and `server`
    /// its link if that takes attempts.
    #[wasm_bindgen(constructor)]
    pub fn new(
        workers: Vec<Worker>,
        address: String,
        site_pack: Option<Vec<u8>>,
        server: Option<String>,
        language: String,
        is_touched: bool,
        seed: Option<u32>,
    ) -> Self {
        let options = Options {
            host: Host::Browser { is_touched, pack: site_pack.as_ref().map(|_| SITE_PACK.into()), server },
            home: Home { storage: Arc::new(BrowserStorage::open(site_pack)), folder: HOME.into() },
            worker: Arc::new(Inline),
            path: link::is_link(&address).then(|| address.into()),
            seed,
            entropy: [0, 32].map(|shift| ((Math::random() * f64::from(u32::MAX)) as u64) << shift).iter().sum(),
            system_language: language,
        };
        let workers: [Worker; 2] = workers.try_into().expect("the page starts two workers");
        Self {
            app: App::open(options, Vec2::ONE),
            atlas: Atlas::with_rasterisers(workers.map(WebWorker::new)),
            renderer: None,
            gamepads: Gamepads::open(),
            shown: None,
        }
    }

    /// Given at the start, taken when the context is lost, and given again when it is restored.
    #[wasm_bindgen(js_name = setContext)]
    pub fn set_context(&mut self, gl: Option<WebGl2RenderingContext>) {
        self.renderer = gl.and_then(Renderer::new);
        self.atlas.forget_textures();
        self.shown = None;
        self.app.handle(Event::Focus(self.renderer.is_some()));
    }

    pub fn resize(&mut self, width: f32, height: f32, pixels_per_point: f32) {
        self.app.resize(vec2(width, height), pixels_per_point);
        self.shown = None;
    }

    /// Moves time on by some seconds, and draws. It says whether the picture lacks nothing.
    pub fn frame(&mut self, elapsed: f32) -> bool {
        for event in self.gamepads.events() {
            self.app.handle(event);
        }
        let Some(renderer) = &mut self.renderer else { return false };
        self.app.update(elapsed);
        let scene = self.app.draw();
        if self.shown.as_ref() == Some(&scene) {
            return true;
        }
        self.atlas.begin_frame(scene.size, renderer);
        let quads = self.atlas.arrange(&scene);
        let readiness = self.atlas.end_frame();
        // Where nothing moves, a card that came in parts would be noticed, and a frame's wait is not.
        if !(self.app.is_resting() && readiness == Readiness::WithGaps) {
            renderer.present(scene.size, &quads);
        }
        self.shown = (self.app.is_resting() && readiness == Readiness::Whole).then_some(scene);
        readiness != Readiness::WithGaps
    }

    pub fn mouse(&mut self, pointing: Pointing, x: f32, y: f32) {
        self.app.handle(Event::Mouse(match pointing {
            Pointing::Down => Input::PointerDown(vec2(x, y)),
            Pointing::Moved => Input::PointerMoved(vec2(x, y)),
            Pointing::Up | Pointing::Cancelled => Input::PointerUp(vec2(x, y)),
        }));
    }

    #[wasm_bindgen(js_name = rightClick)]
    pub fn right_click(&mut self) {
        self.app.handle(Event::Mouse(Input::Pressed(Action::Swap)));
    }

    pub fn finger(&mut self, finger: u32, pointing: Pointing, x: f32, y: f32) {
        let touch = match pointing {
            Pointing::Down => Touch::Began,
            Pointing::Moved => Touch::Moved,
            Pointing::Up => Touch::Lifted,
            Pointing::Cancelled => Touch::Cancelled,
        };
        self.app.handle(Event::Touch { finger: finger.into(), touch, at: vec2(x, y) });
    }

    pub fn key(&mut self, code: &str, meaning: &str, is_down: bool, is_repeat: bool) {
        for event in Event::of_key(code, meaning, is_down, is_repeat) {
            self.app.handle(event);
        }
    }

    pub fn focus(&mut self, has_focus: bool) {
        self.app.handle(Event::Focus(has_focus));
    }

    #[wasm_bindgen(js_name = followLink)]
    pub fn follow_link(&mut self, address: String) {
        if link::is_link(&address) {
            self.app.handle(Event::Dropped(address.into()));
        }
    }

    /// More of a file than this need not be read, since it is refused.
    #[wasm_bindgen(js_name = mostBytes)]
    pub fn most_bytes() -> usize {
        archive::LIMIT.bytes() + 1
    }

    /// Puts a file among the player's levels, and opens it.
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&mut self, name: &str, bytes: &[u8]) {
        let path = Path::new(HOME).join("levels").join(names::file_name(Path::new(name)));
        // If this fails, the game says that it cannot read the file.
        _ = self.app.storage().write(&path, bytes);
        self.app.handle(Event::Dropped(path));
    }

    #[wasm_bindgen(js_name = takeRequests)]
    pub fn take_requests(&mut self) -> Vec<PageRequest> {
        self.app.take_requests().into_iter().map(PageRequest::from).collect()
    }

    pub fn answered(&mut self, status: Option<u16>) {
        self.app.handle(Event::Answered(status));
    }

    pub fn entered(&mut self, text: String) {
        self.app.handle(Event::Entered(text));
    }

    #[wasm_bindgen(js_name = takeEffects)]
    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.app.take_cues().into_iter().map(|cue| Effect::of(cue, self.app.mix())).collect()
    }

    pub fn loops(&self) -> Loops {
        self.app.mix().into()
    }

    pub fn title(&self) -> String {
        self.app.title()
    }

    pub fn words(&self) -> Vec<Words> {
        let scene = self.app.draw();
        scene
            .texts()
            .map(|(text, rect)| Words { text: text.to_owned(), x: rect.centre().x, y: rect.centre().y })
            .collect()
    }

    #[wasm_bindgen(getter)]
    pub fn fullscreen(&self) -> bool {
        self.app.is_fullscreen()
    }

    #[wasm_bindgen(setter)]
    pub fn set_fullscreen(&mut self, is_on: bool) {
        self.app.handle(Event::Fullscreen(is_on));
    }

    #[wasm_bindgen(js_name = needsScreenAwake)]
    pub fn needs_screen_awake(&self) -> bool {
        self.app.needs_screen_awake()
    }

    /// Makes one more try at saving, and says whether all is saved.
    #[wasm_bindgen(js_name = finishSaving)]
    pub fn finish_saving(&self) -> bool {
        self.app.finish_saving();
        !self.app.has_unsaved_work()
    }
}
