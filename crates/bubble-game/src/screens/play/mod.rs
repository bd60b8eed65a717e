//! Playing a level, with the cards that come up over it.

mod attempt_log;
mod cards;
mod lesson;
mod result;
mod tools;

use std::sync::Arc;

use bubble_bot::{Bot, hint, suggest};
use bubble_model::attempt::Attempt;
use bubble_model::versus::Player;
use bubble_model::{Dice, Game, GameOrMatch, Kind, Level, Move, Status, Stream, Theme};
use bubble_session::{Driver, Session};
use bubble_view::{Action, Input, Scene, Sound, words};
use rust_i18n::t;

use self::attempt_log::AttemptLog;
use self::cards::Choice;
use self::lesson::Lesson;
use super::faults::Faults;
use super::overlay;
use super::screen::{CardKind, Go, Screen};
use crate::controls::{Gesture, Tool};
use crate::host::Prompt;
use crate::levels::{Campaign, Source, Watch};
use crate::saves::{Best, HighScore, Progress};
use crate::ui::{Menu, SETTLING};
use crate::world::World;

/// A match-3 player who has been still for this many seconds is shown a swap.
const IDLE_HINT: f32 = 8.0;
/// The board is left on show this long after a loss, while it turns grey.
const MOURNING: f32 = 0.9;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Playing,
    Teaching(Lesson),
    Paused,
    Tools,
    /// With the seconds until the result is shown.
    Ending(f32),
    /// With the seconds for which the result has been on show.
    Ended(f32),
}

pub struct PlayScreen {
    source: Source,
    /// What this attempt is saved under. A level of no pack with an id has nothing, nor has a game that was helped by test tools.
    save_key: Option<String>,
    session: Session,
    /// Only a game that counts, in a pack that asks for attempts, has one.
    log: Option<AttemptLog>,
    /// How many of the game's moves have been saved, and how many looked at for something to teach.
    saved: usize,
    studied: Option<usize>,
    /// Whether the player has been told that the game has outgrown a recording.
    is_too_long: bool,
    phase: Phase,
    menu: Menu,
    watch: Option<Watch>,
    /// The errors in the level's file as it is now. What was loaded before plays on.
    faults: Option<Faults>,
}

impl PlayScreen {
    pub fn new(source: Source, level: Arc<Level>, world: &mut World) -> Self {
        let is_locked = match &source {
            Source::Level(pack_list, entry) => !Campaign::of(pack_list.clone()).is_open(*entry, world.saves.progress()),
            _ => false,
        };
        let save_key = source.save_key().filter(|_| !is_locked);
        let game = match save_key.as_ref().and_then(|key| world.saves.unfinished(key)) {
            Some(GameOrMatch::Alone(game)) => {
                world.notify(t!("notice.resumed"));
                game
            }
            _ => Game::new(level.clone(), world.seed_for(&level)),
        };
        if is_locked {
            world.notify(t!("notice.practice"));
        }
        let log = save_key.as_ref().and(world.invitation(&source)).map(AttemptLog::new);
        Self { save_key, log, ..Self::practising(source, game, Driver::PERSON, world) }
    }

    /// A game of which nothing is saved.
    pub fn practising(source: Source, game: Game, driver: Driver, world: &World) -> Self {
        let caption = source.caption(game.level());
        let watch = source.file().map(|file| Watch::new(file, game.level().text()));
        let saved = game.history().len();
        let mut session = Session::alone(game, driver, Some(caption));
        session.playfield_mut().area = world.area;
        Self {
            source,
            save_key: None,
            session,
            log: None,
            saved,
            studied: None,
            is_too_long: false,
            phase: Phase::Playing,
            menu: Menu::default(),
            watch,
            faults: None,
        }
    }

    fn game(&self) -> &Game {
        self.session.game()
    }

    fn enter(&mut self, phase: Phase) {
        self.session.release();
        self.phase = phase;
        self.menu = if phase == Phase::Playing { Menu::default() } else { Menu::focused_on(0) };
    }

    fn show_hint(&mut self, find: impl FnOnce(&Game) -> Vec<Move>) {
        if self.session.playfield().is_ready()
            && let Some(&first) = find(self.game()).first()
        {
            self.session.playfield_mut().show_hint(first);
            if let Some(log) = &mut self.log {
                log.note_hint(self.session.game());
            }
        }
    }

