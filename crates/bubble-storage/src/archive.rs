//! The bytes of a zip file, to and from the files that it holds. A zip may come from anyone.

use std::collections::HashSet;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use bubble_model::format::{Limit, TooLarge};
use bubble_model::quoted;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::names;
use crate::storage::Files;

pub const EXTENSION: &str = "zip";
pub const LIMIT: Limit = Limit { mebibytes: 64, of: "a zip, packed or unpacked" };
pub const MAX_FILES: usize = 10_000;
/// Of the folders in one path. It is more than packs may nest.
const MAX_DEPTH: usize = 32;

/// Marks the zips that are made here.
const COMMENT: &str = "Made by Bubbleworks";

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("it holds over {MAX_FILES} files, the limit for a zip")]
    TooMany,
    #[error("it holds folders over {MAX_DEPTH} deep, the limit for a zip")]
    TooDeep,
    #[error("{} in it leads outside the zip's folder", quoted(.0))]
    Outside(String),
    #[error("{} in it is a link, which could lead outside the zip's folder", quoted(.0))]
    Link(String),
    #[error("{} is a name that Windows does not allow", quoted(.0))]
    Unportable(String),
    #[error("it holds {} twice, if letter case is ignored as it is on Windows and macOS", quoted(.0))]
    Twice(String),
    #[error("it is not a whole zip file, or is of a sort that cannot be read ({0})")]
    Malformed(ZipError),
}

impl From<ZipError> for ArchiveError {
    fn from(error: ZipError) -> Self {
        Self::Malformed(error)
    }
}

impl From<io::Error> for ArchiveError {
    fn from(error: io::Error) -> Self {
        Self::Malformed(error.into())
    }
}

pub fn is_zip(path: &Path) -> bool {
    names::has_extension(path, EXTENSION)
}

pub fn was_made_here(zip: &[u8]) -> bool {
    zip.ends_with(COMMENT.as_bytes())
}

/// The same files always give the same bytes. It refuses what [`unpack`] would.
pub fn pack(files: &Files) -> Result<Vec<u8>, ArchiveError> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(COMMENT)?;
    for (path, bytes) in files {
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        zip.start_file(parts.join("/"), SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    let bytes = zip.finish()?.into_inner();
    unpack(&bytes)?;
    Ok(bytes)
}

/// The files, less any that are hidden, and less the one folder that a file manager wraps them all in.
pub fn unpack(bytes: &[u8]) -> Result<Files, ArchiveError> {
    LIMIT.check(bytes.len())?;
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    (zip.len() <= MAX_FILES).ok_or(ArchiveError::TooMany)?;
    LIMIT.check(zip.decompressed_size().unwrap_or(0).try_into().unwrap_or(usize::MAX))?;

    let (mut files, mut seen, mut unpacked) = (Files::new(), HashSet::new(), 0);
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        // Windows PowerShell writes backslashes, and macOS writes UTF-8 without saying so.
        let name = str::from_utf8(entry.name_raw()).map_or_else(|_| entry.name(), |name| Ok(name.into()))?;
        let name = name.replace('\\', "/");
        let Some(path) = shown_path(&name)?.filter(|_| !name.ends_with('/')) else { continue };
        (!entry.is_symlink()).ok_or_else(|| ArchiveError::Link(name.clone()))?;
        seen.insert(path.to_string_lossy().to_lowercase()).ok_or(ArchiveError::Twice(name))?;
        // The sizes that a zip gives may be lies.
        let mut contents = Vec::new();
        entry.take((LIMIT.bytes() + 1 - unpacked) as u64).read_to_end(&mut contents)?;
        unpacked += contents.len();
        LIMIT.check(unpacked)?;
        files.insert(path, contents);
    }
    Ok(without_wrapper(files))
}

/// `None` for what is hidden.
fn shown_path(name: &str) -> Result<Option<PathBuf>, ArchiveError> {
    let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
    if name.starts_with('/') || name.get(1..2) == Some(":") || parts.contains(&"..") {
        return Err(ArchiveError::Outside(name.to_owned()));
    }
    (parts.len() <= MAX_DEPTH).ok_or(ArchiveError::TooDeep)?;
    if parts.is_empty() || parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX") {
        return Ok(None);
    }
    let is_portable = |part: &&str| !names::is_device(part) && !part.contains(names::is_refused_by_windows);
    parts.iter().all(is_portable).ok_or_else(|| ArchiveError::Unportable(name.to_owned()))?;
    Ok(Some(parts.iter().collect()))
}

fn without_wrapper(files: Files) -> Files {
    let wrapper: PathBuf = files.keys().take(1).flat_map(|path| path.iter().take(1)).collect();
    if files.keys().all(|path| path.starts_with(&wrapper) && *path != wrapper) {
        files.into_iter().map(|(path, bytes)| (path.trim_prefix(&wrapper).to_owned(), bytes)).collect()
    } else {
        files
    }
}
