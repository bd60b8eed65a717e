//! The keys that a player can rebind.

use std::collections::BTreeMap;

use bubble_model::versus::Player;
use bubble_view::Action;
use serde::{Deserialize, Serialize};

use super::tool::Tool;

pub const BACK_KEY: &str = "Escape";
pub const FULLSCREEN_KEY: &str = "F11";

/// Each action that can be rebound, with the left player's key and the right's.
const DEFAULTS: [(Action, [&str; 2]); 9] = [
    (Action::Left, ["A", "ArrowLeft"]),
    (Action::Right, ["D", "ArrowRight"]),
    (Action::Up, ["W", "ArrowUp"]),
    (Action::Down, ["S", "ArrowDown"]),
    (Action::Confirm, ["Space", "Enter"]),
    (Action::Swap, ["X", "Slash"]),
    (Action::Fine, ["ShiftLeft", "ShiftRight"]),
    (Action::Hint, ["H", "Period"]),
    (Action::Retry, ["R", "Backspace"]),
];

/// Two sets of keys. One player may use both; two players have one each.
///
/// They are kept by the action's name. An action that is left out has its default keys, and a name
/// that is not known is kept for the version that knows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<String, [String; 2]>);

impl Bindings {
    pub fn actions() -> impl Iterator<Item = Action> {
        DEFAULTS.into_iter().map(|(action, _)| action)
    }

    pub fn key(&self, player: Player, action: Action) -> &str {
        match (self.0.get(<&str>::from(action)), DEFAULTS.iter().find(|default| default.0 == action)) {
            (Some(chosen), _) => &chosen[player as usize],
            (None, Some((_, default))) => default[player as usize],
            (None, None) => BACK_KEY,
        }
    }

    pub fn is_free(name: &str) -> bool {
        ![BACK_KEY, FULLSCREEN_KEY].contains(&name) && Tool::of_key(name).is_none()
    }

    /// Whatever had the key before gets the one that this gives up, so no action is left without.
    pub fn bind(&mut self, player: Player, action: Action, name: &str) {
        let given_up = self.key(player, action).to_owned();
        if let Some((other_player, other_action)) = self.meaning(name) {
            self.set(other_player, other_action, given_up);
        }
        self.set(player, action, name.to_owned());
    }

    fn set(&mut self, player: Player, action: Action, name: String) {
        let mut keys = Player::BOTH.map(|player| self.key(player, action).to_owned());
        keys[player as usize] = name;
        self.0.insert(action.to_string(), keys);
    }

    pub fn meaning(&self, name: &str) -> Option<(Player, Action)> {
        if name == BACK_KEY {
            return Some((Player::Left, Action::Back));
        }
        let mut all = Player::BOTH.into_iter().flat_map(|player| Self::actions().map(move |action| (player, action)));
        all.find(|&(player, action)| self.key(player, action) == name)
    }
}
