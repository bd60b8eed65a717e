//! Playing a match, against the computer or a second player.

use bubble_bot::Computer;
use bubble_model::versus::{Match, Opponent, Player};
use bubble_model::{GameOrMatch, Theme};
use bubble_session::{Driver, Session};
use bubble_view::{Art, Rect, Scene, Sound, ink};
use glam::Vec2;
use rust_i18n::t;

use super::arena::Arena;
use super::screen::{CardKind, Go, Screen};
use crate::controls::{Gesture, Tool};
use crate::levels::{VERSUS, versus_level};
use crate::ui::{Card, Menu, Page, SETTLING, corner_buttons};
use crate::world::World;

/// The seconds for which the last move of a match is left on show.
const LINGER: f32 = 0.6;

#[derive(Clone, Copy)]
enum Choice {
    Pause,
    Resume,
    Again,
    Watch,
    Settings,
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Playing,
    Paused,
    Won(Player),
}

pub struct Versus {
    session: Session,
    arena: Arena,
    /// How many of the moves have been saved; `None` if none are to be.
    saved: Option<usize>,
    phase: Phase,
    /// The seconds since the phase began.
    age: f32,
    menu: Menu,
}

impl Versus {
    pub fn new(world: &mut World) -> Self {
        match world.saves.unfinished(VERSUS) {
            Some(GameOrMatch::Versus(contest)) => {
                world.notify(t!("notice.resumed"));
                Self::saving(*contest, world)
            }
            _ => Self::fresh(None, world.settings().chains, world),
        }
    }

    fn fresh(opponent: Option<Opponent>, chains: bool, world: &mut World) -> Self {
        let level = versus_level();
        Self::saving(Match::new(level.clone(), world.seed_for(&level), chains).against(opponent), world)
    }

    fn saving(contest: Match, world: &mut World) -> Self {
        Self { saved: Some(contest.history().len()), ..Self::practising(contest, world) }
    }

    /// A match of which nothing is saved.
    pub fn practising(contest: Match, world: &mut World) -> Self {
        let opponent: Opponent = contest.opponent.unwrap_or(world.settings().opponent);
        let mut arena = Arena::default();
        let mut right = Driver::PERSON;
        if let Some(Computer { bot, thinking }) = Computer::of(opponent) {
            arena.names = [t!("versus.you").into_owned(), t!(format!("settings.opponent_{opponent}")).into_owned()];
            arena.favours_left = true;
            right = Driver::bot(bot, thinking, contest.seed());
        }
        let session = Session::versus(contest.against(Some(opponent)), [Driver::PERSON, right]);
        Self { session, arena, saved: None, phase: Phase::Playing, age: 0.0, menu: Menu::default() }
    }

    fn contest(&self) -> &Match {
        self.session.played().contest().expect("the session was made from a match")
    }

    fn is_against_computer(&self) -> bool {
        !self.session.driver(Player::Right).is_person()
    }

    fn enter(&mut self, phase: Phase) {
        self.session.release();
        self.age = 0.0;
        self.phase = phase;
        self.menu = if phase == Phase::Playing { Menu::default() } else { Menu::focused_on(0) };
    }

    fn layout(&self, area: Rect) -> Card<Choice> {
        use Choice::*;
        let (body, choices) = match self.phase {
            Phase::Won(_) => (290.0, vec![(Again, "result.retry"), (Watch, "result.watch"), (Leave, "pause.leave")]),
            _ => (
                96.0,
                vec![
                    (Resume, "pause.resume"),
                    (Again, "pause.retry"),
                    (Settings, "settings.title"),
                    (Leave, "pause.leave"),
                ],
            ),
        };
        Card::new(area, body, choices.into_iter().map(|(choice, label)| (choice, t!(label).into())).collect())
    }

    fn has_lost_to_computer(&self) -> bool {
        self.is_against_computer() && self.phase == Phase::Won(Player::Right)
    }

    fn heading(&self) -> String {
        String::from(match self.phase {
            Phase::Won(Player::Left) if self.is_against_computer() => t!("versus.you_win"),
            Phase::Won(winner) => t!("versus.wins", name = self.arena.names[winner as usize]),
            _ => t!("pause.title"),
        })
    }
}

