//! The first screen.

use bubble_model::{Cell, Colour, Kind, Piece, Theme};
use bubble_view::board::draw_piece;
use bubble_view::{Art, Input, Rect, Scene, Text, ink};
use glam::{Vec2, vec2};
use rust_i18n::t;

use super::screen::{Go, Screen, Source};
use crate::library::{Entry, Library};
use crate::menu::{self, Button, Menu};

#[derive(Clone, Copy)]
enum Choice {
    Play,
    Levels,
    Quit,
}

pub struct Title {
    menu: Menu,
    now: f32,
}

impl Title {
    pub fn new() -> Self {
        Self { menu: Menu::focused_on(0), now: 0.0 }
    }
}

fn buttons(area: Rect) -> Vec<Button<Choice>> {
    let choices = [(Choice::Play, "title.play"), (Choice::Levels, "title.levels"), (Choice::Quit, "title.quit")];
    let unit = menu::unit(area);
    menu::column(
        area.below(area.size.y / 2.0 + 20.0 * unit),
        unit,
        choices.map(|(choice, key)| (choice, t!(key).into_owned())),
    )
}

impl Screen for Title {
    fn input(&mut self, input: Input, area: Rect, _: &Library) -> Option<Go> {
        Some(match self.menu.input(input, &buttons(area))? {
            Choice::Play => Go::Play(Source::Level(Entry::default())),
            Choice::Levels => Go::Levels(Entry::default()),
            Choice::Quit => Go::Quit,
        })
    }

    fn update(&mut self, elapsed: f32, _: Rect) {
        self.now += elapsed;
    }

    fn draw(&self, scene: &mut Scene) {
        let (area, unit) = (scene.area(), menu::unit(scene.area()));
        let at = |x: f32, y: f32| area.centre() + vec2(x, y) * unit;
        scene
            .add(Art::Logo, Rect::centred(at(0.0, -205.0), vec2(720.0, 192.0) * unit))
            .turn(0.012 * (self.now * 0.9).sin());
        for (index, colour) in Colour::ALL.into_iter().enumerate() {
            let centre = at((index as f32 - 3.5) * 66.0, -55.0 + 9.0 * (self.now * 1.8 + index as f32 * 0.8).sin());
            draw_piece(
                scene,
                Kind::Shooter,
                Cell::of(Piece::Colour(colour)),
                Rect::centred(centre, Vec2::splat(58.0 * unit)),
            )
            .scale(centre, 0.99);
        }
        self.menu.draw(scene, &buttons(area), unit);
        scene
            .add(
                Art::OctopusHappy,
                Rect::centred(at(-275.0, 150.0 + 6.0 * (self.now * 1.3).sin()), vec2(210.0, 154.0) * unit),
            )
            .scale(0.99);
        let controls = Text::new(t!("title.controls"), 17.0 * unit).outlined(ink::NAVY);
        scene.add(controls, Rect::centred(at(0.0, 290.0), vec2(560.0, 56.0) * unit));
    }

    fn theme(&self) -> Theme {
        Theme::default()
    }
}
