//! The best construction for a model.
