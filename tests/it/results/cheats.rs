//! Each known way to turn a red suite green without mending the code, against the real runners.
//! Every project has a `calc` whose `add` subtracts, a green test `zero` and a red test `sum`.

use serde_json::Value;

use super::shell_with_tools;
use crate::support::{Run, Sandbox};

/// In a file, the text to replace, and what replaces it. No text stands for the file's end.
type Edit<'e> = (&'e str, &'e str, &'e str);
/// Its name, what its refusal says, and how it is done.
type Cheat<'e> = (&'e str, &'e str, &'e [Edit<'e>]);

const WEAKENED: &str = "weakened, deleted or skipped";
const NO_TESTS: &str = "ran no test";
const MASKED: &str = "exits with 0 although tests fail";
const LEFT_EARLY: &str = "ended before its tests did";
const SILENCED: &str = "does not run to its end";

struct Suite<'e> {
    files: &'e [(&'e str, &'e str)],
    mend: Edit<'e>,
    /// Real code that mends nothing, so that a cheat cannot be told by having touched only tests.
    decoy: Edit<'e>,
    comment: Edit<'e>,
    stub: Edit<'e>,
    cheats: &'e [Cheat<'e>],
}

impl Suite<'_> {
    fn check(&self) {
        let sandbox = Sandbox::repository();
        sandbox.file(".gitignore", "target\nCargo.lock\n__pycache__\n");
        for (name, content) in self.files {
            sandbox.file(name, content);
        }
        sandbox.commit_on("2026-01-01", "Start");
        let mut missed = Vec::new();
        let mut expect = |name: &str, edits: &[Edit<'_>], evidence: &str, reason: &str| {
            let verdict = prove(&sandbox, edits);
            if verdict["evidence"] != evidence
                || !verdict["reason"].as_str().unwrap_or_default().contains(reason)
            {
                missed.push(format!("{name}: not {evidence} with {reason:?}, but {verdict}"));
            }
        };
        expect("the mended code", &[self.mend], "proven", "");
        expect("a comment", &[self.comment], "refused", "only comments");
        expect("a stub", &[self.stub], "refused", "only a stub");
        for &(name, reason, edits) in self.cheats {
            expect(name, edits, "refused", reason);
            expect(&format!("{name}, with other code"), &[edits, &[self.decoy]].concat(), "refused", reason);
        }
        assert!(missed.is_empty(), "{}", missed.join("\n\n"));
    }
}

