//! `planc review consensus`: counts one round's verdicts, and keeps every request and disagreement.

mod digest;
mod settle;

use std::path::Path;

use serde::Serialize;

use super::Folder;
use crate::agent::Agent;
pub use crate::plan::review::consensus::Verdict;
use crate::plan::review::consensus::{self, Context, Part, Tally};
use crate::plan::review::steps::StepId;
use crate::repo::progress::{Event, Observer};
use crate::text::order::OrderBy;
use crate::{Error, ErrorCode, Project, Result};

const CROSS_CUTTING: &str = "codex-consensus-cross-cutting.md";

/// What one round of a plan's review comes to.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    /// Always `consensus`.
    pub kind: &'static str,
    /// The round's number, from 1.
    pub round: u32,
    /// The file that holds every request in full.
    pub digest_path: String,
    /// How many steps have each verdict.
    pub counts: Counts,
    /// Every MODIFY and REJECT.
    pub decisions: Vec<Decision>,
    /// What keeps the round open.
    pub open_disagreements: Vec<Disagreement>,
    /// The round in a few words.
    pub summary: String,
}

/// How many steps have each verdict.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Counts {
    /// Steps that can be done as planned.
    pub accept: usize,
    /// Steps for which a change is asked.
    pub modify: usize,
    /// Steps that should not be done as planned.
    pub reject: usize,
    /// The sum of these three. A step without a clear verdict is not counted.
    pub total: usize,
}

/// A step that the reviewer did not accept as it is.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Decision {
    /// The step's number in the plan.
    pub step_id: StepId,
    /// The step's title in the plan, else in the review.
    pub title: String,
    /// MODIFY or REJECT.
    pub verdict: Verdict,
    /// What the reviewer asks for, shortened to one line.
    pub request: String,
    /// `accept` for a MODIFY, `escalate` for a REJECT.
    pub conductor_action: &'static str,
}

/// Something that keeps a round open.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Disagreement {
    /// 0 for the review as a whole.
    pub step_id: StepId,
    /// The step's title, or `The whole review`.
    pub title: String,
    /// Why it is open, shortened to one line.
    pub summary: String,
}

impl Payload {
    /// Whether the plan can go on.
    pub fn passes(&self) -> bool {
        self.counts.reject == 0 && self.open_disagreements.is_empty()
    }
}

/// Counts the verdicts of `round` in the plan's `folder`, and writes its digest there. `agent` is asked only
/// about steps whose verdict planc could not read.
pub fn run(
    project: &Project,
    folder: &Path,
    round: u32,
    agent: Option<&Agent>,
    observer: Observer<'_>,
) -> Result<Payload> {
    let folder = Folder::open(project, folder)?;
    let plan = folder.plan()?;
    let context = Context::new(plan.as_ref(), round);
    let mut tally = Tally::default();
    let mut source = String::new();
    for (file, part) in inputs(&folder, round, observer)? {
        let text = project.read_text(&folder.name_of(&file))?;
        consensus::read(&text, part, &context, &mut tally)
            .map_err(|error| error.in_file(folder.name_of(&file)))?;
        source.push_str(&format!("{text}\n\n"));
    }
    let mut review = tally.finish(&context);
    if let Some(agent) = agent {
        settle::unread_steps(project, agent, &source, plan.as_ref(), &mut review, observer)?;
    }
    review.keep_reservations();
    let (mut payload, text) = digest::of(&review, plan.as_ref(), round, &folder.plan_name(plan.as_ref()));
    payload.digest_path = folder.write(&digest_name(round), text)?;
    Ok(payload)
}

fn digest_name(round: u32) -> String {
    format!("consensus-round-{round}-digest.md")
}

/// The round's own file, else the batches in order; then the cross-cutting file.
fn inputs(folder: &Folder<'_>, round: u32, observer: Observer<'_>) -> Result<Vec<(String, Part)>> {
    let names: Vec<String> = folder
        .project
        .path(&folder.name)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    let whole = format!("codex-consensus-round{round}.md");
    let batch_number = |name: &str| {
        name.strip_prefix("codex-consensus-batch-")?
            .strip_suffix(".md")
            .map(|number| number.parse().unwrap_or(usize::MAX))
    };
    let batches = || names.iter().filter_map(|name| Some((name, batch_number(name)?)));
    let of = batches().count();
    let mut files: Vec<(String, Part)> = match names.contains(&whole) {
        true => vec![(whole.clone(), Part::Whole)],
        false => batches().map(|(name, number)| (name.clone(), Part::Batch { number, of })).collect(),
    };
    files.order_by(|(name, _)| (batch_number(name), name.clone()));
    files.extend(
        names.iter().find(|name| *name == CROSS_CUTTING).map(|name| (name.clone(), Part::CrossCutting)),
    );

    // These files carry no round number, so their age must tell.
    let previous = (1..round.min(100))
        .rev()
        .find_map(|earlier| Some((earlier, folder.modified(&digest_name(earlier))?)));
    let is_stale = |(name, part): &mut (String, Part)| {
        *part != Part::Whole && previous.is_some_and(|(_, digested)| folder.modified(name) <= Some(digested))
    };
    let stale: Vec<String> = files.extract_if(.., is_stale).map(|(name, _)| name).collect();
    let refusal = previous.filter(|_| !stale.is_empty()).map(|(earlier, _)| {
        format!("older than the digest of round {earlier}, and so not read: {}", stale.join(", "))
    });
    if files.iter().all(|(_, part)| *part == Part::CrossCutting) {
        let hint = refusal.map_or_else(
            || "No codex-consensus-batch-N.md is there either.".to_owned(),
            |refusal| format!("These are {refusal}"),
        );
        return Err(Error::new(ErrorCode::NotFound, format!("there is no review of round {round}"))
            .in_file(folder.name_of(&whole))
            .hint(hint));
    }
    refusal.iter().for_each(|refusal| observer(Event::Warning(refusal)));
    Ok(files)
}
