//! Every key of the level format, in one table that the reader and the editor both follow.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use strum::{VariantArray, VariantNames};

use super::value::{Kind, Theme, Value};
use crate::match3;
use crate::shooter::{self, Deal, Guide, Pressure, PressureCounts};

/// A key of the level format. It is shown as its dotted path: `rules.moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
pub enum Key {
    Format,
    Kind,
    Name,
    Author,
    Hint,
    Id,
    Theme,
    Colours,
    Seed,
    Target,
    StarScores,
    StarMoves,
    Rows,
    RandomRows,
    Columns,
    MaxRows,
    ShortRows,
    IndentFirstRow,
    Incoming,
    Jelly,
    Moves,
    MoveBonus,
    Points,
    DropPoints,
    Pressure,
    PressureAfter,
    PressureCounts,
    Queue,
    Deal,
    Swap,
    Guide,
    Specials,
    Shuffle,
    Streak,
    BankBonus,
    Hurry,
    AddColourEvery,
    QuickenEvery,
    GoalClear,
    GoalScore,
    GoalCollect,
    GoalRescue,
    GoalJelly,
    GoalEndless,
}

/// What sort of value a key takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Number(RangeInclusive<u32>),
    Switch,
    Choice(&'static [&'static str]),
    Text,
    /// Text, or a table of it by language.
    Words,
    /// Two numbers.
    Pair,
    /// A number for each of some colours.
    Counts,
    /// Rows of cells.
    Picture,
}

/// What the format says about a key.
#[derive(Clone, Debug)]
pub struct Spec {
    pub form: Form,
    /// `None` if there is none, or if it depends on other keys.
    pub default: Option<Value>,
    pub meaning: &'static str,
}

/// The newest format that can be read.
pub(super) const FORMAT: u32 = 1;
/// The most that a goal or a star may ask for.
pub const MAX_SCORE: u32 = 1_000_000_000;
const MAX_POINTS: u32 = 100_000;
const MAX_MOVES: u32 = 100_000;

impl Key {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The table that holds the key, empty at the top level, and its name there.
    pub fn path(self) -> (&'static str, &'static str) {
        match self {
            Self::Format => ("", "format"),
            Self::Kind => ("", "kind"),
            Self::Name => ("", "name"),
            Self::Author => ("", "author"),
            Self::Hint => ("", "hint"),
            Self::Id => ("", "id"),
            Self::Theme => ("", "theme"),
            Self::Colours => ("", "colours"),
            Self::Seed => ("", "seed"),
            Self::Target => ("", "target"),
            Self::StarScores => ("stars", "score"),
            Self::StarMoves => ("stars", "moves"),
            Self::Rows => ("board", "rows"),
            Self::RandomRows => ("board", "random_rows"),
            Self::Columns => ("board", "columns"),
            Self::MaxRows => ("board", "max_rows"),
            Self::ShortRows => ("board", "short_rows"),
            Self::IndentFirstRow => ("board", "indent_first_row"),
            Self::Incoming => ("board", "incoming"),
            Self::Jelly => ("board", "jelly"),
            Self::Moves => ("rules", "moves"),
            Self::MoveBonus => ("rules", "move_bonus"),
            Self::Points => ("rules", "points"),
            Self::DropPoints => ("rules", "drop_points"),
            Self::Pressure => ("rules", "pressure"),
            Self::PressureAfter => ("rules", "pressure_after"),
            Self::PressureCounts => ("rules", "pressure_counts"),
            Self::Queue => ("rules", "queue"),
            Self::Deal => ("rules", "deal"),
            Self::Swap => ("rules", "swap"),
            Self::Guide => ("rules", "guide"),
            Self::Specials => ("rules", "specials"),
            Self::Shuffle => ("rules", "shuffle"),
            Self::Streak => ("rules", "streak"),
            Self::BankBonus => ("rules", "bank_bonus"),
            Self::Hurry => ("rules", "hurry"),
            Self::AddColourEvery => ("rules", "add_colour_every"),
            Self::QuickenEvery => ("rules", "quicken_every"),
            Self::GoalClear => ("goal", "clear"),
            Self::GoalScore => ("goal", "score"),
            Self::GoalCollect => ("goal", "collect"),
            Self::GoalRescue => ("goal", "rescue"),
            Self::GoalJelly => ("goal", "jelly"),
            Self::GoalEndless => ("goal", "endless"),
        }
    }

