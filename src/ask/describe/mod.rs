//! What a front end needs to know of a model, and of the bundled ones.

pub mod question;
