//! The browser's local storage.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use bubble_storage::{Entry, FileKind, Memory, Storage, names};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::DomException;

pub const HOME: &str = "/bubbleworks";
const LEVELS: &str = "/bubbleworks/levels";
/// Where the pack of an exported site is put.
pub const SITE_PACK: &str = "/site/pack.zip";

/// A site has about 5 MB in all, so the player's own files may take only this many bytes, and leave the rest for saves.
const ROOM_FOR_LEVELS: usize = 1 << 20;

/// Each file is an item, under its path. A save is read afresh each time, since another tab may have written it.
/// What is among the levels is held in memory, and stored too while there is room.
pub struct BrowserStorage {
    files: Memory,
}

impl BrowserStorage {
    pub fn open(site_pack: Option<Vec<u8>>) -> Self {
        let stored = stored_levels().into_iter().filter_map(|(path, text)| Some((path, BASE64.decode(text).ok()?)));
        Self { files: Memory::with_files(stored.chain(site_pack.map(|zip| (SITE_PACK.into(), zip)))) }
    }
}

/// A browser that blocks storage refuses even this.
fn local() -> io::Result<web_sys::Storage> {
    let window = web_sys::window().ok_or(ErrorKind::Unsupported)?;
    Ok(window.local_storage().map_err(refusal)?.ok_or(ErrorKind::Unsupported)?)
}

fn refusal(error: JsValue) -> io::Error {
    let is_full = error.dyn_ref::<DomException>().is_some_and(|error| error.name() == "QuotaExceededError");
    io::Error::other(if is_full { "its storage is full" } else { "its storage is blocked" })
}

fn item(path: &Path) -> Option<String> {
    local().ok()?.get_item(&path.to_string_lossy()).ok()?
}

fn set_item(path: &Path, text: &str) -> io::Result<()> {
    local()?.set_item(&path.to_string_lossy(), text).map_err(refusal)
}

fn stored_paths() -> Vec<PathBuf> {
    let Ok(local) = local() else { return Vec::new() };
    (0..local.length().unwrap_or(0)).filter_map(|index| local.key(index).ok()?).map(PathBuf::from).collect()
}

fn stored_levels() -> Vec<(PathBuf, String)> {
    let paths = stored_paths().into_iter().filter(|path| path.starts_with(LEVELS));
    paths.filter_map(|path| item(&path).map(|text| (path, text))).collect()
}

impl Storage for BrowserStorage {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        if self.files.exists(path) {
            return self.files.read(path, most);
        }
        let mut bytes = item(path).ok_or(ErrorKind::NotFound)?.into_bytes();
        bytes.truncate(most);
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        if folder.starts_with(LEVELS) || !folder.starts_with(HOME) {
            return self.files.list(folder);
        }
        let paths = stored_paths().into_iter().filter(|path| path.parent() == Some(folder));
        Ok(paths.map(|path| Entry { path, kind: FileKind::File, is_link: false }).collect())
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        self.files.kind(path).or_else(|| item(path).map(|_| FileKind::File))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if !path.starts_with(LEVELS) {
            return set_item(path, str::from_utf8(bytes).map_err(io::Error::other)?);
        }
        self.files.make_folder(names::folder_of(path))?;
        self.files.write(path, bytes)?;
        // The player has the file too, so nothing is lost if it is not stored. An older version must not outlive it.
        _ = self.remove(path);
        let taken: usize = stored_levels().iter().map(|(_, text)| text.len()).sum();
        if taken + bytes.len() <= ROOM_FOR_LEVELS {
            _ = set_item(path, &BASE64.encode(bytes));
        }
        Ok(())
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        self.files.make_folder(folder)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        set_item(to, &item(from).ok_or(ErrorKind::NotFound)?)?;
        self.remove(from)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        local()?.remove_item(&path.to_string_lossy()).map_err(refusal)
    }
}
