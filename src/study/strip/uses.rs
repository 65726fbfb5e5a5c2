//! Makes sure that a param sets one side of the board, and nothing else, by where the reader uses it.
//! Binding it to a few values could not show that: `max: m / 1000` looks constant for a long time.

use crate::error::Result;
use crate::spec::ModelFile;
use crate::spec::params::Purpose;

/// `params` gives `along` some value.
pub fn require_only_in_size(file: &ModelFile, along: &str, params: &[(&str, i64)]) -> Result<()> {
    if let Some(key) = file.cell_by_cell_key()? {
        let cause = format!("`{}` does not repeat along a strip", key.text("a key")?);
        return Err(key.error(cause, "remove it, or use `bezzel sweep` for some lengths"));
    }
    // A param is worked out before it is used, so one pass finds all that depend on the length.
    let mut growing = vec![along.to_owned()];
    for used in file.uses(params) {
        let name = &used.name;
        let (cause, remedy) = match used.purpose {
            _ if !growing.contains(name) => continue,
            Purpose::Param(other) => {
                growing.push(other);
                continue;
            }
            Purpose::Side { is_alone: true } if name == along => continue,
            Purpose::Side { .. } if name == along => (
                format!("the strip's length must be `{along}` itself"),
                format!("write the size like `[{along}, 4]`"),
            ),
            Purpose::Side { .. } => (
                format!("`{name}` grows with `{along}`, and a strip has a fixed width"),
                format!("fix it, such as with `-D {name}=4`"),
            ),
            Purpose::Rule => (
                format!("this rule depends on `{name}`, so it does not repeat along the strip"),
                format!(
                    "use `{along}` in the board's size only, or use `bezzel sweep` for some lengths"
                ),
            ),
        };
        return Err(used.node.error(cause, remedy));
    }
    Ok(())
}
