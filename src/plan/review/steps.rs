//! `plan.json`: the steps under review, and how their acceptance criteria are split.

use serde::Deserialize;

use crate::text::prose;

/// A step's number, as `plan.json` gives it.
pub type StepId = u32;

#[derive(Debug, Deserialize)]
pub struct StepPlan {
    pub name: Option<String>,
    pub steps: Vec<Step>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub id: StepId,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub files: Vec<String>,
    pub owner: Option<String>,
    pub mode: Option<String>,
    acceptance_criteria: Option<Criteria>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected text or a list of texts")]
enum Criteria {
    Text(String),
    List(Vec<String>),
}

impl Step {
    /// Split as the tools that write receipts split them, quirks included, since both sides must agree.
    pub fn criteria(&self) -> Vec<&str> {
        let items = match &self.acceptance_criteria {
            Some(Criteria::Text(text)) => split_criteria(text),
            Some(Criteria::List(items)) => items.iter().map(String::as_str).collect(),
            None => Vec::new(),
        };
        items.into_iter().map(str::trim).filter(|item| !item.is_empty()).collect()
    }
}

fn split_criteria(text: &str) -> Vec<&str> {
    let follows_space = |at: usize| at == 0 || text[..at].ends_with(char::is_whitespace);
    let numbers: Vec<usize> = text
        .char_indices()
        .map(|(at, _)| at)
        .filter(|&at| follows_space(at) && without_number(&text[at..]).is_some())
        .collect();
    let ends_item = |&at: &usize| text[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let (cuts, width) = if numbers.is_empty() {
        (text.match_indices(['.', ';']).map(|(at, _)| at).filter(ends_item).collect(), 1)
    } else {
        (numbers, 0)
    };
    let starts = std::iter::once(0).chain(cuts.iter().map(|cut| cut + width));
    starts.zip(cuts.iter().copied().chain([text.len()])).map(|(start, end)| &text[start..end]).collect()
}

fn without_number(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    rest.strip_prefix('.').filter(|after| rest.len() < text.len() && after.starts_with(char::is_whitespace))
}

/// A criterion without its leading number, its final punctuation and its spacing.
pub fn plain_criterion(text: &str) -> String {
    prose::one_line(
        without_number(text.trim()).unwrap_or(text).trim_end().trim_end_matches(['.', ';', ',', '!']),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn criteria_split_at_numbers_else_at_sentence_ends() {
        let check = |text: &str, expected: &[&str]| {
            let step = Step {
                id: 1,
                title: String::new(),
                files: Vec::new(),
                owner: None,
                mode: None,
                acceptance_criteria: Some(Criteria::Text(text.to_owned())),
            };
            assert_eq!(step.criteria(), expected);
        };
        check("a.ts builds; tests pass.", &["a.ts builds", "tests pass"]);
        check("1. One. 2. Two v1.2. done", &["1. One.", "2. Two v1.2. done"]);
        check("Returns 401. Tests pass.", &["Returns", "401. Tests pass."]);
    }
}
