//! The editor's state, and one frame of it.

use std::path::PathBuf;

use anyhow::Result;
use bubble_library::{Home, Kept};
use bubble_model::Place;
use egui::{
    Align, Align2, Area, Button, CentralPanel, Context, Frame, Id, Label, Layout, Panel, Pos2, ScrollArea, Ui,
    ViewportCommand,
};

use crate::board::Sheet;
use crate::bots::Live;
use crate::canvas::{BoardCommand, Canvas, Overlay};
use crate::command::Command;
use crate::desk::{Desk, blank};
use crate::dialogs::{self, Dialog, Question, Reply};
use crate::document::{Document, Stamp};
use crate::files::{Orphan, Preferences, Recovery, Watcher};
use crate::panels::inspector::Inspector;
use crate::panels::menu::Menu;
use crate::panels::pack::PackPanel;
use crate::panels::source::Source;
use crate::panels::toolbar::Toolbar;
use crate::panels::{playtest, problems};
use crate::style;
use crate::surface::Surface;
use crate::task::Task;

const NOTICE_SECONDS: f64 = 5.0;

/// How the editor is started.
pub struct Options {
    /// A level or a pack to open.
    pub path: Option<PathBuf>,
    pub home: Home,
    /// Whether to try the system's file dialogs before the editor's own.
    pub system_dialogs: bool,
}

/// The whole editor, less its window.
pub struct Editor {
    pub(crate) options: Options,
    pub(crate) preferences: Preferences,
    pub(crate) desk: Desk,
    pub(crate) canvas: Canvas,
    pub(crate) source: Source,
    pub(crate) live: Live,
    pub(crate) dialog: Option<Box<dyn Dialog>>,
    /// Work that ends in a command, or in an error to show.
    errands: Vec<Task<Option<Result<Command>>>>,
    pub(crate) recovery: Recovery,
    pub(crate) orphans: Vec<Orphan>,
    pub(crate) is_exiting: bool,
    /// A few words for the status bar, and when they were first shown.
    pub(crate) notice: Option<(String, f64)>,
    inspector: Inspector,
    surface: Surface,
    watcher: Watcher,
    /// The level in hand and the window's title, as of the last frame.
    shown: (Option<Stamp>, String),
}

impl Editor {
    pub fn new(context: &Context, options: Options) -> Self {
        style::install(context);
        let recovery = Recovery::new(&options.home);
        let mut editor = Self {
            preferences: Preferences::load(&options.home).unwrap_or_default(),
            desk: Desk::new(blank()),
            canvas: Canvas::default(),
            source: Source::default(),
            live: Live::default(),
            dialog: None,
            errands: Vec::new(),
            orphans: recovery.orphans(),
            recovery,
            is_exiting: false,
            notice: None,
            inspector: Inspector::default(),
            surface: Surface::default(),
            watcher: Watcher::new(context),
            shown: Default::default(),
            options,
        };
        style::set_theme(context, editor.preferences.light_theme);
        if let Some(path) = editor.options.path.clone() {
            editor.run(context, Command::Load(path));
        }
        editor.offer_recovery();
        editor
    }

    /// The level in hand.
    pub fn document(&self) -> &Document {
        &self.desk.document
    }

    /// Whether anything is being done in the background.
    pub fn is_busy(&self) -> bool {
        self.live.is_running()
            || self.surface.awaits_images
            || !self.errands.is_empty()
            || self.desk.survey.as_ref().is_some_and(|survey| survey.is_running())
    }

    /// Where a cell was in the window in the last frame. Its row counts from the top incoming one.
    pub fn locate(&self, place: Place) -> Option<Pos2> {
        self.canvas.locate(Sheet::new(self.document().draft().painting()?).centre(place))
    }

