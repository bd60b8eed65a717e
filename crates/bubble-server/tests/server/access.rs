//! Who may do what.

use crate::rig::{LEVEL, Rig, ask, attempt, zip};

#[test]
fn without_the_token_nothing_is_published_read_or_deleted() {
    let rig = Rig::new(&[]);
    let code = rig.publish("tide", LEVEL);
    let sent = attempt("tide", LEVEL, 0);
    rig.send(&code, &sent.to_line());
    for (method, path) in [
        ("GET", String::new()),
        ("POST", String::new()),
        ("GET", format!("/{code}/results")),
        ("GET", format!("/{code}/results.csv")),
        ("DELETE", format!("/{code}")),
        ("DELETE", format!("/{code}/testers/{}", sent.tester)),
    ] {
        for token in ["", &code, &rig.token[1..]] {
            let (status, why) = ask(method, &format!("{}api/packs{path}", rig.url), token, &zip("id = 'other'", LEVEL));
            assert!(status == 401 && why.contains("token"), "{method} {path}: {status} {why}");
        }
    }
    assert_eq!(rig.results(&code), [sent]);
}

#[test]
fn a_link_serves_its_pack_with_its_name_as_text_and_a_wrong_one_nothing() {
    let rig = Rig::new(&[]);
    let (_, published) = rig.as_owner("POST", "api/packs", &zip("name = '</title><script>'", LEVEL));
    let code = serde_json::from_str::<bubble_server::Published>(&published).unwrap().code;
    let get = |path: &str| ask("GET", &format!("{}{path}", rig.url), "", &[]);
    let (status, page) = get(&format!("play/{code}/"));
    assert!(
        status == 200
            && page.contains("<title>&lt;/title&gt;&lt;script&gt;</title>")
            && page.contains("content=\"yes\"")
    );
    assert!(code.len() == 32 && get(&format!("play/{code}/main.js")).1 == "// The game.");
    assert!(get("").1.contains("<title>Bubbleworks</title>") && !get("").1.contains("pack.zip"));
    assert_eq!([format!("play/{code}/pack.zip"), format!("play/{code}")].map(|path| get(&path).0), [200, 307]);

    let wrong = &code[1..];
    for path in [format!("play/{wrong}/"), format!("play/{wrong}/pack.zip"), format!("play/{code}/..%2fdata/token")] {
        assert_eq!(get(&path).0, 404, "{path}");
    }
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_token_and_the_database() {
    use std::os::unix::fs::PermissionsExt;
    let rig = Rig::new(&[]);
    rig.publish("tide", LEVEL);
    let files: Vec<_> = rig.path("data").read_dir().unwrap().map(Result::unwrap).collect();
    assert!(files.len() >= 2 && files.iter().all(|file| file.metadata().unwrap().permissions().mode() & 0o077 == 0));
}

#[test]
fn unless_it_is_told_otherwise_it_listens_to_this_machine_alone() {
    assert!(bubble_server::Options::of(&bubble_storage::Home::on_disk("home")).listen.ip().is_loopback());
}

#[test]
fn a_pack_with_errors_is_refused() {
    let rig = Rig::new(&[]);
    for (body, words) in [(zip("id = 'tide'", "colour = 4"), "unknown key"), (b"no zip".to_vec(), "not a whole zip")] {
        let (status, why) = rig.as_owner("POST", "api/packs", &body);
        assert!(status == 422 && why.contains(words), "{status} {why}");
    }
    assert_eq!(rig.as_owner("GET", "api/packs", &[]).1, "[]");
}

#[test]
fn what_is_deleted_is_gone_from_the_files_too() {
    let rig = Rig::new(&[]);
    let code = rig.publish("tide", LEVEL);
    let [mut first, second] = [0, 1].map(|number| attempt("tide", LEVEL, number));
    first.note = "Forget me".to_owned();
    for sent in [&first, &second] {
        rig.send(&code, &sent.to_line());
    }
    let is_stored = || {
        let holds_it = |file: std::fs::DirEntry| {
            String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).contains("Forget me")
        };
        rig.path("data").read_dir().unwrap().flatten().any(holds_it)
    };
    assert!(is_stored());
    assert_eq!(rig.as_owner("DELETE", &format!("api/packs/{code}/testers/{}", first.tester), &[]).0, 204);
    assert!(rig.results(&code) == [second] && !is_stored());
    assert_eq!(rig.as_owner("DELETE", &format!("api/packs/{code}"), &[]).0, 204);
    assert_eq!(rig.send(&code, &first.to_line()).0, 404);
}
