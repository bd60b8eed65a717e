//! The card that says how a game ended.

use std::ops::Range;

use bubble_model::{Game, Kind, Loss, Status};
use bubble_view::{Art, Cue, Rect, Scene, Sound, ease, ink, words};
use glam::{Vec2, vec2};
use rust_i18n::t;

use crate::ui::{Card, Page};

/// In design pixels.
pub const HEIGHT: f32 = 300.0;

/// The seconds between one star landing and the next.
const STAR_BEAT: f32 = 0.3;

pub fn heading(game: &Game) -> String {
    let key = match game.progress().status {
        Status::Won => "result.won",
        Status::Lost(_) if !game.level().rules.goal.is_endless() => "result.lost",
        _ => "result.over",
    };
    t!(key).into_owned()
}

/// The sounds of the stars that land between two ages of the card.
pub fn cues(game: &Game, ages: Range<f32>) -> impl Iterator<Item = Cue> {
    let stars = if game.progress().status == Status::Won { game.level().rules.stars_for(game.progress()) } else { 0 };
    (0..stars as u32)
        .filter(move |star| ages.contains(&((1 + star) as f32 * STAR_BEAT)))
        .map(|star| Sound::Star.raised(star))
}

/// Draws the card's body, `age` seconds after it appeared. `rank` is the game's place among the high scores.
pub fn draw<C: Copy>(
    scene: &mut Scene,
    card: &Card<C>,
    page: Page,
    game: &Game,
    rank: Option<usize>,
    is_practice: bool,
    age: f32,
) {
    let (progress, rules, is_shooter) = (game.progress(), &game.level().rules, game.level().kind() == Kind::Shooter);
    let mut details = vec![t!(if is_shooter { "result.shots" } else { "result.moves" }, count = progress.moves)];
    details.extend(rank.map(|rank| t!("result.rank", rank = rank + 1)));
    if let Status::Lost(loss) = progress.status {
        let why = match loss {
            Loss::Overflow => "result.overflow",
            Loss::OutOfMoves if is_shooter => "result.out_of_shots",
            Loss::OutOfMoves => "result.out_of_moves",
            Loss::Stuck => "result.stuck",
        };
        card.draw_octopus(scene, if rank == Some(0) { Art::OctopusHappy } else { Art::OctopusSad }, 76.0, 80.0);
        scene.add(page.text(t!(why), 20.0), card.line(160.0, 28.0));
    } else {
        draw_stars(scene, card.line(82.0, 100.0), rules.stars_for(progress), age);
        details.extend(
            (rules.bonus(progress) > 0).then(|| t!("result.bonus", points = words::number(rules.bonus(progress)))),
        );
    }
    let counted = (progress.score as f64 * f64::from(ease::out(ease::progress(age, 0.1, 3.0 * STAR_BEAT)))).round();
    scene.add(page.text(words::number(counted as u64), 52.0).inked(ink::GOLD), card.line(186.0, 62.0));
    scene.add(page.text(details.join("  ·  "), 17.0).inked(ink::AQUA), card.line(248.0, 24.0));
    if is_practice {
        scene.add(page.text(t!("result.practice"), 17.0).inked(ink::GOLD), card.line(270.0, 28.0));
    }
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
