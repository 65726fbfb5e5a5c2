//! Boards that the checker must reject or accept.
