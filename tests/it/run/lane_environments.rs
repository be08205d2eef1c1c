//! With no settings, a test that is red in one lane is never green through another tree's files.

use super::{by_task, subjects, with_agent};
use crate::results::shell_with_tools;
use crate::support::{Run, Sandbox};

/// T1 breaks `source` and ends last, when the checkout and T2's lane have both built the sound version.
fn check(files: &[(&str, &str)], source: &str, install: &str, environment: &str) {
    let sandbox = Sandbox::repository();
    files.iter().for_each(|(name, text)| _ = sandbox.file(name, text));
    sandbox
        .file("p.md", "- [ ] T1 [P] Break it\n- [ ] T2 [P] Add a script\n")
        .file(".gitignore", "node_modules/\n.venv/\n");
    Run::of(&mut shell_with_tools(&sandbox, &format!("{environment}; {install}")), "").succeeds();
    sandbox.commit_on("2026-01-01", "Start");
    let wait = |condition: &str| format!("until {condition}; do sleep 0.1; done");
    let breaks = format!(
        "sed -i s/41/14/ {source}; touch $HOME/broken; {}",
        wait("grep -q '.x. T2' $HOME/../project/p.md")
    );
    let adds = format!("{}; echo 'echo 1' > one.sh", wait("test -e $HOME/broken"));
    let command = with_agent(&sandbox, "p.md", &by_task(&[("T1", &breaks), ("T2", &adds)]));
    let script = format!("{environment}; planc {command} --jobs 2 --max-attempts 1 --timeout 2m");
    Run::of(&mut shell_with_tools(&sandbox, &script), "").exits(1).says("task T1 failed").says("now fails");
    assert_eq!(subjects(&sandbox), ["Add a script"]);
    assert_eq!(sandbox.shell("git status --short; git worktree list | sed 1d").stdout, "");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn with_tools_cargo_and_one_target_folder() {
    let files = [
        ("Cargo.toml", "[package]\nname = 'answer'\nversion = '0.1.0'\nedition = '2024'\n"),
        (
            "src/lib.rs",
            "pub const ANSWER: u8 = 41 + 1;\n#[test]\nfn is_right() { assert_eq!(ANSWER, 42); }\n",
        ),
    ];
    check(&files, "src/lib.rs", "cargo test", "export CARGO_TARGET_DIR=$HOME/target");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn with_tools_an_npm_workspace() {
    let files = [
        (
            "package.json",
            r#"{"name": "top", "private": true, "workspaces": ["packages/*"], "scripts": {"test": "node --test"}}"#,
        ),
        ("packages/answer/package.json", r#"{"name": "answer", "version": "1.0.0"}"#),
        ("packages/answer/index.js", "module.exports = 41 + 1;\n"),
        (
            "test/a.js",
            "require('node:test')('is right', () => require('assert').equal(require('answer'), 42));\n",
        ),
    ];
    check(&files, "packages/answer/index.js", "npm install --no-audit", "export npm_config_offline=true");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn with_tools_python_and_an_editable_install() {
    let files = [
        ("pyproject.toml", "[project]\nname = 'answer'\nversion = '1'\n[tool.pytest.ini_options]\n"),
        ("src/answer/__init__.py", "ANSWER = 41 + 1\n"),
        ("tests/test_a.py", "import answer\ndef test_is_right():\n    assert answer.ANSWER == 42\n"),
    ];
    // An editable install is a path file that points at the checkout. A second line lends it pytest.
    let install = r#"tools=$(dirname $(command -v pytest)); $tools/python -m venv --without-pip .venv
        (echo $PWD/src; echo $tools/../lib/*/site-packages) > $(echo .venv/lib/*/site-packages)/editable.pth
        sed "1s|.*|#!$PWD/.venv/bin/python|" $tools/pytest > .venv/bin/pytest; chmod +x .venv/bin/pytest"#;
    check(
        &files,
        "src/answer/__init__.py",
        install,
        "export VIRTUAL_ENV=$PWD/.venv PATH=$PWD/.venv/bin:$PATH",
    );
}
