//! Particular steps, and what they must leave alone.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use bubble_editor::workspace::{
    Axis, Clip, Edit, EditGrid, FileState, Flip, Overtaken, SaveOutcome, Workspace, transfer,
};
use bubble_model::level::Value;
use bubble_model::{Key, Kind, row_text};
use bubble_storage::{Memory, Pack, Storage, names};
use glam::ivec2;

use crate::sequence::home;

const LEVEL: &str = "name = 'A'\n\n[board]\nrows = 'R R G G'\n\n[rules]\nmoves = 20\n";
const CHAPTERS: &str = "levels = [\n    \"a.toml\", # first\n    \"b.toml\", # second\n    \"zeta\",   # chapter 2\n    \"alpha\",  # chapter 3\n]\n";

struct Desk {
    storage: Arc<Memory>,
    workspace: Workspace,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let storage =
            Arc::new(Memory::with_files(files.iter().map(|(name, text)| (Path::new("/pack").join(name), text))));
        Self { workspace: Workspace::open(storage.clone(), Path::new("/pack")).unwrap(), storage }
    }

    fn chapters() -> Self {
        Self::with(&[
            ("pack.toml", CHAPTERS),
            ("a.toml", LEVEL),
            ("b.toml", LEVEL),
            ("zeta/z.toml", LEVEL),
            ("alpha/y.toml", LEVEL),
        ])
    }

    fn read(&self, name: &str) -> String {
        self.storage.read_level(&Path::new("/pack").join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.storage.write(&Path::new("/pack").join(name), bytes.as_ref()).unwrap();
    }

    fn set_moves(&mut self, moves: u32) {
        self.workspace.edit(&Edit::Set(Key::Moves, Some(Value::Number(moves)))).unwrap();
    }

    fn text(&self) -> &str {
        self.workspace.active().text()
    }

    fn grid(&self) -> EditGrid {
        EditGrid::new(self.workspace.active().draft().painting().unwrap())
    }

    fn order(&self, folder: &str) -> String {
        let levels = Pack::open_all(&*self.storage, Path::new(folder)).into_iter().flat_map(|pack| pack.levels);
        levels.map(|level| names::stem(&level)).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_duplicate_changes_one_line_of_the_manifest_and_undo_leaves_no_trace() {
    let mut desk = Desk::chapters();
    let before = desk.storage.files();
    desk.workspace.duplicate().unwrap();
    assert_eq!(desk.read("pack.toml"), CHAPTERS.replace("# first\n", "# first\n    \"a-copy.toml\",\n"));
    desk.workspace.undo().unwrap();
    assert_eq!(desk.storage.files(), before);
}

#[test]
fn a_duplicate_keeps_the_header_of_a_level_whose_first_key_is_its_id() {
    let mut desk = Desk::with(&[("a.toml", &format!("#:schema level.schema.json\n# Mine.\nid = 'x'\n{LEVEL}"))]);
    desk.workspace.duplicate().unwrap();
    assert_eq!(desk.read("a-copy.toml"), format!("#:schema level.schema.json\n# Mine.\n{LEVEL}"));
}

#[test]
fn undoing_a_duplicate_that_was_saved_keeps_the_saved_work_in_the_bin() {
    let mut desk = Desk::chapters();
    desk.workspace.duplicate().unwrap();
    desk.set_moves(7);
    desk.workspace.save().unwrap();
    (0..2).for_each(|_| desk.workspace.undo().unwrap());
    assert!(desk.order("/pack") == "a b z y" && desk.read(".deleted/a-copy.toml").contains("moves = 7"));
}

#[test]
fn undo_leaves_a_duplicate_that_another_program_has_changed() {
    let mut desk = Desk::chapters();
    desk.workspace.duplicate().unwrap();
    desk.storage.write(Path::new("/pack/a-copy.toml"), LEVEL.replace("20", "7").as_bytes()).unwrap();
    assert!(desk.workspace.undo().unwrap_err().downcast_ref::<Overtaken>().is_some());
    assert!(desk.order("/pack") == "a a-copy b z y" && desk.read("a-copy.toml").contains("moves = 7"));
}

#[test]
fn undoing_past_a_load_and_a_save_leaves_the_level_unsaved() {
    let mut desk = Desk::chapters();
    desk.set_moves(7);
    desk.storage.write(Path::new("/pack/a.toml"), LEVEL.replace("20", "8").as_bytes()).unwrap();
    desk.workspace.load_file().unwrap();
    desk.set_moves(9);
    desk.workspace.save().unwrap();
    (0..3).for_each(|_| desk.workspace.undo().unwrap());
    assert!(desk.text() == LEVEL && desk.workspace.active().is_unsaved());
}

#[test]
fn of_two_editors_each_undoes_only_its_own_duplicate() {
    let mut desk = Desk::chapters();
    let mut other = Workspace::open(desk.storage.clone(), Path::new("/pack/b.toml")).unwrap();
    desk.workspace.duplicate().unwrap();
    other.duplicate().unwrap();
    desk.workspace.undo().unwrap();
    assert_eq!(desk.order("/pack"), "a b b-copy z y");
    other.undo().unwrap();
    assert_eq!(desk.read("pack.toml"), CHAPTERS);
}

#[test]
fn undo_keeps_what_another_program_has_changed_elsewhere_in_the_file() {
    let mut desk = Desk::chapters();
    desk.set_moves(7);
    desk.workspace.save().unwrap();
    desk.write("a.toml", desk.read("a.toml").replace("'A'", "'Theirs'"));
    desk.workspace.undo().unwrap();
    assert_eq!(desk.text(), LEVEL.replace("'A'", "'Theirs'"));
}

#[test]
fn a_step_that_another_program_has_overtaken_leaves_the_history_and_changes_nothing() {
    let mut desk = Desk::chapters();
    desk.set_moves(7);
    desk.workspace.save().unwrap();
    desk.write("a.toml", LEVEL.replace("20", "8"));
    assert!(desk.workspace.undo().unwrap_err().is::<Overtaken>());
    assert_eq!((desk.text(), desk.workspace.undo_steps().count()), (LEVEL.replace("20", "8").as_str(), 0));
}

#[test]
fn a_file_that_cannot_be_loaded_is_neither_loaded_nor_written() {
    let mut desk = Desk::chapters();
    desk.write("a.toml", b"name = '\xb5\xc6'");
    assert_eq!(desk.workspace.save().unwrap(), SaveOutcome::Conflict);
    assert!(desk.workspace.load_file().is_err() && desk.text() == LEVEL);
    desk.workspace.keep_mine();
    assert_eq!(desk.workspace.save().unwrap(), SaveOutcome::Conflict);
    assert_eq!(desk.storage.read(Path::new("/pack/a.toml"), 99).unwrap(), b"name = '\xb5\xc6'");
}

#[test]
fn undoing_the_loading_of_a_file_brings_the_conflict_back() {
    let mut desk = Desk::chapters();
    desk.set_moves(7);
    desk.write("a.toml", LEVEL.replace("20", "8"));
    desk.workspace.load_file().unwrap();
    assert!(desk.text().contains("moves = 8") && !desk.workspace.active().is_unsaved());
    desk.workspace.undo().unwrap();
    assert!(desk.text().contains("moves = 7"));
    assert_eq!(desk.workspace.save().unwrap(), SaveOutcome::Conflict);
}

#[test]
fn keeping_mine_writes_nothing_until_the_next_save() {
    let mut desk = Desk::chapters();
    desk.set_moves(7);
    desk.write("a.toml", LEVEL.replace("20", "8"));
    desk.workspace.refresh(|_| true);
    desk.workspace.keep_mine();
    assert!(desk.read("a.toml").contains("moves = 8"));
    desk.workspace.save().unwrap();
    assert!(desk.read("a.toml").contains("moves = 7"));
}

#[test]
fn an_unedited_file_that_is_removed_and_written_again_is_followed() {
    let mut desk = Desk::chapters();
    desk.storage.remove(Path::new("/pack/a.toml")).unwrap();
    desk.workspace.refresh(|_| true);
    assert!(desk.workspace.active().is_unsaved());
    desk.write("a.toml", LEVEL.replace("20", "8"));
    desk.workspace.refresh(|_| true);
    assert!(desk.text().contains("moves = 8") && *desk.workspace.active().file_state() == FileState::AsKnown);
}

#[test]
fn a_rename_saves_the_name_and_not_the_painting() {
    let mut desk = Desk::chapters();
    desk.set_moves(7);
    desk.workspace.rename("Reef").unwrap();
    assert_eq!(desk.read("reef.toml"), LEVEL.replace("'A'\n", "\"Reef\"\nid = \"a\"\n"));
    assert!(desk.text().contains("moves = 7") && desk.workspace.active().is_unsaved());
}

#[test]
fn a_level_that_is_deleted_with_unsaved_changes_has_both_versions_in_the_bin() {
    let mut desk = Desk::chapters();
    desk.set_moves(7);
    desk.workspace.delete().unwrap();
    assert!(desk.read(".deleted/a.toml") == LEVEL && desk.read(".deleted/a.unsaved.toml").contains("moves = 7"));
    desk.workspace.undo().unwrap();
    assert!(desk.text().contains("moves = 7") && desk.read("a.toml") == LEVEL);
}

#[test]
fn a_shared_id_is_a_problem_as_it_is_to_check() {
    let mut desk = Desk::with(&[("a.toml", &format!("id = 'x'\n{LEVEL}"))]);
    assert_eq!(desk.workspace.problems(), []);
    desk.workspace.save_as(Path::new("/pack/b.toml")).unwrap();
    assert!(desk.workspace.problems()[0].cause.contains("the same `id` as `a.toml`"));
    let alone = Workspace::open(desk.storage.clone(), Path::new("/pack/b.toml")).unwrap();
    assert_eq!(alone.problems(), desk.workspace.problems());
}

#[test]
fn save_as_lists_a_new_file_and_save_leaves_an_unlisted_one_out() {
    let mut desk = Desk::with(&[("pack.toml", "levels = ['a.toml']"), ("a.toml", LEVEL), ("spare.toml", LEVEL)]);
    desk.workspace.save_as(Path::new("/pack/new.toml")).unwrap();
    desk.workspace.activate_path(Path::new("/pack/spare.toml")).unwrap();
    desk.set_moves(7);
    desk.workspace.save().unwrap();
    assert_eq!(desk.order("/pack"), "a new");
}

#[test]
fn nothing_is_written_that_windows_would_take_for_the_manifest() {
    let mut desk = Desk::with(&[("a.toml", LEVEL), ("Pack.toml", LEVEL)]);
    let before = desk.storage.files();
    assert!(desk.workspace.duplicate().is_err() && desk.workspace.save_as(Path::new("/pack/PACK.toml")).is_err());
    assert_eq!(desk.storage.files(), before);

    let mut desk = Desk::with(&[("a.toml", LEVEL), ("Pack.toml", "name = 'Mine'\n")]);
    desk.workspace.duplicate().unwrap();
    assert!(
        desk.read("Pack.toml").starts_with("name = 'Mine'\nlevels")
            && !desk.storage.exists(Path::new("/pack/pack.toml"))
    );
}

#[test]
fn an_installed_pack_has_its_chapters_and_displaces_only_its_own_copy() {
    let desk = Desk::chapters();
    let home = home(desk.storage.clone());
    desk.storage.make_folder(Path::new("/home/levels/pack")).unwrap();
    desk.storage.write(Path::new("/home/levels/pack/other.toml"), LEVEL.as_bytes()).unwrap();
    for _ in 0..2 {
        assert_eq!(transfer::install_pack(&home, Path::new("/pack")).unwrap(), Path::new("/home/levels/pack-2"));
    }
    assert_eq!([desk.order("/home/levels/pack"), desk.order("/home/levels/pack-2")], ["other", "a b z y"]);
    assert_eq!(desk.order("/home/levels/.replaced"), "a b z y");
}

#[test]
fn no_flip_loses_a_piece_and_its_reverse_restores_the_board() {
    let rows = "board.rows = ['R G B Y P', ' O C W R2 G2', 'B2 Y2 . O2 C2', ' W2 R3 G3 B3 Y3']";
    let sorted = |grid: &EditGrid| grid.cells.concat().iter().map(ToString::to_string).collect::<BTreeSet<_>>();
    for (axis, corner, size) in [Axis::LeftToRight, Axis::TopToBottom]
        .into_iter()
        .flat_map(|axis| (0..16).map(move |n| (axis, n / 4, 2 + n % 4)))
    {
        let mut desk = Desk::with(&[("a.toml", rows)]);
        let before = desk.grid();
        let selection =
            before.places().filter(|place| place.row < size && (corner..corner + size).contains(&place.column));
        let flip = Flip::of(&before, &selection.collect(), axis).unwrap();
        desk.workspace.edit(&Edit::Flip(flip.clone())).unwrap();
        assert!(sorted(&desk.grid()) == sorted(&before) && desk.grid() != before, "{axis:?} {corner} {size}");
        desk.workspace.edit(&Edit::Flip(flip.reversed())).unwrap();
        assert_eq!(desk.text(), rows);
    }
}

#[test]
fn pieces_that_an_edit_loses_by_the_way_are_counted() {
    let grid = Desk::with(&[("a.toml", "board.rows = 'R G B Y P'")]).grid();
    let clip = Clip::copy(&grid, &grid.places().collect()).unwrap();
    for (edit, words) in [
        (Edit::Move { clip: clip.clone(), by: ivec2(4, 0) }, Some("past the edge: 2.")),
        (Edit::Move { clip: clip.clone(), by: ivec2(1, 1) }, None),
        (Edit::Paste(clip.moved(ivec2(-2, 0))), Some("past the edge: 1.")),
        (Edit::Set(Key::Columns, Some(Value::Number(4))), Some("no longer fit on the board: 1.")),
        (Edit::Set(Key::Columns, Some(Value::Number(6))), None),
        (Edit::Set(Key::Kind, Some(Value::Choice("match3"))), Some("Pieces gone: 5. Settings gone: 1.")),
        (Edit::Erase(clip), None),
    ] {
        let loss =
            Desk::with(&[("a.toml", "board.rows = 'R G B Y P'\nrules.swap = false")]).workspace.edit(&edit).unwrap();
        assert!(
            loss.is_some() == words.is_some() && loss.iter().zip(words).all(|(loss, words)| loss.contains(words)),
            "{loss:?}"
        );
    }
}

#[test]
fn every_cell_pasted_from_a_spreadsheet_keeps_its_place() {
    let mut desk = Desk::with(&[("a.toml", "board.columns = 5")]);
    let clip = Clip::read("\tR\t\tG\tB\r\nY\tP\tY\tP\tY\r\n\t\t\t\t\r\nO\t\t\t\t\r\n", Kind::Shooter).unwrap();
    desk.workspace.edit(&Edit::Paste(clip)).unwrap();
    let rows: Vec<String> = desk.grid().cells[..4].iter().map(|row| row_text(row)).collect();
    assert_eq!(rows, [". R . G B", "Y P Y P Y", ". . . . .", "O . . . ."]);
}

#[test]
fn a_match3_board_is_copied_with_its_holes_and_jelly() {
    let board = "kind = 'match3'\nboard.rows = ['. R= ? #2', '? ? . ?', 'G% ? ? ?']\nboard.jelly = ['. 1 . 2', '. . . .', '2 . . .']";
    let source = Desk::with(&[("a.toml", board)]).grid();
    let mut selection: BTreeSet<_> = source.places().collect();
    let left_out = selection.pop_last().unwrap();
    let text = Clip::copy(&source, &selection).unwrap().text(Kind::Match3);

    let mut desk = Desk::with(&[("a.toml", "kind = 'match3'\nboard.rows = ['B B Y Y', 'Y Y B B', 'B B Y Y']")]);
    desk.workspace.edit(&Edit::Paste(Clip::read(&text, Kind::Match3).unwrap())).unwrap();
    assert!(selection.iter().all(|&place| desk.grid().contents(place) == source.contents(place)), "{}", desk.text());
    assert_eq!(desk.grid().cell(left_out).to_string(), "Y");
}

#[test]
fn reordering_shows_in_the_workspaces_own_list_at_once() {
    let mut desk = Desk::chapters();
    desk.workspace.reorder(Path::new("/pack/b.toml"), 0).unwrap();
    assert_eq!(desk.workspace.levels(), ["/pack/b.toml", "/pack/a.toml"].map(Path::new));
}

#[test]
fn undoing_a_step_in_the_active_level_leaves_it_active() {
    let mut desk = Desk::chapters();
    desk.workspace.activate_neighbour(1);
    desk.set_moves(5);
    desk.workspace.undo().unwrap();
    assert_eq!(desk.workspace.active().file_name(), "b.toml");
}
