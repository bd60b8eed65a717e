//! The `bubble` command, from its start to its exit.

use std::process::Command;

use crate::inputs::Inputs;
use crate::programs::program;
use crate::table::{Table, timed};

pub fn time(inputs: &Inputs, table: &mut Table) {
    let (columns, rows) = inputs.size.shooter;
    for arguments in [
        "check shooter.toml",
        "check pack",
        "export pack --out pack.zip",
        "check pack.zip",
        "link shooter.toml --site=https://example.org/",
        "play shooter.toml --moves=0",
        "play gems.toml",
        "replay game.replay",
        "import set --out imported",
        "render shooter.toml --out picture.png",
        "playtest shooter.toml",
        "playtest gems.toml",
        "playtest pack",
        "playtest pack --games 100 --html page.html",
        "solve shooter.toml --seed 1",
        "solve gems.toml --seed 1",
        "tune shooter.toml --win-rate 60",
        "tune gems.toml --win-rate 60",
        "generate",
        "schema",
    ] {
        let mut command = Command::new(program("bubble"));
        command.args(arguments.split(' ')).current_dir(inputs.path(""));
        if arguments == "generate" {
            command.args([format!("--columns={columns}"), format!("--rows={rows}")]);
        }
        let name = arguments
            .split(" --")
            .take_while(|part| !["out", "seed", "site"].iter().any(|option| part.starts_with(option)))
            .collect::<Vec<_>>()
            .join(" --");
        table.add(&format!("`{name}`"), timed(|| assert!(command.output().unwrap().status.success(), "{arguments}")));
    }
}
