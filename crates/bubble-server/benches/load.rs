//! How many attempts the server takes in a second, and in how much memory: `cargo bench -p bubble-server`.
//! The clients share this machine with it.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/server/rig.rs"]
mod rig;

use std::time::Instant;

use crate::rig::{Rig, attempt};

const ATTEMPTS: u32 = 20_000;
const CLIENTS: usize = 64;

fn main() {
    for (name, level) in [
        ("shooter", include_str!("../../../levels/3-kelp/07-giant-kelp.toml")),
        ("match-3", include_str!("../../../levels/3-kelp/08-tangled.toml")),
    ] {
        let rig = Rig::new(&["--rate", "1000000"]);
        let code = rig.publish("load", level);
        let lines: Vec<String> = (0..ATTEMPTS).map(|number| attempt("load", level, number).to_line()).collect();
        let start = Instant::now();
        std::thread::scope(|scope| {
            for share in lines.chunks(lines.len().div_ceil(CLIENTS)) {
                scope.spawn(|| share.iter().for_each(|line| assert_eq!(rig.send(&code, line).0, 201)));
            }
        });
        let rate = f64::from(ATTEMPTS) / start.elapsed().as_secs_f64();
        assert_eq!(rig.results(&code).len(), lines.len());
        let status = std::fs::read_to_string(format!("/proc/{}/status", rig.program.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
        println!(
            "{name}: {rate:.0} attempts a second, of {} bytes; peak memory {peak}",
            lines.concat().len() / lines.len()
        );
    }
}
