//! Random plans against a model that only knows `str::replacen`.

use planc::Project;
use planc::ops::{apply, undo};
use planc::plan::edits::{Edit, EditPlan, Owner, Record, Target};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{plan, replace};
use crate::support::Sandbox;

/// Each step picks a run of words, and removes, replaces, extends or shortens it, or appends.
/// Every word is unique, so each `before` matches once.
fn model(original: &str, steps: &[(usize, usize, u8)]) -> (Vec<String>, String) {
    let mut text = original.to_owned();
    let mut changes = Vec::new();
    for (number, &(start, length, kind)) in steps.iter().enumerate() {
        let words: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
        let before = words.iter().skip(start % words.len()).take(length).copied().collect::<String>();
        let fresh = format!("<n{number}>\n");
        let after = match kind {
            0 if before != text => String::new(),
            1 => format!("{before}{fresh}"),
            2 => format!("{fresh}{before}"),
            3 if before.trim_end().contains([' ', '\n']) => words[start % words.len()].to_owned(),
            4 => {
                changes.push(format!("append = {}", serde_json::json!(fresh)));
                text.extend([if text.ends_with('\n') { "" } else { "\n" }, &fresh]);
                continue;
            }
            _ => fresh,
        };
        changes.push(replace(&before, &after));
        text = text.replacen(&before, &after, 1);
    }
    (changes, text)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn apply_equals_the_model_is_idempotent_and_undo_restores(
        steps in prop::collection::vec((0..99_usize, 1..4_usize, 0..6_u8), 1..8),
        line_end in prop::sample::select(&["\n", "\r\n"][..]),
    ) {
        let original = "<a> <b>\n<c> <d>\n<e> <f>\n";
        let (changes, expected) = model(original, &steps);
        prop_assume!(expected != original);
        let sandbox = Sandbox::new();
        sandbox.file("f", original.replace('\n', line_end)).file("p.toml", plan(&changes));
        let project = Project::at(&sandbox.root()).unwrap();
        for _ in 0..2 {
            let applied = apply::run(&project, &apply::Options { plan: "p.toml".into(), ..Default::default() }, &|_| ()).unwrap();
            prop_assert_eq!(applied.problems, []);
            prop_assert_eq!(sandbox.read("f").replace("\r\n", "\n"), expected.as_str());
        }
        undo::run(&project, &|_| ()).unwrap();
        prop_assert_eq!(sandbox.read("f"), original.replace('\n', line_end));
    }
}

/// Lines that repeat, so that a change's result is often in the file by chance.
const LINES: [&str; 8] = ["}\n", "\n", "Ok(())\n", "a = 1\n", "a = 2\n", "b(a)\n", "use c;\n", "use d;\n"];

/// Each step rewrites a run of lines that is in the file once, or appends. Returns every state of the file.
fn model_with_twins(start: &[usize], steps: &[(usize, usize, u8, usize)]) -> (Vec<String>, Vec<String>) {
    let (mut changes, mut states) = (Vec::new(), vec![start.iter().map(|&it| LINES[it]).collect::<String>()]);
    for &(first, length, kind, line) in steps {
        let (text, line) = (&states[states.len() - 1], LINES[line]);
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let run: Vec<&str> = lines.iter().skip(first % lines.len().max(1)).take(length).copied().collect();
        let before = run.concat();
        let after = match (kind, &run[..]) {
            (0, _) => {
                changes.push(format!("append = {}", serde_json::json!(line)));
                states.push(format!("{text}{line}"));
                continue;
            }
            (1, _) => format!("{before}{line}"),
            (2, _) => format!("{line}{before}"),
            (3, [_, rest @ ..]) => rest.concat(),
            (4, [kept @ .., _]) => kept.concat() + line,
            _ => line.to_owned(),
        };
        if !before.is_empty() && before != after && text.find(&before) == text.rfind(&before) {
            changes.push(replace(&before, &after));
            states.push(text.replacen(&before, &after, 1));
        }
    }
    (changes, states)
}

/// The file and its records, unless planc refuses.
fn applied(
    plan: &EditPlan,
    file: &str,
    records: Vec<Record>,
    history: &[String],
) -> Option<(String, Vec<Record>)> {
    let changes: Vec<_> = plan.tasks.iter().flat_map(|task| &task.changes).collect();
    let mut target = Target::new(Some(file.into()), records, Owner::at("p"), &changes);
    target.cross_check(|| history.iter().rev().map(|version| version.clone().into()).collect());
    (0..changes.len()).try_for_each(|index| target.apply(index).map(drop)).ok()?;
    Some((String::from_utf8(target.content?).unwrap(), target.records))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_plan_succeeds_with_the_wrong_content(
        start in prop::collection::vec(0..LINES.len(), 2..10),
        steps in prop::collection::vec((0..99_usize, 1..4_usize, 0..6_u8, 0..LINES.len()), 1..6),
    ) {
        let (changes, states) = model_with_twins(&start, &steps);
        let (start, result) = (&states[0], &states[states.len() - 1]);
        let plan = EditPlan::read("p.toml", &plan(&changes)).unwrap();
        if changes.is_empty() {
            return Ok(());
        }
        let first = applied(&plan, start, Vec::new(), &[]);
        if let Some((content, records)) = first {
            prop_assert_eq!(&content, result, "from {:?} by {:?}", start, changes);
            prop_assert_eq!(applied(&plan, result, records, &[]).map(|it| it.0), Some(content));
        }
        let edited = |file: &str| format!("// mine\n{file}");
        for (count, state) in states.iter().enumerate() {
            for history in [&states[..1], &states[..=count]] {
                let content = applied(&plan, state, Vec::new(), history).map(|it| it.0);
                prop_assert!(content.is_none_or(|it| it == *result), "{:?} in {:?} by {:?}", state, history, changes);
            }
            // With no record and no history, a file that the whole plan matches is a start like any other.
            if let Some((content, _)) = applied(&plan, state, Vec::new(), &[]) {
                prop_assert!(content == *result || Some(&content) == as_written(&plan, state).as_ref(), "{:?}", changes);
            }
        }
        let records = applied(&plan, start, Vec::new(), &[]).map(|it| it.1);
        for (file, records) in [start, result].into_iter().filter_map(|file| Some((edited(file), records.clone()?))) {
            let content = applied(&plan, &file, records, &[]).map(|it| it.0);
            prop_assert!(content.is_none_or(|it| it == edited(result)), "{:?} by {:?}", file, changes);
        }
    }
}

fn as_written(plan: &EditPlan, file: &str) -> Option<String> {
    plan.tasks.iter().flat_map(|task| &task.changes).try_fold(file.to_owned(), |file, change| {
        match &change.edit {
            Edit::Replace { before, after, .. } => {
                file.contains(before).then(|| file.replacen(before, after, 1))
            }
            Edit::Append { text } => Some(file + text),
            Edit::Create { .. } => None,
        }
    })
}
