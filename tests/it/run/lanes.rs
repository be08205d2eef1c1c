//! Tasks side by side in worktrees, and the queue through which they land.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use super::{HONEST, by_task, calls, planned, run, subjects, task, ticks, with_agent};
use crate::support::{Sandbox, column};

const WORK: &str = "echo done > work-$id.txt";
/// Waits until two agents have started, which they can only do side by side.
const MEET: &str = "touch $HOME/met-$id; until test $(ls $HOME | grep -c met-) -ge 2; do sleep 0.02; done";

fn committed(plan: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.file("p.md", plan).file("shared.txt", "a\nb\nc\nd\ne\nf\ng\n").commit_on("2026-01-01", "Plan");
    sandbox
}

fn parallel(count: usize) -> String {
    (1..=count).map(|number| task(&format!("1.{number}")).replace(" Create", " [P] Create")).collect()
}

fn assert_nothing_left(sandbox: &Sandbox) {
    let left = sandbox.shell(
        "git worktree list | sed 1d; git for-each-ref | grep planc; find ~/.cache/planc/lanes -mindepth 1",
    );
    assert_eq!(left.stdout, "");
}

#[test]
fn marked_tasks_run_together_outside_the_project_and_land_in_a_line() {
    let sandbox = committed(&(parallel(3) + &task("1.4")));
    sandbox.file("mine.txt", "mine");
    let note = "echo \"$id $PLANC_LANE $PWD\" >> $HOME/places; printf '\\nNote from %s\\n' $id >> p.md";
    let agent = by_task(&[
        ("1.4", &format!("test $(ls work-* | wc -l) = 3 && {WORK}")),
        ("*", &format!("{MEET}; {WORK}; {note}")),
    ]);
    run(&sandbox, &agent, "--jobs 2 --timeout 30s").succeeds();
    assert_eq!(
        (ticks(&sandbox), subjects(&sandbox).len(), sandbox.read("p.md").matches("Note from").count()),
        (4, 4, 3)
    );
    assert_eq!(sandbox.shell("git status --short; git log --merges").stdout, "?? mine.txt\n");
    sandbox.shell("cat ~/places").says(" 1 /").says(" 2 /").says("/.cache/planc/lanes/");
    assert_nothing_left(&sandbox);
}

#[test]
fn a_dry_run_shows_the_rounds_and_the_longest_chain() {
    let plan = parallel(3).replace("work-1.3", "work-1.1") + &task("1.4");
    let preview = committed(&plan).planc("run p.md --dry-run --jobs 4 --json").succeeds().json();
    assert_eq!(column(&preview["tasks"], "/round"), json!([1, 1, 2, 3]));
    assert_eq!(preview["longest_chain"].as_array().unwrap().len(), 3);
}

#[test]
fn a_conflict_goes_back_to_the_later_tasks_agent_on_the_new_tip() {
    let plan = "- [ ] T1 [P] One\n  - Verify: `grep -q T1 shared.txt`\n- [ ] T2 [P] Two\n  - Verify: `grep -q T2 shared.txt`\n";
    let plan = plan.replace(" shared.txt", " -r --include=s* .");
    let first_try = format!("{MEET}; echo $id > shared.txt");
    let sandbox = committed(&plan);
    run(&sandbox, &by_task(&[("*", &first_try)]), "--jobs 2 --max-attempts 1")
        .exits(1)
        .says("conflicts with what has landed");
    assert_eq!(ticks(&sandbox), 1);
    let mends = format!(
        "case $prompt in *'conflict markers'*) grep ^T shared.txt > t; mv t shared.txt;; *) {first_try};; esac"
    );
    for sandbox in [sandbox, committed(&plan)] {
        run(&sandbox, &by_task(&[("*", &mends)]), "--jobs 2").succeeds();
        assert_eq!((ticks(&sandbox), sandbox.read("shared.txt").lines().count()), (2, 2));
        assert_nothing_left(&sandbox);
    }
}

