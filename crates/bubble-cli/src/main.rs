//! The `bubble` command: one module for each subcommand.

mod check;
mod compare;
mod export;
mod fit;
mod generate;
mod html;
mod import;
mod json;
mod link;
mod load;
mod output;
mod play;
mod playtest;
mod prove;
mod render;
mod replay;
mod report;
mod results;
mod save;
mod schema;
mod solve;
mod summary;
mod transcript;
mod tune;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

/// Check, play, playtest and draw Bubbleworks levels, with no window.
///
/// The exit status is 0 if all is well, 1 for a bad level, move or replay or for no solution found, and 2 for bad usage.
#[derive(Parser)]
#[command(name = "bubble", version)]
enum Command {
    Check(check::Check),
    Play(play::Play),
    Replay(replay::Replay),
    Import(import::Import),
    Export(export::Export),
    Link(link::Link),
    Render(render::Render),
    Playtest(playtest::Playtest),
    Solve(solve::Solve),
    Prove(prove::Prove),
    Tune(tune::Tune),
    Generate(generate::Generate),
    Results(results::Results),
    Fit(fit::Fit),
    Compare(compare::Compare),
    Schema(schema::Schema),
    /// Print a script that makes a shell complete this command.
    Completions {
        shell: Shell,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(check) => check.run(),
        Command::Play(play) => play.run(),
        Command::Replay(replay) => replay.run(),
        Command::Import(import) => import.run(),
        Command::Export(export) => export.run(),
        Command::Link(link) => link.run(),
        Command::Render(render) => render.run(),
        Command::Playtest(playtest) => playtest.run(),
        Command::Solve(solve) => solve.run(),
        Command::Prove(prove) => prove.run(),
        Command::Tune(tune) => tune.run(),
        Command::Generate(generate) => generate.run(),
        Command::Results(results) => results.run(),
        Command::Fit(fit) => fit.run(),
        Command::Compare(compare) => compare.run(),
        Command::Schema(schema) => schema.run(),
        Command::Completions { shell } => completions(shell),
    };
    output::end_progress();
    outcome.map_or_else(|error| output::failure(&error), |()| ExitCode::SUCCESS)
}

fn completions(shell: Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "bubble", &mut script);
    output::print(String::from_utf8(script)?.trim_end())
}
