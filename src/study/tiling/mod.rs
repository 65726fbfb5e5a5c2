//! Bounds from the optima of the parts of a tiling.
