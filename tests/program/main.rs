//! Tests of the `bezzel` program, in one binary so that it is linked once.

mod commands;
mod count;
mod explain;
mod export;
mod faults;
mod files;
mod layout;
mod manual;
mod pattern;
mod pictures;
mod published;
mod shards;
mod strip;
mod support;
