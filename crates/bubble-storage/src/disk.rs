//! The file system.

use std::fs::{self, File, FileType};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;
use directories::ProjectDirs;

use crate::home::Home;
use crate::pack::{MAX_LEVELS, too_many};
use crate::storage::{Entry, FileKind, Lock, Storage};

#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Home {
    /// The system's usual place for a program's data; with no home folder, a temporary one.
    pub fn of_user() -> Self {
        Self::on_disk(match ProjectDirs::from("", "", "Bubbleworks") {
            Some(folders) => folders.data_dir().to_owned(),
            None => std::env::temp_dir().join("bubbleworks"),
        })
    }

    pub fn on_disk(folder: impl Into<PathBuf>) -> Self {
        Self { storage: Arc::new(Disk), folder: folder.into() }
    }
}

impl Storage for Disk {
    /// A pipe or device, which might never end, is refused.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let metadata = fs::metadata(path)?;
        metadata.is_file().ok_or_else(not_ordinary)?;
        let mut bytes = Vec::with_capacity(metadata.len().min(most as u64) as usize + 1);
        File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (path, file_type) = (entry.path(), entry.file_type()?);
            entries.push(Entry { kind: kind_of(&path, file_type), is_link: file_type.is_symlink(), path });
            (entries.len() <= MAX_LEVELS).ok_or_else(|| io::Error::other(too_many(MAX_LEVELS, "files")))?;
        }
        Ok(entries)
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        Some(kind_of(path, path.symlink_metadata().ok()?.file_type()))
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        path.metadata().ok()?.modified().ok()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // Replacing a link would leave the file that it points to unchanged.
        let target = self.resolve(path);
        if let Ok(metadata) = target.metadata() {
            metadata.is_file().ok_or_else(not_ordinary)?;
            if metadata.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
            }
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(bytes)?;
        file.commit()
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.symlink_metadata()?.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
    }

    fn try_lock(&self, path: &Path) -> io::Result<Lock> {
        let file = File::create(path)?;
        file.try_lock()?;
        Ok(Lock(Box::new(file)))
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let file = File::create(path)?;
        file.lock()?;
        Ok(Lock(Box::new(file)))
    }
}

fn kind_of(path: &Path, own_type: FileType) -> FileKind {
    let followed = if own_type.is_symlink() { path.metadata().map(|target| target.file_type()) } else { Ok(own_type) };
    match followed {
        Ok(file_type) if file_type.is_file() => FileKind::File,
        Ok(file_type) if file_type.is_dir() => FileKind::Folder,
        _ => FileKind::Other,
    }
}

fn not_ordinary() -> io::Error {
    io::Error::other("it is not an ordinary file")
}
