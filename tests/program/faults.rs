//! Limits, interrupts and failing output.
