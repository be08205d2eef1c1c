use planc::evidence::split::{Part, part};
use planc::evidence::substance;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn of(file: &str, old: &str, new: &str) -> Part {
    part(file, Some(old.as_bytes()), Some(new.as_bytes()))
}

#[test]
fn most_files_are_told_by_their_names() {
    let tests = "tests/data/in.md test_a.py a/conftest.py a.spec.ts a_test.go src/tests.rs pytest.ini \
        jest.config.mjs scripts/run-all-tests.sh src/CartTest.java .config/nextest.toml a/__snapshots__/a.snap";
    let code =
        "src/spec.rs src/latest.py src/test_place.rs requirements.txt CMakeLists.txt spec/api.yaml notes.py";
    let documents = "README.md LICENSE-MIT test.log docs/test_plan.md specs/1/spec.md notes.txt";
    for (files, expected) in [(tests, Part::Tests), (code, Part::Code), (documents, Part::Document)] {
        for file in files.split(' ') {
            assert_eq!(of(file, "a", "b"), expected, "{file}");
        }
    }
}

/// Files that hold both, with `CODE` and `TEST` where a change to each would lie.
const MIXED: &[(&str, &str)] = &[
    (
        "src/a.rs",
        "fn f() -> &'static str { \"} CODE\" }\n\n#[cfg(test)]\nmod checks {\n    fn t() { r#\"\"} TEST\"#; '}'; }\n}\nfn g() {}\n",
    ),
    (
        "src/a.rs",
        "mod inner {\n    const A: S = S { a: CODE };\n    #[tokio::test]\n    async fn t() { TEST }\n}\n",
    ),
    (
        "src/a.rs",
        "#[cfg(not(test))]\nfn f() { CODE }\nimpl S {\n    #[cfg(all(test, unix))]\n    fn t() { TEST }\n}\n",
    ),
    (
        "src/a.rs",
        "//! Top.\n\n/// Adds.\n/// ```\n/// assert_eq!(f(), TEST);\n/// ```\npub fn f() { CODE }\n",
    ),
    ("Makefile", "FLAGS = TEST\napp:\n\tcc CODE\n\nunit: app\n\tpytest $(FLAGS)\n"),
    ("Makefile", "CC := CODE\napp:\n\ttest -d out; $(CC) a.c\ncheck:\n\t$(CC) b.c \\\nTEST\n"),
    ("justfile", "build:\n    cc CODE\n\ntest *rest:\n    ./run TEST\n"),
    ("setup.cfg", "[tool:pytest]\naddopts = TEST\n[options]\nname = CODE\n"),
    ("pyproject.toml", "[project]\nname = 'CODE'\n[tool.pytest.ini_options]\naddopts = 'TEST'\n"),
    ("Cargo.toml", "[dependencies]\na = 'CODE'\n[target.'cfg(unix)'.dev-dependencies]\nb = 'TEST'\n"),
    ("Cargo.toml", "[[bin]]\nname = 'CODE'\n[[test]]\nname = 'TEST'\n"),
    (".cargo/config.toml", "[target.x]\nrunner = 'TEST'\nlinker = 'CODE'\n"),
    ("package.json", r#"{"main": "CODE", "scripts": {"test": "npm run unit", "unit": "jest TEST"}}"#),
];

#[test]
fn a_file_that_holds_both_is_mixed_both_ways() {
    for (file, template) in MIXED {
        for template in [template.to_string(), format!("\u{feff}{}", template.replace('\n', "\r\n"))] {
            let version = |code: &str, test: &str| template.replace("CODE", code).replace("TEST", test);
            let old = version("c_old", "t_old");
            assert_eq!(of(file, &old, &version("c_new", "t_old")), Part::Code, "{template}");
            assert_eq!(of(file, &old, &version("c_old", "t_new")), Part::Tests, "{template}");
            let Part::Both { old_tests_new_code, new_tests_old_code } =
                of(file, &old, &version("c_new", "t_new"))
            else {
                panic!("{template}");
            };
            let bare = |text: &str| text.replace([' ', '\n', '\r', '\'', '"', '\u{feff}'], "");
            assert_eq!(bare(str::from_utf8(&old_tests_new_code).unwrap()), bare(&version("c_new", "t_old")));
            assert_eq!(bare(str::from_utf8(&new_tests_old_code).unwrap()), bare(&version("c_old", "t_new")));
        }
    }
}

#[test]
fn tests_that_come_or_go_are_carried_over() {
    let Part::Both { old_tests_new_code, new_tests_old_code } =
        of("src/a.rs", "fn f() { 1 }\n#[test]\nfn gone() {}\n", "fn f() { 2 }\n#[cfg(test)]\nmod tests {}\n")
    else {
        panic!("both changed");
    };
    let lines =
        |bytes: &[u8]| String::from_utf8_lossy(bytes).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(lines(&old_tests_new_code), "fn f() { 2 } #[test] fn gone() {}");
    assert_eq!(lines(&new_tests_old_code), "fn f() { 1 } #[cfg(test)] mod tests {}");

    let package = "[package]\nname = 'a'\n";
    assert_eq!(of("Cargo.toml", package, &format!("{package}[lib]\ntest = false\n")), Part::Tests);
    assert_eq!(part("src/a.rs", None, Some(b"#![cfg(test)]\nfn helper() {}\n")), Part::Tests);
    assert_eq!(part("package.json", Some(b"{}"), Some(b"{ broken")), Part::Code);
    assert_eq!(of("vite.config.ts", "f({ test: { a: 1 } })", "f({ test: { a: 2 } })"), Part::Tests);
    assert_eq!(of("vite.config.ts", "f({ test: {}, a: 1 })", "f({ test: {}, a: 2 })"), Part::Code);
}

fn source() -> impl Strategy<Value = String> {
    const PARTS: &[&str] = &[
        "\n",
        " ",
        "é",
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "#",
        "!",
        "#[test]",
        "#[cfg(test)]",
        "mod a",
        "fn f()",
        ";",
        ":",
        "=",
        "\"",
        "'",
        "\\",
        "`",
        "/",
        "/*",
        "*/",
        "/// ```\n",
        "//! ```\n",
        "r#",
        "test",
        "def f():",
        "pass",
        "\t",
        "'''",
    ];
    prop::collection::vec(prop::sample::select(PARTS), 0..40).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_source_is_read_without_a_panic(old in source(), new in source()) {
        for file in ["a.rs", "a.py", "a.js", "a.sh", "Makefile", "vite.config.js", "setup.cfg"] {
            of(file, &old, &new);
            substance::of(file, Some(old.as_bytes()), Some(new.as_bytes()));
            prop_assert_eq!(of(file, &old, &old), Part::Code);
        }
    }
}
