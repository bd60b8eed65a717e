//! What every screen can see and change.

use std::path::PathBuf;
use std::time::Duration;

use bubble_library::Home;
use bubble_library::names::{slug, unused};
use bubble_model::{Played, Recording, Seed};
use bubble_view::{Cue, Playfield, Rect, can_write};
use rust_i18n::t;

use crate::levels::Campaign;
use crate::saves::{Language, Saves, Settings};

/// How the last frame went.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameTime {
    pub whole: Duration,
    /// The game's own share: updating, building the scene, and filling textures with what was new in it.
    pub own: Duration,
    pub draw_calls: usize,
}

pub struct World {
    pub home: Home,
    pub saves: Saves,
    pub campaign: Campaign,
    pub area: Rect,
    /// Overrides the levels' own seeds.
    pub seed: Option<Seed>,
    /// A tag such as `zh-CN`.
    pub system_language: String,
    pub shows_overlay: bool,
    pub frame_time: FrameTime,
    pub cues: Vec<Cue>,
    /// Words for the player that have not been shown yet.
    pub notices: Vec<String>,
}

impl World {
    pub fn settings(&self) -> &Settings {
        self.saves.settings()
    }

    /// The user's folder of levels, made if need be so that there is something to show.
    pub fn levels_folder(&self) -> PathBuf {
        _ = std::fs::create_dir_all(self.home.levels());
        self.home.levels()
    }

    pub fn sound(&mut self, cue: impl Into<Cue>) {
        self.cues.push(cue.into());
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notices.push(notice.into());
    }

    /// Shows a playfield as the player likes it, and passes its sounds on.
    pub fn attend(&mut self, playfield: &mut Playfield, area: Rect) {
        playfield.comfort = self.settings().comfort();
        playfield.set_area(area);
        self.cues.extend(playfield.take_cues());
    }

    /// Chinese is used only if it can be written; otherwise the player is told what to install.
    pub fn apply_language(&mut self) {
        let wants_chinese = match self.settings().language {
            Language::System => self.system_language.to_lowercase().starts_with("zh"),
            language => language == Language::Chinese,
        };
        let has_font = wants_chinese && can_write(&t!("settings.title", locale = "zh-CN"));
        rust_i18n::set_locale(if has_font { "zh-CN" } else { "en" });
        if wants_chinese && !has_font {
            self.notify(t!("notice.no_font"));
        }
    }

    /// Writes a game to a new file among the user's recordings, and says where.
    pub fn save_recording(&mut self, played: Played) {
        let (folder, id) = (self.home.recordings(), &played.game(None).level().id);
        let path = unused(&folder, &format!("{}-{}", slug(id), played.seed()), &format!(".{}", Recording::EXTENSION));
        let saved = Recording::of(played).save(&path);
        self.notify(match saved {
            Ok(()) => t!("notice.recorded", file = path.display()),
            Err(cause) => t!("notice.not_saved", file = path.display(), cause = cause),
        });
    }
}
