//! How well a fitted bot predicts simulated players: `cargo bench -p bubble-bot --bench fit`.

#[path = "../tests/support/people.rs"]
mod people;

use std::time::Instant;

use bubble_bot::Bot;

use crate::people::{Person, campaign, error};

/// Of every five levels. The fitting's constants were not chosen by its error on the unseen ones.
const SEEN: [usize; 3] = [0, 1, 3];
const UNSEEN: usize = 2;

fn main() {
    let levels = campaign();
    let every_fifth = |first: usize| levels.iter().skip(first).step_by(5).cloned().collect::<Vec<_>>();
    let unseen = every_fifth(UNSEEN);
    println!(
        "| Simulated player | Its win rate | Error of `casual` | Error of each fit | Slowest fit |\n|---|--:|--:|--:|--:|"
    );
    for person in Person::ALL {
        let rates = person.win_rates(&unseen, 1000);
        let (mut errors, mut slowest) = (Vec::new(), 0f64);
        for index in SEEN {
            let start = Instant::now();
            let fit = person.fitted(&every_fifth(index), 20 + index as u32);
            slowest = slowest.max(start.elapsed().as_secs_f64());
            errors.push(format!("{:.1}", error(Bot::Custom(fit.skill), &unseen, &rates)));
        }
        let (rate, casual) =
            (100.0 * rates.iter().sum::<f64>() / rates.len() as f64, error(Bot::Casual, &unseen, &rates));
        println!("| {person:?} | {rate:.0}% | {casual:.1} | {} | {slowest:.1} s |", errors.join(", "));
    }
}
