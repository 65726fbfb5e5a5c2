//! How many placements there are, and which.
