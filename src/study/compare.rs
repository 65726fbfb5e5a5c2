//! Constructions set against bounds.
