//! The scale and ticks of one axis of a plot.

/// A range of values, a little wider than the data, laid along a stretch of the scene.
pub struct Axis {
    least: f64,
    span: f64,
    from: f32,
    to: f32,
    /// Between ticks: 1, 2 or 5 times a power of ten.
    step: f64,
}

impl Axis {
    const MAX_TICKS: f64 = 12.0;

    pub fn new(values: impl Iterator<Item = f64>, from: f32, to: f32) -> Axis {
        let values: Vec<f64> = values.collect();
        let end = |pick: fn(f64, f64) -> f64| values.iter().copied().reduce(pick).unwrap_or(0.0);
        let least = end(f64::min);
        let most = end(f64::max);
        let margin = if most > least { (most - least) * 0.04 } else { 1.0 };
        let margin = margin.max(most.abs() * 1e-12);
        let span = most - least + 2.0 * margin;
        let finest = if values.iter().all(|value| value.fract() == 0.0) { 1.0 } else { 0.0 };
        let wanted = (span / Axis::MAX_TICKS).max(finest);
        let power = 10f64.powf(wanted.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&s| s >= wanted);
        Axis { least: least - margin, span, from, to, step: step.unwrap_or(10.0 * power) }
    }

    pub fn place(&self, value: f64) -> f32 {
        self.from + (self.to - self.from) * ((value - self.least) / self.span) as f32
    }

    /// The place and label of each multiple of the step.
    pub fn ticks(&self) -> impl Iterator<Item = (f32, String)> {
        let places = (-self.step.log10().floor()).max(0.0) as usize;
        let first = (self.least / self.step).ceil();
        let values = (0..=Axis::MAX_TICKS as u32).map(move |n| (first + f64::from(n)) * self.step);
        let within = values.filter(|&value| value <= self.least + self.span);
        within.map(move |value| (self.place(value), format!("{:.places$}", value + 0.0)))
    }
}
