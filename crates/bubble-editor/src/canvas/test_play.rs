//! The level being played inside the editor, on the game's own playfield.

use std::sync::Arc;

use bubble_model::versus::Player;
use bubble_model::{Game, Level, Status, Theme};
use bubble_session::{Driver, Session};
use bubble_view::{Action, Caption, Input, Scene, backdrop};
use egui::{Event, Key, PointerButton, Ui};

use crate::surface::Viewport;

/// A longer frame is a stall, which play does not try to catch up on.
const LONGEST_FRAME: f32 = 0.25;

pub struct TestPlay {
    /// It stops once the active level is another. A tester's game may be of an earlier version than this.
    pub(super) shown_for: Option<Arc<Level>>,
    watched: String,
    session: Session,
    theme: Theme,
    time: f32,
}

impl TestPlay {
    /// A game that has moves is watched from its start, and one that has none is played.
    pub fn new(game: Game, shown_for: Option<Arc<Level>>, pack_theme: Option<Theme>, watched: &str) -> Self {
        let theme = game.level().theme_in(pack_theme);
        let caption = Caption::alone(game.level());
        let mut session = if game.history().is_empty() {
            Session::alone(game, Driver::PERSON, None)
        } else {
            Session::replay(&game.into(), 0)
        };
        session.playfield_mut().caption = Some(caption);
        Self { shown_for, watched: watched.to_owned(), session, theme, time: 0.0 }
    }

    fn game(&self) -> &Game {
        self.session.game()
    }

    /// Plays one frame, and says how the game stands.
    pub fn run(&mut self, ui: &Ui, viewport: Viewport, events: &[Event], scene: &mut Scene) -> String {
        self.session.playfield_mut().area = scene.area();
        for input in events.iter().filter_map(|event| input_of(event, viewport)) {
            self.session.input(Player::Left, input);
        }
        let elapsed = ui.input(|input| input.stable_dt).min(LONGEST_FRAME);
        self.time += elapsed;
        self.session.update(elapsed);
        // The editor makes no sound.
        self.session.playfield_mut().take_cues();
        backdrop::draw(scene, self.theme, self.time);
        self.session.playfield().draw(scene);
        if !self.session.playfield().is_finished() {
            ui.request_repaint();
        }

        let (progress, rules) = (self.game().progress(), &self.game().level().rules);
        let totals = format!("{} points, {} moves", progress.score, progress.moves);
        match progress.status {
            Status::Won if self.session.playfield().is_finished() => {
                format!("Won: {totals}, {} of 3 stars", rules.stars_for(progress))
            }
            Status::Lost(loss) if self.session.playfield().is_finished() => {
                format!("Lost, {}: {totals}", loss.reason())
            }
            _ if !self.session.driver(Player::Left).is_person() => {
                format!("Watching {} with seed {}", self.watched, self.game().seed())
            }
            _ => format!("Playing with seed {}", self.game().seed()),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.session.playfield().is_finished()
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
