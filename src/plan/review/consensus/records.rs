//! Writes a review given as JSON as the nested list that says the same.

use serde_json::Value;

use super::line::{Kind, Line};
use super::{numbers, words};
use crate::plan::synth::terms::split_identifier;
use crate::text::{lexicon, prose, source};

/// Nothing, unless the text is JSON objects or arrays from end to end.
pub(super) fn read(text: &str) -> Option<Vec<Line>> {
    let text = Some(source::without_bom(text).trim_start()).filter(|it| it.starts_with(['{', '[']))?;
    let mut lines = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        write(&value.ok()?, 1, &mut lines);
    }
    Some(lines)
}

fn write(value: &Value, mut depth: usize, lines: &mut Vec<Line>) {
    let Value::Object(fields) = value else {
        lines.extend(plain(value).map(|text| Line::new(text, Kind::Item, depth)));
        return value.as_array().into_iter().flatten().for_each(|item| write(item, depth, lines));
    };
    let mut fields: Vec<_> =
        fields.iter().map(|(key, value)| (split_identifier(key).join(" "), value)).collect();
    let mut take = |meaning: lexicon::Meaning| {
        let at = fields.iter().position(|(key, value)| meaning.is(key) && plain(value).is_some())?;
        plain(fields.remove(at).1)
    };
    if let Some(steps) = take(lexicon::StepKey) {
        let keyword = if numbers::list(&steps).is_some() { "Step " } else { "" };
        let title = take(lexicon::TitleKey).map(|title| format!(" **{title}**")).unwrap_or_default();
        lines.push(Line::new(format!("{keyword}{steps}{title}"), Kind::Item, depth));
        depth += 1;
    }
    for (key, value) in
        fields.into_iter().filter(|(_, it)| !it.is_null() && it.as_array().is_none_or(|it| !it.is_empty()))
    {
        let name = if key.parse::<u32>().is_ok() { format!("Step {key}") } else { key };
        let keyword = if value.is_array() && words::is_verdict(&name) { "Steps " } else { "" };
        let text = plain(value).map(|text| format!(" {keyword}{text}"));
        lines.push(Line::new(format!("{name}:{}", text.as_deref().unwrap_or_default()), Kind::Item, depth));
        if text.is_none() {
            write(value, depth + 1, lines);
        }
    }
}

/// A text, a number, or a list of numbers.
fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(prose::one_line(text)),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        Value::Array(items) if !items.is_empty() && items.iter().all(Value::is_u64) => {
            Some(items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
        }
        _ => None,
    }
}
