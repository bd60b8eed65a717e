//! The editor's state, and one frame of it.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use bubble_model::attempt::Attempt;
use bubble_model::{Kind, Place, Recording};
use bubble_storage::{Home, SaveFile, WorkerThread, names};
use egui::{CentralPanel, Context, Event, Frame, Panel, Pos2, Ui, ViewportCommand};

use crate::bots::{LivePlaytest, PackPlaytest};
use crate::canvas::{Canvas, Overlay};
use crate::commands::{self, Command, FileCommand, Keyboard, PeopleCommand};
use crate::dialogs::{self, Dialog, Question, Reply};
use crate::panels::inspector::Inspector;
use crate::panels::pack::PackPanel;
use crate::panels::source::Source;
use crate::panels::status_bar::StatusBar;
use crate::panels::toolbar::Toolbar;
use crate::panels::{banner, history, menu, people, playtest};
use crate::people::{People, Remote};
use crate::style;
use crate::surface::Surface;
use crate::system::{Preferences, Watcher};
use crate::task::Task;
use crate::workspace::{Document, DocumentId, EditGrid, Orphan, Recovery, Workspace};

/// The width that every panel and a fair board need, in points.
const ROOM_FOR_ALL: f32 = 1200.0;

/// How the editor is started.
pub struct Options {
    /// A level or a pack to open.
    pub path: Option<PathBuf>,
    pub home: Home,
    /// The parent of the system's file dialogs. With none, the editor's own are used.
    pub window: Option<Arc<bubble_desktop::Window>>,
}

/// The whole editor, less its window.
pub struct Editor {
    pub(crate) options: Options,
    pub(crate) preferences: Preferences,
    pub(crate) workspace: Workspace,
    pub(crate) recovery: Recovery,
    pub(crate) orphans: Vec<Orphan>,
    pub(crate) live_playtest: LivePlaytest,
    pub(crate) pack_playtest: PackPlaytest,
    pub(crate) people: People,
    pub(crate) canvas: Canvas,
    pub(crate) source: Source,
    pub(crate) status_bar: StatusBar,
    pub(crate) shows_history: bool,
    pub(crate) is_exiting: bool,
    inspector: Inspector,
    dialog: Option<Box<dyn Dialog>>,
    /// Work that ends in a command, or in an error to show.
    jobs: Vec<Task<Option<Result<Command>>>>,
    /// Panels that see the whole editor draw with it.
    surface: Rc<RefCell<Surface>>,
    watcher: Watcher,
    /// The level that the canvas and panels are set for.
    shown: DocumentId,
    /// Whether the pack's list has yet to scroll to that level.
    has_changed_level: bool,
    title: String,
}

impl Editor {
    pub fn new(context: &Context, options: Options) -> Self {
        // This fails only where another editor in the program has already done it.
        _ = crate::bots::thread_pool().build_global();
        style::install(context);
        let workspace = Workspace::new(options.home.storage.clone());
        let recovery = Recovery::new(&options.home, Arc::new(WorkerThread::spawn()));
        let mut editor = Self {
            preferences: Preferences::load(&options.home).unwrap_or_default(),
            options,
            shown: workspace.active().id(),
            workspace,
            orphans: recovery.orphans(),
            recovery,
            live_playtest: LivePlaytest::default(),
            pack_playtest: PackPlaytest::default(),
            people: People::default(),
            canvas: Canvas::default(),
            source: Source::default(),
            status_bar: StatusBar::default(),
            shows_history: false,
            is_exiting: false,
            inspector: Inspector::default(),
            dialog: None,
            jobs: Vec::new(),
            surface: Rc::default(),
            watcher: Watcher::new(context),
            has_changed_level: false,
            title: String::new(),
        };
        editor.people.remote = Remote::remembered(&editor.options.home, &editor.preferences.server);
        style::set_theme(context, editor.preferences.light_theme);
        if let Some(path) = editor.options.path.clone() {
            editor.run(context, FileCommand::Load(path));
        }
        editor.offer_recovery();
        editor
    }

