//! What the command says, word for word. `INSTA_UPDATE=always` takes new texts.

use crate::shell::{PAIR, Shell};

const MISTAKES: [(&str, &str); 10] = [
    ("pack/cell.toml", "[board]\nrows = 'R R X G'\n"),
    ("pack/key.toml", "colors = 9\n[board]\nrandom_rows = 2\n[rules]\nmove = 5\n"),
    ("pack/length.toml", "[board]\nrows = ['R R G G', ' R G']\n"),
    ("pack/floating.toml", "[board]\nrows = ['R R . . .', ' . . . G .']\n"),
    ("pack/queue.toml", "board.random_rows = 2\nrules.queue = 'R # G'\n"),
    ("pack/quotes.toml", "name = “Reef”\nboard.random_rows = 2\n"),
    ("pack/rescue.toml", "board.random_rows = 2\ngoal.rescue = true\n"),
    ("pack/stars.toml", "board.random_rows = 2\nstars.score = [900, 100]\n"),
    ("pack/future.toml", "format = 99\nboard.random_rows = 2\n"),
    ("pack/notepad.toml.txt", PAIR),
];

/// Each command, what it printed and how it ended.
fn transcript(shell: &Shell, commands: &[&str]) -> String {
    let each = commands.iter().map(|command| {
        let run = shell.run(command);
        format!("$ bubble {command}\n{}{}[exit {}]\n\n", run.out, run.err, run.status)
    });
    each.collect::<String>().replace('\\', "/")
}

#[test]
fn mistakes_in_levels() {
    insta::assert_snapshot!(transcript(&Shell::with(&MISTAKES), &["check pack"]));
}

#[test]
fn games() {
    let gems = "kind = 'match3'\nboard.rows = ['R R G', 'G B R', 'B G Y']\nrules.moves = 5\ngoal.score = 900\n";
    let commands = ["play pair.toml --seed 1 --moves 'swap 40 0'", "play gems.toml --seed 1 --moves 1,3:2,3"];
    insta::assert_snapshot!(transcript(&Shell::with(&[("pair.toml", PAIR), ("gems.toml", gems)]), &commands));
}

#[test]
fn refusals() {
    let commands = [
        "play pair.toml --seed 1 --moves 99",
        "render pair.toml --out notes",
        "replay notes",
        "import notes --out pack",
        "generate --kind shooter --columns 30",
    ];
    insta::assert_snapshot!(transcript(&Shell::with(&[("pair.toml", PAIR), ("notes", "My notes")]), &commands));
}
