//! How work is shared among threads and machines, and how what it finds is kept.

pub mod grounds;
pub mod journal;
pub mod ledger;
pub mod parallel;
pub mod pool;
pub mod record;
pub mod schedule;
pub mod shard;
