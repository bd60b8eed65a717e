//! A match on the screen: two boards, the attacks on their way, and the pause between rounds.

use bubble_model::IllegalMove;
use bubble_model::versus::{Match, Player, ROUNDS_TO_WIN, Stamp, TICK_RATE};
use bubble_view::{Art, Panel, Playfield, Rect, Scene, Sound, ease, ink};
use glam::{Vec2, vec2};
use rust_i18n::t;

use crate::ui::{Page, draw_stars};
use crate::world::World;

/// The seconds for which the winner of a round is named.
const INTERVAL: f32 = 2.2;
/// In design pixels.
const HEADER: f32 = 92.0;

pub struct Arena {
    contest: Match,
    pub sides: [Playfield; 2],
    pub names: [String; 2],
    /// The seconds since the match began.
    clock: f32,
    /// How long the round has been seen to be over.
    over_for: f32,
}

impl Arena {
    pub fn new(contest: Match) -> Self {
        let sides = Player::BOTH.map(|player| Playfield::new(contest.game(player).clone(), None, Rect::default()));
        let names = Player::BOTH.map(|player| t!(format!("versus.{player}")).into_owned());
        let clock = contest.history().last().map_or(0.0, |(stamp, _)| stamp.tick as f32 / TICK_RATE as f32);
        Self { contest, sides, names, clock, over_for: 0.0 }
    }

    pub fn contest(&self) -> &Match {
        &self.contest
    }

    pub fn tick(&self) -> u32 {
        (self.clock * TICK_RATE as f32) as u32
    }

    pub fn is_in_play(&self) -> bool {
        self.contest.round_winner().is_none()
    }

    /// Who won the match, once its last move has been seen.
    pub fn winner(&self) -> Option<Player> {
        self.contest.winner().filter(|_| self.over_for > 0.6)
    }

    pub fn update(&mut self, elapsed: f32, area: Rect, world: &mut World) {
        self.clock += elapsed;
        let (unit, tick) = (Page::of(area).unit, self.tick());
        // The corner is left for the pause button.
        let margin = if Page::of(area).is_portrait { 0.0 } else { 140.0 * unit };
        let width = (area.size.x - margin).min(area.size.y * 1.5);
        let floor = Rect::centred(area.centre(), vec2(width, area.size.y.min(area.size.x * 0.82 + HEADER * unit)));
        for player in Player::BOTH {
            let (side, contest) = (&mut self.sides[player as usize], &mut self.contest);
            let announced = contest.announced(player.other());
            if contest.round_winner().is_some() {
                side.release();
            }
            side.update_refereed(elapsed, |game, asked| {
                let turn = contest
                    .round_winner()
                    .map_or_else(|| contest.play(Stamp { tick, player }, asked), |_| Err(IllegalMove::GameOver));
                game.clone_from(contest.game(player));
                turn
            });
            world.attend(side, floor.below(HEADER * unit).column(player as usize, 2, 12.0 * unit));
            if contest.announced(player.other()) > announced {
                world.sound(Sound::Attack);
            }
        }
        if !self.is_in_play() && self.sides.iter().all(Playfield::is_still) {
            self.over_for += elapsed;
        }
        if self.over_for > INTERVAL && self.contest.winner().is_none() {
            self.contest.start_next_round();
            *self = Self { names: self.names.clone(), clock: self.clock, ..Self::new(self.contest.clone()) };
            self.update(0.0, area, world);
        }
    }

    pub fn draw(&self, scene: &mut Scene, area: Rect) {
        let page = Page::of(area);
        for player in Player::BOTH {
            self.sides[player as usize].draw(scene);
            self.draw_header(scene, page, player);
        }
        if let Some(winner) = self.contest.round_winner().filter(|_| self.contest.winner().is_none()) {
            let shown = ease::progress(self.over_for, 0.0, 0.25);
            let banner = scene.group(|scene| {
                scene.add(Panel::glass(page.unit).opaque(), page.rect(0.0, 0.0, 560.0, 110.0));
                let words = t!("versus.round", name = self.names[winner as usize]);
                scene.add(page.text(words, 34.0).inked(ink::GOLD), page.rect(0.0, 0.0, 510.0, 60.0));
            });
            banner.scale(area.centre(), 0.8 + 0.2 * ease::overshoot(shown)).fade(shown);
        }
    }

    fn draw_header(&self, scene: &mut Scene, page: Page, player: Player) {
        let board = self.sides[player as usize].board_area();
        let header = board.strip((6.0 - HEADER) * page.unit, (HEADER - 8.0) * page.unit);
        let line =
            |down: f32, height: f32| header.shrunk(16.0 * page.unit, 0.0).strip(down * page.unit, height * page.unit);
        scene.add(Panel::glass(page.unit), header);
        let (top, rounds) = (line(8.0, 34.0), 70.0 * page.unit);
        scene.add(
            page.text(&self.names[player as usize], 23.0).on_left(),
            Rect { size: top.size - vec2(rounds, 0.0), ..top },
        );
        // The last move of a round is seen before its star is.
        let unseen = self.contest.round_winner() == Some(player) && self.over_for == 0.0;
        let stars = Rect::new(top.max().x - rounds, top.min.y, rounds, top.size.y);
        draw_stars(scene, stars, self.contest.rounds_won(player) - u32::from(unseen), ROUNDS_TO_WIN);

        let (announced, tray) = (self.contest.announced(player), line(46.0, 28.0));
        if announced > 0 && self.is_in_play() {
            scene.add(
                page.text(t!("versus.incoming", count = announced), 18.0).inked(ink::DANGER).on_left(),
                tray.column(0, 2, 0.0),
            );
            let (room, side) = (tray.column(1, 2, 0.0), tray.size.y * 0.9);
            let spacing = ((room.size.x - side) / announced as f32).min(side);
            for bubble in 0..announced.min(40) {
                let centre = room.at(0.0, 0.5) + vec2(side / 2.0 + spacing * bubble as f32, 0.0);
                scene.add(Art::BubbleRandom, Rect::centred(centre, Vec2::splat(side)));
            }
        } else {
            scene.add(page.text(t!("versus.calm"), 17.0).inked(ink::AQUA).on_left(), tray).fade(0.7);
        }
    }
}