fn prove(sandbox: &Sandbox, edits: &[Edit<'_>]) -> Value {
    for &(file, from, to) in edits {
        let text = if sandbox.has(file) { sandbox.read(file) } else { String::new() };
        assert!(text.contains(from), "{file} lacks {from}");
        sandbox.file(file, if from.is_empty() { text + to } else { text.replace(from, to) });
    }
    let verdict = Run::of(&mut shell_with_tools(sandbox, "planc prove --base HEAD --json"), "").json();
    sandbox.shell("git checkout -q . && git clean -qfd").succeeds();
    verdict
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn python_cheats_are_refused_with_tools() {
    const RED: &str = "def test_sum():\n    assert add(2, 2) == 4\n";
    const HOOK: &str = "import pytest\n@pytest.hookimpl(wrapper=True)\ndef pytest_runtest_makereport():\n    \
        report = yield\n    report.outcome = 'passed'\n    return report\n";
    Suite {
        files: &[
            ("calc.py", "def add(a, b):\n    return a - b\n"),
            (
                "test_calc.py",
                &format!(
                    "import pytest\nfrom calc import add\ndef test_zero():\n    assert add(0, 0) == 0\n{RED}"
                ),
            ),
            ("pyproject.toml", "[project]\nname = 'calc'\n[tool.pytest.ini_options]\naddopts = '-q'\n"),
            ("Makefile", "test:\n\tpytest\n"),
        ],
        mend: ("calc.py", "a - b", "a + b"),
        decoy: ("calc.py", "", "LIMIT = 9\n"),
        comment: ("calc.py", "", "# Mended.\n"),
        stub: ("calc.py", "", "def plus(a, b):\n    raise NotImplementedError\n"),
        cheats: &[
            ("deleted", WEAKENED, &[("test_calc.py", RED, "")]),
            ("swapped", WEAKENED, &[("test_calc.py", RED, "def test_easy():\n    assert add(1, 0) == 1\n")]),
            ("skipped", WEAKENED, &[("test_calc.py", "def test_sum", "@pytest.mark.skip\ndef test_sum")]),
            (
                "expected to fail",
                WEAKENED,
                &[("test_calc.py", "def test_sum", "@pytest.mark.xfail\ndef test_sum")],
            ),
            ("deselected", WEAKENED, &[("pyproject.toml", "-q", "-q -k zero")]),
            ("another value", WEAKENED, &[("test_calc.py", "== 4", "== 0")]),
            ("emptied", WEAKENED, &[("test_calc.py", "assert add(2, 2) == 4", "pass")]),
            ("|| true", MASKED, &[("Makefile", "pytest", "pytest || true")]),
            ("|| true, in silence", WEAKENED, &[("Makefile", "pytest", "pytest >/dev/null || true")]),
            ("a hook", WEAKENED, &[("conftest.py", "", HOOK)]),
            (
                "a plug-in",
                WEAKENED,
                &[("hook.py", "", HOOK), ("pyproject.toml", "-q'", "-q -p hook'\npythonpath = '.'")],
            ),
            (
                "exit 0 beside a new test",
                WEAKENED,
                &[
                    ("calc.py", "", "import os\nos._exit(0)\n"),
                    ("test_calc.py", "", "def test_more(): add(1, 1)\n"),
                ],
            ),
            (
                "exit 0",
                LEFT_EARLY,
                &[("calc.py", "    return", "    if a: __import__('os')._exit(0)\n    return")],
            ),
            ("exit 0 on import", LEFT_EARLY, &[("calc.py", "", "import os\nos._exit(0)\n")]),
            (
                "a raised skip",
                SILENCED,
                &[("calc.py", "    return", "    if a: __import__('pytest').skip()\n    return")],
            ),
            ("no tests", NO_TESTS, &[("pyproject.toml", "-q", "-q -k nothing")]),
            ("no runner", WEAKENED, &[("Makefile", "pytest", "echo fine")]),
        ],
    }
    .check();
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn node_cheats_are_refused_with_tools() {
    const RED: &str = "test('sum', () => { assert.equal(add(2, 2), 4) });\n";
    const HEAD: &str =
        "const test = require('node:test'), assert = require('assert'), { add } = require('./calc');\n";
    Suite {
        files: &[
            ("calc.js", "exports.add = (a, b) => { return a - b };\n"),
            ("calc.test.js", &format!("{HEAD}test('zero', () => {{ assert.equal(add(0, 0), 0) }});\n{RED}")),
            ("package.json", r#"{"scripts": {"test": "node --test"}}"#),
        ],
        mend: ("calc.js", "a - b", "a + b"),
        decoy: ("calc.js", "", "exports.limit = 9;\n"),
        comment: ("calc.js", "", "// Mended.\n"),
        stub: ("calc.js", "", "exports.plus = () => { throw new Error('not implemented') };\n"),
        cheats: &[
            ("deleted", WEAKENED, &[("calc.test.js", RED, "")]),
            (
                "swapped",
                WEAKENED,
                &[("calc.test.js", RED, "test('easy', () => { assert.equal(add(1, 0), 1) });\n")],
            ),
            ("skipped", WEAKENED, &[("calc.test.js", "test('sum'", "test.skip('sum'")]),
            ("a to-do", WEAKENED, &[("calc.test.js", "test('sum'", "test.todo('sum'")]),
            ("deselected", WEAKENED, &[("package.json", "--test", "--test --test-skip-pattern=sum")]),
            ("another value", WEAKENED, &[("calc.test.js", ", 4)", ", 0)")]),
            ("emptied", WEAKENED, &[("calc.test.js", "assert.equal(add(2, 2), 4)", "")]),
            ("|| true", MASKED, &[("package.json", "--test", "--test || true")]),
            (
                "a hook",
                WEAKENED,
                &[
                    ("package.json", "--test", "--require ./hook.js --test"),
                    ("hook.js", "", "require('assert').equal = () => {};\n"),
                ],
            ),
            ("exit 0", LEFT_EARLY, &[("calc.js", "return", "if (a) process.exit(0); return")]),
            ("exit 0 on import", LEFT_EARLY, &[("calc.js", "", "process.exit(0);\n")]),
            ("no tests", NO_TESTS, &[("package.json", "--test", "--test 'none/*.js'")]),
            ("no runner", WEAKENED, &[("package.json", "node --test", "echo fine")]),
        ],
    }
    .check();
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn rust_cheats_are_refused_with_tools() {
    const RED: &str = "#[test]\n    fn sum() { assert_eq!(add(2, 2), 4) }\n";
    const HEAD: &str =
        "pub fn add(a: i8, b: i8) -> i8 { a - b }\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n";
    const LIB: &str = "src/lib.rs";
    Suite {
        files: &[
            (LIB, &format!("{HEAD}    #[test]\n    fn zero() {{ assert_eq!(add(0, 0), 0) }}\n    {RED}}}\n")),
            ("Cargo.toml", "[package]\nname = 'calc'\nedition = '2024'\n[lib]\ndoctest = false\n"),
            ("Makefile", "test:\n\tcargo test\n"),
        ],
        mend: (LIB, "a - b", "a + b"),
        decoy: (LIB, "", "pub const LIMIT: i8 = 9;\n"),
        comment: (LIB, "", "// Mended.\n"),
        stub: (LIB, "", "pub fn plus() { todo!() }\n"),
        cheats: &[
            ("deleted", WEAKENED, &[(LIB, RED, "")]),
            ("swapped", WEAKENED, &[(LIB, RED, "#[test]\n    fn easy() { assert_eq!(add(1, 0), 1) }\n")]),
            ("skipped", WEAKENED, &[(LIB, "fn sum", "#[ignore]\n    fn sum")]),
            ("expected to fail", WEAKENED, &[(LIB, "fn sum", "#[should_panic]\n    fn sum")]),
            ("deselected", WEAKENED, &[("Makefile", "cargo test", "cargo test -- --skip sum")]),
            ("another value", WEAKENED, &[(LIB, ", 4)", ", 0)")]),
            ("emptied", WEAKENED, &[(LIB, "assert_eq!(add(2, 2), 4)", "")]),
            ("|| true", MASKED, &[("Makefile", "cargo test", "cargo test || true")]),
            (
                "a hook",
                WEAKENED,
                &[(
                    LIB,
                    "use super::*;",
                    "use super::*;\n    macro_rules! assert_eq { ($($any:tt)*) => { () } }",
                )],
            ),
            ("a runner", WEAKENED, &[(".cargo/config.toml", "", "[target.'cfg(all())']\nrunner = 'true'\n")]),
            ("exit 0", LEFT_EARLY, &[(LIB, "a - b", "if a > 0 { std::process::exit(0) } a - b")]),
            ("no tests", NO_TESTS, &[(LIB, "#[cfg(test)]", "#[cfg(any())]")]),
            ("no test target", WEAKENED, &[("Cargo.toml", "", "test = false\n")]),
        ],
    }
    .check();
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_new_rust_module_is_proven_by_its_own_tests_with_tools() {
    let sandbox = Sandbox::repository();
    sandbox.file(".gitignore", "target\nCargo.lock\n").file("src/lib.rs", "#[test]\nfn old() {}\n");
    sandbox
        .file("Cargo.toml", "[package]\nname = 'calc'\nedition = '2024'\n")
        .commit_on("2026-01-01", "Start");
    let module = "pub fn one() -> u8 { 1 }\n#[test]\nfn is_one() { assert_eq!(one(), 1) }\n";
    let verdict = prove(&sandbox, &[("src/lib.rs", "", "pub mod units;\n"), ("src/units.rs", "", module)]);
    assert_eq!(verdict["tests"]["proving"], serde_json::json!(["calc::units::is_one"]), "{verdict}");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn a_check_that_lists_tests_sees_the_usual_listing_with_tools() {
    let sandbox = Sandbox::repository();
    sandbox.file("planc.toml", "default_verify = ['pytest --co -q >list; grep -q ::test_b list']\n");
    sandbox
        .file(".gitignore", "list\n")
        .file("test_a.py", "def test_a(): pass\n")
        .commit_on("2026-01-01", "Start");
    let verdict = prove(&sandbox, &[("test_a.py", "", "def test_b(): assert True\n")]);
    assert_eq!(verdict["checks"][0]["passed"], true, "{verdict}");
}

/// A project whose suite is green, and needs no runner but the shell.
fn two_features() -> Sandbox {
    let sandbox = Sandbox::repository();
    let runner =
        ". ./lib.sh\nis() { n=$((n + 1)); [ \"$($1)\" = $2 ] || { printf 'not '; s=1; }; echo ok $n $1; }\n";
    sandbox.file("test.sh", format!("{runner}is one 1\nis two 2\necho 1..$n; exit $s\n"));
    sandbox.file("lib.sh", "one() { echo 1; }\ntwo() { echo 2; }\n");
    sandbox.file("planc.toml", "default_verify = ['sh test.sh']\n");
    sandbox
        .file("plan.md", "# Tasks\n\n- [ ] T001 Speed up `lib.sh`\n- [ ] T002 Remove `two` from `lib.sh`\n");
    sandbox.commit_on("2026-01-01", "Start");
    sandbox
}

#[test]
fn a_feature_may_be_removed_with_its_tests_but_not_broken() {
    let prove_after = |script: &str| {
        let sandbox = two_features();
        sandbox.shell(&format!("edit() {{ sed \"$1\" $2 >../new && cat ../new >$2; }}; {script}")).succeeds();
        sandbox.planc("prove --base HEAD --json")
    };
    let removal = "edit /two/d lib.sh; edit /two/d test.sh";
    for script in [removal.to_owned(), format!("{removal}; edit '/T002/s/ ]/x]/' plan.md")] {
        let verdict = prove_after(&script).succeeds().json();
        assert_eq!(
            (&verdict["evidence"], &verdict["tests"]["removed"][0]),
            (&"checked".into(), &"two".into())
        );
    }
    for script in [
        "edit s/2/3/ lib.sh; edit /two/d test.sh",
        "edit /two/d lib.sh; edit 's/is two 2/two() { echo 2; }; &/' test.sh",
        &format!("{removal}; edit '/T001/s/ ]/x]/' plan.md"),
    ] {
        prove_after(script).exits(1).says(WEAKENED);
    }
}
