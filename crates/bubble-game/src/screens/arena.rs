//! A match on the screen: two boards, the attacks on their way, and the winner of each round.

use bubble_model::versus::{Match, Player, ROUNDS_TO_WIN};
use bubble_session::Session;
use bubble_view::{Art, Panel, Rect, Scene, Sheet, Sound, ease, ink};
use glam::{Vec2, vec2};
use rust_i18n::t;

use crate::ui::{Page, draw_stars};
use crate::world::World;

/// In design pixels.
const HEADER: f32 = 92.0;
/// The band above a board that is favoured, and the width of the other board in it.
const STACK: f32 = 244.0;
const SMALL_BOARD: f32 = 160.0;

/// All that is drawn round the boards of a match.
pub struct Arena {
    pub names: [String; 2],
    /// Whether only the left board is played here, so that an upright phone can give it most of the room.
    pub favours_left: bool,
}

impl Default for Arena {
    fn default() -> Self {
        Self { names: Player::BOTH.map(|player| t!(format!("versus.{player}")).into_owned()), favours_left: false }
    }
}

impl Arena {
    fn is_stacked(&self, page: Page) -> bool {
        self.favours_left && page.sheet == Sheet::Tall
    }

    fn board_areas(&self, area: Rect, page: Page) -> [Rect; 2] {
        let unit = page.unit;
        if self.is_stacked(page) {
            return [area.below(STACK * unit), stack(area, page).slice(0.0, SMALL_BOARD * unit)];
        }
        // The corner is left for the pause button.
        let width = (area.size.x - page.pick(140.0, 0.0, 140.0) * unit).min(area.size.y * 1.5);
        let floor = Rect::centred(area.centre(), vec2(width, area.size.y.min(area.size.x * 0.82 + HEADER * unit)));
        [0, 1].map(|index| floor.below(HEADER * unit).column(index, 2, 12.0 * unit))
    }

    /// Lays a match out in part of the window, and moves it on.
    pub fn run(&self, session: &mut Session, elapsed: f32, area: Rect, world: &mut World) {
        for (playfield, area) in session.playfields_mut().zip(self.board_areas(area, Page::of(world.area))) {
            playfield.area = area;
        }

        let announced = |session: &Session| {
            Player::BOTH.map(|player| session.played().contest().map(|contest| contest.announced(player)))
        };
        let before = announced(session);
        world.run(session, elapsed);
        if announced(session).into_iter().zip(before).any(|(now, before)| now > before) {
            world.sound(Sound::Attack);
        }
    }

    pub fn draw(&self, scene: &mut Scene, session: &Session, area: Rect) {
        let Some(contest) = session.played().contest() else { return };
        let page = Page::of(scene.area()).centred_on(area.centre());
        for player in Player::BOTH {
            session.playfield_of(player).draw(scene);
            let header = if self.is_stacked(page) {
                let down = if player == Player::Left { 152.0 } else { 64.0 };
                stack(area, page).beyond((SMALL_BOARD + 6.0) * page.unit).below(down * page.unit)
            } else {
                session.playfield_of(player).board_area().below((6.0 - HEADER) * page.unit)
            };
            self.draw_header(scene, session, contest, header.strip(0.0, (HEADER - 8.0) * page.unit), player);
        }
        if let Some(winner) = contest.round_winner().filter(|_| contest.winner().is_none()) {
            let shown = ease::progress(session.over_for(), 0.0, 0.25);
            let banner = scene.group(|scene| {
                let width = page.pick(560.0, 424.0, 560.0);
                scene.add(Panel::glass(page.unit).opaque(), page.rect(0.0, 0.0, width, 110.0));
                let words = t!("versus.round", name = self.names[winner as usize]);
                scene.add(page.text(words, 34.0).inked(ink::GOLD), page.rect(0.0, 0.0, width - 50.0, 60.0));
            });
            banner.scale(area.centre(), 0.8 + 0.2 * ease::overshoot(shown)).fade(shown);
        }
    }

    fn draw_header(&self, scene: &mut Scene, session: &Session, contest: &Match, header: Rect, player: Player) {
        let page = Page::of(scene.area());
        let line = |down: f32, height: f32| {
            header.shrunk(page.pick(16.0, 10.0, 10.0) * page.unit, 0.0).strip(down * page.unit, height * page.unit)
        };
        scene.add(Panel::glass(page.unit), header);
        let (top, rounds) = (line(8.0, 34.0), 66.0 * page.unit);
        scene.add(
            page.text(&self.names[player as usize], 23.0).on_left(),
            Rect { size: top.size - vec2(rounds, 0.0), ..top },
        );
        // The last move of a round is seen before its star is.
        let unseen = contest.round_winner() == Some(player) && session.over_for() == 0.0;
        let stars = Rect::new(top.max().x - rounds, top.min.y, rounds, top.size.y);
        draw_stars(scene, stars, contest.rounds_won(player) - u32::from(unseen), ROUNDS_TO_WIN);

        let (announced, tray) = (contest.announced(player), line(46.0, 28.0));
        if announced > 0 && session.is_in_play() {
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

fn stack(area: Rect, page: Page) -> Rect {
    area.strip(0.0, STACK * page.unit).shrunk(8.0 * page.unit, 4.0 * page.unit)
}
