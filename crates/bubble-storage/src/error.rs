//! Why a file was not read or written.

use std::io;
use std::string::FromUtf8Error;

use bubble_model::format::TooLarge;
use bubble_model::{Problem, RecordError, ReplayError};
use infer::MatcherType;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot read it: {0}")]
    Io(io::Error),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("line {line} is not UTF-8 text; save the file with the UTF-8 encoding")]
    NotUtf8 { line: usize },
    #[error("it is a picture ({0}), not text; a level is a `.toml` file, which the editor can paint")]
    Picture(&'static str),
    #[error("it is a zip file, not text; to open it as a pack, give it a name that ends in `.zip`")]
    Zip,
    #[error("it is an archive ({0}), not text; unpack it, and open the folder that it holds")]
    Archive(&'static str),
    #[error("it is another program's file ({0}), not text; a level is a `.toml` file, in plain text")]
    Foreign(&'static str),
}

impl ReadError {
    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::NotFound)
    }

    pub fn problem(&self) -> Problem {
        match self {
            Self::NotUtf8 { line } => Problem::of_file(self).at_line(*line),
            _ => Problem::of_file(self),
        }
    }

    pub(crate) fn not_text(error: FromUtf8Error) -> Self {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        Self::foreign(error.as_bytes()).unwrap_or(Self::NotUtf8 { line: valid.split(|&byte| byte == b'\n').count() })
    }

    /// If the bytes are of a well-known sort that is not text.
    pub(crate) fn foreign(bytes: &[u8]) -> Option<Self> {
        let sort = infer::get(bytes)?;
        match (sort.matcher_type(), sort.extension()) {
            (MatcherType::Text, _) => None,
            (MatcherType::Image, extension) => Some(Self::Picture(extension)),
            (_, "zip") => Some(Self::Zip),
            (_, extension @ ("7z" | "rar" | "tar" | "gz" | "xz" | "zst")) => Some(Self::Archive(extension)),
            (_, extension) => Some(Self::Foreign(extension)),
        }
    }
}

/// Not as a source, which would show the cause twice.
impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Whatever was in the file is still there.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error(transparent)]
    Record(#[from] RecordError),
}

#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}
