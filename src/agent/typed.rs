//! Asks for a typed answer, checks it, and sends an invalid one back with its errors.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::{Access, Agent, Failure, FailureKind, Request, Usage};
use crate::repo::progress::{Event, Observer};
use crate::repo::tree::Tree;
use crate::text::json;

const MOST_REPAIRS: usize = 2;

impl Agent {
    /// The agent may only read. `check` lists what is wrong with an answer of the right shape.
    pub(crate) fn ask<T: DeserializeOwned + JsonSchema>(
        &self,
        tree: &Tree,
        question: &str,
        check: impl Fn(&T) -> Vec<String>,
        observer: Observer<'_>,
    ) -> Result<(T, Usage), Failure> {
        let (answer, usage) = self.ask_within(tree, question, None, check, observer);
        answer.map(|answer| (answer, usage))
    }

    /// As [`Self::ask`], with one budget in US dollars for all its requests. A failure has its usage too.
    pub(crate) fn ask_within<T: DeserializeOwned + JsonSchema>(
        &self,
        tree: &Tree,
        question: &str,
        budget: Option<f64>,
        check: impl Fn(&T) -> Vec<String>,
        observer: Observer<'_>,
    ) -> (Result<T, Failure>, Usage) {
        let schema = json::answer_schema::<T>();
        let mut prompt = question.to_owned();
        let mut usage = Usage::default();
        let mut repairs = 0;
        loop {
            let spent = usage.cost_usd.unwrap_or(0.0);
            let budget = budget.map(|budget| budget - spent);
            if budget.is_some_and(|left| left <= 0.0) {
                return (Err(Failure::new(FailureKind::Other, "its budget is spent")), usage);
            }
            let request =
                Request { prompt: &prompt, access: Access::ReadOnly, schema: Some(&schema), budget };
            let reply = request.send(self, tree, &|event| match event {
                Event::Spent(dollars) => observer(Event::Spent(spent + dollars)),
                event => observer(event),
            });
            usage += reply.usage;
            let (answer, errors) = match reply.answer {
                Ok(answer) => {
                    match json::parse::<T>(without_wrapping(&answer)).map(|value| (check(&value), value)) {
                        Ok((errors, value)) if errors.is_empty() => return (Ok(value), usage),
                        Ok((errors, _)) => (answer, errors),
                        Err(error) => (answer, vec![error.message]),
                    }
                }
                Err(Failure { kind: FailureKind::InvalidAnswer, detail }) => (String::new(), vec![detail]),
                Err(failure) => return (Err(failure), usage),
            };
            if repairs == MOST_REPAIRS {
                return (Err(Failure::new(FailureKind::InvalidAnswer, errors.join("; "))), usage);
            }
            repairs += 1;
            observer(Event::Warning(&format!("the agent's answer goes back to it: {}", errors.join("; "))));
            prompt = format!(
                "{question}\n\nYour earlier answer was:\n{answer}\n\nIt has these errors. Answer again, in full:\n- {}\n",
                errors.join("\n- ")
            );
        }
    }
}

/// Models like to put a sentence or a code fence around their JSON.
fn without_wrapping(answer: &str) -> &str {
    let fenced = answer
        .split_once("```json")
        .filter(|_| !answer.trim_start().starts_with('{'))
        .map_or(answer, |(_, rest)| rest);
    fenced.find('{').zip(fenced.rfind('}')).and_then(|(start, end)| fenced.get(start..=end)).unwrap_or(answer)
}
