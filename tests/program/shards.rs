//! Shards, `merge` and the cluster recipes.
