//! Who plays.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use strum::EnumString;

use crate::skill::Skill;

/// The shipped bots are shown and parsed by name: `casual`.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Bot {
    /// Any legal move.
    Random,
    /// The best landing or swap one move deep, aimed perfectly. It never uses `swap`.
    Greedy,
    Novice,
    #[default]
    Casual,
    Expert,
    #[strum(disabled)]
    Custom(Skill),
}

impl Bot {
    /// The shipped ones.
    pub const ALL: &[Self] = &[Self::Random, Self::Greedy, Self::Novice, Self::Casual, Self::Expert];

    /// `None` for `random`, which does not think.
    pub fn skill(&self) -> Option<&Skill> {
        static SHIPPED: LazyLock<[Skill; 4]> = LazyLock::new(|| {
            let files = [
                include_str!("../../../assets/bots/greedy.toml"),
                include_str!("../../../assets/bots/novice.toml"),
                include_str!("../../../assets/bots/casual.toml"),
                include_str!("../../../assets/bots/expert.toml"),
            ];
            files.map(|text| Skill::read(text).expect("the shipped skills have no errors"))
        });
        let [greedy, novice, casual, expert] = &*SHIPPED;
        match self {
            Self::Random => None,
            Self::Greedy => Some(greedy),
            Self::Novice => Some(novice),
            Self::Casual => Some(casual),
            Self::Expert => Some(expert),
            Self::Custom(skill) => Some(skill),
        }
    }

    /// The same bot, with all the time that it wants.
    pub fn unhurried(self) -> Self {
        self.skill().map_or(self, |skill| Self::Custom(skill.with_no_need_of_time()))
    }
}

impl Display for Bot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Novice => "novice",
            Self::Casual => "casual",
            Self::Expert => "expert",
            Self::Custom(_) => "custom",
        })
    }
}
