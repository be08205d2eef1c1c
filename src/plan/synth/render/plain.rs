//! Keeps a draft's words from being read as Markdown structure, or as instructions to a runner.

use serde_json::Value;

use crate::plan::settings::Settings;
use crate::plan::synth::{DraftTask, TaskKind};
use crate::plan::tasks::TaskPlan;
use crate::text::template::{code_span, markdown_text};
use crate::text::{lexicon, prose};

/// How far after "depends on" an id can end, as in ": tasks 12".
const ID_REACH: usize = 12;

/// The task with its steps as sentences, and nothing that reads as a dependency or as a person's job.
pub(super) fn task(task: &DraftTask) -> DraftTask {
    let sentence = |step: &String| {
        let stop = if step.ends_with(['.', '?', '!', '。']) { "" } else { "." };
        without_dependencies(step) + stop
    };
    DraftTask {
        title: title(task),
        steps: task.steps.iter().map(sentence).collect(),
        done_when: without_dependencies(&task.done_when),
        ..task.clone()
    }
}

/// A runner leaves a task to a person by its title. Only the pull request is meant to be left.
fn title(task: &DraftTask) -> String {
    let title = without_dependencies(&task.title);
    match (task.kind == TaskKind::PullRequest, reads_as_manual(&title)) {
        (true, false) => "Create PR and verify CI".to_owned(),
        (false, true) => format!("Implement \"{title}\""),
        _ => title,
    }
}

fn reads_as_manual(title: &str) -> bool {
    let line = format!("- [ ] 1.1 {}", markdown_text(title));
    TaskPlan::read("tasks.md", &line, &Settings::default())
        .is_ok_and(|plan| plan.items.iter().any(|item| item.is_manual))
}

/// The numbers in "depends on 2.1" are the goal's, not the spec's. In quotes, the phrase is only text.
fn without_dependencies(text: &str) -> String {
    let text = prose::one_line(text);
    let mut quoted = text.clone();
    let phrases: Vec<_> =
        lexicon::DependsOn.find_all(&text).filter(|it| may_open_with_an_id(&text[it.end..])).collect();
    phrases.into_iter().rev().for_each(|it| quoted.replace_range(it, &format!("\"{}\"", &text[it])));
    quoted
}

fn may_open_with_an_id(text: &str) -> bool {
    let near = prose::first_chars(text, ID_REACH);
    near.contains(|letter: char| letter.is_ascii_digit()) || near.contains("VF")
}

/// Escapes every text in `value`, and keeps its inline code.
pub(super) fn texts(value: Value) -> Value {
    match value {
        Value::String(text) => escaped_around_code(&text).into(),
        Value::Array(values) => values.into_iter().map(texts).collect(),
        Value::Object(fields) => fields.into_iter().map(|(key, value)| (key, texts(value))).collect(),
        other => other,
    }
}

fn escaped_around_code(text: &str) -> String {
    let line = prose::one_line(text);
    if line.contains("``") || line.matches('`').count() % 2 == 1 {
        return markdown_text(&line);
    }
    let piece = |(index, piece): (usize, &str)| match (index % 2, piece.trim()) {
        (1, _) => code_span(piece),
        (_, "") => piece.to_owned(),
        // Escaping trims, and these spaces part the words from the code.
        (_, words) => piece.replacen(words, &markdown_text(words), 1),
    };
    line.split('`').enumerate().map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_phrase_before_an_id_is_quoted() {
        assert_eq!(without_dependencies("Sort (Depends on phase 3)"), "Sort (\"Depends on\" phase 3)");
        assert_eq!(without_dependencies("Tax depends on the région"), "Tax depends on the région");
    }

    #[test]
    fn code_stays_and_the_rest_is_escaped() {
        assert_eq!(escaped_around_code("# `shop add <id>` [x]"), r"\# `shop add <id>` \[x\]");
    }
}
