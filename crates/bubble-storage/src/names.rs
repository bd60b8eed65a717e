//! File names: reading them, ordering them, and making ones that are safe on every system.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use bubble_model::manifest::MANIFEST;

use crate::storage::Storage;

/// Why a name would not survive being sent to another system.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("`{MANIFEST}` is the name of a pack's own file, in any letter case; choose another")]
    Manifest,
    #[error("Windows keeps the name `{0}` for a device; choose another")]
    Reserved(String),
    #[error("Windows allows no `{}` in a file's name; choose another", .0.escape_debug())]
    Character(char),
    #[error("`{0}` is there already, and Windows and macOS would take the two for one file; choose another name")]
    CaseTwin(String),
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A file's name without its extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The folder that holds a path, which for a bare name is `.`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.is_empty()).unwrap_or(Path::new("."))
}

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// `a` becomes `a.toml`, and `a.b` becomes `a.b.toml`.
pub fn with_extension(path: &Path, extension: &str) -> PathBuf {
    if has_extension(path, extension) { path.to_owned() } else { path.with_added_extension(extension) }
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether Windows and macOS would open it as a pack's manifest.
pub fn is_named_as_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST))
}

/// By name, in any letter case, with `2` before `10`.
pub fn sort_naturally(paths: &mut Vec<PathBuf>) {
    let mut named: Vec<(String, PathBuf)> = paths.drain(..).map(|path| (stem(&path), path)).collect();
    // This quick order leaves long runs that are in natural order, which is slow to compare.
    named.sort_unstable_by(|a, b| (a.0.len(), &a.0).cmp(&(b.0.len(), &b.0)));
    named.sort_by(|a, b| natord::compare_ignore_case(&a.0, &b.0).then_with(|| a.1.cmp(&b.1)));
    paths.extend(named.into_iter().map(|(_, path)| path));
}

/// Only the letters and digits of a name, in any script, with hyphens between its words.
pub fn slug(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match words.join("-").to_lowercase().chars().take(48).collect::<String>() {
        slug if slug.is_empty() => "level".to_owned(),
        slug => slug,
    }
}

/// The safe paths in a folder that nothing has yet, best first. `ending` is an extension with its dot, or nothing.
pub fn candidates(storage: &dyn Storage, folder: &Path, stem: &str, ending: &str) -> impl Iterator<Item = PathBuf> {
    let entries = storage.list(folder).unwrap_or_default();
    let taken: HashSet<String> = entries.iter().map(|entry| file_name(&entry.path).to_lowercase()).collect();
    let numbered = (2u32..).map(move |number| format!("{stem}-{number}{ending}"));
    let names = [format!("{stem}{ending}")].into_iter().chain(numbered);
    let free = names.filter(move |name| !taken.contains(&name.to_lowercase()) && !is_device(name));
    free.map(|name| folder.join(name)).filter(|path| !is_named_as_manifest(path) && !storage.exists(path))
}

/// The first of the [`candidates`].
pub fn unused(storage: &dyn Storage, folder: &Path, stem: &str, ending: &str) -> PathBuf {
    candidates(storage, folder, stem, ending).next().expect("there is no end to the numbers")
}

/// Checks a name that a designer has chosen for a level's file.
pub fn check_level_name(storage: &dyn Storage, path: &Path) -> Result<(), NameError> {
    let name = file_name(path);
    (!is_named_as_manifest(path)).ok_or(NameError::Manifest)?;
    (!is_device(&name)).ok_or_else(|| NameError::Reserved(stem(path)))?;
    if let Some(refused) = name.chars().find(|&letter| is_refused_by_windows(letter)) {
        return Err(NameError::Character(refused));
    }
    let others = storage.list(folder_of(path)).unwrap_or_default().into_iter().map(|entry| file_name(&entry.path));
    match others.filter(|other| *other != name).find(|other| other.to_lowercase() == name.to_lowercase()) {
        Some(twin) => Err(NameError::CaseTwin(twin)),
        None => Ok(()),
    }
}

pub(crate) fn is_refused_by_windows(letter: char) -> bool {
    letter.is_control() || r#"<>:"\|?*"#.contains(letter)
}

/// Windows takes these for devices, whatever their extension.
pub(crate) fn is_device(name: &str) -> bool {
    let base = name.split('.').next().unwrap_or(name).trim_end().to_lowercase();
    let port = base.strip_suffix(|digit: char| digit.is_ascii_digit() || "¹²³".contains(digit));
    matches!(base.as_str(), "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}