impl Screen for Versus {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        let (buttons, back) = match self.phase {
            Phase::Playing => (corner_buttons(world.area, &[(Choice::Pause, Art::IconPause)]), Choice::Pause),
            Phase::Paused => (self.layout(world.area).buttons, Choice::Resume),
            Phase::Won(_) if self.age < SETTLING => return None,
            Phase::Won(_) => (self.layout(world.area).buttons, Choice::Leave),
        };
        match self.menu.input(gesture.input, &buttons, back, world) {
            None if self.phase == Phase::Playing && !self.menu.is_pressed() => {
                let player = if self.is_against_computer() { Player::Left } else { gesture.player };
                self.session.input(player, gesture.for_playing(self.session.game().level().kind())?);
            }
            None => {}
            Some(Choice::Pause) => self.enter(Phase::Paused),
            Some(Choice::Resume) => self.enter(Phase::Playing),
            Some(Choice::Watch) => return Some(Go::Watch(self.contest().clone().into())),
            Some(Choice::Settings) => return Some(Go::Settings),
            Some(Choice::Leave) => return Some(Go::Title),
            Some(Choice::Again) if self.saved.is_none() => {
                return Some(Go::TakeOver(self.contest().rewound(0).into()));
            }
            Some(Choice::Again) => {
                let opponent = self.contest().opponent;
                world.saves.forget_unfinished(VERSUS);
                *self = Self::fresh(opponent, self.contest().has_chains(), world);
                self.update(0.0, world);
            }
        }
        None
    }

    fn use_tool(&mut self, tool: Tool, world: &mut World) -> Option<Go> {
        if tool == Tool::Record {
            world.save_recording(self.contest().clone().into());
        }
        None
    }

    fn update(&mut self, elapsed: f32, world: &mut World) {
        self.age += elapsed;
        self.arena.run(&mut self.session, if self.phase == Phase::Paused { 0.0 } else { elapsed }, world.area, world);

        let played = self.session.played();
        if self.saved.is_some_and(|saved| saved != played.move_count()) {
            self.saved = Some(played.move_count());
            if played.is_over() {
                world.saves.forget_unfinished(VERSUS);
            } else if played.can_be_recorded() {
                world.saves.keep_unfinished(VERSUS, played.clone());
            }
        }
        if let Some(winner) = self.contest().winner()
            && self.phase == Phase::Playing
            && self.session.over_for() > LINGER
        {
            self.enter(Phase::Won(winner));
            world.sound(if self.has_lost_to_computer() { Sound::Lose } else { Sound::Win });
        }
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let page = Page::of(world.area);
        self.arena.draw(scene, &self.session, world.area);
        if self.phase == Phase::Playing {
            return self.menu.draw(scene, &corner_buttons(world.area, &[(Choice::Pause, Art::IconPause)]), page.unit);
        }
        let card = self.layout(world.area);
        card.draw(scene, &self.heading(), &self.menu, 1.0, |scene| {
            if let Phase::Won(_) = self.phase {
                let mood = if self.has_lost_to_computer() { Art::OctopusSad } else { Art::OctopusHappy };
                card.draw_octopus(scene, mood, 84.0, 110.0);
                let [left, right] = Player::BOTH.map(|player| self.contest().rounds_won(player));
                scene.add(page.text(format!("{left} – {right}"), 52.0).inked(ink::GOLD), card.line(204.0, 66.0));
            }
        });
    }

    fn player_at(&self, at: Vec2, world: &World) -> Option<Player> {
        let is_shared = self.phase == Phase::Playing && !self.is_against_computer();
        is_shared.then_some(if at.x < world.area.centre().x { Player::Left } else { Player::Right })
    }

    fn interrupt(&mut self) {
        if self.phase == Phase::Playing {
            self.enter(Phase::Paused);
        }
    }

    fn theme(&self) -> Option<Theme> {
        self.contest().game(Player::Left).level().theme
    }

    fn title(&self) -> Option<String> {
        Some(if let Phase::Won(_) = self.phase { self.heading() } else { t!("title.versus").into() })
    }

    fn card(&self) -> Option<CardKind> {
        match self.phase {
            Phase::Playing => None,
            Phase::Paused => Some(CardKind::Pause),
            Phase::Won(_) => Some(CardKind::Result),
        }
    }

    fn is_tense(&self) -> bool {
        self.session.is_in_danger()
    }
}