    /// Saves each move as it is made, before it is shown, so that no crash can take back a result.
    fn save(&mut self, world: &mut World) {
        let game = self.session.game();
        let is_new = std::mem::replace(&mut self.saved, game.history().len()) != game.history().len();
        match self.save_key.as_ref().filter(|_| is_new) {
            Some(key) if game.progress().is_over() => close(key, game, world),
            Some(key) => match GameOrMatch::from(game.clone()) {
                played if played.can_be_recorded() => world.saves.keep_unfinished(key, played),
                _ => {
                    world.saves.change_progress(|progress| earn(progress, key, game));
                    if !std::mem::replace(&mut self.is_too_long, true) {
                        world.notify(t!("notice.too_long"));
                    }
                }
            },
            None => {}
        }
    }

    /// Ends the saved attempt: this one, or the one that was left when a test tool was first used.
    fn give_up(&mut self, world: &mut World) {
        if let Some(log) = &mut self.log {
            log.give_up(self.session.game(), world);
        }
        if let Some(key) = &self.save_key {
            close(key, self.game(), world);
        } else if let Some(key) = self.source.save_key()
            && let Some(GameOrMatch::Alone(left)) = world.saves.unfinished(&key)
        {
            close(&key, &left, world);
        }
    }

    /// Puts up a card for anything on the board that the player has not met.
    fn teach(&mut self, world: &World) {
        if self.save_key.is_some() && self.session.playfield().is_ready() && self.studied != Some(self.saved) {
            self.studied = Some(self.saved);
            let is_new = |lesson: &Lesson| !world.saves.progress().taught.contains(&lesson.to_string());
            if let Some(lesson) = Lesson::in_game(self.game()).into_iter().find(is_new) {
                self.enter(Phase::Teaching(lesson));
            }
        }
    }

    fn choose(&mut self, choice: Choice, world: &mut World) -> Option<Go> {
        match choice {
            Choice::Pause => self.enter(Phase::Paused),
            Choice::Tools => self.enter(Phase::Tools),
            Choice::Hint => self.show_hint(hint),
            Choice::Resume => {
                if let Phase::Teaching(lesson) = self.phase {
                    world.saves.change_progress(|progress| _ = progress.taught.insert(lesson.to_string()));
                    self.studied = None;
                }
                self.enter(Phase::Playing);
            }
            Choice::Tool(tool) => {
                self.enter(Phase::Playing);
                return self.use_tool(tool, world);
            }
            Choice::Retry => {
                self.give_up(world);
                return Some(Go::Play(self.source.clone()));
            }
            Choice::Next => return self.source.beside(1).map(Go::Play),
            Choice::Watch => return Some(Go::Watch(self.game().clone().into())),
            Choice::Testing => return Some(Go::Testing(self.source.clone())),
            Choice::Rate(rating) => self.log.as_mut()?.change(world, |attempt| attempt.rating = Some(rating)),
            Choice::Note => {
                let note = &self.log.as_ref()?.attempt(world)?.note;
                return Some(Go::Type(Prompt::new(t!("testing.your_note"), note, Attempt::MAX_NOTE)));
            }
            Choice::Settings => return Some(Go::Settings),
            Choice::Leave => return Some(Go::leaving(&self.source)),
        }
        None
    }
}

/// A move for a player who has not asked. It need not be a good one.
fn nudge(game: &Game) -> Vec<Move> {
    suggest(game, Bot::Novice.unhurried(), &mut Dice::new(game.progress().moves, Stream::Bot(0)))
}

/// Keeps what an attempt has earned, and forgets the attempt.
fn close(key: &str, game: &Game, world: &mut World) {
    world.saves.finish(key, |progress| earn(progress, key, game));
}

fn earn(progress: &mut Progress, key: &str, game: &Game) {
    if game.progress().status == Status::Won {
        let stars = game.level().rules.stars_for(game.progress()) as u8;
        progress.add_win(key, Best { stars, score: game.progress().score });
    } else if game.level().rules.goal.is_endless() && game.progress().score > 0 {
        progress.add_high_score(key, HighScore::of(game));
    }
}

