//! A digest of what a shard's file says, which stays the same when a tool only lays the JSON out anew.

use serde_json::Value;

use crate::run::record::digest;

/// The checksum of `file`, whatever that now gives as its own.
pub fn of(file: &Value) -> String {
    let mut file = file.clone();
    file["shard"]["checksum"] = Value::Null;
    file.sort_all_objects();
    drop_points(&mut file);
    digest(&[&file.to_string()])
}

/// Some tools write `2.0` as `2`.
fn drop_points(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                drop_points(item);
            }
        }
        Value::Object(fields) => {
            for field in fields.values_mut() {
                drop_points(field);
            }
        }
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|&real| real == real as i64 as f64);
            if let Some(real) = whole {
                *number = (real as i64).into();
            }
        }
        _ => {}
    }
}
