//! The card that says how a game ended.

use bubble_model::{Game, Kind, Loss, Status};
use bubble_view::{Art, Rect, Scene, Text, ease, ink, words};
use glam::{Vec2, vec2};
use rust_i18n::t;

/// In design pixels.
pub const HEIGHT: f32 = 300.0;

/// The seconds between one star landing and the next.
const STAR_BEAT: f32 = 0.3;

pub fn heading(game: &Game) -> String {
    let key = match game.progress().status {
        Status::Won => "result.won",
        Status::Lost(_) if !game.level().rules.goal.is_endless() => "result.lost",
        Status::Lost(_) => "result.over",
        Status::Playing => "result.recording_ends",
    };
    t!(key).into_owned()
}

/// Draws the top of the card, `age` seconds after it appeared.
pub fn draw(scene: &mut Scene, card: Rect, unit: f32, game: &Game, age: f32) {
    let (progress, rules, is_shooter) = (game.progress(), &game.level().rules, game.level().kind() == Kind::Shooter);
    let line = |down: f32, height: f32| card.shrunk(24.0 * unit, 0.0).strip(down * unit, height * unit);
    scene.add(Text::new(heading(game), 38.0 * unit), line(24.0, 50.0));

    let mut details = t!(if is_shooter { "result.shots" } else { "result.moves" }, count = progress.moves).into_owned();
    match progress.status {
        Status::Won => {
            draw_stars(scene, line(82.0, 100.0), rules.stars_for(progress), age);
            if rules.bonus(progress) > 0 {
                details =
                    format!("{details}  ·  {}", t!("result.bonus", points = words::number(rules.bonus(progress))));
            }
        }
        Status::Lost(loss) => {
            let why = match loss {
                Loss::Overflow => t!("result.overflow"),
                Loss::OutOfMoves => t!(if is_shooter { "result.out_of_shots" } else { "result.out_of_moves" }),
                Loss::Stuck => t!("result.stuck"),
            };
            scene.add(
                Art::OctopusSad,
                Rect::centred(line(76.0, 80.0).centre() + vec2(12.0 * unit, 0.0), vec2(109.0, 80.0) * unit),
            );
            scene.add(Text::new(why, 20.0 * unit), line(160.0, 28.0));
        }
        Status::Playing => {}
    }
    let counted = (progress.score as f64 * f64::from(ease::out(ease::progress(age, 0.1, 3.0 * STAR_BEAT)))).round();
    scene.add(Text::new(words::number(counted as u64), 52.0 * unit).inked(ink::GOLD), line(190.0, 62.0));
    scene.add(Text::new(details, 17.0 * unit).inked(ink::AQUA), line(256.0, 26.0));
}

fn draw_stars(scene: &mut Scene, area: Rect, earned: usize, age: f32) {
    for star in 0..3 {
        let (side, from_middle) = (area.size.y * if star == 1 { 1.0 } else { 0.82 }, star as f32 - 1.0);
        let rect = Rect::centred(
            area.centre() + vec2(1.02 * from_middle, 0.08 * from_middle.abs()) * area.size.y,
            Vec2::splat(side),
        );
        scene.add(Art::StarEmpty, rect).turn(0.2 * from_middle);
        if star < earned {
            let lands_at = (1 + star) as f32 * STAR_BEAT;
            let (falling, ringing) = (ease::progress(age, lands_at - 0.2, 0.2), ease::progress(age, lands_at, 0.35));
            scene.add(Art::Ring, rect).scale(1.0 + ringing).fade(ease::there_and_back(ringing));
            scene.add(Art::Star, rect).turn(0.2 * from_middle).scale(2.2 - 1.2 * falling * falling).fade(falling);
        }
    }
}
