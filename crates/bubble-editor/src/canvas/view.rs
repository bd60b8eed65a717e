//! One frame of the canvas: what reaches it from the pointer, and what it draws.

use bubble_model::{Draft, Place};
use bubble_view::board::heat;
use bubble_view::{Camera, Ink, Rect, Scene, ink};
use egui::{Event, PointerButton, Response, Role, Sense, Ui, WidgetInfo};
use glam::vec2;

use super::gesture::SelectionGesture;
use super::grid_painter::{GridPainter, world};
use super::toolbox::Tool;
use super::{Canvas, Mode, Overlay};
use crate::commands::Command;
use crate::surface::{Surface, Viewport};
use crate::workspace::{EditGrid, Paint};

const WARNING: Ink = Ink::rgb(0xffa040);

impl Canvas {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        draft: &Draft,
        surface: &mut Surface,
        trouble: &[(Place, f64)],
    ) -> Vec<Command> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
        let viewport = Viewport::new(ui, response.rect);
        let events = events_for(ui, &response);
        let mut scene = viewport.scene();
        let mut asked = Vec::new();
        let last_status = std::mem::take(&mut self.status);

        self.follow(draft);
        if let Mode::TestPlay(play) = &mut self.mode {
            self.status = play.run(ui, viewport, &events, &mut scene);
        } else if let Some(grid) = draft.painting().map(EditGrid::new) {
            let camera = self.pan_and_zoom(ui, &response, viewport, &grid);
            let on_board = |at| camera.to_world(viewport.to_pixels(at));
            for event in events {
                match event {
                    Event::PointerButton { button: PointerButton::Middle, .. } => {}
                    Event::PointerButton { pressed: false, .. } => self.end_gesture(),
                    Event::PointerButton { pos, button, modifiers, .. } => {
                        asked.extend(self.press(&grid, on_board(pos), button, modifiers));
                    }
                    Event::PointerMoved(at) => asked.extend(self.drag(&grid, on_board(at))),
                    _ => {}
                }
            }
            self.pointer =
                response.hover_pos().or(ui.pointer_latest_pos().filter(|_| self.is_dragging())).map(on_board);
            self.draw(&mut scene, camera, draft, grid, trouble);
        }
        surface.paint(&painter, viewport, &scene);
        // The status bar was drawn before this, so it is a frame behind.
        if self.status != last_status {
            ui.request_repaint();
        }
        asked
    }

    /// With the wheel, the middle button, and Space with the left one.
    fn pan_and_zoom(&mut self, ui: &Ui, response: &Response, viewport: Viewport, grid: &EditGrid) -> Camera {
        let world = world(grid);
        let scale = self.pan_zoom.camera(world, viewport.size).scale;
        let is_panning =
            ui.input(|input| input.key_down(egui::Key::Space)) || response.dragged_by(PointerButton::Middle);
        let mut slide = if is_panning { response.drag_delta() } else { egui::Vec2::ZERO };
        if let Some(pointer) = response.hover_pos() {
            let fixed = (viewport.to_pixels(pointer) - viewport.size / 2.0) / scale;
            self.pan_zoom.zoom(ui.input(|input| input.zoom_delta()), fixed);
            slide += ui.input(|input| input.smooth_scroll_delta());
        }
        // Aiming shows no incoming rows, so the view does not go up among them.
        let top = if matches!(self.mode, Mode::Aiming(_)) {
            world.centre().y.min(0.0)
        } else {
            grid.extent().min.y.min(world.min.y)
        };
        let reach = Rect::new(world.min.x, top, world.size.x, world.max().y - top);
        self.pan_zoom.pan(vec2(slide.x, slide.y) * ui.pixels_per_point() / scale, world, reach);
        self.view.insert((viewport, self.pan_zoom.camera(world, viewport.size))).1
    }

    fn draw(&mut self, scene: &mut Scene, camera: Camera, draft: &Draft, mut grid: EditGrid, trouble: &[(Place, f64)]) {
        let Some(painting) = draft.painting() else { return };
        let hovered = self.pointer.and_then(|at| grid.at(at));
        self.status = match hovered {
            _ if self.toolbox.tool == Tool::Preview => "A level with errors cannot be previewed.".to_owned(),
            _ if self.is_pasting() => "Click to put it down. X and Y flip it, and Escape lets it go.".to_owned(),
            Some(place) if grid.cell(place).is_empty() => grid.describe(place),
            Some(place) => format!("{} · {}", grid.describe(place), grid.cell(place)),
            None => self.toolbox.tool.meaning().to_owned(),
        };
        if self.overlays.contains(&Overlay::RandomColours) {
            grid.fix_colours(self.random_colours(draft));
        }
        self.selection.retain(|&place| grid.holds(place));
        let mut painter = GridPainter { scene, camera, grid: &grid };
        painter.ground();
        if let Mode::Aiming(preview) = &self.mode {
            let shows_reach = self.overlays.contains(&Overlay::Reachable);
            self.status = preview.draw(scene, camera, self.pointer, self.toolbox.cell.piece, shows_reach);
            return;
        }
        painter.cells();
        for (place, painted) in Place::each(&painting.starting_rows()) {
            if painted != grid.cell(grid.of_board(place)) {
                painter.badge(grid.of_board(place), "?");
            }
        }
        if self.overlays.contains(&Overlay::TroubleSpots) {
            heat::draw(painter.scene, camera, painting, trouble);
        }
        for problem in draft.problems() {
            let ink = if problem.is_error() { ink::DANGER } else { WARNING };
            for place in problem.cells.iter().map(|&place| grid.of_board(place)) {
                // The white inner line shows on a red bubble too.
                painter.mark(place, ink::WHITE, 0.15, 0.0);
                painter.mark(place, ink, 0.1, 0.3);
            }
        }
        for &place in &self.selection {
            painter.mark(place, ink::WHITE, 0.06, 0.28);
        }
        self.draw_pointer(&mut painter, hovered);
    }

    fn draw_pointer(&self, painter: &mut GridPainter, hovered: Option<Place>) {
        let (grid, toolbox) = (painter.grid, &self.toolbox);
        match (&self.mode, self.pointer, hovered) {
            (&Mode::Selection(SelectionGesture::Box { from, .. }), Some(to), _) => painter.rubber_band(from, to),
            (Mode::Selection(SelectionGesture::Paste(_)), ..) => {
                for (place, held) in self.carried(grid).iter().flat_map(|clip| clip.on(grid)) {
                    if held.jelly.0 > 0 {
                        painter.ghost(place, Paint::Jelly(held.jelly));
                    }
                    painter.ghost(place, Paint::Cell(held.cell));
                }
            }
            (Mode::Idle, _, Some(place)) => {
                for place in [place].into_iter().chain(toolbox.is_mirrored.then(|| grid.mirror(place))) {
                    if matches!(toolbox.tool, Tool::Brush | Tool::Line | Tool::Fill | Tool::Replace) {
                        painter.ghost(place, toolbox.paint(grid.kind()));
                    }
                    painter.mark(place, ink::WHITE, 0.04, 0.0);
                }
            }
            _ => {}
        }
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
