//! Bots at work behind the designer's back.

mod live_playtest;
mod pack_playtest;

pub use live_playtest::{LivePlaytest, Results};
pub use pack_playtest::PackPlaytest;

/// Threads for bots to play on, which give way to the window's own.
pub fn thread_pool() -> rayon::ThreadPoolBuilder {
    /// Out of 99, where 50 is usual.
    const PRIORITY: u8 = 25;
    rayon::ThreadPoolBuilder::new().start_handler(|_| {
        if let Ok(priority) = PRIORITY.try_into() {
            _ = thread_priority::ThreadPriority::Crossplatform(priority).set_for_current();
        }
    })
}
