//! Changes one value in a JSON file, and no other byte.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::{json, source};
use crate::{Error, Result};

/// `path` holds keys and indices. A last key that is missing is added.
pub fn with_value(text: &str, path: &[&str], value: impl Into<Value>) -> Result<String> {
    json::parse::<serde_json::Map<String, Value>>(text)?;
    let value = value.into();
    let end_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr() + part.len();
    let mut part = source::without_bom(text).trim();
    for (depth, step) in path.iter().enumerate() {
        part = match member(part, step) {
            Some(member) => member,
            None if depth + 1 == path.len() && part.starts_with('{') => {
                let members = part[..part.len() - 1].trim_end();
                let (before, after) = text.split_at(end_of(members));
                let comma = if members == "{" { "" } else { ", " };
                return Ok(format!("{before}{comma}{}: {value}{after}", Value::from(*step)));
            }
            None => return Err(Error::invalid(format!("it has no {}", path.join(".")))),
        };
    }
    Ok(format!("{}{value}{}", &text[..end_of(part) - part.len()], &text[end_of(part)..]))
}

fn member<'t>(json: &'t str, step: &str) -> Option<&'t str> {
    let found = if json.starts_with('[') {
        *serde_json::from_str::<Vec<&RawValue>>(json).ok()?.get(step.parse::<usize>().ok()?)?
    } else {
        *serde_json::from_str::<BTreeMap<String, &RawValue>>(json).ok()?.get(step)?
    };
    Some(found.get())
}
