//! Findings as a SARIF 2.1.0 log.

use serde_json::{Value, json};

use crate::ops::check::{Checked, Diagnostic};
use crate::rules::{self, Rule, Severity};

pub(super) fn log(checked: &Checked) -> Value {
    let rule = |rule: &Rule| json!({"id": rule.code, "shortDescription": {"text": rule.summary()}, "fullDescription": {"text": rule.description()}, "help": {"text": rule.documentation(), "markdown": rule.documentation()}});
    let driver = json!({"name": "planc", "version": env!("CARGO_PKG_VERSION"), "rules": rules::all().map(rule).collect::<Vec<_>>()});
    let results: Vec<Value> = checked.findings.iter().map(result).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}],
    })
}

fn result(Diagnostic { path, line, column, end_column, finding, .. }: &Diagnostic) -> Value {
    let level = match finding.severity {
        Severity::Error => "error",
        Severity::Warn => "warning",
        Severity::Info => "note",
    };
    let encode = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    // In SARIF's plain text, square brackets make a link.
    let text = format!("{}. {}", finding.message, finding.suggested_action)
        .replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]");
    let region = json!({"startLine": line, "startColumn": column, "endLine": line, "endColumn": end_column});
    let location = json!({"physicalLocation": {"artifactLocation": {"uri": path.bytes().map(encode).collect::<String>()}, "region": region}});
    json!({"ruleId": finding.code, "level": level, "message": {"text": text}, "locations": [location]})
}
