//! The widgets that screens are built from.

mod card;
mod menu;
mod notices;
mod page;
mod stepper;

pub use card::{Card, SETTLING};
pub use menu::{Button, Menu, Style, corner_buttons};
pub use notices::Notices;
pub use page::{Page, draw_stars};
pub use stepper::{cycled, draw_stepper, stepped};
