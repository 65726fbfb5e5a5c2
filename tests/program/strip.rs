//! The `strip` command, and tiling bounds.
