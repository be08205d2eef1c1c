use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn only_command(line: &str) -> Command {
    Script::parse(line).unwrap_or_else(|| panic!("{line}")).commands.pop().unwrap()
}

#[test]
fn finds_every_command_and_its_place() {
    let text = "é 'x;y' 2>&1 >out && (b \"$(c | d)\") || e # f\n! g <<EOF\nh\nEOF\nCI=1 \\\n  i; bash -c 'j'";
    let script = Script::parse(text).unwrap();
    let programs: Vec<_> = script.commands.iter().map(|it| &text[it.spans[0].unwrap()]).collect();
    assert_eq!(programs, ["é", "c", "d", "b", "e", "g", "i", "bash", "j"]);
    assert_eq!(script.commands[0].words, ["é", "x;y"]);
    assert_eq!(script.commands[0].writes, ["out"]);
    let statements: Vec<_> = script.statements.iter().map(|it| &text[it.span]).collect();
    assert_eq!(statements[0], "é 'x;y' 2>&1 >out && (b \"$(c | d)\") || e");
    assert_eq!(statements[1..], ["! g <<EOF\nh\nEOF", "CI=1 \\\n  i", "bash -c 'j'"]);
}

#[test]
fn refuses_what_is_incomplete_or_too_deep() {
    for text in
        ["a 'b", "a &&", "cat <<EOF", "a (b", "a b)", "a <file>", "a 99999999999>b", "cat <<''", "a $(<<"]
    {
        assert!(Script::parse(text).is_none(), "{text}");
    }
    for opening in
        ["(", "$(", "${a:-", "{ ", "if ", "[[ ! ", "$((", "\"$(", "case a in a) ", "$(\")\"", "a[", "<("]
    {
        for depth in [15, 40, 99, 5000] {
            assert!(
                Script::parse(&format!("a; {}", opening.repeat(depth))).is_none()
                    || (opening == "a[" && depth < 5000),
                "{opening}"
            );
        }
    }
}

#[test]
fn a_command_is_known_by_what_it_runs() {
    for (effect, lines) in [
        (
            Effect::Tests,
            "npm --prefix server test; docker compose exec api pytest; ./gradlew clean :a:testDebug; bash tests/stop.sh",
        ),
        (
            Effect::Checks,
            "cargo fmt --check; npm run format:check; bash -n a.sh; uv run mypy .; make pre-commit",
        ),
        (Effect::Inspects, "git diff --exit-code; rg 'rm -rf' a; [[ -f a ]]; command -v jq"),
        (Effect::Deletes, "( (rm a) )"),
        (Effect::Prepares, "cargo fmt; node cli.js generate; npm run lint:fix; kill $!"),
        (
            Effect::Edits,
            "npx jest -u; UPDATE_GOLDEN=1 cargo test; sed -i s/a/b/ c; git stash; npm install left-pad",
        ),
        (
            Effect::ReachesOut,
            "logged git push; ./gradlew test publish; sudo make test; npm i -g a; make db-reset",
        ),
        (Effect::NeverEnds, "npm run dev; jest --watch; cargo run; tail -f log; python -m shop.app"),
    ] {
        for line in lines.split("; ") {
            assert_eq!(only_command(line).effect, effect, "{line}");
        }
    }
}

#[test]
fn a_file_a_name_or_a_filter_picks_tests() {
    let picking = "pytest -q tests/test_a.py::b; pytest -k parse; cargo test --lib parser; cargo test --test api; \
        npm test -- parse; go test ./a -run TestB; node --test test/a.js; bash tests/stop.sh; mvn -Dtest=A test; \
        python -m unittest tests.test_a; npx vitest run src/a.test.ts";
    for line in picking.split("; ") {
        assert!(only_command(line).picks_tests(), "{line}");
    }
    let whole = "pytest tests/ -n auto; cargo test -p a --features b; pnpm --filter web test; go test ./...; \
        make test lint; node --test; ./run_tests.sh; vitest run; bats tests/*.bats; python -m unittest discover -s unit";
    for line in whole.split("; ") {
        assert!(!only_command(line).picks_tests(), "{line}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_parsed_or_refused(pieces in prop::collection::vec(prop::sample::select(
        "a|é| | |\n|;|&|&&|(|)|$(|${|$((|}|{ |'|\"|`|\\|<<|<<-|<|>|2|#|!|[[ | ]]|if |; then |; fi|E|=|$|sh -c |\t"
            .split('|').chain(["|"]).collect::<Vec<_>>()), 0..12)) {
        let text = pieces.concat();
        if let Some(script) = Script::parse(&text) {
            let words = script.commands.iter().flat_map(|command| command.spans.iter().flatten());
            for span in words.chain(script.statements.iter().map(|statement| &statement.span)) {
                prop_assert!(text.get(*span).is_some());
            }
        }
    }
}
