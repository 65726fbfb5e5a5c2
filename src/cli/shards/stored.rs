//! One shard's part of a count, as its file has it.

use std::time::Duration;

use num_bigint::BigUint;
use serde_json::{Map, Value, json};

use crate::model::Model;
use crate::render::count::as_json;
use crate::render::json::{exact, params};
use crate::study::count::{Count, Others, Share, Symmetric};

/// A count's result, with what a merge needs besides.
pub fn share_as_json(model: &Model, share: &Share) -> Value {
    let mut result = as_json(&params(model), &share.count);
    result["plan"] = share.plan.as_str().into();
    if let Some(Symmetric { group_order, plain, classes, boards }) = &share.symmetric {
        let classes = classes.iter().map(|(name, count)| (name.clone(), json!(count.to_string())));
        result["symmetric"] = json!({
            "group_order": group_order,
            "plain_name": plain.0,
            "plain_class_size": plain.1,
            "classes": classes.collect::<Map<_, _>>(),
            "boards": boards.to_string(),
        });
    }
    result
}

/// The inverse of [`share_as_json`]; `None` if `result` is not of that form.
pub fn share_from_json(result: &Value) -> Option<Share> {
    let count = Count {
        complete: result["complete"].as_bool()?,
        value: exact(result, "value")?,
        placements: big(&result["count"])?,
        classes: None,
        elapsed: Duration::try_from_secs_f64(result["seconds"].as_f64()?).ok()?,
        engine: result["counted_by"].as_str().map(String::from),
        others: match result.get("other_valid_boards").map(Value::as_bool) {
            None => Others::NotAsked,
            Some(None) => Others::Unknown,
            Some(Some(exist)) => {
                if exist {
                    Others::Exist
                } else {
                    Others::None
                }
            }
        },
    };
    let symmetric = match result.get("symmetric") {
        Some(stored) => Some(symmetric(stored)?),
        None => None,
    };
    Some(Share { count, symmetric, plan: result["plan"].as_str()?.into() })
}

fn symmetric(stored: &Value) -> Option<Symmetric> {
    let size = |field: &str| stored[field].as_u64().filter(|&size| size > 0)?.try_into().ok();
    let name = |name: &str| name.chars().all(char::is_alphanumeric).then(|| name.to_string());
    let classes = stored["classes"].as_object()?.iter();
    Some(Symmetric {
        group_order: size("group_order")?,
        plain: (name(stored["plain_name"].as_str()?)?, size("plain_class_size")?),
        classes: classes.map(|(key, count)| name(key).zip(big(count))).collect::<Option<_>>()?,
        boards: big(&stored["boards"])?,
    })
}

fn big(decimal: &Value) -> Option<BigUint> {
    decimal.as_str()?.parse().ok()
}
