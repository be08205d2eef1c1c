//! Writes a review given as JSON as the nested list that says the same.

use serde_json::{Map, Value};

use super::lines::{Kind, Line};
use super::{numbers, words};
use crate::text::prose;

const STEP_KEYS: [&str; 7] = ["step", "stepid", "stepnumber", "steps", "stepids", "id", "number"];

/// Nothing, unless the text is JSON objects or arrays from end to end.
pub(super) fn read(text: &str) -> Option<Vec<Line>> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if !text.starts_with(['{', '[']) {
        return None;
    }
    let mut lines = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        write(&value.ok()?, 1, &mut lines);
    }
    Some(lines)
}

fn write(value: &Value, depth: usize, lines: &mut Vec<Line>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| write(item, depth, lines)),
        Value::Object(fields) => {
            let subject = subject(fields);
            lines.extend(subject.iter().map(|(_, text)| Line::new(text.clone(), Kind::Item, depth)));
            let is_used =
                |key: &str| subject.as_ref().is_some_and(|(used, _)| key == *used || key == "title");
            for (key, value) in fields.iter().filter(|(key, _)| !is_used(key)) {
                write_field(key, value, depth + usize::from(subject.is_some()), lines);
            }
        }
        _ => lines.extend(scalar(value).map(|text| Line::new(text, Kind::Item, depth))),
    }
}

fn write_field(key: &str, value: &Value, depth: usize, lines: &mut Vec<Line>) {
    let name = if key.parse::<u32>().is_ok() { format!("Step {key}") } else { spaced(key) };
    let is_verdict = words::stem(&name.to_lowercase()).is_some();
    match (scalar(value), number_list(value)) {
        (Some(text), _) => lines.push(Line::new(format!("{name}: {text}"), Kind::Item, depth)),
        (_, Some(steps)) if is_verdict => {
            lines.push(Line::new(format!("{name}: Steps {steps}"), Kind::Item, depth))
        }
        _ if value.is_null() || value.as_array().is_some_and(Vec::is_empty) => {}
        _ => {
            lines.push(Line::new(format!("{name}:"), Kind::Item, depth));
            write(value, depth + 1, lines);
        }
    }
}

/// The key that names the object's steps, and a line that does.
fn subject(fields: &Map<String, Value>) -> Option<(&str, String)> {
    let (key, steps) = STEP_KEYS.iter().find_map(|wanted| {
        let (key, value) = fields.iter().find(|(key, _)| prose::lower_words(key, "") == *wanted)?;
        Some((key, scalar(value).or_else(|| number_list(value))?))
    })?;
    let keyword = if numbers::list(&steps).is_some() { "Step " } else { "" };
    let title = fields.get("title").and_then(scalar).map(|title| format!(" **{title}**")).unwrap_or_default();
    Some((key, format!("{keyword}{steps}{title}")))
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(prose::one_line(text)),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn number_list(value: &Value) -> Option<String> {
    let numbers: Option<Vec<String>> =
        value.as_array()?.iter().map(|it| Some(it.as_u64()?.to_string())).collect();
    numbers.filter(|numbers| !numbers.is_empty()).map(|numbers| numbers.join(", "))
}

/// `previousVerdict` and `previous_verdict` are "previous verdict".
fn spaced(key: &str) -> String {
    let mut name = String::new();
    for letter in key.chars() {
        if letter.is_uppercase() && name.ends_with(char::is_lowercase) {
            name.push(' ');
        }
        name.push(if letter == '_' { ' ' } else { letter });
    }
    name
}
