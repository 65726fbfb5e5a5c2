//! Searches for the best board that race HiGHS.
