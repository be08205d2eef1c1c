//! The tasks after the work itself: the checkpoint, tidying, tests and the quality gates.
//!
//! Only a checkpoint is ticked while nothing has changed, so every task here that may rightly change nothing
//! is one.

use super::work::{asking_for, requirement_id};
use super::{changes_behaviour, commit, design, is_fix, verify};
use crate::plan::quality::Kind;
use crate::plan::synth::statement::{self, Work};
use crate::plan::synth::{DraftFile, DraftTask, Findings, Origin, TaskKind};

pub(super) fn tasks(findings: &Findings, work: &[DraftTask]) -> Vec<DraftTask> {
    let main_files = work.first().map_or(&[][..], |task| &task.files);
    let commit = |kind: &str, subject: &str| Some(commit::message(kind, main_files, subject));
    let checkpoint = DraftTask {
        kind: TaskKind::Checkpoint,
        requirements: vec!["US-1".to_owned()],
        design: vec![design::CHECKS.to_owned()],
        ..DraftTask::default()
    };
    let proof_of_concept = DraftTask {
        phase: 1,
        title: "POC checkpoint".to_owned(),
        steps: vec!["Try the change as a user would, and put right what does not work".to_owned()],
        done_when: "Every requirement of phase 1 is met, end to end".to_owned(),
        verify: verify::tests(findings),
        commit: commit(if is_fix(findings) { "fix" } else { "feat" }, "complete POC"),
        ..checkpoint.clone()
    };
    let tidying = DraftTask {
        phase: 2,
        title: "Tidy the change and its error handling".to_owned(),
        steps: vec![
            "Read phase 1's diff".to_owned(),
            "Take out repetition and hard-coded values".to_owned(),
            "Handle each new way to fail as the code around it does".to_owned(),
        ],
        done_when: "The change reads like its neighbours, and no error is dropped".to_owned(),
        verify: verify::first_of(findings, &[Kind::Lint, Kind::Typecheck, Kind::Build, Kind::Test]),
        commit: commit("refactor", "tidy the new code"),
        design: vec![design::STACK.to_owned()],
        ..checkpoint.clone()
    };
    let gates = DraftTask {
        phase: 4,
        title: "Local quality check".to_owned(),
        steps: std::iter::once("Put right whatever the project's checks report".to_owned())
            .chain(
                verify::refused_gates(findings)
                    .map(|command| format!("That includes \"{command}\", which Verify leaves out")),
            )
            .collect(),
        done_when: "Every quality command passes".to_owned(),
        verify: verify::every_gate(findings),
        commit: commit("fix", "address lint and type findings"),
        ..checkpoint.clone()
    };
    let pull_request = DraftTask {
        phase: 4,
        kind: TaskKind::PullRequest,
        title: "Create PR and verify CI".to_owned(),
        steps: vec!["Push the branch, and open a pull request that links this spec".to_owned()],
        done_when: "CI is green and the PR is ready for review".to_owned(),
        verify: "gh pr checks".to_owned(),
        ..checkpoint
    };
    vec![proof_of_concept, tidying, testing(findings, work, main_files), gates, pull_request]
}

fn testing(findings: &Findings, work: &[DraftTask], main_files: &[DraftFile]) -> DraftTask {
    let (goal, exploration) = (&findings.goal, &findings.exploration);
    let mut asked = asking_for(findings, &[Work::Tests]);
    asked.retain(|&index| !work.iter().any(|task| task.requirements.contains(&requirement_id(index))));
    let a_test_failed = exploration.files.iter().any(|file| file.is_test && file.origin == Origin::Failure);
    let needs_new_tests = !asked.is_empty() || (changes_behaviour(findings) && !a_test_failed);

    let (title, step) = match (needs_new_tests, is_fix(findings)) {
        (false, _) => {
            ("Confirm that tests cover the change", "Add a test only where none would notice a mistake")
        }
        (true, true) => ("Add a regression test", "Write a test with the input that showed the fault"),
        (true, false) => ("Test the new behaviour", "Test each requirement, with one edge case each"),
    };
    let mut steps: Vec<String> =
        asked.iter().map(|&index| statement::capitalised(&goal.requirements[index])).collect();
    if steps.is_empty() {
        steps.push(step.to_owned());
    }
    steps.extend(goal.acceptance.iter().map(|criterion| format!("Cover this: {criterion}")));

    let files =
        test_files(findings, &asked, work).into_iter().filter(|_| needs_new_tests).collect::<Vec<_>>();
    let mut covered = asking_for(findings, &[Work::Behaviour, Work::Restructuring]);
    covered.extend(asked);
    let subject = if is_fix(findings) { "add a regression test" } else { "cover the change" };
    DraftTask {
        phase: 3,
        kind: if needs_new_tests { TaskKind::Work } else { TaskKind::Checkpoint },
        must_be_proven: needs_new_tests && changes_behaviour(findings),
        title: title.to_owned(),
        steps,
        files,
        done_when: match changes_behaviour(findings) {
            true => "The tests pass, and would fail without phase 1".to_owned(),
            false => "The tests pass".to_owned(),
        },
        verify: verify::tests(findings),
        commit: Some(commit::message("test", main_files, subject)),
        requirements: covered.into_iter().map(requirement_id).collect(),
        design: vec![design::TESTS.to_owned()],
    }
}

/// Those that the goal's test requirements name, else the best match for them, else the place beside the code.
fn test_files(findings: &Findings, asked: &[usize], work: &[DraftTask]) -> Vec<DraftFile> {
    let stated = super::work::stated_files(findings, asked, work);
    if !stated.is_empty() {
        return stated;
    }
    let usual = findings.exploration.test_file.clone();
    let mut found = asked.iter().flat_map(|&index| &findings.exploration.files_by_requirement[index]);
    // A new module's tests go in its own file, whatever else matches their words.
    let matching = found.find(|file| file.is_test && !usual.as_ref().is_some_and(|usual| usual.is_new));
    Vec::from_iter(matching.map(|file| DraftFile { path: file.path.clone(), is_new: false }).or(usual))
}
