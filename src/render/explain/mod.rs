//! A formulation as a lecture would write it.
