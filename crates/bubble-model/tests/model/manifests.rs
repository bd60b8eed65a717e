//! Edits to `pack.toml`.

use bubble_model::manifest::{Manifest, ManifestEdit, Slot};
use proptest::prelude::*;

use crate::support::seeded;

const CHAPTERS: &str =
    "levels = [\n    \"a\", # first\n    # hard\n    \"b\",\n    'c',   # boss\n    \"zeta\", # chapter\n]\n";

fn place(name: &str, slot: Slot) -> ManifestEdit {
    ManifestEdit::Place { name: name.to_owned(), slot }
}

fn remove(name: &str) -> ManifestEdit {
    ManifestEdit::Remove { name: name.to_owned() }
}

fn names(text: &str) -> Vec<String> {
    Manifest::parse(text).unwrap().levels.unwrap().into_iter().map(|listed| listed.name).collect()
}

#[test]
fn a_list_stays_tidy_as_it_grows_and_shrinks() {
    let one = ManifestEdit::StartList(vec!["a".to_owned()]).apply("").unwrap();
    for (before, edit, after) in [
        (one.as_str(), place("b", Slot::Last), "levels = [\n    \"a\",\n    \"b\",\n]\n"),
        ("levels = [\n  \"a\",\n  \"b\"\n]\n", remove("b"), "levels = [\n  \"a\",\n]\n"),
        ("levels = [\n  \"a\" # easy\n]\n", place("b", Slot::Last), "levels = [\n  \"a\", # easy\n  \"b\",\n]\n"),
        ("levels = [\"a\"]\n", place("b", Slot::Last), "levels = [\"a\", \"b\"]\n"),
        ("levels = [\"a\", \"b\"]\n", place("b", Slot::First), "levels = [\"b\", \"a\"]\n"),
    ] {
        assert_eq!(edit.apply(before).unwrap(), after);
    }
}

#[test]
fn comments_follow_their_entries() {
    let added = place("new", Slot::After("a".to_owned())).apply(CHAPTERS).unwrap();
    assert_eq!(added, CHAPTERS.replace("# first\n", "# first\n    \"new\",\n"));
    let moved = place("b", Slot::After("./c".to_owned())).apply(CHAPTERS).unwrap();
    assert_eq!(
        moved,
        "levels = [\n    \"a\", # first\n    'c',   # boss\n    # hard\n    \"b\",\n    \"zeta\", # chapter\n]\n"
    );
    let renamed = ManifestEdit::Rename { from: "c".to_owned(), to: "d".to_owned() }.apply(CHAPTERS).unwrap();
    assert_eq!(renamed, CHAPTERS.replace("'c'", "\"d\""));
}

#[test]
fn an_entry_with_a_comment_is_removed_by_commenting_it_out() {
    assert_eq!(remove("c").apply(CHAPTERS).unwrap(), CHAPTERS.replace("'c'", "# 'c'"));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn in_any_layout_an_edit_keeps_every_comment_and_its_inverse_restores_the_order(
        gaps in prop::collection::vec(prop::sample::select(&["", " ", "\n  ", " #\n", "\n#\n  ", "\r\n"][..]), 9),
        has_last_comma: bool,
        name in "[a-e]",
        other in "[a-e]",
        is_removal: bool,
    ) {
        let gap = |index: usize| gaps[index].replace('#', &format!("# note {index}."));
        let mut text = format!("levels = [{}", gap(8));
        for (index, name) in ["a", "b", "c", "d"].into_iter().enumerate() {
            text += &format!("'{name}'{}{}{}", gap(index), if index < 3 || has_last_comma { "," } else { "" }, gap(4 + index));
        }
        text += "]";
        let edit = if is_removal { remove(&name) } else { place(&name, Slot::After(other)) };
        let edited = edit.apply(&text).unwrap();
        for note in (0..9).map(|index| format!("# note {index}.")) {
            prop_assert_eq!(edited.matches(&note).count(), text.matches(&note).count(), "{}", edited);
        }
        let restored = edit.inverse(&Manifest::parse(&text).unwrap()).unwrap().apply(&edited).unwrap();
        prop_assert_eq!(names(&restored), names(&text));
    }
}