    /// What goes on even while the window is hidden.
    pub fn logic(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.is_exiting {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            // Any question must be seen.
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.run(context, Command::Quit);
        }
        let has_news = self.watcher.has_news(context);
        self.watcher.watch(self.desk.folders());
        if has_news {
            self.desk.refresh(context);
        }
        let mut results = Vec::new();
        self.errands.retain(|errand| errand.take().map(|result| results.push(result)).is_none());
        for result in results {
            self.notice = None;
            let outcome = result.map(|command| self.run(context, command));
            self.report(outcome);
        }
        self.keep_up(context);
    }

    /// Has the bots and the safety copy follow the levels.
    fn keep_up(&mut self, context: &Context) {
        self.live.follow(context, self.desk.document.draft().level());
        if !self.is_exiting
            && let Err(error) = self.recovery.follow(context, &self.desk.unsaved())
        {
            self.notify(context, format!("{error:#}"));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let context = &ui.ctx().clone();
        self.surface.begin_frame(context);
        let has_changed_level = self.shown.0.replace(self.desk.document.key) != Some(self.desk.document.key);
        if has_changed_level {
            self.canvas.change_level();
            (self.inspector.offers_remap, self.source.is_shown) = (false, false);
        }
        self.source.is_shown |= self.desk.document.draft().painting().is_none();

        let is_free = self.dialog.is_none() && !context.any_popup_open();
        let is_painting = is_free && !(context.text_edit_focused() || self.source.is_shown || self.canvas.is_playing());
        let mut asked = if is_free { Command::typed(context, is_painting) } else { Vec::new() };
        self.bars(ui, is_painting, &mut asked);
        // Panels learn their sizes in the first pass, so scrolling is right only after it.
        self.sides(ui, has_changed_level || context.cumulative_pass_nr() < 4, &mut asked);
        CentralPanel::no_frame()
            .frame(Frame::NONE.fill(ui.visuals().extreme_bg_color))
            .show(ui, |ui| self.middle(ui, &mut asked));
        if let Some(mut dialog) = self.dialog.take() {
            match dialogs::show(context, dialog.as_mut(), &mut self.surface) {
                Reply::Waiting => self.dialog = Some(dialog),
                Reply::Closed => context.request_repaint(),
                Reply::Asked(command) => asked.push(command),
            }
        }
        self.surface.end_frame(context);
        asked.extend(
            context.input(|input| input.raw.dropped_files.first().map(|file| Command::Open(file.path().to_owned()))),
        );

        // Commands come last, so that Save has what was typed in this very frame.
        asked.into_iter().for_each(|command| self.run(context, command));
        if !context.input(|input| input.pointer.any_down()) && !context.text_edit_focused() {
            self.desk.document.end_gesture();
        }
        self.keep_up(context);
        let title = format!("{} - Bubbleworks Editor", self.desk.document.title());
        if self.shown.1 != title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.shown.1 = title;
        }
    }

