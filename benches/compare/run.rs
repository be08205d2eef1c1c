//! `run` against a shell loop that makes the same edits and commits, and lanes against the ideal.

use std::time::Duration;

use crate::measure::{Goal, Job, compare, median, print_row};
use crate::workspace::Workspace;

const APPENDS: &str = "--agent-command 'echo x >> work.txt'";
/// Sleeps for as long as its task says, then creates the task's file.
const SLEEPS: &str = r#"--agent-command 'p=$(cat); p=${p#*Task: }; t=${p#*after }; sleep ${t%% *}; echo x > ${p%%[!T0-9]*}.txt'"#;
const CREATES: &str =
    r#"--agent-command 'while read -r a b && [ "$a" != Task: ]; do :; done; echo x > $b.txt'"#;

pub fn run() {
    let in_order = |count: usize| {
        planned(
            Workspace::new(),
            (1..=count).map(|number| format!("- [ ] 1.{number} Update `work.txt`\n")).collect(),
        )
    };
    let workspace = in_order(100);
    let shell_loop = "sh -c 'for n in $(seq 100); do echo x >> work.txt; echo $n >> plan.md; git add -A && git commit -qm $n; done'";
    compare(
        &fresh(&workspace, "`run`, 100 tasks", &format!("planc run plan.md {APPENDS}")),
        &fresh(&workspace, "a shell loop of edit, `git add` and `git commit`", shell_loop),
        Goal::AtMost(3.0),
    );

    let flood = "yes a line of output from the agent | head -c 1000000000";
    let flooded = format!("planc run plan.md --max-tasks 1 --agent-command '{flood}; echo x >> work.txt'");
    compare(
        &Job { exit_code: 1, ..fresh(&workspace, "`run`, an agent that prints 1 GB", &flooded) },
        &workspace.job("the same into `cat`", &format!("sh -c '{flood} | cat'")),
        Goal::AtMost(2.0),
    );

    let (small, large) = (in_order(200), in_order(2000));
    for (name, flags) in [("run --dry-run", "--dry-run"), ("run", APPENDS)] {
        let command = format!("planc run plan.md {flags}");
        let subject = fresh(&large, &format!("`{name}`, 2,000 tasks"), &command);
        compare(&subject, &fresh(&small, "200 tasks", &command), Goal::AtMost(12.0));
    }
}

pub fn lanes() {
    let slow_among_quick = [vec![9], vec![1; 24]].concat();
    for (label, seconds, goal) in
        [("12 tasks of 3 s", vec![3; 12], 1.1), ("one task of 9 s among 24 of 1 s", slow_among_quick, 1.15)]
    {
        let workspace =
            planned(Workspace::new(), marked(seconds.iter().map(|time| format!("after {time} s"))));
        let job = fresh(
            &workspace,
            &format!("`run --jobs 4`, {label}"),
            &format!("planc run plan.md --jobs 4 {SLEEPS}"),
        );
        let time = median((0..3).map(|_| job.time()).collect());
        print_row(
            (&job.label, time),
            &job.peak_memory(),
            ("the ideal", Duration::from_secs(9)),
            Goal::AtMost(goal),
        );
    }

    let instant = || marked((0..100).map(|_| "now".to_owned()));
    let jobs = |workspace: &Workspace, label: &str| {
        let in_lanes = fresh(workspace, label, &format!("planc run plan.md --jobs 8 {CREATES}"));
        (in_lanes, fresh(workspace, "the same in place", &format!("planc run plan.md {CREATES}")))
    };
    let small = planned(Workspace::new(), instant());
    let (in_lanes, in_place) = jobs(&small, "`run --jobs 8`, 100 instant tasks");
    compare(&in_lanes, &in_place, Goal::AtMost(2.0));

    // Making and removing the lanes is timed by a run of one task a lane, and taken off.
    let large = planned(Workspace::with_sources(20_000), instant());
    let (in_lanes, in_place) = jobs(&large, "the same among 20,000 files, once the lanes exist");
    let first_eight = |job: &Job| Job {
        words: [&job.words[..], &["--max-tasks".into(), "8".into()]].concat(),
        exit_code: 1,
        ..job.clone()
    };
    let [lanes_time, place_time] =
        [&in_lanes, &in_place].map(|job| job.time().saturating_sub(first_eight(job).time()));
    print_row(
        (&in_lanes.label, lanes_time),
        &in_lanes.peak_memory(),
        (&in_place.label, place_time),
        Goal::AtMost(2.0),
    );
}

/// Tasks that may all run together, each with a file of its own.
fn marked(endings: impl Iterator<Item = String>) -> String {
    endings
        .zip(1..)
        .map(|(ending, number)| format!("- [ ] T{number} [P] Create `T{number}.txt`, {ending}\n"))
        .collect()
}

fn planned(workspace: Workspace, plan: String) -> Workspace {
    workspace.write("plan.md", &plan);
    workspace.write("planc.toml", "default_verify = ['true']\n");
    workspace.write("work.txt", "");
    workspace.shell("git add -A && git commit -qm Start && git tag start");
    workspace
}

fn fresh(workspace: &Workspace, label: &str, command: &str) -> Job {
    Job {
        reset: Some("git reset -q --hard start && rm -rf .planc".to_owned()),
        ..workspace.job(label, command)
    }
}
