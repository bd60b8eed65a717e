//! The middle of the window: the board, and painting, previewing and playing on it.
//!
//! The canvas is in exactly one [`Mode`]. It never changes a level: `gesture` turns the pointer into
//! commands, and `view` draws whatever the level then is.

mod gesture;
mod grid_painter;
mod move_preview;
mod pan_zoom;
mod shots;
mod swaps;
mod test_play;
mod toolbox;
mod view;

use std::collections::{BTreeSet, HashSet};

use bubble_model::level::Value;
use bubble_model::{Cell, Draft, Game, Key, Place, Rows, Seed};
use bubble_view::Camera;
use egui::Pos2;
use glam::Vec2;

use self::gesture::{SelectionGesture, Stroke};
pub use self::grid_painter::draw_paint;
use self::move_preview::MovePreview;
use self::pan_zoom::PanZoom;
pub use self::test_play::TestPlay;
pub use self::toolbox::{Swatch, Tool, Toolbox};
use crate::surface::Viewport;
use crate::workspace::{Axis, Clip, EditGrid, Flip};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overlay {
    /// Random cells in the colours that a seed gives them.
    RandomColours,
    TroubleSpots,
    Reachable,
}

#[derive(Default)]
enum Mode {
    #[default]
    Idle,
    Stroke(Stroke),
    Selection(SelectionGesture),
    Aiming(MovePreview),
    TestPlay(Box<TestPlay>),
}

/// The starting board that a seed gives a text.
#[derive(Default)]
struct Deal {
    seed: Seed,
    text: String,
    board: Rows,
}

#[derive(Default)]
pub struct Canvas {
    pub toolbox: Toolbox,
    pub overlays: HashSet<Overlay>,
    /// Of the random colours and the preview, for a level that has no seed of its own.
    pub seed: Seed,
    /// What the pointer is on, for the status bar.
    pub status: String,
    mode: Mode,
    selection: BTreeSet<Place>,
    last_flip: Option<Flip>,
    /// In the board's units, if it is over the canvas.
    pointer: Option<Vec2>,
    /// How many gestures there have been.
    gestures: u64,
    pan_zoom: PanZoom,
    deal: Deal,
    /// The view of the last frame.
    view: Option<(Viewport, Camera)>,
}

impl Canvas {
    /// Ends whatever a held button is doing. The rest of that drag does nothing.
    pub fn end_gesture(&mut self) {
        if self.is_dragging() {
            self.mode = Mode::Idle;
        }
    }

    fn is_dragging(&self) -> bool {
        matches!(self.mode, Mode::Stroke(_) | Mode::Selection(_)) && !self.is_pasting()
    }

    /// Lets go of what is being played or pasted, or failing that of the selection and the moves previewed.
    pub fn cancel(&mut self) {
        if !self.is_playing() && !self.is_pasting() {
            self.selection.clear();
        }
        self.mode = Mode::Idle;
    }

    /// Lets go of all that belongs to the level that was active. What is being pasted comes along.
    pub fn change_level(&mut self) {
        if !self.is_pasting() {
            self.mode = Mode::Idle;
        }
        self.selection.clear();
        self.last_flip = None;
        self.fit();
    }

    /// Keeps the mode true to the tool, and to the level as it now is.
    fn follow(&mut self, draft: &Draft) {
        let aimed_at = draft.level().filter(|_| self.toolbox.tool == Tool::Preview);
        match (&self.mode, aimed_at) {
            (Mode::TestPlay(play), _) if play.shown_for.as_ref() == draft.level() => {}
            (Mode::Aiming(preview), Some(level)) if preview.is_of(level, level.seed_for(None, self.seed)) => {}
            (_, Some(level)) => self.mode = Mode::Aiming(MovePreview::new(level, level.seed_for(None, self.seed))),
            (Mode::TestPlay(_) | Mode::Aiming(_), None) => self.mode = Mode::Idle,
            (Mode::Idle | Mode::Stroke(_) | Mode::Selection(_), None) => {}
        }
    }

    pub fn selection(&self) -> &BTreeSet<Place> {
        &self.selection
    }

    pub fn select(&mut self, places: impl Iterator<Item = Place>) {
        self.selection = places.collect();
        self.toolbox.tool = Tool::Select;
    }

