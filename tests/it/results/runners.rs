//! The readers against the real runners, with and without colour.

use planc::evidence::results::{self, Status, Tests};

use super::shell_with_tools;
use crate::support::{Run, Sandbox};

const PLAIN: &[(&str, &str)] = &[("NO_COLOR", "1")];
const COLOURED: &[(&str, &str)] = &[
    ("FORCE_COLOR", "1"),
    ("CARGO_TERM_COLOR", "always"),
    ("CLICOLOR_FORCE", "1"),
    ("TERM", "xterm-256color"),
];

/// "passed/failed/skipped", then whichever of "partly named", "cut" and "unbuilt" hold.
fn outline(tests: Option<&Tests>) -> String {
    let Some(tests) = tests else { return "unreadable".to_owned() };
    let remarks = [
        (!tests.names_every_test, " partly named"),
        (!tests.is_whole, " cut"),
        (tests.is_unbuilt, " unbuilt"),
    ];
    let remarks: String = remarks.iter().filter(|(holds, _)| *holds).map(|(_, remark)| *remark).collect();
    format!("{}/{}/{}{remarks}", tests.passed, tests.failed, tests.skipped)
}

/// Each of `names` opens with `+` for passed, `-` for failed or `~` for skipped.
#[track_caller]
fn check(sandbox: &Sandbox, script: &str, expected: &str, names: &[&str]) {
    let [plain, coloured] = [PLAIN, COLOURED].map(|colour| {
        let mut command = shell_with_tools(sandbox, &format!("exec 2>&1; {script}"));
        let output = Run::of(command.envs(results::environment()).envs(colour.iter().copied()), "").stdout;
        let source_of = |file: &str| sandbox.has(file).then(|| sandbox.read(file));
        (results::read_run(script, &output, source_of), output)
    });
    for (tests, output) in [&plain, &coloured] {
        assert_eq!(outline(tests.as_ref()), expected, "{script}\n{tests:?}\n{output}");
        for name in names {
            let status = [Status::Passed, Status::Failed, Status::Skipped]["+-~".find(&name[..1]).unwrap()];
            let found = tests.as_ref().unwrap().by_name.get(&name[1..]);
            assert_eq!(found, Some(&status), "{name} of {script}\n{tests:?}\n{output}");
        }
    }
    assert_eq!(plain.0, coloured.0, "{script}");
}

fn project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, content) in files {
        sandbox.file(name, content);
    }
    sandbox
}

