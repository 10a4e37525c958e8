//! Axes whose ticks are round numbers.

/// The least of 1, 2 or 5 times a power of ten that is at least 1 and at least `least`.
pub(crate) fn round_step(least: f64) -> f64 {
    let power = 10f64.powi(least.max(1.0).log10() as i32);
    [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&it| it >= least).unwrap_or(10.0 * power)
}

/// Maps whole numbers from 0 up to pixels.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    values: [f64; 2],
    pixels: [f64; 2],
    step: f64,
}

impl Axis {
    /// The highest number that an axis can be fitted to.
    pub const MAX: f64 = 1e307;

    /// From the lowest value to the highest, in at most so many steps.
    pub fn new([low, high]: [f64; 2], pixels: [f64; 2], steps: u32) -> Self {
        let step = round_step((high - low) / f64::from(steps));
        Self { values: [low, high.max(low + 1.0)], pixels, step }
    }

    /// Lengthens it to end at a tick.
    #[must_use]
    pub fn up_to_a_tick(mut self) -> Self {
        self.values[1] = (self.values[1] / self.step).ceil() * self.step;
        self
    }

    /// Where a value lies.
    pub fn pixel(&self, value: f64) -> f64 {
        let ([low, high], [start, end]) = (self.values, self.pixels);
        // Far from 0, the two ends may be the same float.
        start + (value - low) / (high - low).max(1.0) * (end - start)
    }

    /// The pixel and the label of each tick. There are none if floats cannot tell them apart.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let [low, high] = self.values.map(|value| value / self.step);
        let steps = (high < 1e15).then_some(low.ceil() as u64..=high as u64);
        steps.into_iter().flatten().map(move |steps| {
            let value = steps as f64 * self.step;
            let is_short = self.step < 1e7 || steps == 0;
            let digits = high.log10().max(1.0) as usize;
            (
                self.pixel(value),
                if is_short { format!("{value}") } else { format!("{value:.digits$e}") },
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_numbers() {
        let labels = |values| {
            let axis = Axis::new(values, [0.0, 1.0], 8);
            axis.ticks().map(|(_, label)| label).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels([0.0, 130.0]), "0 20 40 60 80 100 120");
        assert_eq!(labels([7.0, 7.0]), "7 8");
        assert_eq!(labels([0.0, 1.1e12]), "0 2.0e11 4.0e11 6.0e11 8.0e11 1.0e12");
        assert_eq!(labels([1e30, 1e30]), "");
    }
}
