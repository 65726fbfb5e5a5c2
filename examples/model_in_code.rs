//! Builds a model and a board with no file, asks questions of them, and reads the model back.

use bezzel::{Cell, Model, Options, PieceBuilder, Placement, Sweep, Violation};

fn main() -> bezzel::Result<()> {
    // Amazons move as a queen or as a knight. One of them is fixed beside a corner.
    let amazons = Model::builder()
        .title("Amazons")
        .param("n", 6)
        .size("n", "n")
        .piece(PieceBuilder::new("rider").like("queen").leap([1, 2]).letter('A'))
        .place("rider", Cell::flat(1, 2))
        .maximize("pieces");
    let model = amazons.build()?;
    let options = Options::default();
    for piece in model.piece_types() {
        println!(
            "{} has {} leaps and {} rides",
            piece.name(),
            piece.leaps().count(),
            piece.rides().count()
        );
    }

    let solution = bezzel::solve(&model, &options)?;
    println!("{solution}");
    println!("as a picture it takes {} bytes of SVG", solution.picture().svg()?.len());

    let ours = Placement::new(&model, [("rider", Cell::flat(1, 2)), ("rider", Cell::flat(3, 3))])?;
    for violation in
        bezzel::check(&model, &ours).err().iter().flat_map(|rejected| rejected.violations())
    {
        if let Violation::Attack { attacker, target } = violation {
            println!(
                "{} attacks {}",
                model.cell_name(attacker.cell()),
                model.cell_name(target.cell())
            );
        }
    }

    let sizes = Sweep::new(&amazons.file()?, [("n", 4..=8)])?;
    print!("\n{}", sizes.solve(&options)?.table().markdown());
    Ok(())
}
