//! How far fixing each variable has lowered the bound, for each unit that it moved.

/// The trials in each direction after which a variable's averages are trusted.
const ENOUGH: f64 = 2.0;

/// The averages are of about so many of the last trials, since the search moves on.
const MEMORY: f64 = 30.0;

/// A total, and of how many.
type Average = (f64, f64);

pub struct Pseudocosts {
    /// For each variable, down and then up.
    own: Vec<[Average; 2]>,
    overall: [Average; 2],
}

impl Pseudocosts {
    pub fn new(variables: usize) -> Pseudocosts {
        Pseudocosts { own: vec![Default::default(); variables], overall: [(1.0, 1.0); 2] }
    }

    /// Notes that moving `variable` from `was` to `value` lowered the bound by `drop`.
    pub fn learn(&mut self, variable: usize, was: f64, value: bool, drop: f64) {
        let (side, distance) = if value { (1, 1.0 - was) } else { (0, was) };
        if variable < self.own.len() && distance >= 1e-3 && drop.is_finite() {
            for (total, count) in [&mut self.own[variable][side], &mut self.overall[side]] {
                let kept = (MEMORY / *count).min(1.0);
                *total = kept * *total + drop.max(0.0) / distance.max(0.05);
                *count = kept * *count + 1.0;
            }
        }
    }

    pub fn is_known(&self, variable: usize) -> bool {
        self.own[variable].iter().all(|&(_, count)| count >= ENOUGH)
    }

    /// The product of the drops expected on both sides of a variable that has this value.
    pub fn merit(&self, (variable, value): (usize, f64)) -> f64 {
        let expected = |side: usize, distance: f64| {
            let own = self.own[variable][side];
            let (total, count) = if own.1 > 0.0 { own } else { self.overall[side] };
            (total / count * distance).max(1e-4)
        };
        expected(0, value) * expected(1, 1.0 - value)
    }
}
