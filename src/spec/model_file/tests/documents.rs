//! The bundled models, the reference's examples and the JSON Schema agree with the reader.

use std::fs;

use serde_json::Value as Json;

use super::*;

const REFERENCE: &str = include_str!("../../../../docs/model-format.md");
const SCHEMA: &str = include_str!("../../../../docs/model.schema.json");

/// The bundled models, those of the lesson, and those in the reference.
fn examples() -> Vec<String> {
    let blocks = REFERENCE.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next());
    let folders = ["examples/lesson", "examples/lesson/exercises"];
    let files = folders.into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = files.map(|file| file.unwrap().path());
    let yaml = paths.filter(|path| path.extension() == Some("yaml".as_ref()));
    let lesson = yaml.map(|path| fs::read_to_string(path).unwrap());
    let texts = bundled_models().map(|(_, text)| text).chain(blocks).map(String::from);
    texts.chain(lesson.filter(|text| !text.contains("draw:"))).collect()
}

/// Validates by the few keywords that the schema uses, and refuses to pass over any other.
fn conforms(value: &Json, schema: &Json, root: &Json) -> bool {
    let fits = |value, schema| conforms(value, schema, root);
    let Json::Object(keywords) = schema else { return *schema == true };
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    let entries = || value.as_object().into_iter().flatten();
    keywords.iter().all(|(keyword, rule)| {
        let mut rules = rule.as_array().into_iter().flatten();
        match keyword.as_str() {
            "$ref" => fits(value, root.pointer(&rule.as_str().unwrap()[1..]).unwrap()),
            "anyOf" => rules.any(|option| fits(value, option)),
            "not" => !fits(value, rule),
            "enum" => rules.any(|option| option == value),
            "type" => *rule == kind(value) || rules.any(|option| option == kind(value)),
            "required" => !value.is_object() || rules.all(|key| entries().any(|(k, _)| key == k)),
            "items" => items.iter().all(|item| fits(item, rule)),
            "minItems" => !value.is_array() || Some(items.len() as u64) >= rule.as_u64(),
            "maxItems" => Some(items.len() as u64) <= rule.as_u64(),
            "properties" => {
                entries().all(|(key, value)| rule.get(key).is_none_or(|r| fits(value, r)))
            }
            "additionalProperties" => entries()
                .all(|(key, value)| !schema["properties"][key].is_null() || fits(value, rule)),
            "$schema" | "title" | "description" | "default" | "definitions" => true,
            other => panic!("the keyword {other} is not checked"),
        }
    })
}

fn kind(value: &Json) -> &'static str {
    match value {
        Json::Null => "null",
        Json::Bool(_) => "boolean",
        Json::Number(_) => "number",
        Json::String(_) => "string",
        Json::Array(_) => "array",
        Json::Object(_) => "object",
    }
}

fn is_valid(text: &str) -> bool {
    let schema: Json = serde_json::from_str(SCHEMA).unwrap();
    let options = serde_saphyr::options! { strict_booleans: true };
    conforms(&serde_saphyr::from_str_with_options(text, options).unwrap(), &schema, &schema)
}

#[test]
fn every_bundled_model_has_a_title() {
    assert!(bundled_models().count() >= 27);
    for (name, _) in bundled_models() {
        assert!(ModelFile::bundled(name).unwrap().model(&[]).unwrap().title().is_some(), "{name}");
    }
}

#[test]
fn every_example_reads_and_fits_the_schema() {
    assert!(examples().len() >= bundled_models().count() + 25);
    for text in &examples() {
        read(text);
        assert!(is_valid(text), "{text}");
    }
}

#[test]
fn the_schema_refuses_what_the_reader_does() {
    let bad = [
        "board: 8",
        "{board: 8, pieces: [queen], maximze: pieces}",
        "{board: 8, pieces: [queen], maximize: pieces, minimize: pieces}",
        "{board: {size: 8, topology: sphere}, pieces: [queen]}",
        "{board: [2, 2, 2, 2], pieces: [queen]}",
        "{board: 8, pieces: {queen: {cout: 2}}}",
    ];
    for text in bad {
        assert!(!is_valid(text) && try_read(text).is_err(), "{text}");
    }
}

#[test]
fn the_schema_and_the_reference_have_every_key() {
    let schema: Json = serde_json::from_str(SCHEMA).unwrap();
    let mappings = [
        ("/properties", &KEYS[..]),
        ("/definitions/board/properties", &board::KEYS),
        ("/definitions/options/properties", &pieces::OPTIONS),
    ];
    for (pointer, keys) in mappings {
        let described = schema.pointer(pointer).unwrap().as_object().unwrap();
        assert_eq!(described.keys().collect::<Vec<_>>(), keys);
        assert!(keys.iter().all(|key| REFERENCE.contains(&format!("`{key}`"))), "{pointer}");
    }
}
