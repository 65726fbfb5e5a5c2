//! The commands that the manual shows give the output that it shows.
