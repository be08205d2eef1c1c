//! Puts a round's statements together, step by step.

use super::words::Quantifier;
use super::{Context, Note, Review, Statement, StepReview, Subject, Verdict, notes};
use crate::plan::review::steps::StepId;
use crate::text::{json, prose};

impl Review {
    pub fn of(mut statements: Vec<Statement>, context: &Context<'_>) -> Self {
        // What a mention or "all other steps" means depends on what is said of the steps by name.
        statements.sort_by_key(|statement| match statement.subject {
            Subject::Steps(_) => 0,
            Subject::Leftover(_) => 1,
            Subject::Unlisted(_, Quantifier { is_rest: false, .. }) => 2,
            Subject::Mention(_) => 3,
            Subject::Unlisted(..) => 4,
            Subject::Covered(_) | Subject::Total => 5,
        });
        let mut review = Self::default();
        for statement in statements {
            let verdict = statement.verdicts.first().copied();
            let is_explained = |step: &StepReview| step.verdicts.last().copied() >= verdict;
            match &statement.subject {
                Subject::Steps(steps) => review.add(steps, &statement, context),
                Subject::Unlisted(steps, all) => {
                    review.add_unlisted(steps.clone(), *all, &statement, context)
                }
                Subject::Mention(steps) | Subject::Covered(steps) => {
                    let known = steps.iter().filter(|&&id| context.knows(id));
                    known.for_each(|&id| _ = review.steps.entry(id).or_default());
                    review.concerns.extend(statement.notes.into_iter().map(|note| note.text));
                }
                Subject::Total if review.steps.values().any(is_explained) => {}
                Subject::Leftover(steps)
                    if !steps.is_empty() && steps.iter().all(|&id| context.knows(id)) =>
                {
                    for &id in steps {
                        let step = review.steps.entry(id).or_default();
                        if !is_explained(step) {
                            step.objection.get_or_insert_with(|| statement.text());
                        }
                    }
                }
                Subject::Leftover(_) | Subject::Total => {
                    _ = review.leftover.get_or_insert_with(|| statement.text())
                }
            }
        }
        // Later rounds go over the disputed steps only.
        if context.round == 1 {
            context.titles.keys().for_each(|&id| _ = review.steps.entry(id).or_default());
        }
        review
    }

    fn add_unlisted(
        &mut self,
        mut steps: Vec<StepId>,
        all: Quantifier,
        statement: &Statement,
        context: &Context<'_>,
    ) {
        // "All five" leaves no room for a step that was only discussed; "all" and "the rest" do.
        let is_exhaustive = !all.is_rest && all.count.is_some();
        steps.retain(|id| self.steps.get(id).is_none_or(|step| is_exhaustive && step.verdicts.is_empty()));
        let is_miscounted = all.is_rest && all.count.is_some_and(|count| count != steps.len());
        // A verdict that is left over may be about any of them.
        if !steps.is_empty() && !is_miscounted && self.leftover.is_none() {
            return self.add(&steps, statement, context);
        }
        if statement.verdicts != [Verdict::Accept] {
            let verdict = json::variant_name(&statement.verdicts[0]);
            self.leftover.get_or_insert_with(|| format!("{verdict} for unlisted steps {}", statement.text()));
        }
        self.concerns.extend(statement.notes.iter().map(|note| note.text.clone()));
    }

    fn add(&mut self, steps: &[StepId], statement: &Statement, context: &Context<'_>) {
        let (Statement { title, verdicts, .. }, mut notes) = (statement, statement.notes.clone());
        // What passed for a title may be the request itself.
        let given = self.steps.get(&steps[0]).map(|step| step.title.as_str()).filter(|it| !it.is_empty());
        let known = context.titles.get(&steps[0]).copied().or(given).unwrap_or(title).to_lowercase();
        let is_new = |word: &str| steps.len() > 1 || (word.len() > 3 && !known.contains(word));
        if prose::words(&title.to_lowercase()).any(is_new) {
            notes.insert(0, Note::prose(title.clone()));
        }
        // What is said of several steps without asking for anything is kept once.
        if steps.len() > 1 && verdicts.iter().all(|verdict| *verdict == Verdict::Accept) {
            let kept =
                notes.drain(..).filter(|note| verdicts.is_empty() || notes::has_reservation(&note.text));
            let numbers = steps.iter().map(StepId::to_string).collect::<Vec<_>>().join(", ");
            self.concerns.extend(kept.map(|note| format!("Steps {numbers}: {}", note.text)));
        }
        for &id in steps {
            let step = self.steps.entry(id).or_default();
            step.verdicts.extend(verdicts);
            step.verdicts.sort_unstable();
            step.verdicts.dedup();
            // An escalation restates the positions that led to it.
            if step.verdicts.contains(&Verdict::Escalate) {
                step.verdicts = vec![Verdict::Escalate];
            }
            if steps.len() == 1 && step.title.is_empty() {
                step.title.clone_from(title);
            }
            step.notes.extend(notes.iter().cloned());
        }
    }

    /// Moves what an accepted step's notes hold beyond approval to the concerns.
    pub fn keep_reservations(&mut self) {
        for (id, step) in self.steps.iter_mut().filter(|(_, step)| step.verdicts == [Verdict::Accept]) {
            let notes = std::mem::take(&mut step.notes).into_iter();
            let kept = notes.filter(|it| {
                notes::is_specific(&it.text) || !it.is_aside && notes::has_reservation(&it.text)
            });
            self.concerns.extend(kept.map(|note| format!("Step {id} (accepted): {}", note.text)));
        }
    }
}

impl Statement {
    fn text(&self) -> String {
        notes::joined(self.notes.iter().map(|note| note.text.as_str()))
    }
}
