//! An explanation as a document. It is composed once, and each format writes it out.

mod chapters;
mod document;
mod families;
mod figures;
mod html;
mod json;
mod latex;
mod markdown;
mod notation;
mod playground;
mod proof;
#[cfg(test)]
mod tests;
mod text;

pub use html::html;
pub use json::json;
pub use latex::latex;
pub use markdown::markdown;
pub use text::text;
