//! What every screen can see and change.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bubble_model::attempt::Attempt;
use bubble_model::{Dice, GameOrMatch, Level, Recording, Seed};
use bubble_session::Session;
use bubble_storage::{Home, Pack, Storage, names};
use bubble_view::{Cue, Playfield, Rect, can_write, words};
use rust_i18n::t;

use crate::controls::Device;
use crate::host::{Host, Request};
use crate::levels::{Campaign, Source};
use crate::saves::{Saves, Settings};
use crate::testing::{Invitation, Testing};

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
    pub testing: Testing,
    /// The answer to a prompt, for the screen that asked to take.
    pub entered: Option<String>,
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

    /// What the pack of a level asks of its testers, if anything. The shipped levels ask nothing.
    pub fn invitation(&self, source: &Source) -> Option<Invitation> {
        let Source::Level(pack_list, entry) = source else { return None };
        let Pack { folder, about, name, .. } = &pack_list.packs[entry.pack];
        let server = match &self.host {
            Host::Desktop => about.server.clone(),
            Host::Browser { pack, server, .. } => {
                server.clone().filter(|_| pack.as_ref().is_some_and(|pack| folder.starts_with(pack)))
            }
        };
        let pack = about.id.clone().filter(|_| about.collect == Some(true) && !pack_list.is_shipped())?;
        let name = words::localised(about.name.as_ref().unwrap_or(name)).to_owned();
        Some(Invitation { pack, name, author: about.author.clone(), server })
    }

    /// Writes a game to a new file among the user's recordings, and says where.
    pub fn save_recording(&mut self, played: GameOrMatch) {
        let name = format!("{}-{}", names::slug(&played.game(None).level().id), played.seed());
        let path = self.new_recording(&name, Recording::EXTENSION);
        let saved = self.storage().write_recording(&path, played);
        // One that a browser had no room to keep can still be handed over.
        let kept = self.is_in_browser().then(|| self.storage().read(&path, usize::MAX).ok()).flatten();
        match (kept, saved) {
            (Some(bytes), _) => self.download("notice.recorded", &path, bytes),
            (None, Ok(())) => self.notify(t!("notice.recorded", file = path.display())),
            (None, Err(cause)) => self.notify(t!("notice.not_saved", file = path.display(), cause = cause)),
        }
    }

    /// The same for a tester's attempts at a pack.
    pub fn save_results(&mut self, invitation: &Invitation) {
        let Some(enrolment) = self.testing.enrolment(invitation).cloned() else { return };
        let text = self.testing.results(&self.home, &self.saves, &enrolment);
        let name = format!("{}-{:.4}", names::slug(&invitation.pack), enrolment.tester.to_string());
        let path = self.new_recording(&name, Attempt::EXTENSION);
        if self.is_in_browser() {
            return self.download("notice.results", &path, text.into_bytes());
        }
        let storage = self.storage();
        match storage.make_folder(names::folder_of(&path)).and_then(|()| storage.write(&path, text.as_bytes())) {
            Ok(()) => self.notify(t!("notice.results", file = path.display())),
            Err(cause) => self.notify(t!("notice.not_saved", file = path.display(), cause = cause)),
        }
    }

    fn new_recording(&self, stem: &str, extension: &str) -> PathBuf {
        names::unused(self.storage(), &self.home.recordings(), stem, &format!(".{extension}"))
    }

    fn download(&mut self, notice: &str, path: &Path, bytes: Vec<u8>) {
        let name = names::file_name(path);
        self.notify(t!(notice, file = name));
        self.requests.push(Request::Download { name, bytes });
    }
}
