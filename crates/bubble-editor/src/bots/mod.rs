//! Bots at work behind the designer's back.

mod live;
mod survey;

pub use live::{Findings, Live};
pub use survey::Survey;
