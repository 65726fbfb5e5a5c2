//! Parts of a count or a sweep, stored as files and joined again.
