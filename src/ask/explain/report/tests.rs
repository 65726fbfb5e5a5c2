use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use crate::ask::explain::explain;
use crate::engines::options::{EngineChoice as Engine, Options};
use crate::problem::compile::{Formulation, RowKind};
use crate::testing;
use crate::testing::random;

#[test]
fn every_model_is_written_in_every_format() {
    let random = random::files(15);
    let rare = [
        "board: [2, 3]\npieces: [rook, cannon]\nnon_attacking: none\ncover: {cells: empty, minimal: true}",
        "board: {map: ['. 1 .']}\npieces: [rook]",
        "board: 3\npieces: {rook: {attacks: {max: 1}}}\nnon_attacking: none",
        "board: [1, 30]\npieces: [rook, wazir]",
        "board: [2, 4]\npieces: {rook: 1, blocker: {}}\ncover: empty",
    ];
    let mut kinds = BTreeSet::new();
    for yaml in random.chain(rare.map(String::from)) {
        let model = testing::model(&yaml);
        for &formulation in &Formulation::ALL {
            let options = Options {
                formulation,
                engine: Engine::Highs,
                threads: Some(NonZeroUsize::MIN),
                ..Options::default()
            };
            let explanation = explain(&model, &options, false).unwrap();
            kinds.extend(explanation.compiled.kinds.iter().copied());

            let text = explanation.to_string();
            assert!(!text.contains(['\\', '{', '}', '$', '@', '‹', '›']), "{text}");
            assert!(!explanation.html().unwrap().contains("<code class=\"latex\">"), "{yaml}");
            let families = explanation.compiled.kinds.len();
            assert_eq!(explanation.latex().matches("\\subsection*").count(), families);
            assert_eq!(explanation.markdown().matches("\n### ").count(), families);
            assert_eq!(
                serde_json::json!(explanation)["families"].as_array().unwrap().len(),
                families
            );
        }
    }
    assert_eq!(
        kinds.len(),
        RowKind::Clue as usize + 1,
        "add a model for each family but {kinds:?}"
    );
}
