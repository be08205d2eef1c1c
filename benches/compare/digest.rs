//! `digest`, `status`, `next` and `check` against git's own passes over the same history; `report` against `digest`.

use crate::measure::{Goal, Job, compare};
use crate::workspace::Workspace;

const PATHS_PASS: &str = "git log --all --name-status --no-renames";
const SCAN_PER_PLAN: &str = r#"sh -c 'for p in docs/plans/*.md; do git log --all --grep="ExecPlan: $p" --format="%H %cI %s" -- .; done'"#;

pub fn run() {
    let usual = usual_repository();
    let all = usual.job("`digest --all`", "planc digest --all");
    let paths_pass = usual.job("`git log --name-status`", PATHS_PASS);
    compare(&all, &usual.job("one `git log --grep` a plan", SCAN_PER_PLAN), Goal::FasterBy(50.0));
    compare(&all, &paths_pass, Goal::AtMost(2.0));
    compare(
        &usual.job("`digest`, the oldest plan", "planc digest docs/plans/1-*.md").expanded(),
        &paths_pass,
        Goal::AtMost(1.3),
    );

    for (command, goal) in [("status", 1.5), ("next", 1.5), ("check", 2.5)] {
        let job = usual.job(&format!("`{command}`"), &format!("planc {command}"));
        compare(&job, &paths_pass, Goal::AtMost(goal));
    }
    compare(&usual.job("`report`", "planc report"), &all, Goal::AtMost(2.0));

    let (small, large) = (generated(250, 1_000), generated(2_500, 10_000));
    let tenfold = large.job("`digest --all`, 2,500 plans and 10,000 commits", "planc digest --all");
    compare(&tenfold, &small.job("a tenth of both", "planc digest --all"), Goal::AtMost(12.0));

    let long = generated(100, 100_000);
    let recent =
        long.job("`digest`, a recent plan in 100,000 commits", "planc digest docs/plans/100-work.md");
    compare(
        &recent,
        &long.job("`git log`, messages only", "git log --all --format=%H%n%B"),
        Goal::AtMost(2.0),
    );
}

/// A clone of the repository that `PLANC_BENCH_REPO` names, else a generated one of a like size.
pub fn usual_repository() -> Workspace {
    let Ok(source) = std::env::var("PLANC_BENCH_REPO") else {
        return generated(250, 1_000);
    };
    let clone = Workspace::new();
    clone.shell(&format!("rm -rf .git && git clone -q {} .", shlex::try_quote(&source).unwrap()));
    clone
}

impl Job {
    /// Replaces a last word of the form `folder/prefix*…` with the first file that it matches.
    fn expanded(mut self) -> Self {
        let pattern = self.words.pop().unwrap();
        let (folder, prefix) = pattern.split('*').next().unwrap().rsplit_once('/').unwrap();
        let names = self
            .folder
            .join(folder)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        self.words.push(format!("{folder}/{}", names.filter(|name| name.starts_with(prefix)).min().unwrap()));
        self
    }
}

fn generated(plans: usize, commits: usize) -> Workspace {
    let workspace = Workspace::new();
    let per_plan = commits / plans;
    workspace.import((0..commits).map(|index| {
        let number = index / per_plan + 1;
        let path = format!("docs/plans/{number}-work.md");
        let source = |offset: usize| (source_file(number + offset), format!("// {index}\n"));
        let mut files: Vec<_> = (0..if per_plan > 100 { 1 } else { 5 }).map(source).collect();
        files.extend((index % per_plan == 0).then(|| (path.clone(), plan(number))));
        let trailer = if index % 4 == 3 { String::new() } else { format!("ExecPlan: {path}\n") };
        (format!("Change {index}\n\nWhy the change was made, in a sentence.\n\n{trailer}"), files)
    }));
    workspace
}

fn source_file(number: usize) -> String {
    format!("src/part{}/area{}/file{number}.rs", number % 12, number % 60)
}

/// About 40 KB, the usual size of a real one.
fn plan(number: usize) -> String {
    let file = source_file(number);
    let text = format!(
        "The reader in `{file}` keeps every row in memory, so a large\nimport is slow and may fail. "
    )
    .repeat(3);
    let pages = |count: usize| {
        format!("{text}\n\n```rust\nfn read(rows: &[Row]) -> Result<()>;\n```\n\n").repeat(count)
    };
    let items: String = (0..16)
        .map(|item| {
            format!(
                "- [{}] M{}: Stream `{file}` (2023-11-15)\n",
                if item < number % 20 { 'x' } else { ' ' },
                item / 4 + 1
            )
        })
        .collect();
    let milestones: String =
        (1..=4).map(|milestone| format!("### Milestone {milestone}: Stream\n\n{}", pages(10))).collect();
    let discoveries = format!("- Observation: {text}\n  Evidence: `cargo test`\n").repeat(5);
    let decisions =
        format!("- Decision: Stream the rows.\n  Rationale: {text}\n  Date: 2023-11-15\n").repeat(8);
    format!(
        "# Plan {number}\n\n## Purpose / Big Picture\n\n{}## Progress\n\n{items}\n## Surprises & Discoveries\n\n{discoveries}\n\
         ## Decision Log\n\n{decisions}\n## Outcomes & Retrospective\n\n{}## Context and Orientation\n\n{}## Plan of Work\n\n\
         {milestones}## Concrete Steps\n\n{}## Validation and Acceptance\n\n{}",
        pages(4),
        pages(3),
        pages(25),
        pages(12),
        pages(6),
    )
}
