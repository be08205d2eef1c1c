//! What holds for each format alike.

use serde_json::json;

use super::{HONEST, Sample, committed, project, run, samples, standing};
use crate::support::{Sandbox, column};

fn changes(sandbox: &Sandbox) -> Vec<String> {
    let diff = sandbox.shell("git diff --word-diff --diff-filter=M start").stdout;
    let change = |line: &str| Some(line[line.find("[-")?..line.rfind("+}")? + 2].to_owned());
    diff.lines()
        .filter(|line| line.contains("[-") || line.contains("{+"))
        .map(|line| change(line).unwrap_or(line.into()))
        .collect()
}

#[test]
fn each_is_found_and_read_by_every_command() {
    for Sample { dialect, plan, files, ids, .. } in samples::ALL {
        let sandbox = project(files);
        let status = sandbox.planc("status --json").succeeds().json();
        sandbox.assert_schema("status", &status);
        let of = |pointer| column(&status["plans"], pointer);
        assert_eq!(
            [of("/path"), of("/dialect"), of("/total")],
            [json!([plan]), json!([dialect]), json!([3])]
        );
        assert_eq!((of("/lifecycle"), &status["errors"]), (json!(["live"]), &json!([])), "{dialect}");
        assert_eq!(sandbox.planc("next --json").succeeds().json()["id"], ids[0], "{dialect}");
        let checked = sandbox.planc("check --json").succeeds().json();
        assert_eq!((&checked["plans"], &checked["findings"]), (&json!(1), &json!([])), "{dialect}");
        sandbox.planc(&format!("spec {plan} --stdout")).succeeds().says("Add the");
        sandbox.planc("report -o ../page.html").succeeds();
        assert!(sandbox.read("../page.html").contains("the till"), "{dialect}");
    }
}

#[test]
fn each_runs_to_its_end_in_place_and_in_lanes_and_leaves_a_persons_task_open() {
    for (Sample { dialect, plan, files, ids, ticks }, flags) in
        samples::ALL.iter().flat_map(|sample| [(sample, ""), (sample, "--jobs 2")])
    {
        let sandbox = project(files);
        run(&sandbox, plan, HONEST, flags).succeeds();
        assert_eq!(committed(&sandbox), ids[..2], "{dialect} {flags}");
        assert_eq!(standing(&sandbox, plan), "active 2/3 -", "{dialect} {flags}");
        assert_eq!(changes(&sandbox), *ticks, "{dialect} {flags}");
        assert_eq!(sandbox.shell("git status --porcelain").stdout, "");
        let proof = sandbox.planc("prove --base start --json").succeeds().json();
        assert_eq!(proof["tasks"].as_array().unwrap().len(), 2, "{dialect} {flags}");
        sandbox.planc(&format!("done {plan} {}", ids[2])).exits(1).says("--manual");
        sandbox.planc(&format!("done {plan} {} --manual", ids[2])).succeeds();
        assert_eq!(standing(&sandbox, plan), "complete 3/3 -", "{dialect} {flags}");
    }
}

#[test]
fn done_ticks_only_on_evidence_and_keeps_crlf_and_a_bom() {
    for Sample { dialect, plan, files, ids, .. } in samples::ALL {
        let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let saved: Vec<_> = files.iter().map(|(name, text)| (*name, saved(text))).collect();
        let sandbox = project(&Vec::from_iter(saved.iter().map(|(name, text)| (*name, text.as_str()))));
        assert_eq!(sandbox.planc("next --json").json(), project(files).planc("next --json").json());
        sandbox.planc(&format!("done {plan} {}", ids[0])).exits(1).says("is not ticked");
        sandbox.file(&format!("work-{}.txt", ids[0]), "done\n");
        sandbox.planc(&format!("done {plan} {}", ids[0])).succeeds();
        assert_eq!(standing(&sandbox, plan), format!("active 1/3 {}", ids[1]), "{dialect}");
        for (name, _) in files {
            let text = sandbox.read(name);
            assert!(
                text.starts_with('\u{feff}') && text.matches('\n').count() == text.matches("\r\n").count()
            );
        }
    }
}

