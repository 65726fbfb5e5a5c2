//! Exact arithmetic and linear expressions, from text.
