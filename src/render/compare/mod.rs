//! Constructions against bounds, as tables and a plot.
