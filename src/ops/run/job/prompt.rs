//! What an agent is told.

use std::fmt::Write;

use super::Job;
use super::answer::{ALREADY_DONE, BLOCKED, CHANGED_TEST};
use crate::Project;
use crate::evidence::listed;
use crate::plan::list::Task;
use crate::text::path;
use crate::text::template::code_block;

/// A folder with more documents than this holds many plans, not one plan's papers.
const MOST_SIBLINGS: usize = 12;

pub(super) fn for_task(job: &Job<'_>) -> String {
    let (plan, Task { id, body, context, .. }) = (job.runner.name, job.task);
    let mut prompt = format!(
        "Carry out one task of a plan in this repository, and no other.\n\nPlan: {plan}\nTask: {id}\nPart of: {context}\n"
    );
    let mut section = |heading: &str, text: &str| {
        if !text.is_empty() {
            let _ = write!(prompt, "\n## {heading}\n\n{text}\n");
        }
    };
    section("The task", body);
    // Quoted, so that the plan's own headings and fields do not pass for the prompt's.
    let goal: Vec<String> = job.runner.overview.goal.lines().map(|line| format!("> {line}")).collect();
    section("The plan's goal and constraints", &goal.join("\n"));
    section("Documents beside the plan", &siblings(&job.place.project, plan).join("\n"));
    let checks: Vec<String> = job.checks.iter().map(ToString::to_string).collect();
    let proof = match job.task.must_be_proven || job.requires_proof() {
        true => "\n\nThe work must be proven: some test must fail without the code, and pass with it.",
        false => "",
    };
    section(
        "How it is checked",
        &format!(
            "The runner runs these before and after your work, and runs the old tests against your code:\n\n{}{proof}",
            code_block(&checks.join("\n"))
        ),
    );
    section(
        "Rules",
        "- Nobody can answer a question. Decide, and note the decision in the plan if it matters.\n\
         - Do not tick, add or reword tasks, and do not edit checks. Such edits are taken back.\n\
         - Mend the code, not the test. Comments, stubs and skipped tests do not count as work.\n\
         - Do not move the plan, commit, push or switch branches, even where the task says so. The runner commits.\n\
         - Secrets, ignored files, dependencies, logs and files over 20 MB are left out of the commit.",
    );
    section(
        "How to end",
        &format!(
            "Where one of these applies, put it on a line of its own at the end of your answer.\n\n\
             - If you cannot do the task, `{BLOCKED} the reason`\n\
             - If an earlier task did it all, `{ALREADY_DONE} path/to/file:12-30`, for the lines that show it\n\
             - For each test that you had to delete, skip or loosen, `{CHANGED_TEST} its name or file: the reason`"
        ),
    );
    let is_work = job.place.is_work_on(job.task);
    let left: Vec<&str> = job.place.uncommitted_work().filter(|file| is_work(file)).collect();
    section("Work on this task that is in the tree already", &listed(&left));
    let failure = job.place.journal.task.as_ref().and_then(|in_hand| in_hand.last_failure.as_deref());
    section("Why the last attempt was not accepted", &failure.map(code_block).unwrap_or_default());
    prompt
}

fn siblings(project: &Project, plan: &str) -> Vec<String> {
    let folder = path::parent(plan);
    let entries = (!folder.is_empty() && !path::is_outside(plan))
        .then(|| project.path(folder).read_dir().ok())
        .flatten();
    let names =
        entries.into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let documents = names.filter(|name| path::is_markdown(name) && name != path::file_name(plan));
    let mut lines: Vec<String> =
        documents.take(MOST_SIBLINGS + 1).map(|name| format!("- {folder}/{name}")).collect();
    lines.sort_unstable();
    if lines.len() > MOST_SIBLINGS { Vec::new() } else { lines }
}
