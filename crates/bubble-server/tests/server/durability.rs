//! Nothing that has been acknowledged is lost.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::channel;

use bubble_model::attempt::Id;
use bubble_model::{Dice, Stream};

use crate::rig::{LEVEL, Rig, ask, attempt};

const FAST: [&str; 2] = ["--rate", "1000000"];

#[test]
fn a_hundred_kills_under_load_lose_no_attempt_that_was_acknowledged() {
    let mut rig = Rig::new(&FAST);
    let (code, sample, next) = (rig.publish("tide", LEVEL), attempt("tide", LEVEL, 0), AtomicU32::new(0));
    let mut acknowledged = BTreeSet::new();
    for round in 0..100 {
        let (url, folder, (report, reports)) =
            (format!("{}play/{code}/attempts", rig.url), rig.folder.clone(), channel());
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    let mut sent = sample.clone();
                    loop {
                        sent.id = Id::draw(&mut Dice::new(next.fetch_add(1, Relaxed), Stream::Other));
                        let is_stored = ask("POST", &url, "", sent.to_line().as_bytes()).0 == 201;
                        report.send(is_stored.then_some(sent.id)).unwrap();
                        if !is_stored {
                            break;
                        }
                    }
                });
            }
            acknowledged.extend(reports.iter().take(1 + round % 30).map(Option::unwrap));
            drop(rig);
        });
        acknowledged.extend(reports.try_iter().flatten());
        rig = Rig::start(folder, &FAST);
    }
    let stored: Vec<Id> = rig.results(&code).iter().map(|stored| stored.id).collect();
    let distinct = BTreeSet::from_iter(stored.iter().copied());
    assert!(acknowledged.is_subset(&distinct) && distinct.len() == stored.len());
}

#[test]
fn a_full_pack_or_database_refuses_an_attempt_and_takes_it_once_there_is_room() {
    let rig = Rig::new(&["--max-size", "1", FAST[0], FAST[1]]);
    let packs = ["a", "b", "c", "d", "e"].map(|id| (id, rig.publish(id, LEVEL)));
    let refusals = packs.each_ref().map(|(id, code)| {
        let mut answers = (0..).map(|number| (number, rig.send(code, &attempt(id, LEVEL, number).to_line())));
        answers.find(|(_, (status, _))| *status != 201).unwrap()
    });
    assert!(refusals.iter().all(|(_, (status, _))| *status == 507), "{refusals:?}");
    assert!(refusals[0].1.1.contains("pack's share") && refusals[4].1.1.contains("disk or database"), "{refusals:?}");

    let folder = rig.folder.clone();
    drop(rig);
    let rig = Rig::start(folder, &[]);
    for ((id, code), (stored, _)) in packs.iter().zip(refusals) {
        assert_eq!(rig.send(code, &attempt(id, LEVEL, stored).to_line()).0, 201);
        assert_eq!(rig.results(code).len() as u32, stored + 1);
    }
}

fn with_database(sql: &str) -> std::sync::Arc<tempfile::TempDir> {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    rusqlite::Connection::open(folder.path().join("data/bubbleworks.sqlite")).unwrap().execute_batch(sql).unwrap();
    folder.into()
}

#[test]
fn a_stored_database_of_format_1_opens_and_takes_more() {
    let rig = Rig::start(with_database(include_str!("../stored/database-1.sql")), &[]);
    let code = rig.publish("tide", LEVEL);
    assert_eq!(rig.send(&code, &attempt("tide", LEVEL, 7).to_line()).0, 201);
    assert_eq!(rig.results(&code).iter().map(|stored| stored.note.as_str()).collect::<Vec<_>>(), ["Lovely", ""]);
}

#[test]
fn a_database_of_a_newer_format_is_left_alone() {
    let folder = with_database("PRAGMA user_version = 2");
    let refusal = Rig::command(&folder).output();
    assert!(
        refusal
            .is_ok_and(|run| !run.status.success() && String::from_utf8_lossy(&run.stderr).contains("newer version"))
    );
}
