//! Opening a window where it was last, and no larger than its screen.

use bubble_storage::{Home, SaveFile};
use glam::{DVec2, IVec2, dvec2, ivec2};
use serde::{Deserialize, Serialize};
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::monitor::MonitorHandle;
use winit::window::Window;

/// The points of a screen's height that a title bar and a task bar take.
const BARS: f64 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    Game,
    Editor,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct Placement {
    /// In points.
    size: Option<DVec2>,
    /// In pixels. Wayland does not tell.
    corner: Option<IVec2>,
    is_maximised: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Placements {
    game: Placement,
    editor: Placement,
}

impl SaveFile for Placements {
    const FILE: &str = "windows.toml";
    const FORMAT: u32 = 1;
}

impl Placements {
    fn of(&mut self, program: Program) -> &mut Placement {
        match program {
            Program::Game => &mut self.game,
            Program::Editor => &mut self.editor,
        }
    }
}

impl Program {
    /// `usual` is the size in points for a first start.
    pub fn place_window(self, window: &Window, home: &Home, usual: [f32; 2]) {
        let placement = *Placements::load(home).unwrap_or_default().of(self);
        let wanted =
            placement.size.filter(|size| size.cmpge(DVec2::splat(100.0)).all()).unwrap_or(usual.map(f64::from).into());
        // The screen that it was on may have been unplugged.
        let old_screen =
            window.available_monitors().find(|screen| placement.corner.is_some_and(|at| holds(screen, at)));
        let corner = placement.corner.filter(|_| old_screen.is_some());
        let screen = old_screen.or_else(|| window.current_monitor()).or_else(|| window.available_monitors().next());
        let size = screen.as_ref().map_or(wanted, |screen| fitted(wanted, points_of(screen)));
        _ = window.request_inner_size(LogicalSize::new(size.x, size.y));
        // The system chose a place for the size that the window was made with.
        let centred = screen.filter(|_| size != wanted).map(|screen| {
            let margin = (points_of(&screen) - size - dvec2(0.0, BARS)).max(DVec2::ZERO) / 2.0 * screen.scale_factor();
            ivec2(screen.position().x, screen.position().y) + margin.as_ivec2()
        });
        if let Some(corner) = centred.or(corner) {
            window.set_outer_position(PhysicalPosition::new(corner.x, corner.y));
        }
        if placement.is_maximised {
            window.set_maximized(true);
        }
    }

    /// It is only a convenience, so a failure to keep it is passed over.
    pub fn remember_window(self, window: &Window, home: &Home) {
        if window.fullscreen().is_some() || window.is_minimized() == Some(true) {
            return;
        }
        _ = Placements::update(home, |placements| {
            let placement = placements.of(self);
            placement.is_maximised = window.is_maximized();
            if !placement.is_maximised {
                placement.size = Some(points(window.inner_size().to_logical(window.scale_factor())));
                placement.corner = window.outer_position().ok().map(|at| ivec2(at.x, at.y));
            }
        });
    }
}

fn points(size: LogicalSize<f64>) -> DVec2 {
    dvec2(size.width, size.height)
}

fn points_of(screen: &MonitorHandle) -> DVec2 {
    points(screen.size().to_logical(screen.scale_factor()))
}

/// Whether enough of a title bar with its corner there would be on a screen to drag it by.
fn holds(screen: &MonitorHandle, corner: IVec2) -> bool {
    let grip = corner.saturating_add(ivec2(60, 10)).saturating_sub(ivec2(screen.position().x, screen.position().y));
    grip.cmpge(IVec2::ZERO).all() && grip.as_uvec2().cmplt([screen.size().width, screen.size().height].into()).all()
}

fn fitted(wanted: DVec2, screen: DVec2) -> DVec2 {
    let room = screen - dvec2(0.0, BARS);
    if wanted.cmple(room).all() || room.min_element() < 100.0 { wanted } else { wanted.min(room * 0.95).floor() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_leaves_room_for_the_bars_of_a_1080p_screen_at_150_percent() {
        let usual = dvec2(1280.0, 720.0);
        assert_eq!(fitted(usual, dvec2(1920.0, 1080.0)), usual);
        assert_eq!(fitted(usual, dvec2(1280.0, 720.0)), dvec2(1216.0, 608.0));
    }

    #[test]
    fn a_stored_file_of_format_1_opens() {
        let files =
            bubble_storage::Memory::with_files([("/windows.toml", include_str!("../tests/stored/windows-1.toml"))]);
        let Placements { game, editor } =
            Placements::load(&Home { storage: std::sync::Arc::new(files), folder: "/".into() }).unwrap();
        assert_eq!(
            (game.size, game.corner, editor.is_maximised),
            (Some(dvec2(900.0, 600.0)), Some(ivec2(40, 30)), true)
        );
    }
}
