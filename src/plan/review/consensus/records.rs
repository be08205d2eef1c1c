//! Writes a review given as JSON as the nested list that says the same.

use serde_json::Value;

use super::lines::{BODY, Kind, Line};
use crate::text::{lexicon, prose, source};

/// Nothing, unless the text is JSON objects or arrays from end to end.
pub(super) fn read(text: &str) -> Option<Vec<Line>> {
    let text = Some(source::without_bom(text).trim_start()).filter(|it| it.starts_with(['{', '[']))?;
    let values = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>().ok()?;
    Some(lines("", &Value::Array(values), BODY + 1))
}

fn lines(key: &str, value: &Value, rank: usize) -> Vec<Line> {
    let name = prose::split_identifier(key).join(" ");
    let is_about_a_step = |key: &str| lexicon::StepKey.is(&prose::split_identifier(key).join(" "));
    let lead = if name.parse::<u32>().is_ok() { format!("Step {name}") } else { name };
    let line = |text: &str| vec![Line::new(format!("{lead}: {}", prose::one_line(text)), rank, Kind::Own)];
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().flat_map(|item| lines(key, item, rank)).collect(),
        Value::Object(fields) => {
            // A record's step heads its other fields, wherever it stands among them.
            let step =
                fields.iter().find(|(key, it)| is_about_a_step(key) && (it.is_u64() || it.is_string()));
            let head = step.map_or_else(|| line(""), |(_, step)| lines("step", step, rank));
            let others = fields.iter().filter(|&field| Some(field) != step);
            head.into_iter().chain(others.flat_map(|(key, value)| lines(key, value, rank + 2))).collect()
        }
        Value::String(text) => line(text),
        Value::Number(_) | Value::Bool(_) => line(&value.to_string()),
    }
}
