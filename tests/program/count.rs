//! The `count` and `list` commands.
