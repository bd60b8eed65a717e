//! What holds after any sequence of commands, undoing, saves, other programs' edits and failed writes.
//!
//! `SEQUENCES` says how many each test runs. A failure prints its seed and its actions.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::sync::Arc;

use bubble_editor::workspace::{Recovery, Workspace};
use bubble_model::manifest::Manifest;
use bubble_storage::{Inline, Memory, Pack, names};
use rand::prelude::*;

use crate::sequence::{Action, DISTURBING, OWN, Sequence, home, notes, notes_in};

const ACTIONS: usize = 24;

fn for_each_seed(first: u64, check: impl Fn(&mut Sequence, &mut Vec<String>)) {
    let count = std::env::var("SEQUENCES").map_or(500, |count| count.parse().unwrap());
    for seed in first..first + count {
        let mut log = Vec::new();
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| check(&mut Sequence::new(seed), &mut log))) {
            eprintln!("seed {seed}:\n{}", log.join("\n"));
            resume_unwind(panic);
        }
    }
}

/// Makes one action, on a disk that may fail, and checks all that must hold after any. It says whether the disk failed.
fn act(sequence: &mut Sequence, action: Action, log: &mut Vec<String>) -> bool {
    let (before, stored_before) = (all_notes(sequence), notes_in(&sequence.storage.memory.files()));
    let (active, text) = (sequence.workspace.active().id(), sequence.workspace.active().text().to_owned());
    let step = match action {
        Action::Undo => sequence.workspace.undo_steps().next_back(),
        Action::Redo => sequence.workspace.redo_steps().next(),
        _ => None,
    };
    let step = step.unwrap_or_default().to_owned();
    let others_levels = others_levels(sequence);

    let first = sequence.random.random_range(0..20);
    let failures = if sequence.random.random() { 1 } else { 99 };
    sequence.storage.fail(first..first + failures);
    let outcome = sequence.act(action);
    let mut moments = sequence.storage.fail(0..0);
    sequence.recovery.follow(&sequence.workspace).unwrap();
    moments.extend(sequence.storage.fail(0..0));
    log.push(format!(
        "{action:?} {step} -> {} {:?}",
        sequence.workspace.active().file_name(),
        outcome.as_ref().map_err(|error| format!("{error:#}"))
    ));

    let stored = notes_in(&sequence.storage.memory.files());
    assert!(sequence.others_notes.is_subset(&stored), "another program's change has gone");
    for moment in moments {
        let lost: Vec<_> =
            stored_before.intersection(&stored).filter(|note| !notes_in(&moment).contains(note)).collect();
        assert!(lost.is_empty(), "a kill between two writes would lose notes {lost:?}");
    }
    assert_a_kill_loses_nothing(sequence);

    let lost = before.difference(&all_notes(sequence)).count();
    match action {
        Action::Undo if step.starts_with("Type") => assert!(lost <= 1, "undoing one note lost {lost}"),
        Action::LoadFile | Action::Save | Action::SaveAs => {}
        Action::Undo | Action::Redo if step.starts_with("Load") => {}
        _ => assert_eq!(lost, 0, "comments were lost"),
    }
    if matches!(action, Action::Edit | Action::Rename) && sequence.workspace.active().id() == active {
        let kept: BTreeSet<u32> = notes(sequence.workspace.active().text()).collect();
        assert!(
            notes(&text).all(|note| kept.contains(&note)),
            "{text}\nbecame\n{}",
            sequence.workspace.active().text()
        );
    }
    if matches!(action, Action::Undo | Action::Redo) && !step.starts_with("Delete") && !step.starts_with("Rename") {
        assert!(others_levels.is_subset(&self::others_levels(sequence)), "another editor's level was unlisted");
    }
    outcome.is_err_and(|error| format!("{error:#}").contains("storage"))
}

/// In any file or open level.
fn all_notes(sequence: &Sequence) -> BTreeSet<u32> {
    let mut files = sequence.storage.memory.files();
    files.retain(|path, _| path.starts_with("/pack"));
    notes_in(&files).into_iter().chain(sequence.workspace.documents().flat_map(|open| notes(open.text()))).collect()
}

