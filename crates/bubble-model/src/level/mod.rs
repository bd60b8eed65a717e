//! Level files: TOML text → [`Draft`] → [`Level`].
//!
//! [`Key`] lists the format. `read` checks each value alone, `picture` and `painting` read the
//! grids, the `check_` files judge the whole, and `edit` changes the text while keeping the rest.

mod check_match3;
mod check_rules;
mod check_shooter;
mod draft;
mod edit;
mod fingerprint;
mod key;
mod painting;
mod picture;
mod read;
mod settings;
mod typed;
mod unreachable;
mod valid;
mod value;

pub use draft::Draft;
pub use edit::{EditError, picture_text};
pub use key::{Form, Key, MAX_SCORE, Spec};
pub use painting::Painting;
pub use picture::{Jelly, read_cells};
pub use typed::fields;
pub(crate) use typed::plain_form;
pub use unreachable::Unreachable;
pub use valid::{Level, Setup};
pub(crate) use value::choose;
pub use value::{Kind, Theme, Value, Words};
