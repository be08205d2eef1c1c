//! Reading TOML and Markdown plans.

use super::task;
use crate::support::Sandbox;

const MARKDOWN: &str = "# Fixes\n\n### TASK-1: Say \"hi\"\n\n**File:** `a.txt`\n**Type:** replace\n\n\
    **Change 1 — the `old` word, which has to go for good**\n\n**Before** (lines 1–2):\n```\nold\n```\n**After (new form):**\n```\nnew\n```\n\n\
    **Change 2:**\n**File:** `b.txt`\n**After:**\n````\n```'''\n````\n\n**Acceptance:**\n- `grep -q new a.txt` finds `new`\n";

#[test]
fn a_markdown_plan_and_its_toml_do_the_same() {
    let sandbox = Sandbox::new();
    sandbox.file("p.md", MARKDOWN.replace('\n', "\r\n")).planc("compile p.md --to-toml").succeeds();
    for (plan, message) in [("p.md", "deprecated"), ("p.toml", "applied")] {
        sandbox
            .file("a.txt", "old\nkeep\n")
            .planc(&format!("apply {plan}"))
            .succeeds()
            .says(message)
            .says("$ grep -q new a.txt");
        assert_eq!([sandbox.read("a.txt"), sandbox.read("b.txt")], ["new\nkeep\n", "```'''\n"]);
        sandbox.planc("undo").succeeds();
    }
    sandbox.file("p.toml", "# mine").planc("compile p.md --to-toml").exits(2).says("exists already");
}

#[test]
fn a_malformed_plan_names_its_line() {
    let check = |name: &str, text: &str, message: &str| {
        drop(Sandbox::new().file(name, text).planc(&format!("compile {name}")).exits(2).says(message))
    };
    check(
        "p.md",
        &MARKDOWN.replace("`a.txt`\n", "`a.txt` and `c.f90`\n"),
        "p.md:5: TASK-1: this File field names two paths",
    );
    check("p.md", &format!("{MARKDOWN}\n### TASK-1: Again\n"), "is used twice");
    check("p.md", &MARKDOWN.replace("**Before**", "**Currently**"), "this code has no label");
    check("p.toml", "[tasks.TASK-1]\nacceptence = []", "Did you mean `acceptance`?");
    check("p.toml", "[tasks.'../x']", "not a safe file name");
    check(
        "p.toml",
        "[dependencies]\nTASK-1 = ['TASK-9']\n[tasks.TASK-1]",
        "p.toml:2: a dependency names TASK-9",
    );
    check(
        "p.toml",
        &(task(1, "depends_on = ['TASK-2']", "a", "after = ''")
            + &task(2, "depends_on = ['TASK-1']", "b", "after = ''")),
        "TASK-1 → TASK-2 → TASK-1",
    );
    check("p.toml", "\n[tasks", "p.toml:2: this is not valid TOML");
}

#[test]
fn a_plan_without_tasks_is_valid() {
    Sandbox::new()
        .file("p.toml", "\u{feff}[meta]\r\ntitle = 'x'\r\nowner = 1\r\n")
        .planc("apply p.toml")
        .succeeds()
        .says("nothing to do");
}

#[test]
fn no_part_of_a_markdown_change_is_guessed_or_silently_left_out() {
    let check = |heading: &str, after: &str, message: &str, expected: &str| {
        let plan =
            format!("### {heading}\n**File:** `f`\n\n**Edit A — Before:**\n```c\nx(a, b)\n```\n{after}\n");
        let sandbox = Sandbox::new();
        sandbox.file("f", "x(a, b)\n").file("p.md", plan).planc("apply p.md").says(message);
        assert_eq!(sandbox.read("f"), expected);
    };
    check("TASK-1: A", "**After:** (delete entirely -- `y` stays)", "applied", "");
    check("TASK-1: A", "**After:** Remove this line.", "applied", "");
    check("TASK-1: A", "**After:** Remove the second argument.", "no code block follows", "x(a, b)\n");
    check(
        "TASK-1: A",
        "**After:**\n```c\nx(a)\n```\nAnd add:\n```c\nz\n```",
        "second code block",
        "x(a, b)\n",
    );
    check("Step 1", "**After:**\n```c\nx(a)\n```", "is under no heading", "x(a, b)\n");
}
