//! Where levels, packs, recordings and saves are kept, and how they are sent.
//!
//! Everything goes through one [`Storage`]: the [`Disk`], [`Memory`], or the [`Shipped`] levels inside
//! a program. [`Zips`] shows the zip files in any of them as folders. Slow writes are handed to a
//! [`Worker`], which may have a thread or run them at once.
//!
//! A pack is sent as a zip or a site, which [`export`] makes, and one level as a [`link`].

pub mod archive;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod error;
pub mod export;
mod home;
pub mod link;
mod memory;
pub mod names;
mod pack;
mod save_file;
mod shipped;
mod storage;
mod worker;
mod zips;

#[cfg(not(target_family = "wasm"))]
pub use disk::Disk;
pub use error::{ReadError, RecordingError, WriteError};
pub use home::Home;
pub use memory::Memory;
pub use pack::Pack;
pub use save_file::{SaveError, SaveFile};
pub use shipped::Shipped;
pub use storage::{Entry, FileKind, Files, Lock, Storage};
pub use worker::{Inline, Job, Worker, WorkerThread};
pub use zips::Zips;
