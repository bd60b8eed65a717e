//! Level files as people write them, and what is said about the ones that are wrong.

use bubble_model::{Draft, Setup, Severity};

use crate::support::level;

const CLEAN: &str =
    "colours = 5\n[board]\nrows = '''\nR R2 . G\n B ? # *\n'''\n[rules]\npressure = \"lower-ceiling\"\n";

/// Each problem as `line:column message`.
fn problems(text: &str) -> Vec<String> {
    let draft = Draft::read("test", text);
    assert_eq!(draft.level().is_none(), draft.problems().iter().any(|problem| problem.severity == Severity::Error));
    assert!(draft.problems().is_empty() || !draft.report("test.toml", false).is_empty());
    let show = |problem: &bubble_model::Problem| {
        let (line, column) = problem.line_and_column(text);
        format!("{line}:{column} {}: {problem}", problem.severity)
    };
    draft.problems().iter().map(show).collect()
}

#[track_caller]
fn assert_problem(text: &str, expected: &[&str]) {
    let found = problems(text);
    assert!(found.len() == 1 && expected.iter().all(|part| found[0].contains(part)), "{found:#?}");
}

fn indent(text: &str) -> Option<bool> {
    let Setup::Shooter(setup) = &level(text).setup else { panic!("not a shooter") };
    setup.indent_first_row
}

#[test]
fn a_file_reads_the_same_however_it_was_typed() {
    let clean = level(CLEAN);
    for text in [
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace("colours", "\"colors\"").replace("lower-ceiling", "Lower_Ceiling"),
        CLEAN.replace("R R2 . G\n B ? # *", "\n    r,r2,-,g,\n\n     b\t?\t#\t*  \n  "),
        CLEAN.replace("R R2 . G\n B ? # *", "\tRR2.G\n\t B?#*"),
        CLEAN.replace("'''\nR R2 . G\n B ? # *\n'''", "[\n  'R R2 . G', # top\n  \" B ? # *\",\n]"),
        "colours = 5\nboard.rows = \"R R2 . G\\n B ? # *\"\nrules = { pressure = 'lower-ceiling' }".to_owned(),
    ] {
        assert_eq!(problems(&text), [""; 0]);
        assert_eq!((level(&text).rules, &level(&text).setup), (clean.rules, &clean.setup), "{text}");
    }
}

#[test]
fn the_picture_decides_the_indent() {
    assert_eq!(indent("board.rows = [' R R R R', 'G G G G']"), Some(true));
    assert_eq!(indent("board.rows = ['R R R R', 'G G G G']"), Some(false));
    assert_eq!(indent("board.rows = ['R R R R', 'G G G G']\nboard.indent_first_row = true"), Some(true));
    assert_eq!(indent("board.incoming = [' R R R R', 'G G G G']\nboard.random_rows = 2"), Some(true));
    assert_eq!(indent("board.random_rows = 2"), None);
}

#[test]
fn an_unclear_or_contradicted_indent_is_an_error() {
    assert_problem("[board]\nrows = '''R R R R\n G G G G'''", &["2:11 error", "opening quotes"]);
    assert_problem("[board]\nrows = '''\n\tR R R R\n  G G G G'''", &["3:2 error", "tab and space"]);
    assert_problem("[board]\nindent_first_row = true\nrows = ['R R R R', ' G G G G']", &["2:20 error", "contradicts"]);
    assert_problem("[board]\nrows = '''\nR R R R\n G G G G\n B B B B\n'''", &["5:2 warning", "row 3", "stagger"]);
}

#[test]
fn every_problem_is_reported_at_once_in_the_order_of_the_file() {
    let text = "colour = 4\nseed = -1\n[board]\nmoves = 3\nrows = '''\nR R X R\n G G G\n'''\n[rules]\nguide = 'shrot'";
    assert_eq!(
        problems(text),
        [
            "1:1 error: unknown key `colour`; did you mean `colours`?",
            "2:8 error: `seed` is out of range: it must be from 0 to 4294967295",
            "4:1 error: unknown key `moves` in `[board]`; `moves` belongs in the `[rules]` table",
            "6:5 error: `X` is not a cell; cells are the colours `R G B Y P O C W`, `?`, `.` and `# * @ ! $`",
            "7:2 error: row 2 of `board.rows` has 3 cells, not 4; if every indented row is meant to be one short, set `short_rows = true`",
            "10:9 error: `shrot` is not a value of `rules.guide`; did you mean \"short\"?",
        ]
    );
}

#[test]
fn a_report_quotes_the_line() {
    let report =
        Draft::read("a", "\u{feff}name = '海'\r\ncolours = 9\r\nboard.random_rows = 2").report("a.toml", false);
    assert!(report.contains("a.toml:2:11") && report.contains("2 | colours = 9\n  |           ^"), "{report}");
}

