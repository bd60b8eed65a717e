//! The keys that a player can rebind.

use bubble_model::versus::Player;
use bubble_view::Action;
use serde::{Deserialize, Serialize};

use super::tool::Tool;

pub const BACK_KEY: &str = "Escape";
pub const FULLSCREEN_KEY: &str = "F11";

/// Two sets of keys. One player may use both; two players have one each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings([[String; Bindings::ACTIONS.len()]; 2]);

impl Default for Bindings {
    fn default() -> Self {
        let left = ["A", "D", "W", "S", "Space", "X", "ShiftLeft", "H", "R"];
        let right = [
            "ArrowLeft",
            "ArrowRight",
            "ArrowUp",
            "ArrowDown",
            "Enter",
            "ControlRight",
            "ShiftRight",
            "Home",
            "Backspace",
        ];
        Self([left, right].map(|keys| keys.map(String::from)))
    }
}

impl Bindings {
    pub const ACTIONS: [Action; 9] = {
        use Action::*;
        [Left, Right, Up, Down, Confirm, Swap, Fine, Hint, Retry]
    };

    pub fn key(&self, player: Player, action: Action) -> &str {
        &self.0[player as usize][Self::place(action)]
    }

    fn place(action: Action) -> usize {
        Self::ACTIONS.iter().position(|&other| other == action).expect("only the back key is fixed")
    }

    pub fn is_free(name: &str) -> bool {
        ![BACK_KEY, FULLSCREEN_KEY].contains(&name) && Tool::of_key(name).is_none()
    }

    /// Whatever had the key before gets the one that this gives up, so no action is left without.
    pub fn bind(&mut self, player: Player, action: Action, name: &str) {
        let old = self.key(player, action).to_owned();
        self.0.as_flattened_mut().iter_mut().filter(|key| *key == name).for_each(|key| key.clone_from(&old));
        name.clone_into(&mut self.0[player as usize][Self::place(action)]);
    }

    pub(super) fn meaning(&self, name: &str) -> Option<(Player, Action)> {
        let find =
            |player: Player| Some((player, Self::ACTIONS[self.0[player as usize].iter().position(|key| key == name)?]));
        if name == BACK_KEY { Some((Player::Left, Action::Back)) } else { Player::BOTH.into_iter().find_map(find) }
    }
}