    /// The active level.
    pub fn document(&self) -> &Document {
        self.workspace.active()
    }

    /// Whether anything is being done in the background.
    pub fn is_busy(&self) -> bool {
        self.live_playtest.is_running()
            || self.pack_playtest.is_running()
            || self.surface.borrow().awaits_images
            || !self.jobs.is_empty()
    }

    /// Where a cell was in the window in the last frame. Its row counts from the top incoming one.
    pub fn locate(&self, place: Place) -> Option<Pos2> {
        self.canvas.locate(EditGrid::new(self.document().draft().painting()?).centre(place))
    }

    /// What goes on even while the window is hidden.
    pub fn logic(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.is_exiting {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            // Any question must be seen.
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.run(context, FileCommand::Quit);
        }
        let changed = self.watcher.changes(context, self.workspace.folders());
        // Not every file system reports changes.
        let has_gained_focus = context.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if has_gained_focus || !changed.is_empty() {
            self.workspace.refresh(|path| has_gained_focus || changed.iter().any(|changed| path.starts_with(changed)));
            self.pack_playtest.restart(context, &self.workspace);
        }
        for job in std::mem::take(&mut self.jobs) {
            match job.take() {
                Some(result) => {
                    self.status_bar.clear();
                    let outcome = result.map(|command| self.run(context, command));
                    self.report(outcome);
                }
                None => self.jobs.push(job),
            }
        }
        self.keep_up(context);
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let context = &ui.ctx().clone();
        let surface = self.surface.clone();
        let surface = &mut surface.borrow_mut();
        surface.begin_frame(context);
        self.source.is_shown |= self.document().draft().painting().is_none();
        let typed = self.keyboard(context).map_or_default(|keyboard| commands::typed(context, keyboard));
        let mut asked = self.show_panels(ui, surface);
        asked.extend(self.show_dialog(context, surface));
        surface.end_frame(context);

        // What was painted or typed in this frame is the active level's, and Save must have it.
        asked.sort_by_key(|command| !matches!(command, Command::Continue(..)));
        for command in asked.into_iter().chain(typed).chain(dropped(context)) {
            self.run(context, command);
        }
        if !context.input(|input| input.pointer.any_down()) && !context.text_edit_focused() {
            self.canvas.end_gesture();
            self.workspace.end_gesture();
        }
        self.keep_up(context);
        self.sync_title(context);
    }

    /// `None` while a dialog or a menu has the keys.
    fn keyboard(&self, context: &Context) -> Option<Keyboard> {
        if self.dialog.is_some() || context.any_popup_open() {
            None
        } else if context.text_edit_focused() {
            Some(Keyboard::Typing)
        } else if self.source.is_shown || self.canvas.is_playing() {
            Some(Keyboard::Watching)
        } else {
            Some(Keyboard::Painting(self.document().draft().painting().map_or(Kind::Shooter, |painting| painting.kind)))
        }
    }

