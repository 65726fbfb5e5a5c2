//! The way back from a state to one board that leads to it.

/// Room for a choice of each type, and of none.
const CHOICE_BITS: u32 = 7;
/// Fewer links than this are not worth thinning.
const FEW_LINKS: usize = 1 << 22;

/// A state of the stage before, and the choice that was made there.
#[derive(Clone, Copy, Default)]
pub struct Link(u32);

impl Link {
    /// The memory budget keeps `parent` small enough.
    #[inline(always)]
    pub fn new(parent: usize, choice: usize) -> Link {
        Link((parent << CHOICE_BITS | choice) as u32)
    }

    fn parent(self) -> usize {
        (self.0 >> CHOICE_BITS) as usize
    }

    fn choice(self) -> usize {
        self.0 as usize % (1 << CHOICE_BITS)
    }
}

/// For each stage, a link for each of its states that a present one may stem from.
#[derive(Default)]
pub struct Trail {
    stages: Vec<Vec<Link>>,
    links: usize,
    links_after_thinning: usize,
}

impl Trail {
    pub fn push(&mut self, links: Vec<Link>) {
        self.links += links.len();
        self.stages.push(links);
        if self.links > FEW_LINKS.max(2 * self.links_after_thinning) {
            self.thin();
        }
    }

    pub fn bytes(&self) -> usize {
        self.links * size_of::<Link>()
    }

    /// The choice at each stage that leads to the present state of this number.
    pub fn choices(&self, mut state: usize) -> Vec<usize> {
        let mut choices = vec![0; self.stages.len()];
        for (choice, links) in choices.iter_mut().zip(&self.stages).rev() {
            *choice = links[state].choice();
            state = links[state].parent();
        }
        choices
    }

    /// Forgets the states that no present one stems from, which is nearly all of the older ones.
    fn thin(&mut self) {
        for later in (1..self.stages.len()).rev() {
            let mut new_places = vec![None; self.stages[later - 1].len()];
            let (earlier, rest) = self.stages.split_at_mut(later);
            let mut kept = Vec::new();
            for link in &mut rest[0] {
                let place = new_places[link.parent()].get_or_insert_with(|| {
                    kept.push(earlier[later - 1][link.parent()]);
                    kept.len() as u32 - 1
                });
                *link = Link::new(*place as usize, link.choice());
            }
            earlier[later - 1] = kept;
        }
        self.links = self.stages.iter().map(Vec::len).sum();
        self.links_after_thinning = self.links;
    }
}
