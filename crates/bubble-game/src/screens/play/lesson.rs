//! The short cards that teach each piece and rule when it first appears.

use bubble_model::level::read_cells;
use bubble_model::shooter::Pressure;
use bubble_model::versus::Player;
use bubble_model::{Cell, Game, Kind, Piece, Position, Power};
use bubble_view::board::draw_piece;
use bubble_view::{Action, Art, Rect, Scene};
use glam::{Vec2, vec2};
use rust_i18n::t;

use super::cards::Choice;
use crate::ui::{Card, Page};
use crate::world::World;

/// Progress is kept under these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Lesson {
    Shooting,
    NewRows,
    Ceiling,
    Scroll,
    Shell,
    Stone,
    Bomb,
    Rainbow,
    Lightning,
    Creature,
    Hurry,
    Gems,
    Striped,
    Wrapped,
    ColourBomb,
    Jelly,
    Crate,
    Lock,
    GemCreature,
}

impl Lesson {
    /// For all that is on show in a game, the most basic first.
    pub fn in_game(game: &Game) -> Vec<Self> {
        let (mut cells, kind) = (game.rows().concat(), game.level().kind());
        let mut lessons = match game.position() {
            Position::Match3(playing) => {
                vec![Some(Self::Gems), playing.state.seen().board.jellied().any().then_some(Self::Jelly)]
            }
            Position::Shooter(playing) => {
                let launcher = playing.state.seen().launcher;
                cells.extend([launcher.loaded(), launcher.next()].map(Cell::of));
                let pressure = match playing.puzzle.setup().pressure {
                    Pressure::AddRow => Some(Self::NewRows),
                    Pressure::LowerCeiling => Some(Self::Ceiling),
                    Pressure::Scroll => Some(Self::Scroll),
                    Pressure::None => None,
                };
                vec![Some(Self::Shooting), pressure]
            }
        };
        lessons.push(game.level().rules.hurry.map(|_| Self::Hurry));
        lessons.extend(cells.into_iter().map(|cell| Self::about(cell, kind)));
        let mut lessons: Vec<Self> = lessons.into_iter().flatten().collect();
        lessons.sort();
        lessons.dedup();
        lessons
    }

    fn about(cell: Cell, kind: Kind) -> Option<Self> {
        let is_shooter = kind == Kind::Shooter;
        Some(match cell.piece {
            Piece::Block if is_shooter => Self::Stone,
            Piece::Block => Self::Crate,
            Piece::Rainbow if is_shooter => Self::Rainbow,
            Piece::Rainbow => Self::ColourBomb,
            Piece::Creature if is_shooter => Self::Creature,
            Piece::Creature => Self::GemCreature,
            Piece::Bomb => Self::Bomb,
            Piece::Lightning => Self::Lightning,
            _ if cell.life > 1 => Self::Shell,
            _ if cell.locked => Self::Lock,
            _ if cell.power? == Power::Wrapped => Self::Wrapped,
            _ => Self::Striped,
        })
    }

    /// As a row of a level file.
    fn picture(self) -> &'static str {
        match self {
            Self::Shooting => "R R R",
            Self::NewRows | Self::Ceiling | Self::Scroll | Self::Hurry => "G B Y R",
            Self::Shell => "B3 B2 B",
            Self::Stone => "#",
            Self::Bomb => "*",
            Self::Rainbow => "R @ G",
            Self::Lightning => "!",
            Self::Creature | Self::GemCreature => "$",
            Self::Gems | Self::Jelly => "Y Y Y",
            Self::Striped => "G= G|",
            Self::Wrapped => "B+",
            Self::ColourBomb => "@",
            Self::Crate => "#3 #2 #",
            Self::Lock => "R%",
        }
    }

    pub fn name(self) -> String {
        t!(format!("lesson.{self}.name")).into_owned()
    }

    pub fn draw(self, scene: &mut Scene, card: &Card<Choice>, world: &World) {
        let (page, kind) = (Page::of(world.area), if self < Self::Gems { Kind::Shooter } else { Kind::Match3 });
        let (cells, row) = (read_cells(self.picture(), kind).unwrap_or_default(), card.line(88.0, 88.0));
        for (index, &cell) in cells.iter().enumerate() {
            let centre = row.centre() + vec2((index as f32 - (cells.len() - 1) as f32 / 2.0) * row.size.y, 0.0);
            let square = Rect::centred(centre, Vec2::splat(row.size.y));
            if self == Self::Jelly {
                scene.add(Art::Jelly(1 + index as u8 % 2), square);
            }
            draw_piece(scene, kind, cell, square);
        }
        let settings = world.settings();
        let [fire, swap] =
            [Action::Confirm, Action::Swap].map(|action| settings.key_label(settings.keys.key(Player::Left, action)));
        let text = match self {
            Self::Shooting | Self::Gems => t!(format!("lesson.{self}.{}", world.device), fire = fire, swap = swap),
            _ => t!(format!("lesson.{self}.text")),
        };
        scene.add(page.text(text, 20.0), card.line(188.0, 130.0));
    }
}
