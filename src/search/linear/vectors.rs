//! Rows of numbers that the processor works through by whole vectors.

/// Such rows are padded to a multiple of this length.
pub const LANES: usize = 16;

/// Numbers that start at a multiple of a vector's size in memory, so that no vector lies in two lines of the cache.
pub struct Aligned {
    padded: Vec<f32>,
    start: usize,
}

impl Aligned {
    pub fn with_capacity(capacity: usize) -> Aligned {
        let mut padded = Vec::<f32>::with_capacity(capacity + LANES);
        let start = padded.as_ptr().align_offset(size_of::<[f32; LANES]>()).min(LANES);
        padded.resize(start, 0.0);
        Aligned { padded, start }
    }

    /// The list to add numbers to.
    pub fn end(&mut self) -> &mut Vec<f32> {
        &mut self.padded
    }

    #[inline(always)]
    pub fn all(&self) -> &[f32] {
        &self.padded[self.start..]
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> &mut [f32] {
        &mut self.padded[self.start..]
    }
}

#[inline(always)]
pub fn subtract(from: &mut [f32], times: f32, other: &[f32]) {
    for (from, other) in from.iter_mut().zip(other) {
        *from -= times * other;
    }
}

#[inline(always)]
pub fn vectors(row: &[f32]) -> std::slice::Iter<'_, [f32; LANES]> {
    row.as_chunks().0.iter()
}
