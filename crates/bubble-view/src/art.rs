//! The drawings in `assets/art`.

use bubble_model::{Colour, Theme};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/art");

/// A drawing. Its file is its name in kebab case, followed by its colour, theme or number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Art {
    Bubble(Colour),
    BubbleRandom,
    BubbleCluster,
    /// By spare life, from 1 to 3.
    Shell(u8),
    Stone,
    Bomb,
    Rainbow,
    Lightning,
    CreatureBubble,
    Creature,

    Gem(Colour),
    GemRandom,
    StripeRow,
    StripeColumn,
    Wrapped,
    Lock,
    ColourBomb,
    /// By life, from 1 to 3.
    Crate(u8),
    /// By layers, 1 or 2.
    Jelly(u8),

    Spark,
    Ring,
    Halo,
    Ghost,
    Air,
    Blast,
    Beam,

    LauncherBase,
    LauncherBarrel,
    LauncherRing,
    OctopusCalm,
    OctopusWorried,
    OctopusHappy,
    OctopusSad,
    Pupil,
    TankPost,
    TankBar,
    Ceiling,
    Pip,
    PipEmpty,

    Star,
    StarEmpty,
    IconPause,
    IconSwap,
    IconHint,
    IconLeft,
    IconRight,
    IconTick,
    IconWarning,
    IconLock,
    IconSettings,
    IconPlay,
    IconRetry,
    IconMap,
    IconTrophy,
    IconVersus,
    IconEndless,
    IconFolder,
    IconQuit,
    IconStepBack,
    IconStepForward,
    NodeOpen,
    NodeWon,
    NodeLocked,
    Backdrop(Theme),
    Logo,
    AppIcon,
}

impl Art {
    pub(crate) fn svg(self) -> &'static [u8] {
        let name: &str = self.into();
        let file = match self {
            Self::Bubble(colour) | Self::Gem(colour) => format!("{name}-{colour}.svg"),
            Self::Shell(number) | Self::Crate(number) | Self::Jelly(number) => format!("{name}-{number}.svg"),
            Self::Backdrop(theme) => format!("{name}-{}.svg", <&str>::from(theme)),
            _ => format!("{name}.svg"),
        };
        FILES.get_file(&file).unwrap_or_else(|| panic!("assets/art has no {file}")).contents()
    }
}

#[cfg(test)]
mod tests {
    use resvg::usvg::{Options, Resolvers, Tree};

    #[test]
    fn every_drawing_is_valid_and_not_empty() {
        for file in super::FILES.files() {
            let tree = Tree::from_data(file.contents(), &Options::default(), &Resolvers::default());
            assert!(tree.is_ok_and(|tree| tree.root().has_children()), "{}", file.path().display());
        }
    }
}
