use serde_json::json;

use crate::support::Sandbox;

fn notes() -> Sandbox {
    let sandbox = Sandbox::new();
    let callers = "## [Codex: Consumers]\n- `src/a.rs:1` calls it.\n- `src/gone.rs:3` does too.\n";
    sandbox
        .file("src/a.rs", "x\n")
        .file("p/codex-exploration.md", callers)
        .file("p/codex-convergence.md", "- I disagree: it is cached.\n- Is it public?\n");
    sandbox.file("p/discovery.md", format!("# D\n## Files\n- `src/list.rs` (9 lines)\n## How hashing works\nA hash maps keys to slots.\n## Questions\n- Is it public?\n{callers}"));
    sandbox
}

#[test]
fn substance_is_kept_once_and_the_rest_is_dropped() {
    let sandbox = notes();
    let payload = sandbox.planc("review exploration p").succeeds().json();
    sandbox.assert_schema("exploration", &payload);
    assert_eq!((&payload["topicsCount"], &payload["openQuestionsCount"]), (&json!(3), &json!(1)));
    let expected = "# Discovery Digest — p\n\n## [Blast radius]\n- `src/a.rs:1` calls it.\n- `src/gone.rs:3` does too. [not found in the repository: src/gone.rs]\n\n\
        ## [Disagreements]\n- I disagree: it is cached.\n\n## [Open questions]\n- Is it public?\n";
    assert_eq!(sandbox.read("p/discovery-digest.md"), expected);
}

#[test]
fn an_agents_rewording_is_used_only_if_every_citation_survives() {
    let sandbox = notes();
    for (finding, is_used) in [("Merged: src/a.rs:1, src/gone.rs:3", true), ("Merged: src/a.rs:1", false)] {
        sandbox
            .file("answer", json!({"topics": [{"name": "Blast radius", "findings": [finding]}]}).to_string());
        sandbox.planc("review exploration p --agent-command 'cat answer'").succeeds();
        let digest = sandbox.read("p/discovery-digest.md");
        assert!(
            digest.contains("Merged") == is_used
                && digest.contains("src/gone.rs:3")
                && digest.contains("Is it public?"),
            "{digest}"
        );
    }
}

#[test]
fn filler_and_questions_are_known_in_many_shapes() {
    for (notes, kept, dropped, questions) in [
        ("**Assets:**\n- logo.svg\n- main.css\n\n`a.rs:1` loads them.", "a.rs:1", "logo.svg", 0),
        ("## How Rack works\nMiddleware wraps an app. Here `b.rb:7` adds one twice.", "b.rb:7", "wraps", 0),
        ("## Files\n- `x.sql`\n- `y.sql`\n## Consumers\n- `x.sql`", "x.sql", "y.sql", 0),
        (
            "Why lock? Because jobs overlap.\n\n- TBD: the limit.\n\nOpen questions: none.",
            "overlap",
            "none",
            1,
        ),
        ("## Questions\n### Keep old tokens?\nNobody knows.\n## Tests\nNone.", "old tokens", "None", 1),
    ] {
        let sandbox = Sandbox::new();
        let payload = sandbox.file("discovery.md", notes).planc("review exploration .").succeeds().json();
        let digest = sandbox.read("discovery-digest.md");
        assert!(digest.contains(kept) && !digest.contains(dropped), "{digest}");
        assert_eq!(payload["openQuestionsCount"], questions, "{digest}");
    }
}

fn digest_of(notes: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.file("discovery.md", notes).planc("review exploration .").succeeds();
    sandbox.read("discovery-digest.md")
}

#[test]
fn inventories_and_lessons_are_dropped() {
    for (notes, dropped) in [
        ("## Contents of public/\n- icon.svg\n- robots.txt", "icon.svg"),
        ("## Package\n| File | Lines |\n|-|-|\n| a.go | 20 |", "a.go"),
        ("## Repo map\n- `a.rs` — date helpers\n- update.ts", "a.rs"),
        ("The package contains `a.go`, `b.go` and `c.go`. `z.go:3` leaks.", "a.go"),
        ("## How Alembic works\nThe tool walks a graph of revisions.", "graph"),
        ("`z.go:3` leaks. For background, a bucket refills at a fixed rate.", "refills"),
    ] {
        let digest = digest_of(notes);
        assert!(!digest.contains(dropped) && digest.contains("z.go") == notes.contains("z.go"), "{digest}");
    }
}

#[test]
fn findings_that_resemble_filler_are_kept() {
    for (notes, kept) in [
        ("## How checkout works\nThe coupon is applied after tax.", "after tax"),
        ("## How retries work\nA failed job is retried 5 times.", "5 times"),
        ("## Background\nThe importer assumes euros.", "euros"),
        ("## Background\nDue dates are stored as local time.", "local time"),
        ("## Kafka basics\nThe orders topic must never be compacted.", "compacted"),
        ("## Helpers\n- `a.rs` — strings\n- `b.rs` — dates\n- `c.rs` — types", "a.rs"),
        ("## Redis\nRedis holds the sessions.", "sessions"),
        ("- The export lets you pick a future date.", "future date"),
        ("## Entry points\n- `a.rs`\n- `b.rs`\n- `c.rs`", "a.rs"),
        ("## Files\n- `a.rs`\n- `b.rs`\n\nBoth import the old client.", "a.rs"),
        ("## Key files\n- `cors.php` — allows any origin with credentials", "any origin"),
        ("Three files mock the clock: `a.go`, `b.go`, `c.go`.", "a.go"),
    ] {
        let digest = digest_of(notes);
        assert!(digest.contains(kept), "{digest}");
    }
}
