//! Counts the ways to place n queens, up to symmetry too, and draws one of each class for n = 7.

use std::ops::ControlFlow;

use bezzel::{ModelFile, Options, Selection};

fn main() -> bezzel::Result<()> {
    let (queens, options) = (ModelFile::bundled("queens")?, Options::default());
    let mut selection = Selection::default();
    selection.classes = true;

    for n in 4..=10 {
        let count = bezzel::count(&queens.model(&[("n", n)])?, selection, &options)?;
        if let Some(classes) = count.classes {
            println!("n = {n}: {} placements in {} classes", count.placements, classes.count);
        }
    }

    let model = queens.model(&[("n", 7)])?;
    bezzel::list(&model, selection, &options, |board| {
        println!("\n{}", bezzel::diagram(&model, &board).trim_end());
        ControlFlow::Continue(())
    })
}
