//! Construction files as placements.
