use super::*;

#[test]
fn every_bundled_model_reads_and_has_a_title() {
    assert!(bundled_models().count() >= 27);
    for (name, _) in bundled_models() {
        let model = ModelFile::bundled(name).and_then(|file| file.model(&[]));
        assert!(model.unwrap_or_else(|error| panic!("{error}")).title().is_some(), "{name}");
    }
}
