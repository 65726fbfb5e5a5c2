//! Solves a model written in the program, and then has the checker judge a board of our own.

use bezzel::{ModelFile, Options};

const MODEL: &str = "
params: {n: 6}
board: n
pieces: [rook, knight]
require: [rook = knight]
";

fn main() -> bezzel::Result<()> {
    let model = ModelFile::parse("rooks-and-knights", MODEL)?.model(&[("n", 5)])?;

    let solution = bezzel::solve(&model, &Options::default())?;
    if let Some(board) = &solution.board {
        println!("{}", bezzel::diagram(&model, board));
        println!("{}, with {} pieces", solution.status.name(), board.value());
    }

    match bezzel::check(&model, &bezzel::read_board(&model, "Ra1 Nb3 Nc3")?) {
        Ok(board) => println!("ours is valid, with {} pieces", board.value()),
        Err(rejected) => println!("ours is not valid: {}", rejected.messages(&model).join("; ")),
    }
    Ok(())
}