    /// The other spelling that a file may use.
    pub fn alias(self) -> Option<&'static str> {
        match self {
            Self::Colours => Some("colors"),
            Self::AddColourEvery => Some("add_color_every"),
            _ => None,
        }
    }

    pub(super) fn is_called(self, name: &str) -> bool {
        self.path().1 == name || self.alias() == Some(name)
    }

    /// Whether a kind of level may have the key.
    pub fn belongs_to(self, kind: Kind) -> bool {
        use Key::*;
        match self {
            MaxRows | ShortRows | IndentFirstRow | Incoming | DropPoints | Pressure | PressureAfter
            | PressureCounts | Queue | Deal | Swap | Guide | BankBonus | QuickenEvery | GoalClear => {
                kind == self::Kind::Shooter
            }
            Jelly | Specials | Shuffle | GoalJelly => kind == self::Kind::Match3,
            _ => true,
        }
    }

    #[rustfmt::skip]
    pub fn spec(self, kind: Kind) -> Spec {
        let plain = |form, meaning| Spec { form, default: None, meaning };
        let with = |form, default, meaning| Spec { form, default: Some(default), meaning };
        let number = |range, default, meaning| with(Form::Number(range), Value::Number(default), meaning);
        let switch = |default, meaning| with(Form::Switch, Value::Switch(default), meaning);
        let choice = |names: &'static [_], meaning| with(Form::Choice(names), Value::Choice(names[0]), meaning);
        let counts = |range: RangeInclusive<usize>| *range.start() as u32..=*range.end() as u32;
        let is_shooter = kind == Kind::Shooter;
        match self {
            Self::Format => number(1..=FORMAT, FORMAT, "The version of the level format."),
            Self::Kind => choice(Kind::VARIANTS, "Which puzzle this is."),
            Self::Name => plain(Form::Words, "What players see the level called. Without it, the file's name."),
            Self::Author => plain(Form::Text, "Who made the level."),
            Self::Hint => plain(Form::Words, "A line of advice, shown beside the board."),
            Self::Id => plain(Form::Text, "What progress is kept under. Without it, the file's name."),
            Self::Theme => plain(Form::Choice(<Theme as VariantNames>::VARIANTS), "The region of the sea. Without it, the pack's."),
            Self::Colours if is_shooter => number(counts(shooter::COLOURS), 4, "How many colours random bubbles are drawn from."),
            Self::Colours => number(counts(match3::COLOURS), 7, "How many colours random gems are drawn from."),
            Self::Seed => plain(Form::Number(0..=u32::MAX), "Fixes every random draw. Without it, each attempt differs."),
            Self::Target => plain(Form::Number(0..=100), "The percentage of games that the casual bot should win."),
            Self::StarScores => plain(Form::Pair, "The scores that earn the second and third star."),
            Self::StarMoves => plain(Form::Pair, "The moves to win within for the second and third star."),
            Self::Rows => plain(Form::Picture, "The painted rows, top first."),
            Self::RandomRows => number(0..=if is_shooter { 19 } else { 12 }, 0, "Full rows of random colours below the painted ones."),
            Self::Columns => plain(Form::Number(counts(if is_shooter { shooter::COLUMNS } else { match3::COLUMNS })), "The cells in a row."),
            Self::MaxRows => number(counts(shooter::MAX_ROWS), 11, "A bubble at rest in this row loses the level."),
            Self::ShortRows => switch(false, "Indented rows have one cell fewer, as in the arcade layout."),
            Self::IndentFirstRow => plain(Form::Switch, "Rows 1, 3, 5… sit half a cell to the right, rather than rows 2, 4, 6…."),
            Self::Incoming => plain(Form::Picture, "Rows waiting above the ceiling. The last line arrives first."),
            Self::Jelly => plain(Form::Picture, "Jelly under the gems: `.` for none, or `1` or `2` layers."),
            Self::Moves => plain(Form::Number(0..=MAX_MOVES), "The limit on shots or swaps. 0 is no limit."),
            Self::MoveBonus => number(0..=MAX_POINTS, 50, "Points added on a win for each unused move."),
            Self::Points => number(0..=MAX_POINTS, 10, "Points for each piece popped."),
            Self::DropPoints => number(0..=MAX_POINTS, 10, "Points for each bubble dropped."),
            Self::Pressure => choice(Pressure::VARIANTS, "What brings the bubbles closer."),
            Self::PressureAfter => number(1..=MAX_MOVES, 5, "How many misses or shots bring the pressure on."),
            Self::PressureCounts => choice(PressureCounts::VARIANTS, "What is counted towards the pressure."),
            Self::Queue => plain(Form::Text, "The first bubbles dealt, in order: colours, `?`, `*`, `@` or `!`."),
            Self::Deal => plain(Form::Choice(Deal::VARIANTS), "Whether the launcher draws only colours that are on the board."),
            Self::Swap => switch(true, "The player may exchange the loaded and next bubbles."),
            Self::Guide => choice(Guide::VARIANTS, "How much of a shot's path is shown."),
            Self::Specials => switch(true, "Long matches make special gems."),
            Self::Shuffle => switch(true, "A board with no legal swap is shuffled. Otherwise it loses the level."),
            Self::Streak => number(1..=99, 1, "The highest multiplier that good moves in a row build up. 1 is none."),
            Self::BankBonus => number(0..=MAX_POINTS, 0, "Points for each bounce of a shot that is no miss."),
            Self::Hurry => number(0..=3600, 0, "Seconds before a move is made for the player. 0 is no timer."),
            Self::AddColourEvery => number(0..=MAX_MOVES, 0, "One more colour comes into play after this many moves, again and again. 0 is never."),
            Self::QuickenEvery => number(0..=MAX_MOVES, 0, "The pressure comes one sooner after this many shots, again and again. 0 is never."),
            Self::GoalClear => plain(Form::Switch, "Leave no coloured bubble."),
            Self::GoalScore => plain(Form::Number(1..=MAX_SCORE), "Reach this score."),
            Self::GoalCollect => plain(Form::Counts, "Pop or drop this many of each colour."),
            Self::GoalRescue => switch(false, "Rescue every creature."),
            Self::GoalJelly => switch(false, "Clear all the jelly."),
            Self::GoalEndless => switch(false, "Play for a score until the game is lost."),
        }
    }
}

impl Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.path() {
            ("", name) => out.write_str(name),
            (table, name) => write!(out, "{table}.{name}"),
        }
    }
}
