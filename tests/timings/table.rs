//! Rows of timings, with a column for each size of input.

use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Table(Vec<(String, Vec<f64>)>);

pub fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

impl Table {
    pub fn add(&mut self, name: &str, time: Duration) {
        self.add_number(name, 1000.0 * time.as_secs_f64());
    }

    pub fn add_number(&mut self, name: &str, number: f64) {
        match self.0.iter_mut().find(|(row, _)| row == name) {
            Some((_, numbers)) => numbers.push(number),
            None => self.0.push((name.to_owned(), vec![number])),
        }
    }

    pub fn print(&self, title: &str) {
        println!("\n| {title}, ms | Small | Typical | Large |\n|---|--:|--:|--:|");
        for (name, numbers) in &self.0 {
            let cells = numbers
                .iter()
                .map(|&number| format!(" {number:.*} |", usize::from(number < 10.0 && number.fract() > 0.0)));
            println!("| {name} |{}", cells.collect::<String>());
        }
    }
}
