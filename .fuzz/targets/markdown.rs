//! Markdown plans: as an ExecPlan, as tasks, and as a goal.
#![no_main]

use planc::plan::execplan::{Assessment, ExecPlan};
use planc::plan::settings::Settings;
use planc::plan::tasks::{TaskPlan, TickedBy, checks::Inherited, guard, spec::Boxes};
use planc::plan::{audit, synth::Goal};
use planc::text::date;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let settings = Settings::default();
    let Ok(plan) = TaskPlan::read("p.md", text, &settings) else {
        return;
    };
    let execplan = ExecPlan::read("p.md", &plan.outline, &settings);
    planc::rules::execplan::findings(&Assessment::of(&execplan, None, date::today()));
    let _ = (plan.stray_boxes(), planc::plan::lifecycle::Signs::of(&plan, Some(&execplan)));
    let _ = (plan.convert(Boxes::All), audit::claims(&plan), Goal::read(None, Some(text)));
    let mut inherited = Inherited::new(&plan);
    for (index, unit) in plan.units.iter().enumerate() {
        let _ =
            (inherited.checks_of(index), plan.title_of(unit), plan.body_of(unit), plan.commit_message(unit));
    }
    if let Some(unit) = plan.next_unit() {
        let ticked = plan.with_ticks(&plan.boxes_to_tick(unit, TickedBy::Person), date::today());
        let guarded = guard::without_forbidden_edits("p.md", text, &ticked, &settings);
        assert_eq!(TaskPlan::read("p.md", &guarded, &settings).unwrap().done_count(), plan.done_count());
    }
});