#[test]
fn mistakes_in_keys_name_their_cause() {
    let with_board = |text: &str| format!("{text}\n[board]\nrandom_rows = 3");
    for (text, expected) in [
        ("format = 2\nnew_key = 1", &["1:10", "made by a newer version"][..]),
        ("colours = '4'", &["whole number", "remove the quotes"]),
        ("colours = 4\ncolors = 4", &["twice"]),
        ("name = “Hi”", &["1:", "not valid TOML", "straight quotes"]),
        ("kind = 'tetris'", &["\"shooter\", \"match3\""]),
        ("rules.specials = false", &["is for match-3 levels"]),
        ("kind = 'Match-3'\nrules.queue = 'R'", &["is for shooter levels"]),
        ("rules.name = 'x'", &["top of the file"]),
        ("rules.queue = 'R B2'", &["1:18", "`B2` cannot be fired"]),
        ("stars = { moves = [8, 12] }", &["third star is easier"]),
        ("stars = { score = [900, 1400] }", &["warning", "wasted shots"]),
        ("[goal]", &["asks for nothing"]),
        ("goal = { endless = true, score = 5 }", &["stands alone"]),
        ("goal.rescue = true", &["no creature"]),
        ("goal.collect = { white = 5 }", &["white never appears"]),
        ("goal.collect = { pink = 5 }", &["`pink` is not a colour"]),
        ("kind = 'match3'\ngoal.jelly = true", &["no jelly"]),
        ("goal.score = 5\nrules = { points = 0, drop_points = 0 }", &["nothing scores"]),
    ] {
        assert_problem(&with_board(text), expected);
    }
}

#[test]
fn mistakes_in_boards_name_their_cause() {
    for (rows, expected) in [
        ("R R R R # top row\n G G G G", &["3:9", "`#` is a cell here, not a comment"][..]),
        ("R R R R # row\n G G G G", &["3:9", "not a comment"]),
        ("R . . .\n . . G G", &["4:6", "row 2, column 3 hangs from nothing, with 1 more"]),
        ("# # . .", &["nothing to match"]),
        ("R R R", &["3 columns"]),
        ("R R 0 R", &["letter `O`"]),
        ("R R1 R R", &["from 2 to 9"]),
        ("R R= R R", &["not a cell of a shooter level"]),
        (&"R R R R\n".repeat(11), &["13:1", "row 11 loses"]),
    ] {
        assert_problem(&format!("[board]\nrows = '''\n{rows}'''"), expected);
    }
    for (rows, expected) in [
        ("R R R\n? ? ?\n? ? ?", &["4:1", "starts with a run"][..]),
        ("R G B\nY P O\nC W R", &["nothing to match"]),
        ("? ? ?\n? ? ?", &["2 rows"]),
        ("? ? ?\n? * ?\n? ? ?", &["5:3", "not a cell of a match-3 level"]),
        ("? ? ?\n? ? ?\n? $ ?", &["already at the bottom"]),
    ] {
        assert_problem(&format!("kind = 'match3'\n[board]\nrows = '''\n{rows}'''"), expected);
    }
}

#[test]
fn a_file_over_the_limit_is_refused_and_endless_problems_are_cut_short() {
    assert_problem(&"#".repeat((1 << 20) + 1), &["over 1 MiB"]);
    let unknown_keys: String = (0..5000).map(|number| format!("k{number} = 1\n")).collect();
    assert_eq!(problems(&unknown_keys).len(), 101);
}

#[test]
fn a_name_follows_the_language() {
    let named = level("name = { en = 'Reef', zh = '礁' }\nboard.random_rows = 1");
    assert_eq!(["zh-CN", "fr"].map(|language| named.name.in_language(language)), ["礁", "Reef"]);
    assert_eq!(level("board.random_rows = 1").name.in_language("en"), "test");
}

#[test]
fn text_that_is_nearly_toml_names_what_spoilt_it() {
    for (text, cause) in [
        (CLEAN.replace('\n', "\r"), "carriage return"),
        (format!("```toml\n{CLEAN}\n```"), "code fence"),
        (CLEAN.replace("colours ", "colours\u{a0}"), "no-break"),
        (CLEAN.replace("colours =", "colours ＝"), "full-width"),
    ] {
        assert!(problems(&text)[0].contains(cause), "{:?}", problems(&text));
    }
}

fn painting_of(keys: &str, rows: &str) -> bubble_model::level::Painting {
    let draft = Draft::read("test", &format!("{keys}\nboard.rows = '''\n{rows}\n'''"));
    assert_eq!(draft.problems(), [], "{rows}");
    draft.painting().unwrap().clone()
}

#[test]
fn full_width_forms_read_as_the_plain_ones() {
    assert_eq!(painting_of("", "Ｒ２，？，＃，＊，＠\n ！ ￥ 。 ． ｇ"), painting_of("", "R2 ? # * @\n ! $ . . G"));
}

#[test]
fn a_blank_between_commas_or_tabs_is_an_empty_cell() {
    let clean = painting_of("", ". R . G B\nY Y P P .");
    for rows in
        [",R,,G,B\nY,Y,P,P,", "\tR\t\tG\tB\nY\tY\tP\tP\t", " ; R; ; G; B\n Y; Y; P; P; ", ",R,,G,B\nY,,Y,,P,,P,,."]
    {
        assert_eq!(painting_of("", rows), clean, "{rows}");
    }
    let short = "board.short_rows = true";
    assert_eq!(painting_of(short, "R,,G,G,B\nY,Y,P,P,"), painting_of(short, "R . G G B\n Y Y P P"));
}

#[test]
fn a_row_of_blanks_is_a_row_where_the_picture_needs_it() {
    let jelly =
        |rows| painting_of(&format!("kind = 'match3'\nboard.jelly = {rows}"), "? ? ? ?\n? ? ? ?\n? ? ? ?").jelly;
    assert_eq!(jelly("[',,,', ',1,2,', ',,,']"), jelly("['. . . .', '. 1 2 .', '. . . .']"));
}

#[test]
fn blanks_are_only_spacing_in_a_picture_that_reads_without_them() {
    assert_eq!(painting_of("", "R,,G,,B,,Y,\n,,,\nR,,G,,B,,Y,"), painting_of("", "R G B Y\nR G B Y"));
}
