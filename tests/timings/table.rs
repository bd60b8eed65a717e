//! Rows of timings, with a column for each size of input.

use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Table(Vec<(String, Vec<String>)>);

pub fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn milliseconds(time: Duration) -> String {
    match 1000.0 * time.as_secs_f64() {
        ..0.05 => "<0.05".to_owned(),
        time @ ..9.95 => format!("{time:.1}"),
        time => format!("{time:.0}"),
    }
}

impl Table {
    pub fn add(&mut self, name: &str, time: Duration) {
        self.add_text(name, milliseconds(time));
    }

    pub fn add_both(&mut self, name: &str, one: Duration, other: Duration) {
        self.add_text(name, format!("{} / {}", milliseconds(one), milliseconds(other)));
    }

    pub fn add_text(&mut self, name: &str, cell: String) {
        match self.0.iter_mut().find(|(row, _)| row == name) {
            Some((_, cells)) => cells.push(cell),
            None => self.0.push((name.to_owned(), vec![cell])),
        }
    }

    pub fn print(&self, title: &str) {
        println!("\n| {title}, ms | Small | Typical | Large |\n|---|--:|--:|--:|");
        for (name, cells) in &self.0 {
            println!("| {name} | {} |", cells.join(" | "));
        }
    }
}