impl Screen for PlayScreen {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        let choice = match (gesture.input, self.phase) {
            (_, Phase::Ending(_)) | (Input::Pressed(_) | Input::PointerDown(_), Phase::Ended(..SETTLING)) => None,
            // A slip of the finger must not cost a game, so the first press only pauses.
            (Input::Pressed(Action::Retry), Phase::Playing) => Some(Choice::Pause),
            (Input::Pressed(Action::Hint), Phase::Playing) => Some(Choice::Hint),
            (Input::Pressed(Action::Retry), Phase::Paused | Phase::Ended(_)) => Some(Choice::Retry),
            (input, _) => self.menu.input(input, &self.buttons(world), self.back(), world),
        };
        if choice.is_none() && self.phase == Phase::Playing && !self.menu.is_pressed() {
            self.session.playfield_mut().area = world.area;
            self.session.input(Player::Left, gesture.for_playing(self.game().level().kind())?);
        }
        self.choose(choice?, world)
    }

    fn use_tool(&mut self, tool: Tool, world: &mut World) -> Option<Go> {
        self.apply(tool, world)
    }

    fn watch_files(&mut self, world: &mut World) -> Option<Go> {
        self.reload_if_saved(world);
        None
    }

    fn update(&mut self, elapsed: f32, world: &mut World) {
        let (idle_before, moves_before) = (self.session.thinking(), self.game().progress().moves);
        let is_running = matches!(self.phase, Phase::Playing | Phase::Ending(_) | Phase::Ended(_));
        self.session.playfield_mut().area = world.area;
        self.session.playfield_mut().caption = Some(self.source.caption(self.game().level()));
        world.run(&mut self.session, if is_running { elapsed } else { 0.0 });
        if let Some(log) = &mut self.log {
            if self.session.game().progress().moves > moves_before {
                log.note_move(self.session.game(), idle_before + elapsed, world);
            }
            if let Some(note) = world.entered.take() {
                log.change(world, |attempt| attempt.note = note.trim().chars().take(Attempt::MAX_NOTE).collect());
            }
        }
        self.save(world);

        let is_won = self.game().progress().status == Status::Won;
        let is_stumped = world.settings().idle_hints && (idle_before..self.session.thinking()).contains(&IDLE_HINT);
        match self.phase {
            Phase::Ending(wait) if wait > elapsed => self.phase = Phase::Ending(wait - elapsed),
            Phase::Ending(_) => self.phase = Phase::Ended(0.0),
            Phase::Ended(age) => {
                self.phase = Phase::Ended(age + elapsed);
                world.cues.extend(result::cues(self.game(), age..age + elapsed));
            }
            Phase::Playing if self.session.playfield().is_finished() => {
                world.sound(if is_won { Sound::Win } else { Sound::Lose });
                self.enter(Phase::Ending(if is_won { 0.1 } else { MOURNING }));
            }
            Phase::Playing if is_stumped && self.game().level().kind() == Kind::Match3 => self.show_hint(nudge),
            Phase::Playing => self.teach(world),
            _ => {}
        }
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        self.session.playfield().draw(scene);
        overlay::draw(scene, &self.session, world);
        self.draw_faults(scene, world);
        self.draw_cards(scene, world);
    }

    fn interrupt(&mut self) {
        if self.phase == Phase::Playing {
            self.enter(Phase::Paused);
        }
    }

    fn theme(&self) -> Option<Theme> {
        Some(self.source.theme(self.game().level()))
    }

    fn title(&self) -> Option<String> {
        let name = words::localised(&self.game().level().name);
        Some(match self.phase {
            Phase::Ended(_) => {
                format!("{name}: {} {}", result::heading(self.game()), words::number(self.game().progress().score))
            }
            _ => name.to_owned(),
        })
    }

    fn card(&self) -> Option<CardKind> {
        match self.phase {
            Phase::Playing | Phase::Ending(_) => None,
            Phase::Teaching(_) => Some(CardKind::Lesson),
            Phase::Paused => Some(CardKind::Pause),
            Phase::Tools => Some(CardKind::Tools),
            Phase::Ended(_) => Some(CardKind::Result),
        }
    }

    fn is_in_play(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Teaching(_))
    }

    fn is_tense(&self) -> bool {
        self.session.playfield().is_in_danger()
    }
}
