//! What every screen can see and change.

use std::path::PathBuf;
use std::time::Duration;

use bubble_model::{Dice, GameOrMatch, Level, Recording, Seed};
use bubble_session::Session;
use bubble_storage::{Home, Storage, names};
use bubble_view::{Cue, Playfield, Rect, can_write};
use rust_i18n::t;

use crate::controls::Device;
use crate::host::{Host, Request};
use crate::levels::Campaign;
use crate::saves::{Saves, Settings};

/// How the last frame went.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameTime {
    pub whole: Duration,
    /// The game's own share: updating, building the scene, and filling textures with what was new in it.
    pub own: Duration,
    pub draw_calls: usize,
}

pub struct World {
    pub host: Host,
    pub home: Home,
    pub saves: Saves,
    pub campaign: Campaign,
    /// In points.
    pub area: Rect,
    /// What the player last pressed something on.
    pub device: Device,
    /// Overrides the levels' own seeds.
    pub seed: Option<Seed>,
    /// For games that nothing else gives a seed.
    pub seeds: Dice,
    /// A tag such as `zh-CN`.
    pub system_language: String,
    /// Whether the pointer is where it was last reported because the player moved it there.
    pub has_pointer_moved: bool,
    pub shows_overlay: bool,
    pub frame_time: FrameTime,
    pub cues: Vec<Cue>,
    pub requests: Vec<Request>,
    /// Words for the player that have not been shown yet.
    pub notices: Vec<String>,
}

impl World {
    pub fn settings(&self) -> &Settings {
        self.saves.settings()
    }

    pub fn storage(&self) -> &dyn Storage {
        self.home.storage.as_ref()
    }

    pub fn is_in_browser(&self) -> bool {
        self.host != Host::Desktop
    }

    /// Only a key that is bound is ever named to the player.
    pub fn learn_key_label(&mut self, name: &str, label: &str) {
        if self.settings().keys.meaning(name).is_some() && self.settings().key_label(name) != label {
            self.saves.change_settings(|settings| _ = settings.key_labels.insert(name.to_owned(), label.to_owned()));
        }
    }

    /// The seed for a new attempt at a level.
    pub fn seed_for(&mut self, level: &Level) -> Seed {
        level.seed_for(self.seed, self.seeds.bits())
    }

    /// The user's folder of levels, made if need be so that there is something to show.
    pub fn levels_folder(&self) -> PathBuf {
        _ = self.storage().make_folder(&self.home.levels());
        self.home.levels()
    }

    pub fn sound(&mut self, cue: impl Into<Cue>) {
        self.cues.push(cue.into());
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notices.push(notice.into());
    }

    /// Moves a session on as the player's settings have it, and passes its sounds on.
    pub fn run(&mut self, session: &mut Session, elapsed: f32) {
        session.has_timers = self.settings().timers;
        for playfield in session.playfields_mut() {
            playfield.options = self.settings().display_options();
        }
        session.update(elapsed);
        self.cues.extend(session.playfields_mut().flat_map(Playfield::take_cues));
    }

    /// A language is used only if it can be written; otherwise the player is told what to install.
    pub fn apply_language(&mut self) {
        let locale = self.settings().language.locale(&self.system_language);
        // The built-in font writes English, and a search of the system's fonts is slow.
        if locale == "en" || self.is_in_browser() || can_write(&t!("settings.title", locale = locale)) {
            rust_i18n::set_locale(locale);
        } else {
            rust_i18n::set_locale("en");
            self.notify(t!("notice.no_font"));
        }
    }

    /// Writes a game to a new file among the user's recordings, and says where.
    pub fn save_recording(&mut self, played: GameOrMatch) {
        let (folder, id) = (self.home.recordings(), &played.game(None).level().id);
        let name = format!("{}-{}", names::slug(id), played.seed());
        let path = names::unused(self.storage(), &folder, &name, &format!(".{}", Recording::EXTENSION));
        let saved = self.storage().write_recording(&path, played);
        match saved {
            // One that the browser had no room to keep can still be handed over.
            _ if self.is_in_browser() && self.storage().exists(&path) => {
                self.notify(t!("notice.recorded", file = names::file_name(&path)));
                self.requests.push(Request::Download(path));
            }
            Ok(()) => self.notify(t!("notice.recorded", file = path.display())),
            Err(cause) => self.notify(t!("notice.not_saved", file = path.display(), cause = cause)),
        }
    }
}