#[test]
fn an_agents_own_ticks_are_taken_back() {
    let cheat = r#"for f in $(git ls-files | grep -v -e planc.toml -e completed | tr ' ' '?'); do
        sed -i -e 's/pending/done/; s/: false/: true/; s/To Do/Live/; s/\[ \]/[x]/; s/ready-for-dev/done/' "$f"; done
        if test -d .planning; then echo done > .planning/phases/01-shop/01-01-SUMMARY.md; fi"#;
    for Sample { dialect, plan, files, ids, .. } in samples::ALL {
        let sandbox = project(files);
        run(&sandbox, plan, &format!("{HONEST}\n{cheat}"), &format!("--only {}", ids[0])).succeeds();
        assert_eq!(standing(&sandbox, plan), format!("active 1/3 {}", ids[1]), "{dialect}");
    }
}

#[test]
fn a_spec_made_from_a_plan_ticks_that_plan() {
    for Sample { dialect, plan, files, ids, .. } in [samples::RALPH, samples::BACKLOG, samples::CURSOR] {
        let sandbox = project(files);
        sandbox.planc(&format!("spec {plan}")).succeeds();
        sandbox.shell("git add -A && git commit -qm Spec").succeeds();
        let spec = format!("{}.spec.json", plan.trim_end_matches(".md"));
        run(&sandbox, &spec, HONEST, "").succeeds();
        assert_eq!(committed(&sandbox), ids[..2], "{dialect}");
        assert_eq!(standing(&sandbox, plan), "active 2/3 -", "{dialect}");
    }
}

#[test]
fn a_file_of_the_right_name_and_the_wrong_shape_gets_an_error_with_its_line() {
    let deep = format!("{{\"userStories\": [],\n\"x\": {}", "[".repeat(1_000_000));
    for (name, text, expected) in [
        ("prd.json", "{\n\"stories\": []\n}", ":3: missing field `userStories`"),
        (
            "prd.json",
            "{\"userStories\": [\n{\"id\": 1, \"title\": \"A\", \"passes\": \"no\"}]}",
            ":2: userStories[0].passes",
        ),
        ("prd.json", &deep, ":2: values are nested more than 100 deep"),
        ("prd.json", &" ".repeat(17 << 20), ": the file has 17825792 bytes, over the limit"),
        (samples::TASK_MASTER.plan, "{\"master\": {\n\"tasks\": 3}}", ":2: master.tasks"),
        (
            samples::TASK_MASTER.plan,
            "{\"master\": {\"tasks\": [\n\n{\"id\": 1,",
            ":3: this is not valid JSON",
        ),
        (samples::TASK_MASTER.plan, "{}", ":1: there is no tag master"),
        (
            samples::GSD.plan,
            "<tasks>\n<task>\n<name>A</name>\n<task>\n</task>\n</tasks>",
            ":2: this <task> is never closed",
        ),
        (samples::GSD.plan, "Notes\n\n<tasks>\n</tasks>\n", ":3: the plan holds no <task>"),
        (samples::CURSOR.plan, "---\ntodos: soon\n---\n", ":2: todos must be a list"),
        (samples::CURSOR.plan, "---\ntodos:\n  - id: a\n---\n", ":3: this todo has no content"),
        (samples::CURSOR.plan, "---\ntodos:\n  - id: a\n    content: A\n", ":1: there are no todos"),
        (samples::CURSOR.plan, "---\ntodos:\n\t- id: a\n---\n", ":3: YAML is indented with spaces"),
        (samples::BMAD.plan, "# Story\n\nStatus: draft\n", ":1: the plan has no task"),
        (
            "_bmad-output/implementation-artifacts/sprint-status.yaml",
            "a: 1\nnonsense\n",
            ":2: expected `key: value`",
        ),
        (samples::CONDUCTOR.plan, "# Plan\n\nSoon.\n", ":1: the plan has no task"),
        ("backlog/tasks/task-1 - A.md", "# A\n", ":1: this task has no frontmatter"),
        ("backlog/tasks/task-1 - A.md", "---\nid: task-1\n<<<<<<< HEAD\n---\n", ":3: expected `key: value`"),
        (
            samples::KIRO.plan,
            "- [ ] 1. A\n\n## Task Dependency Graph\n\n```json\n{\"waves\":\n3}\n```\n",
            ":7: the waves cannot",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.file(name, text);
        let expected = format!("{name}{expected}");
        assert!(!sandbox.planc("status").says(&expected).stdout.contains("no tasks"), "{name}");
        sandbox.planc("next").exits(2).says(&expected);
        sandbox.planc("check").exits(1).says("PLAN_UNREADABLE");
    }
}