#[test]
fn two_tasks_that_pass_apart_and_fail_together_never_both_land() {
    // Only the first task's check objects, whichever lands first.
    for late in ["T1", "T2"] {
        let sandbox = committed(
            "- [ ] T1 [P] One\n  - Verify: `test -f T1.sh -a ! -f T2.sh`\n- [ ] T2 [P] Two\n  - Verify: `test -f T2.sh`\n",
        );
        let wait = "until grep -q '\\[x\\]' $HOME/../project/p.md; do sleep 0.02; done";
        let agent = by_task(&[
            (late, &format!("{MEET}; {wait}; echo a=1 > $id.sh")),
            ("*", &format!("{MEET}; echo a=1 > $id.sh")),
        ]);
        run(&sandbox, &agent, "--jobs 2 --max-attempts 2")
            .exits(1)
            .says("with the tasks that landed meanwhile");
        assert_eq!(ticks(&sandbox), 1);
    }
}

#[test]
fn edits_to_different_parts_of_one_file_merge() {
    let sandbox = committed("- [ ] T1 [P] One\n- [ ] T2 [P] Two\n");
    let edit = |script: &str| format!("{MEET}; sed {script} shared.txt > t; mv t shared.txt");
    run(&sandbox, &by_task(&[("T1", &edit("s/a/A/")), ("T2", &edit("s/g/G/"))]), "--jobs 2 --verify true")
        .succeeds();
    assert_eq!(sandbox.read("shared.txt"), "A\nb\nc\nd\ne\nf\nG\n");
    assert_nothing_left(&sandbox);
}

#[test]
fn commits_wait_on_a_branch_while_the_users_edit_is_in_their_way() {
    let sandbox = committed(&(task("1.1") + &task("1.2")));
    run(sandbox.file("work-1.1.txt", "mine"), &by_task(&[("*", WORK)]), "--worktree")
        .exits(1)
        .says("wait on the branch planc/p.md");
    assert_eq!((sandbox.read("work-1.1.txt").as_str(), ticks(&sandbox)), ("mine", 0));
    sandbox.shell("rm work-1.1.txt").succeeds();
    run(&sandbox, &by_task(&[("*", WORK)]), "--worktree").succeeds();
    assert_eq!((calls(&sandbox).as_str(), ticks(&sandbox)), ("1.1 1.2", 2));
    assert_nothing_left(&sandbox);
}

#[test]
fn a_commit_that_the_user_makes_meanwhile_is_built_on() {
    let sandbox = committed(&task("1.1"));
    run(
        &sandbox,
        &format!("{HONEST}; cd $HOME/../project; date > mine.txt; git add -A; git commit -qm Mine"),
        "--worktree",
    )
    .succeeds();
    assert_eq!(subjects(&sandbox), ["Mine", "feat: work 1.1"]);
}

#[test]
fn a_lane_is_set_up_once_and_gets_the_included_files() {
    let sandbox = committed(&(task("1.1") + &task("1.2")));
    sandbox
        .file(".gitignore", ".env\ndeps\n")
        .file("check.sh", "test -f .env -a -d deps")
        .commit_on("2026-01-02", "Ignore");
    sandbox.file(".env", "A=1").file("deps/a", "");
    let attempt = || run(&sandbox, &by_task(&[("*", WORK)]), "--worktree --verify 'sh check.sh'");
    attempt().exits(2).says("fares worse in a fresh lane").says(".worktreeinclude");
    sandbox.file(".worktreeinclude", ".env\n").file("planc.toml", "setup = 'echo no network; false'");
    attempt().exits(2).says("could not be set up").says("no network");
    assert_eq!(calls(&sandbox), "");
    assert_nothing_left(&sandbox);
    sandbox.file("planc.toml", "setup = 'mkdir deps'");
    assert_eq!(attempt().succeeds().stderr.matches("$ mkdir deps").count(), 1);
    assert!(!sandbox.shell("git ls-files").stdout.contains(".env"));
}

#[test]
fn what_lanes_cannot_do_is_refused_before_any_work() {
    run(&planned(1), HONEST, "--jobs 0").exits(2).says("at least 1");
    run(planned(1).file("p.md", task("2.1")), HONEST, "--jobs 2").exits(2).says("not committed");
    run(planned(1).file(".gitmodules", ""), HONEST, "--jobs 2").exits(2).says("submodules");
}

