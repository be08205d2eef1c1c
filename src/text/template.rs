//! Renders the templates that are built into planc.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

use super::prose;
use crate::{Error, Result};

/// The filters `text`, `cell` and `code` make a value safe in Markdown.
pub fn render(name: &str, template: &str, values: &impl Serialize) -> Result<String> {
    let render = || {
        let mut environment = Environment::new();
        environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.add_filter("text", |text: &str| markdown_text(text));
        environment.add_filter("cell", |text: &str| markdown_text(text).replace('|', "\\|"));
        environment.add_filter("code", |code: &str| code_span(code));
        environment.add_filter("yaml", yaml_string);
        environment.render_named_str(name, template, Serde(values))
    };
    render()
        .map(|text| text.trim_end().to_owned() + "\n")
        .map_err(|cause| Error::invalid(format!("cannot render {name}: {cause}")))
}

/// One line that Markdown and plan readers take as text alone: no box, tag, heading or command.
/// Code marks stay only around a single word, such as a name or a path.
pub fn markdown_text(text: &str) -> String {
    let line = prose::printable(&prose::one_line(text));
    let parts: Vec<&str> = line.split('`').collect();
    let mut safe = String::new();
    for (index, part) in parts.iter().enumerate() {
        let is_code = index % 2 == 1 && index + 1 < parts.len();
        if is_code
            && !part.is_empty()
            && !part.contains(' ')
            && !super::shell::is_familiar(part)
            && !part.starts_with("./")
            && !safe.ends_with('`')
        {
            safe.push_str(&format!("`{part}`"));
            continue;
        }
        let escaped = part.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('<', "\\<");
        safe.push_str(&if index % 2 == 1 {
            format!("\\`{escaped}{}", if is_code { "\\`" } else { "" })
        } else {
            escaped
        });
    }
    if safe.starts_with(['#', '>', '-', '+', '*', '=', '~', '|', '_']) { format!("\\{safe}") } else { safe }
}

/// A plain name, in quotes where YAML would read it as a number, a truth value or nothing.
fn yaml_string(name: &str) -> String {
    const KEYWORDS: [&str; 9] = ["false", "n", "no", "null", "off", "on", "true", "y", "yes"];
    let is_text =
        name.starts_with(char::is_alphabetic) && !KEYWORDS.contains(&name.to_ascii_lowercase().as_str());
    if is_text { name.to_owned() } else { format!("\"{name}\"") }
}

pub fn code_span(code: &str) -> String {
    let (ticks, code) = ("`".repeat(longest_ticks(code) + 1), prose::printable(code).replace('\n', " "));
    let padding = if code.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{code}{padding}{ticks}")
}

/// A fenced block that nothing in `text` can close.
pub fn code_block(text: &str) -> String {
    let fence = "`".repeat(longest_ticks(text).max(2) + 1);
    format!("{fence}text\n{}\n{fence}", text.trim_end())
}

fn longest_ticks(text: &str) -> usize {
    text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0)
}
