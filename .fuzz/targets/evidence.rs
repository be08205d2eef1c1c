//! What the judge reads: a check, a test runner's output, and a file before and after a form feed.
#![no_main]

use planc::evidence::{results, split, substance};
use planc::plan::tasks::checks::{self, Check};
use planc::text::{definition, secrets};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (checks::judge(text), Check::passing(text).shell_line(), secrets::mask(text, &[]));
    let _ =
        (results::read_run("node --test", text, |_| None), results::read_junit(text), results::excerpt(text));
    let (old, new) = text.split_once('\x0c').unwrap_or(("", text));
    definition::changed(old, new);
    for file in ["a.rs", "a.py", "a.ts", "a.go", "Cargo.toml", "package.json", "setup.cfg", "Makefile"] {
        let (old, new) = (Some(old.as_bytes()), Some(new.as_bytes()));
        let _ = (split::part(file, old, new), substance::of(file, old, new));
    }
});
