//! Exact counting and listing.