#[test]
fn a_signal_saves_each_lanes_work_under_a_ref() {
    let sandbox = committed(&parallel(2));
    let agent =
        by_task(&[("*", &format!("echo half > work-$id.txt; {MEET}; date > $HOME/ready; exec sleep 60"))]);
    let mut first = sandbox.start(&(with_agent(&sandbox, "p.md", &agent) + " --jobs 2"));
    sandbox.wait_for("../home/ready");
    sandbox.shell(&format!("kill -INT {}", first.id())).succeeds();
    assert_eq!(first.wait().unwrap().code(), Some(130));
    assert_eq!(
        sandbox.shell("git worktree list | sed 1d; git show refs/planc/p.md/1.2:work-1.2.txt").stdout,
        "half\n"
    );
    run(&sandbox, &by_task(&[("*", "echo done >> work-$id.txt")]), "--jobs 2").succeeds();
    assert_eq!(sandbox.read("work-1.1.txt"), "half\ndone\n");
}

#[test]
fn the_matrix_recipe_lands_branches_from_clones() {
    let sandbox = committed(&(parallel(3) + &task("1.4")));
    let ids = column(&sandbox.planc("next p.md --all --json").succeeds().json(), "/id");
    assert_eq!(ids, json!(["1.1", "1.2", "1.3"]));
    let command = with_agent(&sandbox, "p.md", HONEST);
    for id in ["1.1", "1.2", "1.3"] {
        let job = format!(
            "git clone -q . ../{id} && cd ../{id} && planc {command} --only {id} && git push -q origin HEAD:refs/heads/task/{id}"
        );
        sandbox.shell(&job).succeeds();
    }
    sandbox
        .shell("planc run p.md --land $(git for-each-ref --format='%(refname)' refs/heads/task)")
        .succeeds();
    assert_eq!((subjects(&sandbox).len(), ticks(&sandbox)), (3, 3));
    assert_nothing_left(&sandbox);
}

#[test]
fn in_any_graph_dependencies_hold_and_every_commit_passes_its_checks() {
    // Each task: the earlier ones that it depends on, as bits; how long it takes; and whether it fails.
    let tasks = prop::collection::vec((any::<u8>(), 0..4u8, prop::bool::weighted(0.2)), 3..8);
    let config = Config {
        cases: 8,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let holds = |(tasks, lanes): (Vec<(u8, u8, bool)>, usize)| {
        let needs = |index: usize| {
            (0..index)
                .filter(|other| tasks[index].0 & tasks[index].0 >> 1 & (1 << other) != 0)
                .collect::<Vec<_>>()
        };
        let (mut plan, mut scripts, mut can_land) = (String::new(), Vec::new(), Vec::new());
        for (index, &(_, time, fails)) in tasks.iter().enumerate() {
            let stated: String =
                needs(index).iter().map(|other| format!("  - Depends on: T{other}\n")).collect();
            plan += &format!(
                "- [ ] T{index} [P] Create `T{index}.txt`\n  - Verify: `grep -q done T{index}.txt`\n{stated}"
            );
            let sees: String = needs(index).iter().map(|other| format!("test -f T{other}.txt && ")).collect();
            scripts.push((
                format!("T{index}"),
                format!("sleep 0.0{}; {sees}echo {} > $id.txt", time * 3, if fails { "no" } else { "done" }),
            ));
            can_land.push(!fails && needs(index).iter().all(|&other| can_land[other]));
        }
        let sandbox = committed(&plan);
        let agent =
            by_task(&scripts.iter().map(|(id, script)| (id.as_str(), script.as_str())).collect::<Vec<_>>());
        run(&sandbox, &agent, &format!("--jobs {lanes} --keep-going --max-attempts 1"))
            .exits(i32::from(can_land.contains(&false)));
        let mut landed: Vec<String> =
            sandbox.shell("git log | sed -n 's/^ *Task: //p'").stdout.lines().map(str::to_owned).collect();
        landed.sort();
        prop_assert_eq!(
            landed,
            (0..tasks.len()).filter(|&it| can_land[it]).map(|it| format!("T{it}")).collect::<Vec<_>>()
        );
        let ticked = "git show $c:p.md | sed -n 's/^- .x. \\(T.\\).*/\\1.txt:done/p'";
        let each = format!(
            "for c in $(git rev-list HEAD); do test \"$({ticked})\" = \"$(git grep . $c -- 'T*' | cut -d: -f2-)\" || exit 1; done"
        );
        sandbox.shell(&each).succeeds();
        Ok(())
    };
    TestRunner::new(config).run(&(tasks, 2..5usize), holds).unwrap();
}
