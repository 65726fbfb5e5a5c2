use super::*;
use crate::ask::shards::{Merged, ShardJob, merge};
use crate::kernel::model::Number;
use crate::testing::random;
use crate::testing::{brute_force, on_one_thread};

fn proven(file: &ModelFile, params: &[(&str, i64)], folder: &Path) -> Proven {
    let sweep = Sweep::new(file, params.iter().map(|&(name, value)| (name, [value]))).unwrap();
    let mut results = verify(&sweep, &[folder], &on_one_thread()).unwrap().results;
    assert_eq!(results.len(), 1, "{}", file.text());
    results.remove(0).1.unwrap_or_else(|reason| panic!("{reason}\n{}", file.text()))
}

fn proven_values(file: &ModelFile, folder: &Path) -> Vec<Number> {
    let Proven::Solve(solution) = proven(file, &[], folder) else {
        panic!("no solve: {}", file.text())
    };
    assert!(solution.status.is_proven(), "{}", file.text());
    solution.values().to_vec()
}

#[test]
fn a_solve_and_its_shards_certify_the_optimum_of_brute_force() {
    for (family, seed) in random::draws(8) {
        let file = &ModelFile::parse("random", &random::yaml(family, 1_000 + seed)).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let optima = brute_force::optima(&file.model(&[]).unwrap());
        let whole = folder.path().join("whole");
        let parts = folder.path().join("parts");
        let options = &on_one_thread();
        let solution = Certifier::new(&whole).unwrap().solve(file, &[], options).unwrap();
        assert_eq!(
            (solution.values(), &proven_values(file, &whole)),
            (&optima[..], &optima),
            "{}",
            file.text()
        );

        let of = 2 + seed as usize % 2;
        let part = |index: usize| {
            let job = ShardJob::solve(file, &[], Shard::new(index, of).unwrap()).unwrap();
            Certifier::new(parts.join(index.to_string())).unwrap().shard(&job, options).unwrap()
        };
        let Merged::Solve(merged) = merge(&Vec::from_iter((1..=of).map(part))).unwrap() else {
            panic!("no solve")
        };
        assert_eq!(
            (merged.values(), &proven_values(file, &parts)),
            (&optima[..], &optima),
            "{}",
            file.text()
        );
    }
}

#[test]
fn a_strips_certificate_proves_its_formula() {
    let strips = [
        "board: [m, 3]\npieces: [knight]",
        "board: [2, m]\npieces: [pawn, knight, bishop]\nmixed: true",
        "board: [m, 3]\npieces: [rook]",
        "board: [m, 3]\npieces: [king]\ncover: empty\nminimize: pieces / 3 + 1",
        "board: [m, 2]\npieces: {pawn: {}, king: {max: 2}}\nmaximize: pawn + 5 * king",
        "board: {size: [m, 3], topology: cylinder}\npieces: [king, knight]",
        "board: [m, 2]\npieces: [king]\nrequire: [king = 1 in each row]",
    ];
    for rules in strips {
        let file = &ModelFile::parse("strip", &format!("params: {{m: 2}}\n{rules}")).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let found = crate::strip(file, &[], "m", &on_one_thread()).unwrap();
        let certified =
            Certifier::new(folder.path()).unwrap().strip(file, &[], "m", &on_one_thread()).unwrap();
        let Proven::Strip(strip) = proven(file, &[], folder.path()) else {
            panic!("no strip: {rules}")
        };
        assert!(found.is_proven() && certified.is_certified, "{rules}");
        assert_eq!(
            [strip.formula(), certified.formula()],
            [found.formula(), found.formula()],
            "{rules}"
        );
        for length in 1..=3 {
            assert_eq!(
                strip.bound_at(length),
                brute_force::optimum(&file.model(&[("m", length as i64)]).unwrap()),
                "{rules}"
            );
        }
    }
}
