//! The total population of many periodic bodies, at a cost that does not grow with their number.

/// For each period that occurs, the total at each time from 0 up to that period.
#[derive(Clone, Debug, Default)]
pub(crate) struct Populations(Vec<Vec<u64>>);

impl Populations {
    /// Adds a body that is in the first of these phases at time `start`.
    pub(crate) fn add(&mut self, phases: &[u64], start: u64) {
        let period = phases.len();
        let index = self.0.iter().position(|totals| totals.len() == period).unwrap_or_else(|| {
            self.0.push(vec![0; period]);
            self.0.len() - 1
        });
        for (population, time) in phases.iter().zip(start..) {
            self.0[index][(time % period as u64) as usize] += population;
        }
    }

    pub(crate) fn at(&self, time: i64) -> u64 {
        self.0.iter().map(|totals| totals[time.rem_euclid(totals.len() as i64) as usize]).sum()
    }

    pub(crate) fn periods(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|totals| totals.len() as u64)
    }
}
