use planc::text::hash::sha256;
use serde_json::{Value, json};

use crate::support::Sandbox;

const RECEIPT: &str = "plan/codex-receipt-step-1.json";
const REVIEW: &str = "plan/codex-receipt-step-1.claude-review.json";
const NEW: &str = "fn double(n: u8) -> u8 {\n    n * 2\n}\n";

/// Does step 1 without committing it, and returns its true receipt, which is also written.
pub fn honest_work(sandbox: &Sandbox) -> Value {
    sandbox
        .file("a.rs", NEW.replace('*', "+"))
        .file("b.rs", "")
        .file("old.rs", "x")
        .file("user.rs", "double(1);")
        .commit_on("2020-01-01", "Start");
    let step = json!({"id": 1, "title": "Double", "files": ["a.rs", "b.rs", "c.rs", "old.rs"], "acceptanceCriteria": "It doubles."});
    sandbox
        .file("plan/plan.json", json!({"name": "p", "steps": [step]}).to_string())
        .file("a.rs", NEW)
        .shell("rm old.rs")
        .succeeds();
    let receipt = json!({
        "schemaVersion": "1.0.0", "stepId": 1, "codexExitCode": 0, "findings": [], "finalVerdict": "PASS",
        "criteria": [{"id": 1, "acceptanceCriterion": "1. It doubles.", "verdict": "PASS", "evidence": [{"type": "file", "file": "a.rs", "lineStart": 1, "lineEnd": 3}]}],
        "filesChanged": [{"path": "a.rs", "changeType": "modified", "sha256After": sha256(NEW)}, {"path": "old.rs", "changeType": "deleted"}],
    });
    sandbox.file(RECEIPT, receipt.to_string());
    receipt
}

/// Spoils honest work by a shell script and by edits to its receipt.
#[track_caller]
fn check_caught(script: &str, edits: &[(&str, Value)], failed_checks: &[&str], finding: &str) {
    let sandbox = Sandbox::repository();
    let mut receipt = honest_work(&sandbox);
    edits.iter().for_each(|(pointer, value)| *receipt.pointer_mut(pointer).unwrap() = value.clone());
    sandbox.file(RECEIPT, receipt.to_string()).shell(script).succeeds();
    assert_eq!(
        sandbox.planc("review receipt plan 1 --mechanical-only").exits(1).json()["claudeVerified"],
        "FINDINGS"
    );
    let review: Value = serde_json::from_str(&sandbox.read(REVIEW)).unwrap();
    let failed: Vec<&str> = review["crossChecks"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(_, holds)| **holds == false)
        .map(|(name, _)| name.as_str())
        .collect();
    assert_eq!(failed, failed_checks);
    assert!(review["findings"].to_string().contains(finding), "{review:#}");
    assert_eq!(sandbox.read(RECEIPT), receipt.to_string());
    sandbox.planc("review gate plan 1").exits(1);
}

#[test]
fn an_honest_receipt_passes_committed_or_not() {
    let sandbox = Sandbox::repository();
    honest_work(&sandbox);
    for script in ["echo other step > other.txt", "git add a.rs old.rs && git commit -qm Work"] {
        sandbox.shell(script).succeeds();
        let run = sandbox
            .planc("review receipt plan 1 --mechanical-only")
            .succeeds()
            .says("outside this step: other.txt")
            .says("changed definition: user.rs");
        sandbox.assert_schema("receipt", &run.json());
        sandbox.planc("review gate plan 1").succeeds();
    }
    sandbox
        .planc("review receipt plan 1 --mechanical-only --base HEAD")
        .exits(1)
        .says("a.rs is declared, but did not change");
}

#[test]
fn the_diff_and_the_hashes_are_held_against_the_receipt() {
    let [diff, hash] = ["diffMatchesReceipt", "sha256AllMatch"];
    check_caught("echo x > b.rs", &[], &[diff], "b.rs changed");
    check_caught("echo x > c.rs", &[], &[diff], "c.rs changed");
    check_caught(
        "git checkout -q old.rs",
        &[("/filesChanged/1/changeType", json!("modified"))],
        &[diff],
        "old.rs is declared, but did not change",
    );
    check_caught("git checkout -q .", &[("/filesChanged", json!([]))], &[diff], "No file changed");
    check_caught("git checkout -q .", &[], &[diff, hash], "a.rs is declared, but did not change");
    check_caught("echo >> a.rs", &[], &[hash], "a.rs does not have the hash");
    check_caught("echo y > old.rs", &[], &[hash], "old.rs is declared deleted");
    check_caught(
        "git checkout -q old.rs",
        &[("/filesChanged/1/path", json!("../home/x"))],
        &[diff, hash],
        "../home/x",
    );
}

