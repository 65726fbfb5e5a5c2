//! The engines that divide a problem into smaller ones, and have a team solve each.

pub mod cases;
pub mod parts;
