//! Edit plans in both forms. What follows a form feed is the file that they edit.
#![no_main]

use planc::plan::edits::{EditPlan, Owner, Target, to_toml};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (text, file) = input.split_once('\x0c').unwrap_or((input, ""));
    for plan in ["p.toml", "p.md"].into_iter().flat_map(|name| EditPlan::read(name, text)) {
        assert!(EditPlan::read("p.toml", &to_toml(&plan)).is_ok());
        let changes: Vec<_> = plan.tasks.iter().flat_map(|task| &task.changes).take(6).collect();
        let (mut content, mut records) = (Some(file.as_bytes().to_vec()), Vec::new());
        for _ in 0..2 {
            let mut target = Target::new(content, records, Owner::at("p"), &changes);
            // Changing every match again and again can grow a file without bound.
            for index in 0..changes.len() {
                if target.content.as_ref().is_none_or(|content| content.len() < 1 << 14) {
                    let _ = target.apply(index);
                }
            }
            (content, records) = (target.content, target.records);
        }
    }
});
