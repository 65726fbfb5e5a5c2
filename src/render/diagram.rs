//! A board drawn in characters.