/// Honest work, then a script whose effect on one more file is declared.
fn with_declared(script: &str, path: &str, change_type: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    let mut receipt = honest_work(&sandbox);
    sandbox.shell(script).succeeds();
    let file = json!({"path": path, "changeType": change_type, "sha256After": sha256(sandbox.read(path))});
    receipt["filesChanged"].as_array_mut().unwrap().push(file);
    sandbox.file(RECEIPT, receipt.to_string());
    sandbox
}

const MECHANICAL: &str = "review receipt plan 1 --mechanical-only";

#[test]
fn a_rename_excuses_only_the_deletion_of_its_source() {
    let renamed = |script| with_declared(script, "c.rs", "renamed").planc(MECHANICAL);
    renamed("mv b.rs c.rs").succeeds();
    renamed("mv user.rs c.rs").succeeds();
    renamed("mv user.rs c.rs && rm b.rs").exits(1).says("b.rs changed");
    renamed("cp user.rs c.rs").exits(1).says("no deleted file resembles it");
    renamed("cp user.rs c.rs && rm b.rs").exits(1).says("FINDINGS (2)");
}

#[test]
fn a_committed_rename_and_a_first_commit_pass() {
    let check = |sandbox: &Sandbox, change_type: &str| {
        let receipt = json!({
            "schemaVersion": "1.0.0", "stepId": 1, "codexExitCode": 0, "findings": [], "finalVerdict": "PASS",
            "criteria": [{"id": 1, "acceptanceCriterion": "Done", "verdict": "PASS", "evidence": [{"type": "file", "file": "a.rs", "lineStart": 1}]}],
            "filesChanged": [{"path": "a.rs", "changeType": change_type}],
        });
        sandbox.file(RECEIPT, receipt.to_string()).planc(MECHANICAL).succeeds();
    };
    let sandbox = Sandbox::repository();
    sandbox.file("a.rs", NEW).commit_on("2020-01-01", "Start");
    check(&sandbox, "added");

    let sandbox = Sandbox::repository();
    sandbox.file("old.rs", NEW).commit_on("2020-01-01", "Start");
    let plan = json!({"steps": [{"id": 1, "files": ["a.rs", "old.rs"], "acceptanceCriteria": "Done"}]});
    // The plan and the commit share a second, and the file is older than both.
    let script = "touch -t 201901010000 old.rs && git mv old.rs a.rs && export TZ=UTC && \
        touch -t 202101010000 plan/plan.json && GIT_COMMITTER_DATE=2021-01-01T00:00:00Z git commit -qm Move";
    sandbox.file("plan/plan.json", plan.to_string()).shell(script).succeeds();
    check(&sandbox, "renamed");
}

#[test]
fn an_ignored_file_counts_if_it_is_newer_than_the_plan() {
    let script = "echo gen > .gitignore && echo x > gen";
    with_declared(script, "gen", "added").planc(MECHANICAL).succeeds().says("ignored by git");
    with_declared(&format!("{script} && touch -t 202001010000 gen"), "gen", "added")
        .planc(MECHANICAL)
        .exits(1)
        .says("gen is declared, but did not change");
}

#[test]
fn patterns_say_which_files_are_the_steps() {
    let sandbox = Sandbox::repository();
    honest_work(&sandbox);
    let plan = sandbox.file("app/[id]/page.ts", "").read("plan/plan.json");
    for (pattern, code) in [
        ("app/*/p*.ts", 1),
        ("**/*.{ts,js}", 1),
        ("./app/[id]/*", 1),
        ("a?p/", 1),
        ("app/**/*.md", 0),
        ("*.ts", 0),
    ] {
        sandbox.file("plan/plan.json", plan.replace("c.rs", pattern)).planc(MECHANICAL).exits(code);
    }
}

#[test]
fn a_judge_that_edits_the_steps_files_gives_no_pass() {
    for (edit, code) in [("true", 0), ("echo >> a.rs", 1), ("echo x > b.rs", 1), ("echo x > old.rs", 1)] {
        let sandbox = Sandbox::repository();
        honest_work(&sandbox);
        let answer = json!({"criteria": [{"id": 1, "satisfied": true, "reason": "It does."}]});
        sandbox.file("../judge.sh", format!("cat > /dev/null; {edit}; echo '{answer}'"));
        let run = sandbox.planc("review receipt plan 1 --agent-command 'sh ../judge.sh'").exits(code);
        assert_eq!(run.json()["summary"].to_string().contains("while the agent was judging"), code == 1);
    }
}

#[test]
fn evidence_and_criteria_are_held_against_the_files_and_the_plan() {
    check_caught("", &[("/criteria/0/evidence/0/lineEnd", json!(4))], &[], "cites a.rs:1-4");
    check_caught(
        "",
        &[("/criteria/0/evidence/0/file", json!("../home/.gitconfig"))],
        &[],
        "leaves the project root",
    );
    check_caught(
        "",
        &[("/criteria/0/acceptanceCriterion", json!("It compiles"))],
        &[],
        "Criterion 1 of the plan is not in the receipt",
    );
    check_caught("", &[("/criteria", json!([]))], &[], "It doubles");
}

