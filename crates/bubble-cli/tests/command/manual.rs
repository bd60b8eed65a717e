//! The examples in the docs.
//!
//! A `toml` block is a level. A first line of `# NAME.toml` makes it a file, and one of `# Try: MOVES`
//! gives moves to play. In a `console` block, what follows each command must be in its output.

use std::fs;
use std::path::PathBuf;

use bubble_storage::{Disk, Pack};

use crate::shell::{Shell, checkout};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = fs::read_dir(checkout().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([checkout().join("README.md")]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap().replace("\r\n", "\n")))
}

fn run_commands(shell: &Shell, block: &str) {
    for step in block.split("$ bubble ").skip(1) {
        let (arguments, expected) = step.split_once('\n').unwrap();
        let run = shell.run(arguments);
        let output = run.err + &run.out;
        assert!(run.status == 0 || run.status == 1 && expected.contains("error"), "bubble {arguments}:\n{output}");
        for line in expected.lines().map(str::trim).filter(|&line| line != "…") {
            assert!(output.contains(line), "bubble {arguments} does not print {line:?}:\n{output}");
        }
    }
}

#[test]
fn every_example_level_plays_and_every_command_prints_what_is_shown() {
    let (mut levels, mut consoles) = (0, 0);
    for (_, page) in pages() {
        let shell = Shell::with(&[]);
        for path in Pack::open_all(&Disk, &checkout().join("levels"))
            .into_iter()
            .flat_map(|pack| [pack.path().to_owned()].into_iter().chain(pack.levels))
        {
            shell.write(path.strip_prefix(checkout()).unwrap().to_str().unwrap(), &fs::read_to_string(&path).unwrap());
        }
        for (language, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            let first = block.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or_default();
            let name = if first.ends_with(".toml") && !first.contains(' ') { first } else { "example.toml" };
            if language == "console" {
                run_commands(&shell, block);
                consoles += 1;
            } else if language == "toml" && name != "pack.toml" {
                shell.write(name, block);
                let run = shell.run(&format!(
                    "play {name} --seed 1 --moves='{}'",
                    first.strip_prefix("Try: ").unwrap_or_default()
                ));
                assert_eq!(run.status, 0, "{block}{}", run.err);
                levels += 1;
            }
        }
    }
    assert!(levels > 20 && consoles > 5, "{levels} levels and {consoles} consoles");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        for link in
            page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()).filter(|link| !link.contains("://"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let slug = |heading: &str| {
                heading
                    .trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
            };
            let has_heading = || {
                fs::read_to_string(&target).unwrap().lines().any(|line| line.starts_with('#') && slug(line) == anchor)
            };
            assert!(target.exists() && (anchor.is_empty() || has_heading()), "{link} in {}", path.display());
        }
    }
}

#[test]
fn every_key_of_the_format_is_documented() {
    let page = fs::read_to_string(checkout().join("docs/level-format.md")).unwrap();
    for key in bubble_model::Key::ALL {
        assert!(
            [key.to_string().as_str(), key.path().1].iter().any(|name| page.contains(&format!("`{name}`"))),
            "{key}"
        );
    }
}
