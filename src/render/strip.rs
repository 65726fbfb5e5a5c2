//! Strip formulas as text and JSON.
