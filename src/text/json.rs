//! JSON, and its schemas, from Rust types.

use std::marker::PhantomData;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::source;
use crate::{Error, ErrorCode, Result};

/// How deeply values may nest.
const MAX_DEPTH: usize = 100;

/// The schema of what `T` serializes to: every key required, and no other allowed.
#[cfg(feature = "internals")]
pub fn output_schema<T: JsonSchema>() -> Value {
    closed::<T>(SchemaSettings::draft2020_12())
}

/// The schema of an answer from a model, in the subset that both agents' APIs accept.
pub fn answer_schema<T: JsonSchema>() -> Value {
    let plain = RecursiveTransform(|schema: &mut Schema| {
        ["format", "default"].into_iter().for_each(|key| drop(schema.remove(key)));
        if let Some(choices) = schema.remove("oneOf") {
            // Documented variants become one choice each, but a plain `enum` is what every API takes.
            let names: Option<Vec<Value>> =
                choices.as_array().and_then(|all| all.iter().map(|it| it.get("const").cloned()).collect());
            match names {
                Some(names) => {
                    schema.insert("type".to_owned(), "string".into());
                    schema.insert("enum".to_owned(), names.into())
                }
                None => schema.insert("anyOf".to_owned(), choices),
            };
        }
    });
    let settings = SchemaSettings::draft07()
        .with(|settings| (settings.meta_schema, settings.inline_subschemas) = (None, true));
    closed::<T>(settings.with_transform(plain))
}

/// Reads JSON. An error names the line and the field.
pub fn parse<'t, T: Deserialize<'t>>(text: &'t str) -> Result<T> {
    parse_with(text, PhantomData)
}

/// Reads one member of an object, whatever the others hold.
pub fn parse_member<'t, T: Deserialize<'t>>(text: &'t str, key: &str) -> Result<Option<T>> {
    parse_with(text, Member(key, PhantomData))
}

struct Member<'k, T>(&'k str, PhantomData<T>);

impl<'t, T: Deserialize<'t>> DeserializeSeed<'t> for Member<'_, T> {
    type Value = Option<T>;

    fn deserialize<D: Deserializer<'t>>(self, reader: D) -> Result<Option<T>, D::Error> {
        reader.deserialize_map(self)
    }
}

impl<'t, T: Deserialize<'t>> Visitor<'t> for Member<'_, T> {
    type Value = Option<T>;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<M: MapAccess<'t>>(self, mut map: M) -> Result<Option<T>, M::Error> {
        let mut found = None;
        while let Some(key) = map.next_key::<String>()? {
            match key == self.0 {
                true => found = Some(map.next_value()?),
                false => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(found)
    }
}

/// The parser has no limit within the values that it skips.
fn require_shallow(text: &str) -> Result<()> {
    let (mut depth, mut is_in_text, mut is_escaped) = (0_usize, false, false);
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => is_in_text = !is_in_text,
            b'[' | b'{' if !is_in_text && depth == MAX_DEPTH => {
                let error =
                    Error::new(ErrorCode::TooLarge, format!("values are nested more than {MAX_DEPTH} deep"));
                return Err(error.at_line(source::line_of(text, offset)));
            }
            b'[' | b'{' if !is_in_text => depth += 1,
            b']' | b'}' if !is_in_text => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

fn parse_with<'t, S: DeserializeSeed<'t>>(text: &'t str, seed: S) -> Result<S::Value> {
    require_shallow(text)?;
    let mut reader = serde_json::Deserializer::from_str(source::without_bom(text));
    let invalid = |field: &str, cause: &serde_json::Error| {
        let message = cause.to_string();
        Error::invalid(format!(
            "{field}{}",
            message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message)
        ))
        .at_line(cause.line())
    };
    let mut track = serde_path_to_error::Track::new();
    let value = seed.deserialize(serde_path_to_error::Deserializer::new(&mut reader, &mut track));
    let value = value.map_err(|cause| match track.path().to_string() {
        _ if !cause.is_data() => invalid("this is not valid JSON: ", &cause),
        path if path == "." => invalid("", &cause),
        path => invalid(&format!("{path}: "), &cause),
    })?;
    reader.end().map(|()| value).map_err(|cause| invalid("this is not valid JSON: ", &cause))
}

fn closed<T: JsonSchema>(settings: SchemaSettings) -> Value {
    let close = RecursiveTransform(|schema: &mut Schema| {
        if schema.get("properties").is_some() {
            schema.insert("additionalProperties".to_owned(), false.into());
        }
    });
    settings.for_serialize().with_transform(close).into_generator().into_root_schema_for::<T>().to_value()
}

/// The name that a plain enum's variant has in JSON.
pub fn variant_name(variant: &impl serde::Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}

/// JSON as planc writes it to a file: indented, with a final line end.
pub fn pretty(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("output types have only text keys") + "\n"
}
