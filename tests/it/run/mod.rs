mod bounds;
mod commits;
mod controls;
mod crashes;
mod done;
mod evidence;
mod forms;
mod lane_environments;
mod lanes;
mod misbehaving;
mod prove;
mod real_plans;
mod stops;

use crate::support::{Run, Sandbox};

/// Creates the file that its task names, `work-ID.txt`.
const HONEST: &str = r#"id=$(sed -n 's/^Task: //p'); echo done > "work-${id:?}.txt""#;

fn task(id: &str) -> String {
    format!(
        "- [ ] {id} Create `work-{id}.txt`\n  - **Verify**: `grep -q done work-{id}.txt`\n  - **Commit**: `feat: work {id}`\n"
    )
}

/// A repository with a committed plan `p.md` of this many tasks: 1.1, 1.2, ….
fn planned(count: usize) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox
        .file("p.md", (1..=count).map(|number| task(&format!("1.{number}"))).collect::<String>())
        .commit_on("2026-01-01", "Plan");
    sandbox
}

/// Writes the agent's script outside the project, and returns the arguments that run `plan` with it.
fn with_agent(sandbox: &Sandbox, plan: &str, script: &str) -> String {
    sandbox.file("../agent.sh", script);
    format!("run {plan} --agent-command 'sh $HOME/../agent.sh'")
}

fn run(sandbox: &Sandbox, script: &str, flags: &str) -> Run {
    sandbox.planc(&format!("{} {flags}", with_agent(sandbox, "p.md", script)))
}

/// The commits' subjects since the first, oldest first.
fn subjects(sandbox: &Sandbox) -> Vec<String> {
    sandbox.shell("git log --reverse --format=%s").stdout.lines().skip(1).map(str::to_owned).collect()
}

/// Runs each script under `tests/` as one test, and prints TAP. Status 77 skips.
const RUNNER: &str = r#"echo "TAP version 13"; n=0; bad=0
for t in tests/*.sh; do
  test -f "$t" || continue
  n=$((n+1)); sh "$t"
  case $? in 0) echo "ok $n - $t";; 77) echo "ok $n - $t # SKIP";; *) echo "not ok $n - $t"; bad=1;; esac
done
echo "1..$n"; exit $bad
"#;

const FIX: &str = r#"echo 'add() { echo $(($1 + $2)); }' > calc.sh"#;

/// A project whose `add` subtracts, with one green test and one red one, and this plan as `p.md`.
fn calculator(plan: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.file("test.sh", RUNNER).file("planc.toml", "default_verify = ['sh test.sh']\n");
    sandbox.file("calc.sh", "add() { echo $(($1 - $2)); }\n");
    sandbox.file("tests/zero.sh", ". ./calc.sh; test $(add 0 0) = 0\n");
    sandbox.file("tests/sum.sh", ". ./calc.sh; test $(add 2 2) = 4\n");
    sandbox.file("p.md", plan).commit_on("2026-01-01", "Plan");
    sandbox
}

fn ticks(sandbox: &Sandbox) -> usize {
    sandbox.read("p.md").matches("[x]").count()
}

/// An agent that runs the script for its task's id, and notes each call in `../calls`.
fn by_task(scripts: &[(&str, &str)]) -> String {
    let cases: String = scripts.iter().map(|(id, script)| format!("{id}) {script}\n;;\n")).collect();
    format!(
        "prompt=$(cat); id=$(echo \"$prompt\" | sed -n 's/^Task: //p'); echo $id >> $HOME/../calls\ncase $id in\n{cases}esac"
    )
}

fn calls(sandbox: &Sandbox) -> String {
    if sandbox.has("../calls") {
        sandbox.read("../calls").split_whitespace().collect::<Vec<_>>().join(" ")
    } else {
        String::new()
    }
}
