//! Constructions as text and JSON.
