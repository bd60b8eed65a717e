//! Counting values in a bounded space, however many there are.

/// Values below this are kept exactly; larger ones keep their first four digits.
const EXACT: u64 = 10_000;

/// How often each value occurred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    /// In order of value.
    counts: Vec<(u64, u32)>,
}

impl Histogram {
    pub(crate) fn add(&mut self, value: u64, times: u32) {
        let value = (value / EXACT).checked_ilog10().map_or(value, |digits| value - value % 10u64.pow(digits + 1));
        match self.counts.binary_search_by_key(&value, |entry| entry.0) {
            Ok(index) => self.counts[index].1 += times,
            Err(index) => self.counts.insert(index, (value, times)),
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(value, times)| self.add(value, times));
    }

    /// Each value and how often it occurred, least first.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u32)> {
        self.counts.iter().copied()
    }

    pub fn total(&self) -> u32 {
        self.up_to(u64::MAX)
    }

    /// How many values are no more than `most`.
    pub fn up_to(&self, most: u64) -> u32 {
        self.iter().take_while(|&(value, _)| value <= most).map(|(_, times)| times).sum()
    }

    /// The least value that a share of `among` are within. `None` if too few were counted.
    pub fn quantile(&self, share: f64, among: u32) -> Option<u64> {
        let mut wanted = (share * f64::from(among)).ceil().max(1.0) as u32;
        let reached = self.iter().find(|&(_, times)| {
            wanted = wanted.saturating_sub(times);
            wanted == 0
        });
        reached.map(|(value, _)| value)
    }

    /// Counts in at most `most` bars of equal width, with the first value of each and the width.
    pub fn bars(&self, most: u64) -> (Vec<(u64, u32)>, u64) {
        let (Some(&(least, _)), Some(&(greatest, _))) = (self.counts.first(), self.counts.last()) else {
            return (Vec::new(), 1);
        };
        let width = (greatest - least) / most + 1;
        let mut bars: Vec<(u64, u32)> = (least..=greatest).step_by(width as usize).map(|first| (first, 0)).collect();
        self.iter().for_each(|(value, times)| bars[((value - least) / width) as usize].1 += times);
        (bars, width)
    }
}