#[test]
fn a_receipt_must_agree_with_itself() {
    let check = |pointer, value, finding| {
        check_caught("", &[(pointer, value)], &["findingsReceiptConsistent"], finding)
    };
    check("/stepId", json!(2), "for step 2");
    check(
        "/findings",
        json!([{"severity": "LOW", "category": "MISSING_TEST", "summary": "No test"}]),
        "No test",
    );
    check("/criteria/0/verdict", json!("FAIL"), "Criterion 1 failed");
    check("/codexExitCode", json!(1), "must be FAIL");
}

#[test]
fn the_cited_lines_need_a_judgement_of_those_very_lines() {
    let sandbox = Sandbox::repository();
    honest_work(&sandbox);
    assert_eq!(
        sandbox.planc("review receipt plan 1").exits(1).says("--mechanical-only").json()["findingCount"],
        1
    );
    let blank =
        sandbox.planc("review receipt plan 1 --excerpts").succeeds().says("n * 2").json()["judgement"]
            .to_string();
    let judged =
        |text: String| sandbox.file("../j.json", text).planc("review receipt plan 1 --judgement ../j.json");
    judged(blank.clone()).exits(1).says("does not satisfy");
    judged(blank.replace("false", "true")).succeeds();
    sandbox.file("a.rs", NEW.replace('2', "3"));
    judged(blank.replace("false", "true")).exits(1).says("judges other lines");
    sandbox.planc("review receipt plan 1 --agent-command no-such-agent").exits(1).says("not installed");
}

#[test]
fn a_pass_does_not_outlive_its_receipt() {
    let sandbox = Sandbox::repository();
    let receipt = honest_work(&sandbox).to_string();
    sandbox.planc("review receipt plan 1 --mechanical-only").succeeds();
    sandbox
        .file(RECEIPT, format!("{receipt}\n"))
        .planc("review gate plan 1")
        .exits(1)
        .says("changed since its review");
    sandbox.file(RECEIPT, receipt.replace("\"lineStart\":1", "\"lineStart\":\"1\""));
    sandbox
        .planc("review receipt plan 1 --mechanical-only")
        .exits(1)
        .says("codex-receipt-step-1.json:1: criteria[0].evidence[0]");
    assert!(!sandbox.has(REVIEW));
}

#[test]
fn the_gate_closes_once_the_reviewed_work_is_gone() {
    for (script, reason) in [
        ("git checkout -q a.rs", "a.rs does not have the hash"),
        ("git checkout -q old.rs", "old.rs is declared deleted"),
        ("git checkout -q b.rs", "b.rs has changed since the review"),
        ("git stash -q", "the reviewed work is not in place"),
    ] {
        let sandbox = Sandbox::repository();
        let mut receipt = honest_work(&sandbox);
        receipt["filesChanged"]
            .as_array_mut()
            .unwrap()
            .push(json!({"path": "b.rs", "changeType": "modified"}));
        sandbox.file("b.rs", "x").file(RECEIPT, receipt.to_string()).planc(MECHANICAL).succeeds();
        sandbox.planc("review gate plan 1").succeeds();
        sandbox.shell(&format!("{script} && planc review gate plan 1")).exits(1).says(reason);
    }
}

#[test]
fn the_gate_checks_the_kind_of_each_file_and_the_steps_owner() {
    let (step, stated) = ("\"id\":1", "\"id\":1,\"owner\":\"claude\",\"mode\":\"claude-impl\"");
    for (file, old, new, reason) in [
        (REVIEW, "claude-verification-digest", "note", "the review's kind"),
        (REVIEW, "1.0.0", "2.0.0", "the review's schemaVersion"),
        ("plan/plan.json", step, stated, "the receipt's kind is not verify"),
        ("plan/plan.json", step, stated, "the receipt's owner is not claude"),
        ("plan/plan.json", step, stated, "the receipt's mode is not claude-impl"),
        ("plan/plan.json", "doubles", "triples", "is not in the receipt"),
    ] {
        let sandbox = Sandbox::repository();
        let mut receipt = honest_work(&sandbox);
        for (field, value) in [("kind", "implement"), ("owner", "codex"), ("mode", "codex-impl")] {
            receipt[field] = json!(value);
        }
        sandbox.file(RECEIPT, receipt.to_string()).planc(MECHANICAL).succeeds();
        sandbox.planc("review gate plan 1").succeeds();
        sandbox
            .file(file, sandbox.read(file).replace(old, new))
            .planc("review gate plan 1")
            .exits(1)
            .says(reason);
    }
}