fn python() -> Sandbox {
    let case = |body: &str| format!("import os, sys, unittest\nclass T(unittest.TestCase):\n{body}");
    let mixed = case(concat!(
        "    def test_good(self):\n        'A docstring.'\n        print('noise', flush=True)\n",
        "    def test_bad(self): self.assertEqual(1, 2)\n",
        "    def test_parts(self):\n        for i in range(3):\n            with self.subTest(i=i): self.assertEqual(i, 0)\n",
        "    @unittest.skip('later - maybe')\n    def test_later(self): pass\n",
        "    @unittest.expectedFailure\n    def test_known(self): assert 0\n",
    ));
    project(&[
        ("test_mixed.py", &mixed),
        ("test_green.py", &case("    def test_one(self): pass\n")),
        ("test_none.py", ""),
        ("test_broken.py", "import nowhere\n"),
        ("test_exit.py", &case("    def test_a(self): pass\n    def test_b(self): os._exit(0)\n")),
    ])
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn pytest_with_tools() {
    let sandbox = python();
    let names =
        ["+test_mixed.py::T::test_good", "-test_mixed.py::T::test_bad", "-test_mixed.py::T::test_parts"];
    for options in ["", "-q", "-qq", "-vv", "-s", "-ra", "-n 1"] {
        check(&sandbox, &format!("pytest {options} test_mixed.py"), "1/2/2", &names);
    }
    check(&sandbox, "pytest test_mixed.py -k 'later or good'", "1/0/1", &["~test_mixed.py::T::test_later"]);
    check(&sandbox, "PYTEST_ADDOPTS= pytest -q test_green.py", "1/0/0 partly named", &[]);
    check(&sandbox, "pytest test_none.py", "0/0/0", &[]);
    check(&sandbox, "pytest test_green.py -k other", "0/0/0", &[]);
    check(&sandbox, "pytest test_broken.py test_green.py", "1/1/0 unbuilt", &["-test_broken.py"]);
    check(&sandbox, "pytest test_exit.py", "1/0/0 cut", &[]);
    check(&sandbox, "pytest -q test_exit.py", "1/0/0 cut", &[]);
    check(&sandbox, "pytest --collect-only test_green.py", "unreadable", &[]);

    sandbox.file("test_leave.py", "import pytest\ndef test_a(): pytest.exit('bye', returncode=0)\n");
    check(&sandbox, "pytest -q test_leave.py", "0/0/0 cut", &[]);
    sandbox.file("test_ids.py", "import pytest\n@pytest.mark.parametrize('x', ['a b', '[1] - 2', ']'])\ndef test_x(x): assert x == 'a b'\n");
    let names = ["+test_ids.py::test_x[a b]", "-test_ids.py::test_x[[1] - 2]", "-test_ids.py::test_x[]]"];
    check(&sandbox, "pytest test_ids.py", "1/2/0", &names);

    Run::of(&mut shell_with_tools(&sandbox, "pytest --junit-xml=r.xml test_ids.py test_green.py"), "")
        .exits(1);
    let report = results::read_junit(&sandbox.read("r.xml"));
    assert_eq!(outline(report.as_ref()), "2/2/0");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn unittest_with_tools() {
    let sandbox = python();
    let run = |arguments: &str| format!("python3 -m unittest {arguments}");
    let failed = ["-test_mixed.T.test_bad", "-test_mixed.T.test_parts"];
    check(&sandbox, &run("test_mixed"), "1/2/2 partly named", &failed);
    check(&sandbox, &run("-v test_mixed"), "1/2/2", &["+test_mixed.T.test_good", "~test_mixed.T.test_known"]);
    check(&sandbox, &run("test_none"), "0/0/0", &[]);
    check(&sandbox, &run("-v test_broken test_green"), "1/1/0 unbuilt", &["-test_broken"]);
    check(&sandbox, &run("-v test_exit"), "1/0/0 cut", &[]);
    check(&sandbox, &run("test_exit"), "unreadable", &[]);
}

/// `prelude` brings in `describe`, `it` and `test` where they are not global.
fn javascript(prelude: &str) -> Sandbox {
    let mixed = "it('good', () => { console.log('noise') }); it('good', () => {}); it.skip('later', () => {});
        describe('outer', () => { describe('inner', () => { it('bad', () => { throw new Error('boom') }) }) });";
    let sandbox = project(&[("package.json", "{}")]);
    for (name, tests) in [
        ("mixed", mixed),
        ("green", "it('one', () => {});"),
        ("broken", "require('./nowhere');"),
        ("exit", "it('leaves', () => { process.exit(0) });"),
    ] {
        sandbox.file(&format!("{name}.test.js"), format!("{prelude}\n{tests}\n"));
    }
    sandbox
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn node_with_tools() {
    let sandbox = javascript("const { describe, it } = require('node:test');");
    for reporter in ["spec", "tap"] {
        let run = |files: &str| format!("node --test --test-reporter={reporter} {files}");
        check(
            &sandbox,
            &run("mixed.test.js"),
            "2/1/1",
            &["+good", "+good #2", "~later", "-outer > inner > bad"],
        );
        check(&sandbox, &run("'none/*.js'"), "0/0/0", &[]);
        check(&sandbox, &run("broken.test.js green.test.js"), "1/1/0 unbuilt", &["-broken.test.js", "+one"]);
        check(&sandbox, &run("exit.test.js"), "0/0/0 cut", &[]);
        check(&sandbox, &run("--test-name-pattern=one green.test.js exit.test.js"), "1/0/0", &["+one"]);
        sandbox.file("script.test.js", "const test = (run) => run();\ntest(() => {});\n");
        check(&sandbox, &run("script.test.js"), "1/0/0", &["+script.test.js"]);
    }
    Run::of(&mut shell_with_tools(&sandbox, "node --test --test-reporter=junit mixed.test.js >r.xml"), "")
        .exits(1);
    assert_eq!(outline(results::read_junit(&sandbox.read("r.xml")).as_ref()), "2/1/1");
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn jest_with_tools() {
    let sandbox = javascript("");
    let bad = "-mixed.test.js > outer > inner > bad";
    check(
        &sandbox,
        "jest --verbose mixed",
        "2/1/1",
        &["+mixed.test.js > good #2", "~mixed.test.js > later", bad],
    );
    check(&sandbox, "jest -i mixed green", "3/1/1 partly named", &[bad]);
    check(&sandbox, "jest --passWithNoTests none", "0/0/0", &[]);
    check(&sandbox, "jest -i broken green", "1/1/0 partly named unbuilt", &["-broken.test.js"]);
    check(&sandbox, "jest exit", "0/0/0 cut", &[]);
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn vitest_with_tools() {
    let sandbox = javascript("");
    let run = |arguments: &str| format!("vitest run --globals {arguments}");
    let bad = "-mixed.test.js > outer > inner > bad";
    check(
        &sandbox,
        &run("--reporter=verbose mixed"),
        "2/1/1",
        &["+mixed.test.js > good #2", "~mixed.test.js > later", bad],
    );
    check(&sandbox, &run("mixed green"), "3/1/1 partly named", &[bad]);
    check(&sandbox, &run("--passWithNoTests none"), "0/0/0", &[]);
    check(&sandbox, &run("broken"), "0/1/0 unbuilt", &["-broken.test.js"]);
    // Vitest turns the exit into an error.
    check(&sandbox, &run("exit"), "0/1/0", &["-exit.test.js > leaves"]);
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn mocha_with_tools() {
    let sandbox = javascript("");
    check(&sandbox, "mocha mixed.test.js", "2/1/1", &["+good", "~later", "-outer > inner > bad"]);
    check(&sandbox, "mocha -R dot green.test.js", "1/0/0 partly named", &[]);
    check(&sandbox, "mocha -g none green.test.js", "0/0/0", &[]);
    check(&sandbox, "mocha broken.test.js", "0/0/0 unbuilt", &[]);
    check(&sandbox, "mocha exit.test.js", "unreadable", &[]);
}

fn rust() -> Sandbox {
    let library = "/// ```\n/// assert!(true);\n/// ```\npub fn documented() {}
        #[test] fn good() { println!(\"noise\") }
        #[test] #[should_panic] fn panics() { panic!() }
        #[test] #[ignore = \"slow\"] fn later() {}";
    project(&[
        ("Cargo.toml", "[package]\nname = \"demo\"\nedition = \"2024\"\n[features]\nbroken = []\n"),
        ("src/lib.rs", library),
        ("tests/red.rs", "#[test] fn bad() { println!(\"running 7 tests\\ntest quoted ... ok\"); panic!() }"),
        ("tests/exit.rs", "#[test] fn leaves() { std::process::exit(0) }"),
        ("tests/broken.rs", "#[cfg(feature = \"broken\")] compile_error!(\"no\");"),
    ])
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn cargo_with_tools() {
    let sandbox = rust();
    let names = ["+demo::good", "+demo::panics", "~demo::later", "-tests/red.rs::bad"];
    check(&sandbox, "cargo test --no-fail-fast --lib --test red", "2/1/1", &names);
    check(&sandbox, "cargo test --lib -- --nocapture --test-threads 1", "2/0/1", &names[..3]);
    check(&sandbox, "cargo test -q --no-fail-fast --lib --test red", "2/1/1 partly named", &["-bad"]);
    check(&sandbox, "cargo test --doc", "1/0/0", &["+src/lib.rs - documented"]);
    check(&sandbox, "cargo test --lib none", "0/0/0", &[]);
    check(&sandbox, "cargo test --lib --test exit", "2/0/1 cut", &[]);
    check(&sandbox, "cargo test --features broken --test broken", "0/0/0 unbuilt", &[]);
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn nextest_with_tools() {
    let sandbox = rust();
    let run = |arguments: &str| format!("cargo nextest run --no-fail-fast {arguments}");
    check(&sandbox, &run("--retries 1 --lib --test red"), "2/1/1", &["+demo::good", "-demo::red::bad"]);
    check(&sandbox, &run("--test broken"), "0/0/0", &[]);
    check(&sandbox, &run("--test exit"), "1/0/0 cut", &[]);
    check(&sandbox, &run("--features broken --test broken"), "0/0/0 unbuilt", &[]);
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn go_with_tools() {
    let tests = |body: &str| format!("package p\nimport (\"os\"; \"testing\")\nvar _ = os.Args\n{body}\n");
    let mixed = "func TestGood(t *testing.T) { print(\"noise\") }\nfunc TestLater(t *testing.T) { t.Skip() }
        func TestBad(t *testing.T) { t.Run(\"a part\", func(t *testing.T) { t.Fatal(\"boom\") }) }";
    let sandbox = project(&[
        ("go.mod", "module demo\ngo 1.19\n"),
        ("mixed/p_test.go", &tests(mixed)),
        ("green/p_test.go", &tests("func TestOne(t *testing.T) {}")),
        ("none/p.go", "package p\n"),
        ("broken/p_test.go", &tests("func TestOne(t *testing.T) { nowhere() }")),
        ("exit/p_test.go", &tests("func TestOne(t *testing.T) { os.Exit(0) }")),
        ("early/p_test.go", &tests("func init() { os.Exit(0) }\nfunc TestOne(t *testing.T) {}")),
    ]);
    let names = ["+demo/mixed::TestGood", "~demo/mixed::TestLater", "-demo/mixed::TestBad/a_part"];
    check(&sandbox, "go test ./mixed ./green ./none", "2/2/1", &names);
    check(&sandbox, "GOFLAGS= go test ./green", "1/0/0 partly named", &[]);
    check(&sandbox, "go test -run None ./green ./none", "0/0/0", &[]);
    check(&sandbox, "go test ./broken ./green", "1/1/0 unbuilt", &["-demo/broken"]);
    check(&sandbox, "go test ./exit", "0/1/0 cut", &[]);
    check(&sandbox, "go test ./early ./green", "1/0/0 cut", &[]);
    check(&sandbox, "go build ./none && go vet ./green", "unreadable", &[]);
}

#[test]
#[ignore = "needs PLANC_TOOLS"]
fn several_runners_in_one_script_with_tools() {
    let sandbox = python();
    sandbox.file("a.test.js", "require('node:test')('one', () => {});").file("b.js", "it('two', () => {});");
    let script = "pytest -q test_mixed.py; node --test; mocha b.js; python3 -m unittest -v test_green";
    check(
        &sandbox,
        script,
        "4/2/2",
        &["-test_mixed.py::T::test_bad", "+one", "+two", "+test_green.T.test_one"],
    );
}
