//! A largest matching between the two kinds of diagonal, by augmenting paths on bit masks.

pub const LINES: usize = 64;

/// For each diagonal of the first kind, those of the second that it meets in a cell to be covered.
pub type Edges = [u64; LINES];

#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

#[derive(Clone, Copy)]
pub struct Matching {
    /// The diagonals of each kind that have edges and no piece, and those that are matched.
    pub live: [u64; 2],
    pub matched: [u64; 2],
    /// The partner of each matched diagonal, by kind.
    pub mates: [[u8; LINES]; 2],
}

impl Matching {
    pub const EMPTY: Matching = Matching { live: [0; 2], matched: [0; 2], mates: [[0; LINES]; 2] };

    /// Puts a piece on a diagonal, whose edges are then covered.
    #[inline(always)]
    pub fn cover(&mut self, kind: usize, line: usize) {
        self.live[kind] &= !(1 << line);
        if self.matched[kind] >> line & 1 == 1 {
            self.matched[kind] &= !(1 << line);
            self.matched[1 - kind] &= !(1 << self.mates[kind][line]);
        }
    }

    /// Makes the matching a largest one, unless it passes `most` edges first.
    #[inline(always)]
    pub fn grow(&mut self, edges: &Edges, most: usize) {
        let mut unseen = self.live[1];
        let mut came_from = [0; LINES];
        for start in members(self.live[0] & !self.matched[0]) {
            if self.matched[0].count_ones() as usize > most {
                return;
            }
            let mut waiting = 1_u64 << start;
            while let Some(from) = members(waiting).next() {
                let reached = edges[from] & unseen;
                if let Some(free) = members(reached & !self.matched[1]).next() {
                    self.flip(start, from, free, &came_from);
                    unseen = self.live[1];
                    break;
                }
                waiting = waiting & (waiting - 1);
                unseen -= reached;
                for to in members(reached) {
                    came_from[to] = from as u8;
                    waiting |= 1 << self.mates[1][to];
                }
            }
        }
    }

    /// Matches `from` with the free diagonal `to`, and passes its old partner back along the path.
    #[inline(always)]
    fn flip(&mut self, start: usize, mut from: usize, mut to: usize, came_from: &[u8; LINES]) {
        self.matched = [self.matched[0] | 1 << start, self.matched[1] | 1 << to];
        loop {
            let old = usize::from(std::mem::replace(&mut self.mates[0][from], to as u8));
            self.mates[1][to] = from as u8;
            if from == start {
                return;
            }
            from = came_from[old].into();
            to = old;
        }
    }

    /// The fewest pieces that can cover the matched edges.
    #[inline(always)]
    pub fn pieces_needed(&self, colours: &[u64]) -> usize {
        colours
            .iter()
            .map(|colour| (colour & self.matched[0]).count_ones().div_ceil(2) as usize)
            .sum()
    }

    /// The diagonals of each kind that are in every largest matching. A piece on any other takes
    /// no edge off the bound there.
    #[inline(always)]
    pub fn essential(&self, edges: &Edges) -> [u64; 2] {
        let mut essential = self.matched;
        let mut waiting = self.live[0] & !self.matched[0];
        while let Some(from) = members(waiting).next() {
            let mates = members(edges[from] & self.matched[1])
                .fold(0, |set, to| set | 1 << self.mates[1][to]);
            waiting = (waiting & (waiting - 1)) | (mates & essential[0]);
            essential[0] &= !mates;
        }
        loop {
            let before = essential[1];
            for to in members(before) {
                let has_other =
                    edges[usize::from(self.mates[1][to])] & self.live[1] & !essential[1] != 0;
                essential[1] &= !(u64::from(has_other) << to);
            }
            if essential[1] == before {
                return essential;
            }
        }
    }
}
