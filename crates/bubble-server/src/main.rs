//! The `bubble-server` program.

use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use bubble_server::{Options, Server};
use bubble_storage::Home;
use clap::Parser;

/// Serve Bubbleworks packs to testers, and collect their games.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Port 0 picks a free one. Only this machine can connect, unless another address is given.
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = Options::LISTEN)]
    listen: SocketAddr,
    /// The folder for the database and the owner's token. Without it, one in the user's folder.
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The attempts that one pack takes in a second.
    #[arg(long, value_name = "N", default_value_t = Options::RATE)]
    rate: NonZeroU32,
    /// The size that the database may grow to. One pack's attempts may take a quarter of it.
    #[arg(long, value_name = "MIB", default_value_t = Options::MEBIBYTES)]
    max_size: NonZeroU32,
}

fn main() -> ExitCode {
    let Arguments { listen, data, rate, max_size } = Arguments::parse();
    let usual = Options::of(&Home::of_user());
    let options = Options { listen, data: data.unwrap_or(usual.data), rate, mebibytes: max_size, ..usual };
    let token_file = options.token_file();
    match Server::start(options) {
        Ok(server) => {
            println!("http://{}/", server.address());
            eprintln!("The owner's token is in {}", token_file.display());
            // All that has been acknowledged is on the disk, so it may be stopped in any way.
            loop {
                std::thread::park();
            }
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
