//! What is on the screen, against what is in the model.

use std::sync::Arc;

use bubble_model::versus::{Match, Player, Stamp};
use bubble_model::{Dice, Draft, Game, Level, Stream};
use bubble_view::{Camera, Playfield, Rect};
use glam::{Vec2, vec2};

const SIZE: Vec2 = vec2(640.0, 480.0);
const LEVELS: [&str; 5] = [
    "board.rows = ['? * ? ?3 ! ? @ ?', ' ? # ?2 ? $ ? ? ?']\nboard.random_rows = 2\nrules = { queue = '* ! @', pressure_after = 2 }",
    "colours = 2\nboard = { random_rows = 3, short_rows = true }\nrules = { pressure = 'lower-ceiling', pressure_after = 2 }",
    "colours = 2\nboard = { rows = ['? ? ? ? ?', ' ? ? ? ? ?'], incoming = ['? ? ? ? ?', ' ? . . ? ?'] }\nrules.pressure = 'scroll'",
    "kind = 'match3'\ncolours = 4\nboard = { rows = ['? $ ? . ? ?', '? #2 ? ?% ? @', '?= ? . ?+ ? ?|'], random_rows = 3 }\ngoal.score = 99999",
    "kind = 'match3'\ncolours = 7\nboard = { rows = '? ? ? ?', random_rows = 3 }",
];

fn level(text: &str) -> Arc<Level> {
    let draft = Draft::read("test", text);
    draft.level().unwrap_or_else(|| panic!("{}", draft.report("test", false))).clone()
}

fn any_move(game: &Game, dice: &mut Dice) -> bubble_model::Move {
    let moves = game.moves();
    moves[dice.below(moves.len() as u32) as usize]
}

#[test]
fn after_any_move_at_any_frame_rate_the_screen_shows_the_model() {
    for (text, seed) in LEVELS.into_iter().flat_map(|text| (0..12).map(move |seed| (text, seed))) {
        let (mut dice, frame) = (Dice::new(seed, Stream::Bot(9)), [0.016, 0.11, 5.0][seed as usize % 3]);
        let mut game = Game::new(level(text), seed);
        let mut playfield = Playfield::new(&game, None, Rect::of_size(SIZE));
        while playfield.is_ready() && game.history().len() < 40 {
            playfield.show_turn(game.play(any_move(&game, &mut dice)).unwrap(), &game);
            while !playfield.is_ready() && !playfield.is_finished() {
                playfield.update(frame);
            }
            assert_eq!(playfield.rows(), game.rows(), "{text}, seed {seed}");
        }
    }
}

#[test]
fn the_screen_follows_attacks_and_chain_reactions() {
    for seed in 0..12 {
        let (mut contest, mut dice) =
            (Match::new(level("colours = 3\nboard.random_rows = 5"), seed, true), Dice::new(seed, Stream::Bot(9)));
        let mut sides = Player::BOTH.map(|player| Playfield::new(contest.game(player), None, Rect::of_size(SIZE)));
        while contest.round_winner().is_none() {
            let player = Player::BOTH[dice.below(2) as usize];
            let side = &mut sides[player as usize];
            let turn = contest.play(Stamp { tick: 0, player }, any_move(contest.game(player), &mut dice)).unwrap();
            side.show_turn(turn, contest.game(player));
            while !side.is_ready() && !side.is_finished() {
                side.update(0.1);
            }
            assert_eq!(side.rows(), contest.game(player).rows());
        }
    }
}

#[test]
fn points_map_there_and_back_at_every_scale_and_shape() {
    let world = Rect::new(-0.35, -0.8, 10.2, 13.4);
    for size in [Vec2::ZERO, vec2(1.0, 4000.0), SIZE, vec2(3840.0, 2160.0)] {
        let camera = Camera::fitting(world, Rect::of_size(size), vec2(0.5, 1.0));
        assert!(camera.to_world(camera.to_screen(vec2(3.0, 4.0))).abs_diff_eq(vec2(3.0, 4.0), 0.01), "{size}");
    }
}
