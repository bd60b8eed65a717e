//! How much a level's win rate differs from one deal to another.

use bubble_model::Level;
use rayon::prelude::*;

use crate::playtest::{GROUP, Playtest, Shared};

/// The deals that are played at a time, and the most times.
const DEALS: u32 = 48;
const ROUNDS: u32 = 4;

/// The win rates of a hard deal and an easy one: a tenth of deals are about as hard or harder, and a tenth easier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DealSpread {
    pub hard: f64,
    pub easy: f64,
    /// The share of the variance of games' results that lies between deals, rather than within them.
    pub(crate) decided: f64,
}

/// Plays groups of games that each have one deal.
#[derive(Clone, Copy)]
pub(crate) struct Deals<'a> {
    pub playtest: Playtest,
    pub level: &'a Level,
    /// What counts as a deal.
    pub shared: Shared,
    pub go_on: &'a (dyn Fn(u32) -> bool + Sync),
}

impl Deals<'_> {
    /// `None` for a level that has only one deal, or games that do not end.
    pub fn spread(self) -> Option<DealSpread> {
        self.win_rates(0).map(spread_of)
    }

    /// The same, but only if deals decide more than a share of the result. It plays more while that is in doubt.
    pub fn spread_over(self, share: f64) -> Option<DealSpread> {
        let mut rates = Vec::new();
        for round in 0..ROUNDS {
            rates.extend(self.win_rates(round)?);
            let standard_error = (2.0 / rates.len() as f64).sqrt() * (share + 1.0 / f64::from(GROUP));
            if (spread_of(rates.clone()).decided - share).abs() > 1.5 * standard_error {
                break;
            }
        }
        Some(spread_of(rates)).filter(|spread| spread.decided > share)
    }

    fn win_rates(self, round: u32) -> Option<Vec<f64>> {
        if self.level.is_fixed() {
            return None;
        }
        let play = |deal: u32| {
            let tally =
                self.playtest.run_sharing(self.level, deal * GROUP..(deal + 1) * GROUP, self.go_on, self.shared);
            (tally.finished() == GROUP).then(|| tally.win_rate())
        };
        (round * DEALS..(round + 1) * DEALS).into_par_iter().map(play).collect()
    }
}

/// Part of the difference between the rates is the luck of each one's few games, and that is taken out.
fn spread_of(mut rates: Vec<f64>) -> DealSpread {
    rates.sort_by(f64::total_cmp);
    let deals = rates.len() as f64;
    let mean = rates.iter().sum::<f64>() / deals;
    let seen = rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / (deals - 1.0);
    if seen == 0.0 {
        return DealSpread { hard: mean, easy: mean, decided: 0.0 };
    }
    let luck = rates.iter().map(|rate| rate * (1.0 - rate) / f64::from(GROUP - 1)).sum::<f64>() / deals;
    let variance = (seen - luck).max(0.0);
    let true_rate = |rate: f64| mean + (rate - mean) * (variance / seen).sqrt();
    let tenth = rates.len() / 10;
    DealSpread {
        hard: true_rate(rates[tenth]),
        easy: true_rate(rates[rates.len() - 1 - tenth]),
        decided: variance / (mean * (1.0 - mean)),
    }
}
