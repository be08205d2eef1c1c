//! The message of a task's commit, in the repository's own style.

use super::Task;
use crate::text::{date, lexicon, prose};

const LONGEST_SUBJECT: usize = 72;

#[derive(Debug, Clone)]
pub enum SubjectStyle {
    /// The task's title as it is.
    Plain,
    /// "feat: add a limit".
    Conventional,
    /// With `{id}`, `{title}` and `{type}`.
    Template(String),
}

/// What a commit changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Nothing,
    Documents,
    Tests,
    Code,
}

impl SubjectStyle {
    /// The template, else the style of most recent commits.
    pub fn of(template: Option<&str>, recent_subjects: &[String]) -> Self {
        let conventional = recent_subjects.iter().filter(|subject| is_conventional(subject)).count();
        match template {
            Some(template) => Self::Template(template.to_owned()),
            None if conventional * 2 > recent_subjects.len() => Self::Conventional,
            None => Self::Plain,
        }
    }

    /// The message that the plan gives stands as it is.
    pub fn message_for(&self, task: &Task, scope: Scope) -> String {
        if let Some(message) = &task.commit_message {
            return message.trim().to_owned();
        }
        let title = prose::one_line(&without_dependencies(without_stamp(&task.title)).replace("**", ""));
        let title = Some(title).filter(|title| !title.is_empty());
        let title = title.unwrap_or_else(|| format!("Finish task {}", task.id));
        let kind = match scope {
            Scope::Nothing => "chore",
            Scope::Documents => "docs",
            Scope::Tests => "test",
            Scope::Code => {
                ["fix", "refactor"].into_iter().find(|it| prose::opens_with(&title, it)).unwrap_or("feat")
            }
        };
        match self {
            Self::Conventional if !is_conventional(&title) => {
                let mut title = title.trim_end_matches('.').to_owned();
                // An acronym keeps its capitals.
                if title.chars().nth(1).is_some_and(char::is_lowercase) {
                    title.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
                }
                prose::shorten(&format!("{kind}: {title}"), LONGEST_SUBJECT)
            }
            Self::Template(template) => {
                let title = prose::shorten(&title, LONGEST_SUBJECT);
                template.replace("{type}", kind).replace("{id}", &task.id).replace("{title}", &title)
            }
            _ => prose::shorten(&title, LONGEST_SUBJECT),
        }
    }
}

/// An ExecPlan's item opens with the time at which it was written, as `(2026-04-20 10:00Z)`.
fn without_stamp(title: &str) -> &str {
    let stamped = title.strip_prefix('(').filter(|inner| date::leading_date(inner).is_some());
    stamped.and_then(|inner| inner.split_once(") ")).map_or(title, |(_, words)| words)
}

/// A closing "(depends on T1, T2)" says nothing of the change.
fn without_dependencies(title: &str) -> &str {
    let aside = title.strip_suffix(')').and_then(|title| title.rsplit_once(" ("));
    aside.filter(|(_, aside)| lexicon::DependsOn.opens(aside)).map_or(title, |(words, _)| words)
}

fn is_conventional(subject: &str) -> bool {
    const TYPES: [&str; 11] =
        ["build", "chore", "ci", "docs", "feat", "fix", "perf", "refactor", "revert", "style", "test"];
    subject
        .split_once(": ")
        .and_then(|(head, _)| head.split(['(', '!']).next())
        .is_some_and(|it| TYPES.contains(&it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_subject_leaves_out_the_dependencies_but_no_other_aside() {
        for (title, expected) in
            [("Add a cache (depends on T1, T2)", "Add a cache"), ("Add a cache (LRU)", "Add a cache (LRU)")]
        {
            let task = Task { title: title.to_owned(), ..Task::default() };
            assert_eq!(SubjectStyle::Plain.message_for(&task, Scope::Code), expected);
        }
    }
}
