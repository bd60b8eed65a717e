//! Where the real programs are.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use escargot::format::Message;

/// They are built as `cargo test` or `cargo build --release` builds them, so that nothing is compiled twice.
pub fn program(name: &str) -> &'static Path {
    static PROGRAMS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let build = escargot::CargoBuild::new().arg("--workspace").bins();
        let messages = if cfg!(debug_assertions) { build.tests() } else { build.release() }.exec().unwrap();
        let program = |message: escargot::Message| match message.decode().unwrap() {
            Message::CompilerArtifact(built) if !built.profile.test => built.executable.map(|path| path.into_owned()),
            _ => None,
        };
        messages.map(Result::unwrap).filter_map(program).collect()
    });
    PROGRAMS.iter().find(|path| path.file_stem().is_some_and(|stem| stem == name)).unwrap()
}
