//! A cloned repository cannot make planc read outside its root.

use crate::support::Sandbox;

const PRIVATE: &str = "# HIDDEN\n\n## Purpose / Big Picture\n\nHIDDEN\n\n## Progress\n\n- [ ] HIDDEN\n";

fn beside_a_private_plan() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.file("../private/HIDDEN-plan.md", PRIVATE);
    sandbox
}

#[test]
fn no_link_or_setting_leads_a_search_outside() {
    for (setup, reason) in [
        ("echo 'plans_dirs = [\"../private\"]' > planc.toml", "outside the project root"),
        ("echo \"plans_dirs = ['$PWD/../private']\" > planc.toml", "outside the project root"),
        ("ln -s ../private work && echo 'plans_dirs = [\"work\"]' > planc.toml", "outside the project root"),
        ("mkdir docs && ln -s ../../private docs/plans", "leaves the project root"),
        ("ln -s ../private plans", "leaves the project root"),
        ("mkdir plans && ln -s ../../private/HIDDEN-plan.md plans/a.md", "leaves the project root"),
        ("mkdir plans && cp ../private/* .git/a && ln -s ../.git/a plans/a.md", "enters .git"),
    ] {
        let sandbox = beside_a_private_plan();
        sandbox.shell(setup).succeeds();
        assert_ne!(sandbox.planc("digest --all").says(reason).code, Some(0));
        for command in ["digest --all", "status --json", "check --json", "next"] {
            let run = sandbox.planc(command);
            assert!(!(run.stdout + &run.stderr).contains("HIDDEN"), "{command} after {setup}");
        }
    }
}

#[test]
fn the_user_may_name_a_folder_outside_and_link_inside() {
    let sandbox = beside_a_private_plan();
    sandbox.planc("digest --all --no-git --plans-dir ../private").succeeds().says("HIDDEN");
    sandbox.shell("cp -R ../private work && ln -s work plans").succeeds();
    sandbox.planc("digest --all --no-git").succeeds().says("HIDDEN");
}
