//! Where levels, packs, recordings and saves are kept.
//!
//! Everything goes through one [`Storage`]: the [`Disk`], [`Memory`], or the [`Shipped`] levels inside
//! a program. Slow writes are handed to a [`Worker`], which may have a thread or run them at once.

mod disk;
mod error;
mod home;
mod memory;
pub mod names;
mod pack;
mod save_file;
mod shipped;
mod storage;
mod worker;

pub use disk::Disk;
pub use error::{ReadError, RecordingError, WriteError};
pub use home::Home;
pub use memory::Memory;
pub use pack::Pack;
pub use save_file::{SaveError, SaveFile};
pub use shipped::Shipped;
pub use storage::{Entry, FileKind, Lock, Storage};
pub use worker::{Inline, Job, Worker, WorkerThread};
