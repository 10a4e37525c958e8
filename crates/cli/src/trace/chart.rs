//! A population curve as an SVG chart with axes, in bounded memory.

use std::fmt;

use torula::life::Count;
use torula_view::internal::Axis;

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 450.0;

/// The edges of the plot, in pixels.
const LEFT: f64 = 96.0;
const RIGHT: f64 = WIDTH - 40.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = HEIGHT - 56.0;

/// At this many spans, each two are merged. There are then still more spans than pixels.
const MAX_SPANS: usize = 2048;

/// The most steps between the ticks of an axis.
const STEPS: u32 = 8;

/// A generation and its population.
type Sample = (f64, f64);

/// The lowest and the highest of some consecutive samples, so that no peak is lost.
#[derive(Clone, Copy, Debug)]
struct Span([Sample; 2]);

impl Span {
    fn merged(self, Self([low, high]): Self) -> Self {
        let Self([own_low, own_high]) = self;
        Self([
            if low.1 < own_low.1 { low } else { own_low },
            if high.1 >= own_high.1 { high } else { own_high },
        ])
    }
}

#[derive(Debug, Default)]
pub(super) struct Chart {
    /// The generation that is drawn at 0, if the run starts too late to tell its generations apart.
    origin: Count,
    /// The first and the last sample.
    ends: Option<[Sample; 2]>,
    spans: Vec<Span>,
    samples: u64,
    /// A span holds 2 to this power of samples.
    merges: u32,
}

impl Chart {
    pub(super) fn add(&mut self, generation: &Count, population: &Count) {
        if self.samples == 0 && generation.to_f64() >= 1e9 {
            self.origin = generation.clone();
        }
        let [x, y] =
            [&(generation - &self.origin), population].map(|it| it.to_f64().min(Axis::MAX));
        self.ends.get_or_insert([(x, y); 2])[1] = (x, y);
        if self.samples >> self.merges == MAX_SPANS as u64 {
            self.spans = self.spans.chunks(2).map(|pair| pair[0].merged(pair[1])).collect();
            self.merges += 1;
        }
        match self.spans.get_mut((self.samples >> self.merges) as usize) {
            Some(span) => *span = span.merged(Span([(x, y); 2])),
            None => self.spans.push(Span([(x, y); 2])),
        }
        self.samples += 1;
    }

    /// In the order of their generations.
    fn points(&self) -> Vec<Sample> {
        let extremes = self.spans.iter().flat_map(|span| span.0);
        let mut points: Vec<_> = extremes.chain(self.ends.into_iter().flatten()).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points.dedup();
        points
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (points, [first, last]) = (self.points(), self.ends.unwrap_or_default());
        let highest = points.iter().map(|&(_, population)| population).fold(0.0, f64::max);
        let x = Axis::new([first.0, last.0], [LEFT, RIGHT], STEPS);
        let y = Axis::new([0.0, highest], [BOTTOM, TOP], STEPS).up_to_a_tick();

        let font = r#"font-family="sans-serif" font-size="13" text-anchor="middle""#;
        let size = format!(r#"width="{WIDTH}" height="{HEIGHT}""#);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {HEIGHT}" {font}>"#
        )?;
        writeln!(f, r#"<rect {size} fill="white"/>"#)?;
        for (at, label) in x.ticks() {
            writeln!(f, r#"<path d="M{at:.1} {TOP}V{BOTTOM}" stroke="gainsboro"/>"#)?;
            writeln!(f, r#"<text x="{at:.1}" y="{}">{label}</text>"#, BOTTOM + 20.0)?;
        }
        for (at, label) in y.ticks() {
            writeln!(f, r#"<path d="M{LEFT} {at:.1}H{RIGHT}" stroke="gainsboro"/>"#)?;
            let (x, y) = (LEFT - 8.0, at + 4.0);
            writeln!(f, r#"<text x="{x}" y="{y:.1}" text-anchor="end">{label}</text>"#)?;
        }
        writeln!(f, r#"<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="black"/>"#)?;

        let title = match self.origin.is_zero() {
            true => "generation".to_owned(),
            false => format!("generations after {}", self.origin),
        };
        writeln!(f, r#"<text x="{}" y="{}">{title}</text>"#, LEFT.midpoint(RIGHT), HEIGHT - 12.0)?;
        let middle = TOP.midpoint(BOTTOM);
        writeln!(f, r#"<text transform="translate(20 {middle}) rotate(-90)">population</text>"#)?;
        write!(
            f,
            r#"<polyline fill="none" stroke="firebrick" stroke-width="1.5" stroke-linejoin="round" points=""#
        )?;
        for (generation, population) in points {
            write!(f, "{:.1},{:.1} ", x.pixel(generation), y.pixel(population))?;
        }
        writeln!(f, "\"/>\n</svg>")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_curve_keeps_its_ends_and_peaks() {
        let mut chart = Chart::default();
        for generation in 0..100_001u32 {
            let population = [(777, 900), (778, 0)].into_iter().find(|it| it.0 == generation);
            chart
                .add(&generation.into(), &population.map_or(50 + generation % 3, |it| it.1).into());
        }
        let points = chart.points();
        assert!(points.len() <= 2 * MAX_SPANS + 2);
        for point in [(0.0, 50.0), (777.0, 900.0), (778.0, 0.0), (100_000.0, 51.0)] {
            assert!(points.contains(&point), "{point:?}");
        }
    }
}
