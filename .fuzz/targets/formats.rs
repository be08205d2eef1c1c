//! The plans of other tools, and plans without boxes. The first character picks the format.
#![no_main]

use planc::plan::project_files::{Files, TaskCommit};
use planc::plan::settings::Settings;
use planc::plan::tasks::Source;
use planc::plan::tasks::{TickedBy, spec::Boxes};
use planc::{Error, ErrorCode, Result};

const FILES: [&str; 10] = [
    "plans/p.md",
    "prd.json",
    "backlog/tasks/task-1 - A.md",
    "conductor/tracks/a/plan.md",
    ".cursor/plans/a.plan.md",
    ".kiro/specs/a/tasks.md",
    ".planning/phases/01-a/01-01-PLAN.md",
    ".taskmaster/tasks/tasks.json",
    "implementation-artifacts/1-1-a.md",
    "implementation-artifacts/sprint-status.yaml",
];

/// A project of one file.
struct One<'t>(&'t str, &'t str, Settings);

impl Files for One<'_> {
    fn settings(&self) -> &Settings {
        &self.2
    }

    fn required(&self, name: &str) -> Result<String> {
        (name == self.0).then(|| self.1.to_owned()).ok_or_else(|| Error::new(ErrorCode::NotFound, name))
    }

    fn local_text(&self, name: &str) -> Result<Option<String>> {
        self.text(name)
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        Vec::from_iter((planc::text::path::parent(self.0) == folder).then(|| self.0.to_owned()))
    }

    fn commits(&self, _: &str) -> Result<Vec<TaskCommit>> {
        Ok(Vec::new())
    }
}

fn read_and_tick(file: &str, text: &str) -> Result<()> {
    let (name, files) =
        (planc::plan::tasks::formats::plan_of(file).unwrap_or(file), One(file, text, Settings::default()));
    let source = Source::load(name, &files)?;
    let plan = source.plan(&files)?;
    let _ = (plan.convert(Boxes::All), plan.state(None), planc::plan::lifecycle::Signs::of(&plan, None));
    plan.require_workable()?;
    let Some(unit) = plan.next_unit() else {
        return Ok(());
    };
    let texts =
        plan.ticked_files(&plan.boxes_to_tick(unit, TickedBy::Person), planc::text::date::today(), &files)?;
    if let Some((_, ticked)) = texts.iter().find(|(changed, _)| changed == file) {
        let files = One(file, ticked, Settings::default());
        assert!(Source::load(name, &files)?.plan(&files)?.done_count() > plan.done_count());
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut letters = text.chars();
    if let Some(first) = letters.next() {
        let _ = read_and_tick(FILES[first as usize % FILES.len()], letters.as_str());
    }
});
