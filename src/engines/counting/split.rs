//! Splits cases into smaller ones, for threads and for shards. Nothing here depends on the machine.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use crate::kernel::control::TABLE_BUDGET;
use crate::kernel::error::Result;
use crate::problem::effort::Effort;
use crate::problem::geometry::Slot;
use crate::run::shard::Shard;
use crate::search::count::{Case, Enumerator};

/// The most slots that one split decides on; the rest wait in its last part.
const MAX_WIDTH: usize = 32;
/// Cases differ in size, and so many of them even that out.
const CASES_PER_SHARD: usize = 512;
const MAX_CASES: usize = 1 << 18;
/// Splitting ends once the cases list so many slots in all.
const MAX_LISTED: usize = TABLE_BUDGET / 2 / size_of::<Slot>();

/// About `wanted` cases that share out the boards of `cases`, the largest first.
pub fn split<'a>(
    engine: &dyn Enumerator,
    mut cases: Vec<Case<'a>>,
    wanted: usize,
    effort: &mut Effort,
) -> Result<Vec<Case<'a>>> {
    let mut by_size = BTreeMap::new();
    let mut serial = 0_usize;
    let mut listed = 0;
    let listed_by = |case: &Case| case.filled.len() + case.banned.len();
    // Where most parts turn out empty, the number wanted may never be reached.
    for splits_left in (0..=4 * wanted).rev() {
        for case in cases.drain(..) {
            if let Some(mut fork) = engine.fork(&case, effort)? {
                fork.slots.truncate(MAX_WIDTH);
                fork.slots.shrink_to_fit();
                listed += listed_by(&case);
                by_size.insert((Reverse(fork.undecided), serial), (case, fork.slots));
                serial += 1;
            }
        }
        let is_enough = by_size.len() >= wanted || splits_left == 0 || listed > MAX_LISTED;
        let largest = by_size.first_entry().filter(|entry| !entry.get().1.is_empty());
        let Some(largest) = largest.filter(|_| !is_enough) else { break };
        let (case, slots) = largest.remove();
        listed -= listed_by(&case);
        cases.extend((0..slots.len()).map(|at| case.narrowed(&slots[at..=at], &slots[..at])));
        cases.push(case.narrowed(&[], &slots));
    }
    Ok(by_size.into_values().map(|(case, _)| case).collect())
}

/// The cases of `shard`, out of `cases`, which are parts of `whole`. With them comes a digest of
/// the split: shards that have the same one fit together.
pub fn shard_of<'a>(
    engine: &dyn Enumerator,
    whole: &Case,
    cases: Vec<Case<'a>>,
    shard: Shard,
    effort: &mut Effort,
) -> Result<(Vec<Case<'a>>, String)> {
    let cases = split(engine, cases, (CASES_PER_SHARD * shard.of).min(MAX_CASES), effort)?;
    let mut digest = Sha256::new();
    for case in &cases {
        for slots in [&case.filled[whole.filled.len()..], &case.banned[whole.banned.len()..]] {
            digest.update((slots.len() as u64).to_le_bytes());
            for slot in slots {
                digest.update(slot.to_le_bytes());
            }
        }
        digest.update(case.weight.to_le_bytes());
    }
    Ok((shard.deal(cases), format!("{:x}", digest.finalize())))
}
