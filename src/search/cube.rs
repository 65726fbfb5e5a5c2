//! The parts into which the search for a best board is split, for threads, checkpoints and shards.

use serde::{Deserialize, Serialize};

use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::ilp::Decision;
use crate::problem::instance::Map;

/// A subtree of one search. The numbers are those of that search's own variables.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cube {
    pub ones: Vec<u32>,
    pub zeros: Vec<u32>,
    /// A search on the LP has these in place of ones and zeros, since their order matters to it.
    pub decisions: Vec<Decision>,
    /// The symmetries by which boards of the cube may be skipped, by their places in the group.
    pub maps: Vec<u32>,
    /// No board of the cube scores more.
    pub bound: i64,
    /// About what share of the whole search it is.
    pub share: f64,
}

impl Cube {
    pub fn new(ones: Vec<u32>, zeros: Vec<u32>, maps: &[&Map], share: f64) -> Cube {
        let maps = maps.iter().map(|map| map.place).collect();
        Cube { ones, zeros, decisions: Vec::new(), maps, bound: i64::MAX, share }
    }

    /// The whole search.
    pub fn root(maps: &[&Map]) -> Cube {
        Cube::new(Vec::new(), Vec::new(), maps, 1.0)
    }

    pub fn symmetries<'a>(&self, group: &'a [Map]) -> Vec<&'a Map> {
        self.maps.iter().map(|&place| &group[place as usize]).collect()
    }
}

/// A depth-first search for better boards, in one cube at a time.
pub trait Walker: Send {
    /// Drops what is left of the last cube, and starts on this one.
    fn enter(&mut self, cube: &Cube, effort: &mut Effort) -> Result<()>;

    /// Searches on. If that ends, the cube has no board that beats the best one.
    fn explore(&mut self, effort: &mut Effort) -> Attempt<()>;

    /// Cubes that hold all that is left, the one that it would take last first.
    fn rest(&self) -> Vec<Cube>;

    /// Gives a large part of what is left away, but not all.
    fn shed(&mut self) -> Option<Cube>;
}
