//! Reading and writing users' files safely.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::Deserialize;
use serde::de::DeserializeOwned;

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

/// Why the text of a file that a program wrote was not understood.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("it was made by a newer version of Bubbleworks (format {0})")]
    Newer(u32),
    #[error("line {line}: {cause}")]
    Malformed { line: usize, cause: String },
}

/// Reads TOML whose `format` key is no higher than `newest`.
pub fn parse<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, FormatError> {
    #[derive(Deserialize)]
    struct Header {
        format: NonZeroU32,
    }
    let malformed = |error: toml::de::Error| {
        let start = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        FormatError::Malformed {
            line: text[..start].split('\n').count(),
            cause: error.message().chars().take(200).collect(),
        }
    };
    match toml::from_str(text).map_err(malformed)? {
        Header { format } if format.get() > newest => Err(FormatError::Newer(format.get())),
        Header { .. } => toml::from_str(text).map_err(malformed),
    }
}

/// Replaces a file all at once: after a failure or a crash, it holds the old bytes or the new.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    // Replacing a link would leave the file that it points to unchanged.
    let target = resolve(path);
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

/// The path with links followed, or as it is if nothing is there.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// A file's name without its extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a path has an extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// By name, in any letter case, with `2` before `10`.
pub fn sort_naturally(paths: &mut Vec<PathBuf>) {
    let mut named: Vec<(String, PathBuf)> = paths.drain(..).map(|path| (stem(&path), path)).collect();
    named.sort_by(|a, b| natord::compare_ignore_case(&a.0, &b.0).then_with(|| a.1.cmp(&b.1)));
    paths.extend(named.into_iter().map(|(_, path)| path));
}
