//! Reading and writing users' files safely.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// The largest that a kind of file may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub mebibytes: u64,
    pub of: &'static str,
}

impl Limit {
    pub const LEVEL: Self = Self { mebibytes: 1, of: "a level or pack file" };

    pub(crate) fn check(self, bytes: usize) -> Result<(), FileError> {
        if bytes as u64 > self.bytes() { Err(FileError::TooLarge(self)) } else { Ok(()) }
    }

    fn bytes(self) -> u64 {
        self.mebibytes << 20
    }
}

/// Why a file was not read.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read it: {0}")]
    Io(io::Error),
    #[error("it is not an ordinary file")]
    Special,
    #[error("it is over {} MiB, the limit for {}", .0.mebibytes, .0.of)]
    TooLarge(Limit),
    #[error("line {line} is not UTF-8 text; save the file with the UTF-8 encoding")]
    NotUtf8 { line: usize },
}

impl From<io::Error> for FileError {
    /// Not as a source, which would show the cause twice.
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Reads an ordinary UTF-8 file. A pipe or device, which might never end, is refused.
pub fn read(path: &Path, limit: Limit) -> Result<String, FileError> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(FileError::Special);
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(limit.bytes()) as usize + 1);
    File::open(path)?.take(limit.bytes() + 1).read_to_end(&mut bytes)?;
    limit.check(bytes.len())?;
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        FileError::NotUtf8 { line: valid.split(|&byte| byte == b'\n').count() }
    })
}

/// Replaces a file all at once: after a failure or a crash, it holds the old bytes or the new.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    // Replacing a link would leave the file that it points to unchanged.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if let Ok(metadata) = target.metadata() {
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        } else if metadata.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
    }
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}

/// A file's name without its extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a path has an extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
