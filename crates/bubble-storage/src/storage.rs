//! What every kind of storage does.

use std::any::Any;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bubble_model::format::Limit;
use bubble_model::{Draft, GameOrMatch, Recording};

use crate::error::{ReadError, RecordingError, WriteError};
use crate::names;

/// The bytes of some files, by their paths within a folder.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// What is at a path, with links followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// A pipe, a device, or a link that leads nowhere.
    Other,
}

/// One of the things in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub path: PathBuf,
    pub kind: FileKind,
    pub is_link: bool,
}

/// Keeps other programs out until it is dropped, or its own program ends.
pub struct Lock(#[expect(dead_code, reason = "it is held only to be dropped")] pub(crate) Box<dyn Any + Send>);

/// A tree of files and folders. One that can only be read needs just the first three methods.
pub trait Storage: Send + Sync {
    /// The start of an ordinary file, up to `most` bytes.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>>;

    /// `None` if nothing is there.
    fn kind(&self, path: &Path) -> Option<FileKind>;

    /// The path with links followed, or as it is if nothing is there.
    fn resolve(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// When a file was last written, or a folder last gained or lost one, if that is known.
    fn modified(&self, _path: &Path) -> Option<SystemTime> {
        None
    }

    /// Replaces a file all at once: after a failure or a crash, it holds the old bytes or the new.
    fn write(&self, _path: &Path, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Makes a folder and those that hold it, unless they are there.
    fn make_folder(&self, _folder: &Path) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Moves a file or a folder.
    fn rename(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Removes a file, or a folder that is empty.
    fn remove(&self, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Takes the lock that a file stands for. If another program has it, this fails with `WouldBlock`.
    fn try_lock(&self, _path: &Path) -> io::Result<Lock> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The same, but waits for its turn.
    fn lock(&self, path: &Path) -> io::Result<Lock> {
        self.try_lock(path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_some()
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::Folder)
    }

    fn read_text(&self, path: &Path, limit: Limit) -> Result<String, ReadError> {
        let bytes = self.read(path, limit.bytes() + 1)?;
        match limit.check(bytes.len()) {
            Ok(()) => String::from_utf8(bytes).map_err(ReadError::not_text),
            Err(too_large) => Err(ReadError::foreign(&bytes).unwrap_or(too_large.into())),
        }
    }

    /// Writes some files into a folder, and makes the folders that they need.
    fn write_all(&self, folder: &Path, files: &Files) -> io::Result<()> {
        for (name, bytes) in files {
            let path = folder.join(name);
            self.make_folder(names::folder_of(&path))
                .and_then(|()| self.write(&path, bytes))
                .map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))?;
        }
        Ok(())
    }

    /// Refuses text that [`Storage::read_text`] would not give back.
    fn write_text(&self, path: &Path, text: &str, limit: Limit) -> Result<(), WriteError> {
        limit.check(text.len())?;
        Ok(self.write(path, text.as_bytes())?)
    }

    /// The text of a level or a manifest.
    fn read_level(&self, path: &Path) -> Result<String, ReadError> {
        self.read_text(path, Limit::LEVEL)
    }

    /// A file that cannot be read gives a draft with that problem.
    fn draft(&self, path: &Path) -> Draft {
        match self.read_level(path) {
            Ok(text) => Draft::read(&names::stem(path), &text),
            Err(error) => Draft::unreadable(&names::stem(path), error.problem()),
        }
    }

    /// Its moves are not checked until they are replayed.
    fn read_recording(&self, path: &Path) -> Result<Recording, RecordingError> {
        Ok(Recording::read(&self.read_text(path, Recording::LIMIT)?)?)
    }

    /// What a recording holds, with every move checked.
    fn replay(&self, path: &Path) -> Result<GameOrMatch, RecordingError> {
        Ok(self.read_recording(path)?.replay(|_, _, _| {})?)
    }

    /// Makes the recording's folder if need be.
    fn write_recording(&self, path: &Path, played: GameOrMatch) -> Result<(), WriteError> {
        let text = Recording::of(played).to_toml()?;
        self.make_folder(names::folder_of(path))?;
        self.write_text(path, &text, Recording::LIMIT)
    }
}
