//! The list of engines, as a user sees it.

use crate::engines::team::{Gives, Listing};
use crate::search::count::Counting;

/// One of the [`engines`].
#[derive(Clone, Copy, Debug)]
pub struct EngineInfo(&'static Listing);

/// Every engine, in the order in which they are first asked.
pub fn engines() -> impl Iterator<Item = EngineInfo> {
    crate::engines::ENGINES.iter().map(EngineInfo)
}

impl EngineInfo {
    /// The name that parses to its [`Engine`](crate::Engine).
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// What a result's `proved_by` calls it.
    pub fn title(self) -> &'static str {
        self.0.title
    }

    /// The models that it suits, in a few words.
    pub fn suits(self) -> &'static str {
        self.0.suits
    }

    /// Some of `boards`, `bounds`, `counts` and `lists`.
    pub fn gives(self) -> Vec<&'static str> {
        let gives = [
            ("boards", matches!(self.0.gives, Gives::Boards | Gives::BoardsAndBounds)),
            ("bounds", matches!(self.0.gives, Gives::Bounds | Gives::BoardsAndBounds)),
            ("counts", self.0.counting.is_some()),
            ("lists", self.0.counting.is_some_and(Counting::lists)),
        ];
        gives.into_iter().filter_map(|(what, is_given)| is_given.then_some(what)).collect()
    }
}
