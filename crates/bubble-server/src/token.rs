//! Secrets, and files that only their owner can read.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use bubble_storage::names;

/// 128 random bits.
pub(crate) fn secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// Opens a file for writing, and makes it and its folder if need be. On Windows it takes its folder's permissions.
pub(crate) fn open_private(path: &Path) -> io::Result<File> {
    fs::create_dir_all(names::folder_of(path))?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.create(true).write(true).truncate(false).open(path)?;
    // One that was there may have come from a backup that kept no permissions.
    #[cfg(unix)]
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    Ok(file)
}

/// `None` if there is none yet.
pub fn read(path: &Path) -> io::Result<Option<String>> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text.trim().to_owned()).filter(|token| !token.is_empty())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

pub fn write(path: &Path, token: &str) -> io::Result<()> {
    let mut file = open_private(path)?;
    file.set_len(0)?;
    file.write_all(format!("{token}\n").as_bytes())?;
    file.sync_all()
}

pub(crate) fn read_or_make(path: &Path) -> io::Result<String> {
    open_private(path)?;
    if let Some(token) = read(path)? {
        return Ok(token);
    }
    let token = secret();
    write(path, &token)?;
    Ok(token)
}
