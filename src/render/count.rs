//! Counts as text and JSON.