    fn bars(&mut self, ui: &mut Ui, takes_keys: bool, asked: &mut Vec<Command>) {
        let (draft, shows_source) = (self.desk.document.draft(), self.source.is_shown);
        Panel::top("tools").show(ui, |ui| {
            Menu { desk: &self.desk, canvas: &self.canvas, preferences: &self.preferences, shows_source, asked }.ui(ui);
            Toolbar { draft, canvas: &mut self.canvas, surface: &mut self.surface, shows_source, takes_keys, asked }
                .ui(ui);
        });
        let now = ui.input(|input| input.time);
        self.notice.take_if(|(_, since)| now >= *since + NOTICE_SECONDS);
        Panel::bottom("status").exact_size(26.0).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(problems::summary(draft));
                let status = match &self.notice {
                    Some((notice, since)) => {
                        ui.request_repaint_after_secs((since + NOTICE_SECONDS - now) as f32);
                        style::heading(ui, notice, 13.0)
                    }
                    None => if shows_source { "" } else { self.canvas.status.as_str() }.into(),
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(status).truncate()));
            });
        });
    }

    fn sides(&mut self, ui: &mut Ui, follows: bool, asked: &mut Vec<Command>) {
        let level = self.desk.document.draft().level().cloned();
        let findings = self.live.findings(level.as_ref());
        let is_rated = level.as_ref().is_some_and(|level| !level.rules.goal.is_endless());
        let win_rate =
            findings.as_ref().filter(|found| is_rated && found.casual.games > 0).map(|found| found.casual.win_rate());
        Panel::left("pack").resizable(false).exact_size(228.0).show(ui, |ui| {
            PackPanel { desk: &mut self.desk, surface: &mut self.surface, win_rate, follows, asked }.ui(ui);
        });
        let mut outcome = Ok(());
        Panel::right("level").resizable(false).exact_size(300.0).show(ui, |ui| {
            let height = if playtest::has_room_for_chart(ui) { 256.0 } else { 160.0 };
            Panel::bottom("playtest").resizable(false).exact_size(height).frame(Frame::NONE).show(ui, |ui| {
                ui.add_space(6.0);
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui.label(style::heading(ui, if level.is_some() { "Playtest" } else { "Problems" }, 14.0));
                    problems::list(ui, self.desk.document.draft(), asked);
                    if let (Some(level), Some(findings)) = (&level, &findings) {
                        playtest::ui(ui, level, findings, self.canvas.overlays.contains(&Overlay::TroubleSpots), asked);
                    }
                });
            });
            ui.add_space(8.0);
            outcome = self.inspector.ui(ui, &mut self.desk.document);
        });
        drop(findings);
        self.report(outcome.map_err(Into::into));
    }

    fn middle(&mut self, ui: &mut Ui, asked: &mut Vec<Command>) {
        let (top, before) =
            (ui.max_rect().center_top(), (self.canvas.status.clone(), self.document().draft().text().to_owned()));
        if self.source.is_shown {
            self.source.ui(ui, &mut self.desk.document);
        } else {
            let findings = self.live.findings(self.desk.document.draft().level());
            let trouble = findings
                .filter(|_| self.canvas.overlays.contains(&Overlay::TroubleSpots))
                .map(|found| found.casual.survival());
            let outcome = self.canvas.ui(ui, &mut self.desk.document, &mut self.surface, &trouble.unwrap_or_default());
            self.report(outcome);
        }
        // The panels were drawn before this, so they are a frame behind it.
        if (before.0.as_str(), before.1.as_str()) != (&self.canvas.status, self.document().draft().text()) {
            ui.request_repaint();
        }

        let settle = |take_file| Command::SettleConflict { take_file, then: None };
        let (words, answers) = if self.document().has_conflict() {
            ("Another program has changed this file.", [("Load the file", settle(true)), ("Keep mine", settle(false))])
        } else if self.canvas.has_result() {
            (
                self.canvas.status.as_str(),
                [("Play again", Command::PlayAgain), ("Back to editing", Command::Board(BoardCommand::Cancel))],
            )
        } else {
            return;
        };
        Area::new(Id::unique("banner")).pivot(Align2::CENTER_TOP).fixed_pos(top + egui::vec2(0.0, 40.0)).show(
            ui,
            |ui| {
                Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.label(style::heading(ui, words, 14.0));
                        answers
                            .into_iter()
                            .for_each(|(label, command)| _ = command.button(ui, Button::new(label), asked));
                    });
                });
            },
        );
    }

    pub(crate) fn notify(&mut self, context: &Context, notice: impl Into<String>) {
        self.notice = Some((notice.into(), context.input(|input| input.time)));
    }

    /// Does slow work in the background, and says so meanwhile.
    pub(crate) fn start_errand(
        &mut self,
        context: &Context,
        doing: &str,
        work: impl FnOnce() -> Result<Command> + Send + 'static,
    ) {
        self.errands.push(Task::once(context, work));
        self.notify(context, doing);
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
