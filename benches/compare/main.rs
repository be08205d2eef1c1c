//! Times the release binary beside its baselines, on generated inputs.
//!
//! `cargo bench` runs every suite, and `cargo bench -- NAME…` some. `docs/benchmark.md` has the method.
#![allow(clippy::disallowed_methods)]

mod digest;
mod edits;
mod formats;
mod measure;
mod review;
mod run;
mod surfaces;
mod synth;
mod tasks;
mod workspace;

const SUITES: &[(&str, fn())] = &[
    ("digest", digest::run),
    ("tasks", tasks::run),
    ("formats", formats::run),
    ("edits", edits::run),
    ("review", review::run),
    ("synth", synth::run),
    ("run", run::run),
    ("lanes", run::lanes),
    ("surfaces", surfaces::run),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    measure::print_header();
    for &(name, suite) in SUITES {
        if wanted.is_empty() || wanted.iter().any(|other| other == name) {
            suite();
        }
    }
}
