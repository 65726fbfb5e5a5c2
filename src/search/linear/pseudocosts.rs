//! How far fixing each variable has lowered the bound, for each unit that it moved.

/// The trials in each direction after which a variable's averages are trusted.
const ENOUGH: f64 = 2.0;

#[derive(Clone, Copy, Default)]
struct Average {
    total: f64,
    count: f64,
}

pub struct Pseudocosts {
    /// For each variable, down and then up.
    own: Vec<[Average; 2]>,
    overall: [Average; 2],
}

impl Pseudocosts {
    pub fn new(variables: usize) -> Pseudocosts {
        Pseudocosts {
            own: vec![Default::default(); variables],
            overall: [Average { total: 1.0, count: 1.0 }; 2],
        }
    }

    /// Notes that moving `variable` from `was` to `value` lowered the bound by `drop`.
    pub fn learn(&mut self, variable: usize, was: f64, value: bool, drop: f64) {
        let distance = if value { 1.0 - was } else { was };
        if let Some(own) =
            self.own.get_mut(variable).filter(|_| distance >= 1e-3 && drop.is_finite())
        {
            for average in [&mut own[usize::from(value)], &mut self.overall[usize::from(value)]] {
                average.total += drop.max(0.0) / distance.max(0.05);
                average.count += 1.0;
            }
        }
    }

    pub fn is_known(&self, variable: usize) -> bool {
        self.own[variable].iter().all(|average| average.count >= ENOUGH)
    }

    /// The product of the drops expected on both sides of a variable that has this value.
    pub fn merit(&self, (variable, value): (usize, f64)) -> f64 {
        let expected = |side: usize, distance: f64| {
            let own = self.own[variable][side];
            let average = if own.count > 0.0 { own } else { self.overall[side] };
            (average.total / average.count * distance).max(1e-4)
        };
        expected(0, value) * expected(1, 1.0 - value)
    }
}
