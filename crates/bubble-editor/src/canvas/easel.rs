//! The canvas itself: which mode it is in, and what reaches it from the pointer and the menus.

use std::collections::HashSet;

use anyhow::{Context as _, Result, ensure};
use bubble_model::level::Value;
use bubble_model::{Draft, Game, Key, Move, Place, Rows, Seed, Theme};
use bubble_view::board::heat;
use bubble_view::{Camera, Ink, Scene, ink};
use egui::{Context, Event, PointerButton, Pos2, Response, Role, Sense, Ui, ViewportCommand, WidgetInfo};
use glam::{Vec2, vec2};

use super::command::BoardCommand;
use super::hand::{Hand, Work};
use super::lens::Lens;
use super::picture::{Picture, world};
use super::test_play::TestPlay;
use super::toolbox::{Tool, Toolbox};
use super::trial::Trial;
use crate::board::{Clip, Paint, Sheet, repaint};
use crate::document::Document;
use crate::surface::{Surface, Viewport};

const WARNING: Ink = Ink::rgb(0xffa040);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overlay {
    /// Random cells in the colours that a seed gives them.
    RandomColours,
    TroubleSpots,
    Reachable,
}

#[derive(Default)]
pub struct Canvas {
    pub toolbox: Toolbox,
    pub overlays: HashSet<Overlay>,
    /// Of the random colours and the preview, for a level that has no seed of its own.
    pub seed: Seed,
    /// What the pointer is on, for the status bar.
    pub status: String,
    hand: Hand,
    lens: Lens,
    trial: Option<Trial>,
    play: Option<TestPlay>,
    /// The starting board with `seed`, and the text that it was drawn for.
    sample: (Seed, String, Rows),
    /// The view of the last frame.
    view: Option<(Viewport, Camera)>,
}