    fn show_panels(&mut self, ui: &mut Ui, surface: &mut Surface) -> Vec<Command> {
        let mut asked = Vec::new();
        let problems = self.workspace.problems();
        // Panels learn their sizes in the first pass, so scrolling is right only after it.
        let follows = std::mem::take(&mut self.has_changed_level) || ui.cumulative_pass_nr() < 4;

        Panel::top("tools").show(ui, |ui| {
            asked.extend(menu::bar(ui, self));
            asked.extend(Toolbar::show(ui, self, surface));
        });
        Panel::bottom("status").exact_size(26.0).show(ui, |ui| {
            self.status_bar.show(ui, if self.source.is_shown { "" } else { &self.canvas.status }, &problems);
        });
        // In a narrow window People takes this room, so that the board can still be seen.
        if !self.people.is_shown || ui.available_width() >= ROOM_FOR_ALL {
            Panel::left("pack").resizable(false).exact_size(228.0).show(ui, |ui| {
                if self.shows_history {
                    asked.extend(history::show(ui, &self.workspace));
                }
                asked.extend(PackPanel::show(ui, self, surface, follows));
            });
        }
        Panel::right("level").resizable(false).exact_size(300.0).show(ui, |ui| {
            asked.extend(playtest::show(ui, self, &problems));
            ui.add_space(8.0);
            asked.extend(self.inspector.show(ui, self.workspace.active()));
        });
        if self.people.is_shown {
            Panel::right("people").resizable(false).exact_size(300.0).show(ui, |ui| {
                ui.add_space(8.0);
                asked.extend(people::show(ui, self, surface));
            });
        }
        CentralPanel::no_frame().frame(Frame::NONE.fill(ui.visuals().extreme_bg_color)).show(ui, |ui| {
            let (area, document) = (ui.max_rect(), self.workspace.active());
            if self.source.is_shown {
                asked.extend(self.source.show(ui, document, &problems));
            } else {
                let results = self.live_playtest.results(document.draft().level());
                let shows_trouble = self.canvas.overlays.contains(&Overlay::TroubleSpots);
                let trouble = results.filter(|_| shows_trouble).map_or_default(|found| found.casual.survival());
                asked.extend(self.canvas.show(ui, document.draft(), surface, &trouble));
            }
            asked.extend(banner::show(ui, area, document, &self.canvas));
        });
        asked
    }

    fn show_dialog(&mut self, context: &Context, surface: &mut Surface) -> Option<Command> {
        let reply = dialogs::show(context, self.dialog.as_mut()?.as_mut(), surface);
        if !matches!(reply, Reply::Waiting) {
            self.dialog = None;
            context.request_repaint();
        }
        if let Reply::Asked(command) = reply { Some(command) } else { None }
    }

    /// Lets go of all that belonged to the level that was active, if it no longer is.
    pub(crate) fn follow_active_level(&mut self) {
        if self.shown != self.document().id() {
            self.shown = self.document().id();
            self.has_changed_level = true;
            self.canvas.change_level();
            self.live_playtest.forget();
            self.people.version = None;
            self.inspector.offers_remap = false;
            self.source.is_shown = false;
        }
    }

    /// Has the bots and the safety copy follow the levels.
    fn keep_up(&mut self, context: &Context) {
        let document = self.workspace.active();
        let is_in_mid_stroke = context.input(|input| input.pointer.any_down());
        let (pack, about) =
            (self.workspace.top_folder().or(document.path()), self.workspace.pack().map(|pack| &pack.about));
        self.people.follow(context, &self.options.home, pack, about);
        self.live_playtest.follow(context, document.draft().level(), self.people.bot(), is_in_mid_stroke);
        self.pack_playtest.remember(document, self.live_playtest.win_rate());
        if !self.is_exiting
            && let Err(error) = self.recovery.follow(&self.workspace)
        {
            self.status_bar.warn(Some(format!("{error:#}")));
        }
    }

    fn sync_title(&mut self, context: &Context) {
        let title = format!("{} - Bubbleworks Editor", self.document().title());
        if self.title != title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// Does slow work in the background, and says so meanwhile.
    pub(crate) fn start_job(
        &mut self,
        context: &Context,
        doing: &str,
        work: impl FnOnce() -> Result<Command> + Send + 'static,
    ) {
        self.jobs.push(Task::once(context, work));
        self.status_bar.tell(doing);
    }

    pub(crate) fn ask(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    pub(crate) fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.ask(Question::new("That did not work", format!("{error:#}")).or("OK"));
        }
    }
}

/// Results files and recordings are added to the pack's. Of anything else, the first is opened.
fn dropped(context: &Context) -> Option<Command> {
    let paths: Vec<PathBuf> =
        context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
    let holds_games = |path: &PathBuf| {
        [Attempt::EXTENSION, Recording::EXTENSION].iter().any(|ending| names::has_extension(path, ending))
    };
    let (games, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(holds_games);
    if games.is_empty() {
        Some(FileCommand::Open(others.into_iter().next()?).into())
    } else {
        Some(PeopleCommand::Add(games).into())
    }
}