fn others_levels(sequence: &Sequence) -> BTreeSet<String> {
    let names = Pack::open(&*sequence.storage, Path::new("/pack")).levels.into_iter().map(|level| names::stem(&level));
    names.filter(|name| name.starts_with("theirs") && !name.contains("copy")).collect()
}

/// Starts another editor on the files as they are, and takes what it offers to recover.
fn assert_a_kill_loses_nothing(sequence: &Sequence) {
    let storage = Arc::new(Memory::with_files(sequence.storage.memory.files()));
    let mut after = Workspace::new(storage.clone());
    let mut recovery = Recovery::new(&home(storage.clone()), Arc::new(Inline));
    recovery.recover(recovery.orphans(), &mut after).unwrap();
    let stored = sequence.saved();
    for document in sequence.workspace.documents() {
        let on_disk = document.path().and_then(|path| stored.get(path)).map(String::as_str);
        let recovered = after.documents().filter(|other| other.path() == document.path()).map(|other| other.text());
        // Another program only ever adds to a file, so its text holds all of the one that it replaced.
        let mut texts = on_disk.into_iter().chain(recovered);
        let has_it = texts.any(|text| text.contains(document.text()));
        assert!(
            has_it || document.path().is_none() && !document.is_unsaved(),
            "a kill would lose {}",
            document.file_name()
        );
    }
}

#[test]
fn undoing_everything_gives_the_original_bytes_and_redoing_gives_the_edited_ones() {
    for_each_seed(0, |sequence, log| {
        let original = sequence.saved();
        // By the number of steps that stand: the pack, and the level that the last of them was made in.
        let mut states = vec![Some(original.clone())];
        let mut made_in = vec![None];
        for _ in 0..ACTIONS {
            let action = *OWN.choose(&mut sequence.random).unwrap();
            let before = sequence.workspace.undo_steps().count();
            let has_failed = act(sequence, action, log);
            let (steps, now) = (sequence.workspace.undo_steps().count(), sequence.edited());
            if has_failed && now != *states[before].as_ref().unwrap_or(&original) {
                // Part of a step stands, and has become a step of its own.
                states.truncate(1);
                made_in.truncate(1);
            } else if steps > before && action != Action::Redo {
                states.truncate(steps);
                made_in.truncate(steps);
                states.push(Some(now.clone()));
                made_in.push(matches!(action, Action::Edit | Action::Type).then(|| sequence.workspace.active().id()));
            } else if let (true, Some(level)) = (steps != before && !has_failed, made_in[steps.max(before)]) {
                assert_eq!(sequence.workspace.active().id(), level, "the level that changed is not shown");
            }
            let known = states.len().max(steps + sequence.workspace.redo_steps().count() + 1);
            states.resize(known, None);
            made_in.resize(known, None);
            assert_eq!(states[steps].as_ref().unwrap_or(&now), &now);
            assert!(now.get(Path::new("/pack/pack.toml")).is_none_or(|text| Manifest::parse(text).is_ok()));
        }

        let (steps, edited) = (sequence.workspace.undo_steps().count(), sequence.edited());
        (0..steps).for_each(|_| sequence.workspace.undo().unwrap());
        sequence.save_all();
        assert_eq!(sequence.saved(), original);
        (0..steps).for_each(|_| sequence.workspace.redo().unwrap());
        sequence.save_all();
        assert_eq!(sequence.saved(), edited);
    });
}

#[test]
fn nothing_is_lost_while_other_programs_change_the_pack() {
    let actions = [OWN, DISTURBING].concat();
    for_each_seed(1 << 32, |sequence, log| {
        for _ in 0..ACTIONS {
            let action = *actions.choose(&mut sequence.random).unwrap();
            act(sequence, action, log);
        }
        for _ in 0..sequence.workspace.undo_steps().count() {
            act(sequence, Action::Undo, log);
        }
        sequence.save_all();
        assert!(sequence.others_notes.is_subset(&notes_in(&sequence.storage.memory.files())));
    });
}
