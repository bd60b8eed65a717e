//! The level being played inside the editor, on the game's own playfield.

use bubble_model::{Game, Move, Status, Theme};
use bubble_view::{Action, Caption, Input, Playfield, Rect, Scene, backdrop};
use egui::{Event, Key, PointerButton, Ui};

use crate::surface::Viewport;

/// A longer frame is a stall, which play does not try to catch up on.
const LONGEST_FRAME: f32 = 0.25;

pub struct TestPlay {
    playfield: Playfield,
    is_watched: bool,
    theme: Theme,
    time: f32,
}

impl TestPlay {
    /// With some `moves`, it plays them by itself.
    pub fn new(game: Game, moves: &[Move], pack_theme: Option<Theme>) -> Self {
        let (theme, caption) = (game.level().theme.or(pack_theme).unwrap_or_default(), Caption::alone(game.level()));
        let mut playfield = Playfield::new(game, Some(caption), Rect::default());
        playfield.perform(moves);
        Self { playfield, is_watched: !moves.is_empty(), theme, time: 0.0 }
    }

    pub fn game(&self) -> &Game {
        self.playfield.game()
    }

    /// Plays one frame, and says how the game stands.
    pub fn run(&mut self, ui: &Ui, viewport: Viewport, events: &[Event], scene: &mut Scene) -> String {
        self.playfield.set_area(scene.area());
        for input in events.iter().filter(|_| !self.is_watched).filter_map(|event| input_of(event, viewport)) {
            self.playfield.input(input);
        }
        let elapsed = ui.input(|input| input.stable_dt).min(LONGEST_FRAME);
        self.time += elapsed;
        self.playfield.update(elapsed);
        backdrop::draw(scene, self.theme, self.time);
        self.playfield.draw(scene);
        if !self.playfield.is_finished() {
            ui.request_repaint();
        }

        let (progress, rules) = (self.game().progress(), &self.game().level().rules);
        let totals = format!("{} points, {} moves", progress.score, progress.moves);
        match progress.status {
            Status::Won if self.playfield.is_finished() => {
                format!("Won: {totals}, {} of 3 stars", rules.stars_for(progress))
            }
            Status::Lost(loss) if self.playfield.is_finished() => format!("Lost, {}: {totals}", loss.reason()),
            _ if self.is_watched => format!("Watching a bot win with seed {}", self.game().seed()),
            _ => format!("Playing with seed {}", self.game().seed()),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.playfield.is_finished()
    }
}

fn input_of(event: &Event, viewport: Viewport) -> Option<Input> {
    Some(match *event {
        Event::PointerMoved(at) => Input::PointerMoved(viewport.to_pixels(at)),
        Event::PointerButton { button: PointerButton::Secondary, pressed: true, .. } => Input::Pressed(Action::Swap),
        Event::PointerButton { button: PointerButton::Primary, pos, pressed, .. } => {
            (if pressed { Input::PointerDown } else { Input::PointerUp })(viewport.to_pixels(pos))
        }
        Event::Key { key, pressed, repeat: false, .. } => {
            let action = match key {
                Key::ArrowLeft => Action::Left,
                Key::ArrowRight => Action::Right,
                Key::ArrowUp => Action::Up,
                Key::ArrowDown => Action::Down,
                Key::Space | Key::Enter => Action::Confirm,
                Key::X => Action::Swap,
                _ => return None,
            };
            if pressed { Input::Pressed(action) } else { Input::Released(action) }
        }
        _ => return None,
    })
}
