//! The readers on written samples, for what needs no runner.

use planc::evidence::results::{Status, excerpt, read, read_junit};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CARGO: &str = "     Running tests/cart.rs (target/debug/deps/cart-0a1b)

running 2 tests
test adds ... ok
test totals ... FAILED

failures:

---- totals stdout ----
running 1 test
test inner ... ok
test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s
1..1
ok 1 quoted

failures:
    totals

test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 3 filtered out; finished in 0.01s
";

#[test]
fn what_a_failed_test_printed_is_not_read_as_results() {
    for output in [CARGO.to_owned(), CARGO.replace('\n', "\r\n")] {
        let tests = read(&output).unwrap();
        let names: Vec<_> = tests.by_name.iter().map(|(name, &status)| (name.as_str(), status)).collect();
        assert_eq!(
            names,
            [("tests/cart.rs::adds", Status::Passed), ("tests/cart.rs::totals", Status::Failed)]
        );
        assert!(tests.is_whole && tests.names_every_test);
    }
}

#[test]
fn a_suite_that_runs_twice_is_counted_twice() {
    let tests = read(&CARGO.repeat(2)).unwrap();
    assert_eq!(
        (tests.passed, tests.failed, tests.by_name["tests/cart.rs::totals #2"]),
        (2, 2, Status::Failed)
    );
}

#[test]
fn tap_is_held_to_its_plan() {
    let whole = read("1..3\nok 1 first\nnot ok 2 second\nok 3 third # skip no disk\n").unwrap();
    assert_eq!((whole.passed, whole.failed, whole.skipped, whole.is_whole), (1, 1, 1, true));
    for cut in ["1..3\nok 1 first\n", "TAP version 14\nok 1 first\nBail out!\n", "ok 1 first\n1..2\n"] {
        assert!(!read(cut).unwrap().is_whole, "{cut}");
    }
    let tape = read("TAP version 13\n# adds\nok 1 should be equal\n\n1..1\n# tests 1\n").unwrap();
    assert_eq!(tape.by_name["adds > should be equal"], Status::Passed);
}

#[test]
fn other_output_is_unreadable() {
    for output in [
        "",
        "all good\n",
        "ok - one\nok - two\n",
        "✔ built (1.5ms)\n",
        "Found 2 errors in 1 file\n",
        "PASS\n",
    ] {
        assert_eq!(read(output), None, "{output}");
    }
    assert_eq!(read_junit("<project/>"), None);
    assert_eq!(read_junit("<testsuite><testcase"), None);
}

#[test]
fn junit_errors_are_failures() {
    let xml = r#"<testsuite tests="3"><testcase classname="Cart" name="adds"/>
        <testcase classname="Cart" name="totals"><error/></testcase><testcase name="x"><skipped/></testcase></testsuite>"#;
    let tests = read_junit(xml).unwrap();
    assert_eq!((tests.passed, tests.by_name["Cart::totals"], tests.skipped), (1, Status::Failed, 1));
    assert!(tests.is_whole && !read_junit(&xml.replace("\"3\"", "\"4\"")).unwrap().is_whole);
}

#[test]
fn an_excerpt_shows_the_failure_wherever_it_is() {
    for filler in ["ok - handles an error\n", "copying a file\n", "FAILED a.py::many\n"] {
        let output = format!("{0}not ok - the broken one\n  wanted 4, got 5\n{0}the end", filler.repeat(400));
        let shown = excerpt(&output);
        assert!(shown.contains("the broken one\n  wanted 4, got 5") && shown.ends_with("the end"), "{shown}");
        assert!(shown.lines().count() <= 60);
    }
    assert_eq!(excerpt("\x1b[31mshort\x1b[0m\n"), "short");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_output_is_read_without_a_panic(parts in prop::collection::vec(prop::sample::select(&[
        "\n", "\n", " ", "  ", "é", "[", "]", "(", ")", "::", " - ", "1", "1..", "ok", "not ", "✔ ", "▶ ", "● ", "test ", " ...",
        "running 1 test", "test result: ", "failures:", "FAILED ", "PASSED", "=== short test summary info ===", "FAIL ",
        "a.js", "1.0ms", " # ", "--- FAIL: ", "\t", "Ran 1 test in 0s", "OK", "ℹ tests 1", "\x1b[", "SUBFAILED",
    ][..]), 0..200)) {
        let output = parts.concat();
        prop_assert!(read(&output).is_none_or(|tests| tests.failed >= tests.by_name.values().filter(|it| **it == Status::Failed).count()));
        prop_assert!(excerpt(&output).lines().count() <= 60);
    }
}