impl Canvas {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        surface: &mut Surface,
        trouble: &[(Place, f64)],
    ) -> Result<()> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
        let (viewport, events) = (Viewport::new(ui, response.rect), events_for(ui, &response));
        let (mut scene, mut outcome) = (viewport.scene(), Ok(()));
        self.play.take_if(|play| Some(play.game().level()) != document.draft().level());

        if let Some(play) = &mut self.play {
            self.status = play.run(ui, viewport, &events, &mut scene);
        } else if let Some(sheet) = document.draft().painting().map(Sheet::new) {
            let camera = self.look(ui, &response, viewport, &sheet);
            let on_board = |at| camera.to_world(viewport.to_pixels(at));
            self.follow_level(document.draft());
            outcome = events.iter().try_for_each(|event| self.handle(event, document, &sheet, on_board));
            let pointer = response.hover_pos().or(ui.pointer_latest_pos().filter(|_| self.hand.is_dragging()));
            self.hand.at = pointer.map(on_board);
            self.draw(&mut scene, camera, document.draft(), trouble);
        }
        surface.paint(&painter, viewport, &scene);
        outcome
    }

    /// Zooms and pans with the wheel, the middle button, and Space with the left one.
    fn look(&mut self, ui: &Ui, response: &Response, viewport: Viewport, sheet: &Sheet) -> Camera {
        let (world, scale) = (world(sheet), self.lens.camera(world(sheet), viewport.size).scale);
        let (zoom, scroll, is_panning) =
            ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta(), input.key_down(egui::Key::Space)));
        let mut slide = if is_panning || response.dragged_by(PointerButton::Middle) {
            response.drag_delta()
        } else {
            egui::Vec2::ZERO
        };
        if let Some(pointer) = response.hover_pos() {
            self.lens.zoom(zoom, (viewport.to_pixels(pointer) - viewport.size / 2.0) / scale);
            slide += scroll;
        }
        self.lens.pan(vec2(slide.x, slide.y) * ui.pixels_per_point() / scale, world, sheet.extent());
        self.view.insert((viewport, self.lens.camera(world, viewport.size))).1
    }

    /// Keeps the preview and the random colours to the level as it now is.
    fn follow_level(&mut self, draft: &Draft) {
        let seed = draft.level().and_then(|level| level.seed).unwrap_or(self.seed);
        let previewed = draft.level().filter(|_| self.toolbox.tool == Tool::Preview);
        self.trial = previewed.map(|level| {
            self.trial.take().filter(|trial| trial.is_of(level, seed)).unwrap_or_else(|| Trial::new(level, seed))
        });
        if self.overlays.contains(&Overlay::RandomColours)
            && (self.sample.0, self.sample.1.as_str()) != (seed, draft.text())
        {
            // A stagger that is left to chance is shown one way only, so that way is sampled.
            let is_unstaggered = draft.painting().is_some_and(|painting| {
                Key::IndentFirstRow.belongs_to(painting.kind) && painting.indent_first_row.is_none()
            });
            let staggered =
                is_unstaggered.then(|| draft.with(Key::IndentFirstRow, Some(Value::Switch(false))).ok()).flatten();
            if let Some(level) = staggered.as_ref().unwrap_or(draft).level() {
                self.sample = (seed, draft.text().to_owned(), Game::new(level.clone(), seed).rows());
            }
        }
    }

    fn handle(
        &mut self,
        event: &Event,
        document: &mut Document,
        sheet: &Sheet,
        on_board: impl Fn(Pos2) -> Vec2,
    ) -> Result<()> {
        let (piece, is_previewing) = (self.toolbox.cell.piece, self.toolbox.tool == Tool::Preview);
        let work = &mut Work { document, toolbox: &mut self.toolbox, sheet };
        match (event, &mut self.trial) {
            (Event::PointerButton { button: PointerButton::Middle, .. }, _) => {}
            (Event::PointerButton { pressed: false, .. }, _) => self.hand.release(work.document),
            (Event::PointerButton { button: PointerButton::Secondary, .. }, Some(trial)) => trial.take_back(),
            (&Event::PointerButton { pos, .. }, Some(trial)) => trial.make(on_board(pos), piece),
            (&Event::PointerButton { pos, button, modifiers, .. }, None) if !is_previewing => {
                self.hand.press(work, on_board(pos), button == PointerButton::Secondary, modifiers)?;
            }
            (&Event::PointerMoved(at), None) => self.hand.drag(work, on_board(at))?,
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, camera: Camera, draft: &Draft, trouble: &[(Place, f64)]) {
        let Some(painting) = draft.painting() else { return };
        let (mut sheet, toolbox) = (Sheet::new(painting), &self.toolbox);
        let hovered = self.hand.at.and_then(|at| sheet.at(at));
        self.status = match hovered {
            _ if toolbox.tool == Tool::Preview => "A level with errors cannot be previewed.".to_owned(),
            _ if self.hand.floating.is_some() => {
                "Click to put it down. X and Y flip it, and Escape lets it go.".to_owned()
            }
            Some(place) if sheet.cell(place).is_empty() => sheet.describe(place),
            Some(place) => format!("{} · {}", sheet.describe(place), sheet.cell(place)),
            None => toolbox.tool.meaning().to_owned(),
        };
        if self.overlays.contains(&Overlay::RandomColours) {
            sheet.fix_colours(&self.sample.2);
        }
        self.hand.selection.retain(|&place| sheet.holds(place));
        let mut picture = Picture { scene, camera, sheet: &sheet };
        picture.ground();
        if let Some(trial) = &self.trial {
            self.status = trial.draw(
                scene,
                camera,
                self.hand.at,
                toolbox.cell.piece,
                self.overlays.contains(&Overlay::Reachable),
            );
            return;
        }
        picture.cells();
        for place in
            Place::each(&painting.starting_rows()).filter(|(place, cell)| *cell != sheet.cell(sheet.of_board(*place)))
        {
            picture.badge(sheet.of_board(place.0), "?");
        }
        if self.overlays.contains(&Overlay::TroubleSpots) {
            heat::draw(picture.scene, camera, painting, trouble);
        }
        for problem in draft.problems() {
            let ink = if problem.is_error() { ink::DANGER } else { WARNING };
            for place in problem.cells.iter().map(|&place| sheet.of_board(place)) {
                // The white inner line shows on a red bubble too.
                picture.mark(place, ink::WHITE, 0.15, 0.0);
                picture.mark(place, ink, 0.1, 0.3);
            }
        }
        self.hand.selection.iter().for_each(|&place| picture.mark(place, ink::WHITE, 0.06, 0.28));
        self.hand.rubber_band().into_iter().for_each(|corners| picture.rubber_band(corners));
        if let Some(clip) = self.hand.carried(&sheet) {
            clip.on(&sheet).for_each(|(place, cell)| picture.ghost(place, Paint::Cell(cell)));
        } else if let Some(place) = hovered.filter(|_| !self.hand.is_dragging()) {
            let is_painting = matches!(toolbox.tool, Tool::Brush | Tool::Line | Tool::Fill | Tool::Replace);
            for place in [place].into_iter().chain(toolbox.is_mirrored.then(|| sheet.mirror(place))) {
                if is_painting {
                    picture.ghost(place, toolbox.paint(sheet.kind()));
                }
                picture.mark(place, ink::WHITE, 0.04, 0.0);
            }
        }
    }

    pub fn run(&mut self, context: &Context, command: BoardCommand, document: &mut Document) -> Result<()> {
        let Some(sheet) = &document.draft().painting().map(Sheet::new) else { return Ok(()) };
        let selected = Clip::copy(sheet, &self.hand.selection).context("Select some pieces first.");
        let mut rows: Vec<usize> = self.hand.selection.iter().map(|place| place.row).collect();
        rows.extend(
            self.hand.at.and_then(|at| sheet.at(at)).map(|place| place.row).filter(|_| self.hand.selection.is_empty()),
        );
        rows.dedup();
        let first_row = rows.first().copied().context("Select a row first, by clicking its number.");
        let mut change = |change: &dyn Fn(&mut Sheet)| document.change(|draft| repaint(draft, change));
        match command {
            BoardCommand::Copy => context.copy_text(selected?.text(sheet.kind())),
            BoardCommand::Cut | BoardCommand::Erase => {
                let clip = selected?;
                change(&|sheet| clip.lift(sheet))?;
                if command == BoardCommand::Cut {
                    context.copy_text(clip.text(sheet.kind()));
                }
            }
            BoardCommand::Paste(None) => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            BoardCommand::Paste(Some(text)) => {
                let clip =
                    Clip::read(&text, sheet.kind()).context("The clipboard holds no cells of this kind of level.")?;
                (self.hand.floating, self.toolbox.tool) = (Some(clip), Tool::Select);
            }
            BoardCommand::SelectAll => {
                (self.hand.selection, self.toolbox.tool) = (sheet.places().collect(), Tool::Select)
            }
            BoardCommand::Cancel if self.play.take().is_some() || self.hand.floating.take().is_some() => {}
            BoardCommand::Cancel => (self.hand, self.trial) = Default::default(),
            BoardCommand::Flip { is_vertical } => match &mut self.hand.floating {
                Some(clip) => *clip = clip.turned_over(is_vertical),
                None => {
                    let (clip, work) = (selected?, &mut Work { document, toolbox: &mut self.toolbox, sheet });
                    self.hand.put_down(work, &clip.flipped(sheet, is_vertical), Some(&clip))?;
                    self.hand.release(document);
                }
            },
            BoardCommand::InsertRow => {
                let row = first_row?;
                change(&|sheet| sheet.insert_row(row))?;
                all_kept(sheet.painted_outside(&[]), document)?;
            }
            BoardCommand::DeleteRows => {
                first_row?;
                change(&|sheet| rows.iter().rev().for_each(|&row| sheet.delete_row(row)))?;
                self.hand.selection.clear();
                all_kept(sheet.painted_outside(&rows), document)?;
            }
            BoardCommand::Reroll | BoardCommand::FixColours => {
                self.draw_colours(command == BoardCommand::Reroll, document)?
            }
            BoardCommand::TakeBack => self.trial.iter_mut().for_each(Trial::take_back),
            BoardCommand::Zoom(by) => self.lens.zoom(by, Vec2::ZERO),
            BoardCommand::Fit => self.lens = Lens::default(),
        }
        Ok(())
    }

    /// Shows the random cells with the next seed, or paints them as they are shown.
    fn draw_colours(&mut self, is_reroll: bool, document: &mut Document) -> Result<()> {
        let level = document.draft().level().context("Mend the level's errors first.")?;
        anyhow::ensure!(!is_reroll || level.seed.is_none(), "This level has its own seed, which fixes its colours.");
        self.seed = self.seed.wrapping_add(is_reroll.into());
        self.overlays.insert(Overlay::RandomColours);
        self.follow_level(document.draft());
        if !is_reroll {
            document.change(|draft| repaint(draft, |sheet| sheet.fix_colours(&self.sample.2)))?;
        }
        Ok(())
    }

    /// Starts play. With some `moves`, they are only watched.
    pub fn play(&mut self, game: Game, moves: &[Move], pack_theme: Option<Theme>) {
        self.play = Some(TestPlay::new(game, moves, pack_theme));
    }

    pub fn stop(&mut self) {
        self.play = None;
    }

    /// The seed of the board on show, if random colours are.
    pub fn shown_seed(&self) -> Option<Seed> {
        (self.trial.is_some() || self.overlays.contains(&Overlay::RandomColours)).then_some(self.seed)
    }

    pub fn is_playing(&self) -> bool {
        self.play.is_some()
    }

    pub fn has_result(&self) -> bool {
        self.play.as_ref().is_some_and(TestPlay::is_finished)
    }

    /// Lets go of all that belongs to the level that was in hand. What is being pasted comes along.
    pub fn change_level(&mut self) {
        self.hand.selection.clear();
        (self.lens, self.play, self.sample) = Default::default();
    }

    /// Selects some cells of the starting board, and brings them into view.
    pub fn show_cells(&mut self, cells: &[Place], draft: &Draft) {
        let Some(sheet) = draft.painting().map(Sheet::new) else { return };
        self.hand.selection = cells.iter().map(|&place| sheet.of_board(place)).collect();
        (self.lens, self.toolbox.tool) = (Lens::default(), Tool::Select);
    }

    /// Where a point of the board was in the window in the last frame.
    pub fn locate(&self, point: Vec2) -> Option<Pos2> {
        self.view.map(|(viewport, camera)| viewport.to_point(camera.to_screen(point)))
    }
}

/// Every event of the frame, so that a fast stroke loses nothing, but for presses meant for something else.
fn events_for(ui: &Ui, response: &Response) -> Vec<Event> {
    let (mut events, is_panning) = ui.input(|input| (input.events.clone(), input.key_down(egui::Key::Space)));
    let is_covered = |at| ui.layer_id_at(at).is_some_and(|layer| layer != ui.layer_id());
    let is_busy = ui.any_popup_open() || ui.memory(|memory| memory.top_modal_layer().is_some());
    events.retain(|event| match *event {
        Event::PointerButton { pos, pressed: true, .. } => {
            response.rect.contains(pos) && !(is_covered(pos) || is_busy || is_panning)
        }
        Event::Key { .. } => !is_busy && !ui.text_edit_focused(),
        _ => true,
    });
    events
}

/// A full row that comes to be indented, among short rows, has one place fewer.
fn all_kept(painted: usize, document: &Document) -> Result<()> {
    let kept = document.draft().painting().map_or(0, |painting| Sheet::new(painting).painted_outside(&[]));
    ensure!(kept >= painted, "Pieces that no longer fit at the right wall: {}. Undo brings them back.", painted - kept);
    Ok(())
}
