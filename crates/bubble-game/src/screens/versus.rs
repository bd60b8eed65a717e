//! Playing a match, against the computer or a second player.

use bubble_bot::{Opponent, suggest};
use bubble_model::versus::{Match, Player};
use bubble_model::{Dice, Played, Theme};
use bubble_view::{Art, Rect, Scene, Sound, ink};
use rust_i18n::t;

use super::arena::Arena;
use super::screen::{Go, Screen};
use crate::controls::{Gesture, Tool};
use crate::levels::{VERSUS, versus_level};
use crate::ui::{Card, Menu, Page, SETTLING, corner_buttons};
use crate::world::World;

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
    arena: Arena,
    /// It plays on the right. With none, a second player does.
    computer: Option<Opponent>,
    dice: Dice,
    /// How many of the moves have been saved; `None` if none are to be.
    saved: Option<usize>,
    phase: Phase,
    /// The seconds since the phase began.
    age: f32,
    menu: Menu,
}

impl Versus {
    pub fn new(world: &mut World) -> Self {
        let (level, unfinished) = (versus_level(), world.saves.unfinished(VERSUS));
        let contest = match unfinished {
            Some(Played::Versus(contest)) => {
                world.notify(t!("notice.resumed"));
                *contest
            }
            _ => Match::new(level.clone(), level.seed_for_attempt(world.seed), world.settings().chains),
        };
        Self { saved: Some(contest.history().len()), ..Self::practising(contest, world) }
    }

    /// A match of which nothing is saved.
    pub fn practising(contest: Match, world: &mut World) -> Self {
        let (dice, computer) = (Dice::new(contest.seed(), u32::MAX), world.settings().computer());
        let mut arena = Arena::new(contest);
        if computer.is_some() {
            arena.names = [
                t!("versus.you").into_owned(),
                t!(format!("settings.opponent_{}", world.settings().opponent)).into_owned(),
            ];
        }
        Self { arena, computer, dice, saved: None, phase: Phase::Playing, age: 0.0, menu: Menu::default() }
    }

    fn enter(&mut self, phase: Phase) {
        self.arena.sides.iter_mut().for_each(|side| side.release());
        self.age = 0.0;
        (self.phase, self.menu) = (phase, if phase == Phase::Playing { Menu::default() } else { Menu::focused_on(0) });
    }

    fn card(&self, area: Rect) -> Card<Choice> {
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
        self.computer.is_some() && self.phase == Phase::Won(Player::Right)
    }

    fn heading(&self) -> String {
        String::from(match self.phase {
            Phase::Won(Player::Left) if self.computer.is_some() => t!("versus.you_win"),
            Phase::Won(winner) => t!("versus.wins", name = self.arena.names[winner as usize]),
            _ => t!("pause.title"),
        })
    }
}

impl Screen for Versus {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        let (buttons, back) = match self.phase {
            Phase::Playing => (corner_buttons(world.area, &[(Choice::Pause, Art::IconPause)]), Choice::Pause),
            Phase::Paused => (self.card(world.area).buttons, Choice::Resume),
            Phase::Won(_) if self.age < SETTLING => return None,
            Phase::Won(_) => (self.card(world.area).buttons, Choice::Leave),
        };
        match self.menu.input(gesture.input, &buttons, back, world) {
            None if self.phase == Phase::Playing && !self.menu.is_pressed() => {
                let side = &mut self.arena.sides[if self.computer.is_some() { 0 } else { gesture.player as usize }];
                side.input(gesture.for_playing(side.game().level().kind())?);
            }
            None => {}
            Some(Choice::Pause) => self.enter(Phase::Paused),
            Some(Choice::Resume) => self.enter(Phase::Playing),
            Some(Choice::Watch) => return Some(Go::Watch(self.arena.contest().clone().into())),
            Some(Choice::Settings) => return Some(Go::Settings),
            Some(Choice::Leave) => return Some(Go::Title),
            Some(Choice::Again) if self.saved.is_none() => {
                return Some(Go::TakeOver(self.arena.contest().rewound(0).into()));
            }
            Some(Choice::Again) => {
                world.saves.forget_unfinished(VERSUS);
                return Some(Go::Versus);
            }
        }
        None
    }

    fn use_tool(&mut self, tool: Tool, world: &mut World) -> Option<Go> {
        if tool == Tool::Record {
            world.save_recording(self.arena.contest().clone().into());
        }
        None
    }

    fn update(&mut self, elapsed: f32, world: &mut World) {
        self.age += elapsed;
        let is_in_play = self.arena.is_in_play() && self.phase == Phase::Playing;
        let side = &mut self.arena.sides[Player::Right as usize];
        if let Some(Opponent { bot, thinking }) = self.computer.filter(|_| is_in_play && side.is_idle()) {
            // A player who slows the game down slows the computer too.
            side.pace = thinking / side.comfort.speed;
            side.perform(&suggest(side.game(), bot, &mut self.dice));
        }
        self.arena.update(elapsed, world.area, world);

        let contest = self.arena.contest();
        if self.saved.is_some_and(|saved| saved != contest.history().len()) {
            self.saved = Some(contest.history().len());
            match contest.winner() {
                Some(_) => world.saves.forget_unfinished(VERSUS),
                None => world.saves.keep_unfinished(VERSUS, contest.clone().into()),
            }
        }
        if let Some(winner) = self.arena.winner().filter(|_| self.phase == Phase::Playing) {
            self.enter(Phase::Won(winner));
            world.sound(if self.has_lost_to_computer() { Sound::Lose } else { Sound::Win });
        }
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let page = Page::of(world.area);
        self.arena.draw(scene, world.area);
        if self.phase == Phase::Playing {
            return self.menu.draw(scene, &corner_buttons(world.area, &[(Choice::Pause, Art::IconPause)]), page.unit);
        }
        let card = self.card(world.area);
        card.draw(scene, &self.heading(), &self.menu, 1.0, |scene| {
            if let Phase::Won(_) = self.phase {
                let mood = if self.has_lost_to_computer() { Art::OctopusSad } else { Art::OctopusHappy };
                card.draw_octopus(scene, mood, 84.0, 110.0);
                let [left, right] = Player::BOTH.map(|player| self.arena.contest().rounds_won(player));
                scene.add(page.text(format!("{left} – {right}"), 52.0).inked(ink::GOLD), card.line(204.0, 66.0));
            }
        });
    }

    fn interrupt(&mut self) {
        if self.phase == Phase::Playing {
            self.enter(Phase::Paused);
        }
    }

    fn theme(&self) -> Option<Theme> {
        self.arena.contest().game(Player::Left).level().theme
    }

    fn title(&self) -> Option<String> {
        Some(if let Phase::Won(_) = self.phase { self.heading() } else { t!("title.versus").into() })
    }

    fn is_paused(&self) -> bool {
        self.phase == Phase::Paused
    }

    fn is_tense(&self) -> bool {
        let people = &self.arena.sides[..if self.computer.is_some() { 1 } else { 2 }];
        self.arena.is_in_play() && people.iter().any(|side| side.is_in_danger())
    }
}
