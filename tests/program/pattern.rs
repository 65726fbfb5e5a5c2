//! The `pattern` and `compare` commands.
