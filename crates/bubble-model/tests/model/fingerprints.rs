//! Which changes to a level lose its players' progress.

use crate::support::level;

const LEVEL: &str = "name = 'A'\nrules = { moves = 9, swap = false }\nboard.rows = '''\nR R G G\n R . G .\n'''";

fn fingerprint(text: &str) -> String {
    level(text).fingerprint()
}

/// Progress is stored under these.
#[test]
fn a_fingerprint_is_the_same_in_every_version() {
    assert_eq!(fingerprint(LEVEL), "5298d0b2b034482f");
}

#[test]
fn words_comments_order_and_line_ends_do_not_count() {
    let retyped = "# New.\r\nhint = 'Up'\r\n[board]\r\nrows = '''\r\nR R G G \r\n R . G .\r\n'''\r\n[rules]\r\nswap = false\r\nmoves = 9";
    assert_eq!(fingerprint(retyped), fingerprint(LEVEL));
}

#[test]
fn a_cell_a_rule_or_the_id_does() {
    for (from, to) in [("R . G", "R G G"), ("9", "8"), ("name", "id")] {
        assert_ne!(fingerprint(&LEVEL.replace(from, to)), fingerprint(LEVEL), "{to}");
    }
}
