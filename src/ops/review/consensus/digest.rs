//! Turns a round's verdicts into the payload and the digest file.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{Counts, Decision, Disagreement, Payload};
use crate::plan::review::consensus::{self, Note, Review, StepReview, Verdict};
use crate::plan::review::steps::{StepId, StepPlan};
use crate::text::{json, prose};

const LONGEST_REQUEST: usize = 400;

/// The payload has one line for each request; the file has all of it.
pub(super) fn of(review: &Review, plan: Option<&StepPlan>, round: u32, plan_name: &str) -> (Payload, String) {
    let titles: BTreeMap<StepId, &str> =
        plan.iter().flat_map(|plan| &plan.steps).map(|step| (step.id, step.title.as_str())).collect();
    let mut payload = Payload { kind: "consensus", round, ..Payload::default() };
    let (mut modifications, mut rejections, mut open) = (String::new(), String::new(), String::new());
    for (&step_id, step) in &review.steps {
        let title = prose::one_line(titles.get(&step_id).copied().unwrap_or(&step.title));
        let opening = format!("- Step {step_id} \"{title}\":");
        let is_known = plan.is_none() || titles.contains_key(&step_id);
        let (request, rest) = request(step);
        let objection = step.objection.as_deref().map(prose::one_line).unwrap_or_default();
        let (reason, has_own_entry) = match step.verdicts[..] {
            [verdict] if !objection.is_empty() => {
                let name = json::variant_name(&verdict);
                (format!("{name}, but the review also says: {objection}"), false)
            }
            [] if step.notes.is_empty() && !objection.is_empty() => {
                (format!("No readable verdict — {objection}"), false)
            }
            [Verdict::Accept] if is_known => {
                payload.counts.accept += 1;
                continue;
            }
            [verdict @ (Verdict::Modify | Verdict::Reject)] if is_known => {
                let (count, entries, conductor_action) = match verdict {
                    Verdict::Modify => (&mut payload.counts.modify, &mut modifications, "accept"),
                    _ => (&mut payload.counts.reject, &mut rejections, "escalate"),
                };
                *count += 1;
                let name = json::variant_name(&verdict);
                entries.push_str(&format!(
                    "{opening} {name} — {} Conductor action: {conductor_action}.\n{rest}",
                    with_full_stop(&request)
                ));
                let request = prose::shorten(&request, LONGEST_REQUEST);
                payload.decisions.push(Decision {
                    step_id,
                    title: title.clone(),
                    verdict,
                    request,
                    conductor_action,
                });
                if verdict == Verdict::Modify && round == 1 {
                    continue;
                }
                (name, true)
            }
            [] if step.notes.is_empty() => ("The review gives no verdict on this step".to_owned(), true),
            [] => ("No readable verdict".to_owned(), false),
            [Verdict::Escalate] => ("ESCALATE".to_owned(), false),
            [_] => ("The plan has no such step".to_owned(), false),
            _ => (
                format!(
                    "Conflicting verdicts ({})",
                    step.verdicts.iter().map(json::variant_name).collect::<Vec<_>>().join(", ")
                ),
                false,
            ),
        };
        let whole = if step.notes.is_empty() { reason } else { format!("{reason} — {request}") };
        let summary = prose::shorten(&whole, LONGEST_REQUEST);
        open.push_str(&if has_own_entry {
            format!("{opening} {}\n", prose::shorten(&whole, 160))
        } else {
            format!("{opening} {whole}\n{rest}")
        });
        payload.open_disagreements.push(Disagreement { step_id, title, summary });
    }
    payload.counts.total = payload.counts.accept + payload.counts.modify + payload.counts.reject;
    if let Some(summary) = fault_of_the_whole(review) {
        open.push_str(&format!("- The whole review: {summary}\n"));
        payload.open_disagreements.push(Disagreement {
            step_id: 0,
            title: "The whole review".to_owned(),
            summary,
        });
    }
    payload.summary = summary(&payload, review.concerns.len());

    let Counts { accept, modify, reject, total } = payload.counts;
    let concerns = review
        .concerns
        .iter()
        .map(|concern| format!("- {}\n", concern.replace(": ```\n", ":\n```\n").replace('\n', "\n  ")))
        .collect();
    let [modifications, rejections, concerns, open] = [modifications, rejections, concerns, open]
        .map(|list| if list.is_empty() { "None.\n".to_owned() } else { list });
    let text = format!(
        "# Consensus Round {round} Digest — {plan_name}\n\n\
         ## Counts\n- ACCEPT: {accept}\n- MODIFY: {modify}\n- REJECT: {reject}\n- Total steps reviewed: {total}\n\n\
         ## Modifications (one bullet per step that needs work)\n{modifications}\n## Rejections\n{rejections}\n\
         ## Cross-cutting concerns\n{concerns}\n## Open disagreements (carry to next round if any)\n{open}"
    );
    (payload, text)
}

/// The step's prose on one line, and its asides indented to go under it.
fn request(step: &StepReview) -> (String, String) {
    let is_code = |note: &Note| note.text.starts_with("```");
    let has_prose = step.notes.iter().any(|note| !note.is_aside);
    let mut seen = HashSet::default();
    let distinct = step.notes.iter().filter(|note| seen.insert(&note.text));
    let (asides, prose): (Vec<&Note>, Vec<&Note>) =
        distinct.partition(|note| is_code(note) || note.is_aside && has_prose);
    let line = prose::one_line(&consensus::joined(prose.iter().map(|note| note.text.as_str())));
    let indented = |note: &Note| {
        format!("  {}{}\n", if is_code(note) { "" } else { "> " }, note.text.replace('\n', "\n  "))
    };
    let line = match asides.first() {
        _ if !line.is_empty() => line,
        Some(code) => prose::one_line(&code.text),
        None => "No reason given".to_owned(),
    };
    (line, asides.into_iter().map(indented).collect())
}

fn with_full_stop(text: &str) -> String {
    if text.ends_with(['.', '!', '?']) { text.to_owned() } else { format!("{text}.") }
}

fn fault_of_the_whole(review: &Review) -> Option<String> {
    let leftover = review.leftover.as_deref().map(prose::one_line);
    let unread = || review.steps.is_empty().then(|| "No verdict could be read from it".to_owned());
    leftover.map(|text| format!("No step accounts for this verdict: {text}")).or_else(unread)
}

fn summary(payload: &Payload, concerns: usize) -> String {
    let Counts { accept, modify, reject, total } = payload.counts;
    let open = match &payload.open_disagreements[..] {
        [] => "No disagreement is open".to_owned(),
        all @ [first, ..] => {
            let place = if first.step_id == 0 {
                "the whole review".to_owned()
            } else {
                format!("step {}", first.step_id)
            };
            format!(
                "{}, first on {place}: {}",
                prose::counted(all.len(), "open disagreement"),
                prose::shorten(&first.summary, 140).replace(". ", "; ")
            )
        }
    };
    let notes = if concerns > 0 {
        format!(" The digest has {} on other matters.", prose::counted(concerns, "note"))
    } else {
        String::new()
    };
    format!(
        "Round {}: {accept} accepted, {modify} to modify and {reject} rejected, of {}. {}{notes}",
        payload.round,
        prose::counted(total, "step"),
        with_full_stop(&open)
    )
}
