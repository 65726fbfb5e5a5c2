//! What the page needs to know of a model, and of the bundled files.

use bezzel::{
    Cell, Drawing, Lattice, Model, ModelFile, PatternFile, Placement, Result, Sense, Terrain,
    Verified,
};
use serde_json::{Value, json};

fn coordinates(Cell { row, column, layer }: Cell) -> Value {
    json!([row, column, layer])
}

pub fn pieces(model: &Model, board: &Placement) -> Value {
    let pieces = board.pieces().iter();
    pieces
        .map(|&placed| json!({"piece": model.piece_name(placed), "at": coordinates(placed.cell())}))
        .collect()
}

/// Its values are exact, as strings such as `"7/3"`.
pub fn board(model: &Model, board: &Verified) -> Value {
    let values = board.values().iter().map(ToString::to_string);
    json!({"pieces": pieces(model, board.placement()), "values": Vec::from_iter(values)})
}

pub fn model(model: &Model) -> Value {
    let markup = Drawing::unsolved(model).clickable();
    let [rows, columns, layers] =
        model.size().map(|size| if markup.is_some() { size as i32 } else { 0 });
    let position = |cell: Cell| {
        let symbol = match model.terrain(cell) {
            Terrain::Outside => return None,
            Terrain::Wall => "#",
            Terrain::Barred => "x",
            _ => ".",
        };
        Some(
            json!({"at": coordinates(cell), "symbol": symbol, "clue": model.clue(cell), "region": model.region(cell)}),
        )
    };
    let rank = |layer, row| {
        Vec::from_iter((1..=columns).filter_map(|column| position(Cell { layer, row, column })))
    };
    let grid =
        (1..=layers).map(|layer| Vec::from_iter((1..=rows).rev().map(|row| rank(layer, row))));
    let types = model
        .piece_types()
        .map(|piece| json!({"name": piece.name(), "isAddable": piece.is_addable()}));
    let goals = model
        .objectives()
        .map(|(sense, sum)| json!({"maximizes": sense == Sense::Maximize, "sum": sum}));
    json!({
        "title": model.title(),
        "fingerprint": model.fingerprint(),
        "params": Vec::from_iter(model.params()),
        "isFlat": model.lattice() != Lattice::Cube,
        "types": types.collect::<Value>(),
        "goals": goals.collect::<Value>(),
        "placed": pieces(model, &model.placed()),
        "grid": Vec::from_iter(grid),
        "markup": markup,
    })
}

pub fn catalogue() -> Result<Value> {
    let entry = |name| {
        let file = ModelFile::bundled(name)?;
        Ok(json!({"name": name, "title": file.model(&[])?.title(), "text": file.text()}))
    };
    let models = ModelFile::bundled_names().map(entry).collect::<Result<Value>>()?;
    Ok(json!({"models": models, "patterns": Vec::from_iter(PatternFile::bundled_names())}))
}
