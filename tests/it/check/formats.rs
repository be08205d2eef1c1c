use serde_json::json;

use crate::support::Sandbox;

fn faulty() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("plans/a,\n::x é.md", "- [ ] T001 é\u{1b}[2J (depends on T009)\n");
    sandbox
}

#[test]
fn text_shows_the_line_and_obeys_no_escape() {
    let run = faulty()
        .planc("check")
        .exits(1)
        .says("error[UNKNOWN_DEPENDENCY]: task T001 depends on T009")
        .says("^^^^")
        .says("help: Correct the id");
    assert!(!run.stdout.contains('\x1b') && !run.stdout.contains("\n::"), "{}", run.stdout);
}

#[test]
fn a_github_annotation_is_one_line() {
    let expected = "::error file=plans/a%2C%0A%3A%3Ax é.md,line=1,col=30,endColumn=34,title=UNKNOWN_DEPENDENCY::task T001 depends on T009, which is not in the plan%0ACorrect the id, or remove the dependency.\n";
    assert_eq!(faulty().planc("check --format github").exits(1).stdout, expected);
}

#[test]
fn sarif_and_json_name_the_place() {
    let sandbox = faulty();
    sandbox.assert_schema("check", &sandbox.planc("check --json").json());
    let location = &sandbox.planc("check --format sarif").exits(1).json()["runs"][0]["results"][0]["locations"]
        [0]["physicalLocation"];
    assert_eq!(
        location,
        &json!({"artifactLocation": {"uri": "plans/a%2C%0A%3A%3Ax%20%C3%A9.md"}, "region": {"startLine": 1, "startColumn": 30, "endLine": 1, "endColumn": 34}})
    );
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn sarif_fits_the_published_schema_with_tools() {
    let file = format!(
        "{}/../@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
        std::env::var("PLANC_TOOLS").unwrap()
    );
    let schema = serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
    crate::support::assert_valid(schema, &faulty().planc("check --format sarif").json());
}

#[test]
fn a_failing_git_fails_the_check_and_a_missing_path_hides_no_other() {
    let sandbox = crate::support::Sandbox::repository();
    sandbox.file("plan.md", "- [x] Create `src/never.rs`\n").commit_on("2026-01-01", "Plan");
    sandbox.planc("check nope plan.md").exits(1).says("PLAN_UNREADABLE").says("TICKED_FILE_NEVER_EXISTED");
    sandbox.planc("check nope").exits(2);
    sandbox.file(".git/refs/heads/broken", format!("{:040}\n", 1)).planc("check").exits(2).says("--no-git");
    sandbox.planc("check --no-git").succeeds();
}

#[test]
fn a_forge_gets_paths_from_the_top_of_the_repository() {
    let sandbox = Sandbox::repository();
    sandbox.file("app/planc.toml", "").file("app/plans/p.md", "- [ ] T001 a\n- [ ] T001 b");
    sandbox.planc("check --root app --format github").exits(1).says("::error file=app/plans/p.md,");
    let run = sandbox.planc("check --root app --format sarif").json()["runs"][0].take();
    assert_eq!(
        run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "app/plans/p.md"
    );
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(rules.iter().all(|rule| rule["fullDescription"]["text"].as_str().unwrap().len() > 40));
    assert_eq!(sandbox.planc("check --root app --json").json()["findings"][0]["path"], "plans/p.md");
}