    pub fn clear_selection(&mut self) {
        self.selection.clear();
    }

    /// Selects some cells of the starting board, and brings them into view.
    pub fn show_cells(&mut self, cells: &[Place], draft: &Draft) {
        if let Some(grid) = draft.painting().map(EditGrid::new) {
            self.select(cells.iter().map(|&place| grid.of_board(place)));
            self.stop_playing();
            self.fit();
        }
    }

    /// The rows of the selection, or else the one under the pointer.
    pub fn chosen_rows(&self, grid: &EditGrid) -> Vec<usize> {
        let pointed = self.pointer.and_then(|at| grid.at(at)).filter(|_| self.selection.is_empty());
        let rows: BTreeSet<usize> = self.selection.iter().chain(&pointed).map(|place| place.row).collect();
        rows.into_iter().collect()
    }

    /// A second flip takes the first back, even where the stagger left a choice of where things go.
    pub fn flip_selection(&mut self, grid: &EditGrid, axis: Axis) -> Option<Flip> {
        let is_repeated = |last: &Flip| last.axis == axis && last.selected_after == self.selection && last.fits(grid);
        let flip = match self.last_flip.take().filter(is_repeated) {
            Some(last) => last.reversed(),
            None => self.last_flip.insert(Flip::of(grid, &self.selection, axis)?).clone(),
        };
        self.selection.clone_from(&flip.selected_after);
        Some(flip)
    }

    pub fn start_pasting(&mut self, clip: Clip) {
        self.mode = Mode::Selection(SelectionGesture::Paste(clip));
        self.toolbox.tool = Tool::Select;
    }

    pub fn is_pasting(&self) -> bool {
        matches!(self.mode, Mode::Selection(SelectionGesture::Paste(_)))
    }

    pub fn flip_paste(&mut self, axis: Axis) {
        if let Mode::Selection(SelectionGesture::Paste(clip)) = &mut self.mode {
            *clip = clip.flipped(axis);
        }
    }

    pub fn take_back(&mut self) {
        if let Mode::Aiming(preview) = &mut self.mode {
            preview.take_back();
        }
    }

    /// The starting board in the colours that are shown. While the level has errors, it is the last that had none.
    pub fn random_colours(&mut self, draft: &Draft) -> &[Vec<Cell>] {
        let seed = draft.level().map_or(self.seed, |level| level.seed_for(None, self.seed));
        if self.deal.seed != seed || self.deal.text != draft.text() {
            // A stagger that is left to chance is shown one way only, so that way is dealt.
            let is_unstaggered = draft.painting().is_some_and(|painting| {
                Key::IndentFirstRow.belongs_to(painting.kind) && painting.indent_first_row.is_none()
            });
            let staggered =
                is_unstaggered.then(|| draft.with(Key::IndentFirstRow, Some(Value::Switch(false))).ok()).flatten();
            if let Some(level) = staggered.as_ref().unwrap_or(draft).level() {
                self.deal = Deal { seed, text: draft.text().to_owned(), board: Game::new(level.clone(), seed).rows() };
            }
        }
        &self.deal.board
    }

    /// The seed of the board on show, if random colours are.
    pub fn shown_seed(&self) -> Option<Seed> {
        (self.toolbox.tool == Tool::Preview || self.overlays.contains(&Overlay::RandomColours)).then_some(self.seed)
    }

    pub fn play(&mut self, play: TestPlay) {
        self.mode = Mode::TestPlay(play.into());
    }

    pub fn stop_playing(&mut self) {
        if self.is_playing() {
            self.mode = Mode::Idle;
        }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.mode, Mode::TestPlay(_))
    }

    pub fn has_result(&self) -> bool {
        matches!(&self.mode, Mode::TestPlay(play) if play.is_finished())
    }

    pub fn zoom(&mut self, by: f32) {
        self.pan_zoom.zoom(by, Vec2::ZERO);
    }

    pub fn fit(&mut self) {
        self.pan_zoom = PanZoom::default();
    }

    /// Where a point of the board was in the window in the last frame.
    pub fn locate(&self, point: Vec2) -> Option<Pos2> {
        self.view.map(|(viewport, camera)| viewport.to_point(camera.to_screen(point)))
    }
}
