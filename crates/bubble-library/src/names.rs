//! Turning what designers type into safe file names.

use std::path::{Path, PathBuf};

use bubble_model::file;
use bubble_model::pack::MANIFEST;

/// Only the letters and digits of a name, in any script, with hyphens between its words.
pub fn slug(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match words.join("-").to_lowercase().chars().take(48).collect::<String>() {
        slug if slug.is_empty() => "level".to_owned(),
        slug => slug,
    }
}

/// The paths in a folder that nothing has yet, best first. `ending` is an extension with its dot, or nothing.
pub fn candidates(folder: &Path, stem: &str, ending: &str) -> impl Iterator<Item = PathBuf> {
    let numbered = (2u32..).map(move |number| format!("{stem}-{number}{ending}"));
    let paths = [format!("{stem}{ending}")].into_iter().chain(numbered).map(|name| folder.join(name));
    // A level called "pack" would be taken for the pack's manifest.
    paths.filter(|path| path.symlink_metadata().is_err() && !path.ends_with(MANIFEST))
}

/// The first of the [`candidates`].
pub fn unused(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    candidates(folder, stem, ending).next().expect("there is no end to the numbers")
}

/// `a` becomes `a.toml`, and `a.b` becomes `a.b.toml`.
pub fn with_extension(path: &Path, extension: &str) -> PathBuf {
    if file::has_extension(path, extension) { path.to_owned() } else { path.with_added_extension(extension) }
}
