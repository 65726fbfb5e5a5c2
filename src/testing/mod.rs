//! Random models and brute force, which every engine is tested against.
