//! Which attempts are taken, and how they are given back.

use crate::rig::{LEVEL, Rig, attempt};

#[test]
fn an_attempt_counts_once_at_its_latest_revision_in_whatever_order_they_come() {
    let rig = Rig::new(&[]);
    let code = rig.publish("tide", LEVEL);
    let first = attempt("tide", LEVEL, 0);
    let mut later = first.clone();
    later.revision += 1;
    later.note = "Lovely".to_owned();
    for sent in [&first, &first, &later, &first, &later] {
        assert_eq!(rig.send(&code, &sent.to_line()).0, 201);
    }
    assert_eq!(rig.results(&code), [later]);
}

#[test]
fn no_claim_is_trusted() {
    let rig = Rig::new(&[]);
    let code = rig.publish("tide", LEVEL);
    let honest = attempt("tide", LEVEL, 0).to_line();
    let changed = |change: &dyn Fn(&mut serde_json::Value)| {
        let mut line: serde_json::Value = serde_json::from_str(&honest).unwrap();
        change(&mut line);
        line.to_string()
    };
    for (line, words) in [
        (changed(&|line| line["recording"]["result"]["score"] = 99_999.into()), "not won with 99999"),
        (changed(&|line| line["recording"]["seed"] = 5.into()), "differs from the recording at move 1"),
        (changed(&|line| line["recording"]["moves"][0]["move"] = "99".into()), "is illegal"),
        (changed(&|line| line["note"] = "x".repeat(501).into()), "over 500 characters"),
        (changed(&|line| line["hints"] = vec![0; 2001].into()), "over 2000 hints"),
        (changed(&|line| line["format"] = 2.into()), "newer version"),
        (attempt("tide", &LEVEL.replace("30", "99"), 0).to_line(), "in no version of this pack"),
        (attempt("other", LEVEL, 0).to_line(), "in no version of this pack"),
        ("<html>".to_owned(), "cannot be read as an attempt"),
    ] {
        let (status, why) = rig.send(&code, &line);
        assert!(status == 422 && why.contains(words), "{words}: {status} {why}");
    }
    assert_eq!(rig.send(&code, &" ".repeat((1 << 20) + 1)).0, 413);
    assert_eq!(rig.results(&code), []);
}

#[test]
fn nothing_is_stored_but_what_an_attempt_has_a_place_for() {
    let rig = Rig::new(&[]);
    let code = rig.publish("tide", LEVEL);
    let line = attempt("tide", LEVEL, 0).to_line();
    assert_eq!(rig.send(&code, &line.replacen('{', r#"{"device":"a phone","#, 1)).0, 201);
    assert_eq!(rig.as_owner("GET", &format!("api/packs/{code}/results"), &[]).1, line);
}

#[test]
fn a_new_version_keeps_the_link_and_takes_attempts_that_waited() {
    let (rig, harder) = (Rig::new(&[]), LEVEL.replace("30", "20"));
    let code = rig.publish("tide", LEVEL);
    assert!(rig.publish("tide", &harder) == code && rig.publish("other", LEVEL) != code);
    for (number, level) in [(0, LEVEL), (1, &harder)] {
        assert_eq!(rig.send(&code, &attempt("tide", level, number).to_line()).0, 201);
    }
    assert_eq!(
        rig.as_owner("GET", &format!("api/packs/{code}/results?after=1"), &[]).1,
        attempt("tide", &harder, 1).to_line()
    );
}

#[test]
fn a_flood_at_one_pack_is_refused_and_leaves_the_others_alone() {
    let rig = Rig::new(&["--rate", "1"]);
    let [flooded, other] = ["tide", "other"].map(|id| rig.publish(id, LEVEL));
    let line = attempt("tide", LEVEL, 0).to_line();
    assert!((0..50).any(|_| rig.send(&flooded, &line).0 == 429));
    assert_eq!(rig.send(&other, &attempt("other", LEVEL, 0).to_line()).0, 201);
}

#[test]
fn a_testers_words_are_no_formula_in_the_sheet() {
    let rig = Rig::new(&[]);
    let code = rig.publish("tide", LEVEL);
    let mut sent = attempt("tide", LEVEL, 0);
    sent.nickname = "=1+1".to_owned();
    sent.note = "a, \"b\";@c".to_owned();
    rig.send(&code, &sent.to_line());
    let sheet = rig.as_owner("GET", &format!("api/packs/{code}/results.csv"), &[]).1;
    assert!(
        sheet.lines().count() == 2 && sheet.contains(",'=1+1,") && sheet.ends_with(",\"a, \"\"b\"\";'@c\"\n"),
        "{sheet}"
    );
}
