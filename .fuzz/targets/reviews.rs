//! Consensus reviews, exploration notes, plan.json and receipts.
#![no_main]

use planc::plan::review::consensus::{self, Context, Part, Tally};
use planc::plan::review::exploration::{self, Notes};
use planc::plan::review::{receipt::Receipt, steps::StepPlan};
use planc::text::{json, outline::Outline};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let steps = r#"{"steps": [{"id": 1, "title": "Add a cache"}, {"id": 2, "title": "Test it"}]}"#;
    for plan in [None, json::parse::<StepPlan>(steps).ok()] {
        let context = Context::new(plan.as_ref(), 1);
        let mut tally = Tally::default();
        let _ = consensus::read(text, Part::Whole, &context, &mut tally);
        tally.finish(&context).keep_reservations();
    }
    if let Ok(outline) = Outline::parse(text) {
        exploration::digest(&[Notes { outline, is_reply: false }]);
    }
    if let Ok(plan) = json::parse::<StepPlan>(text) {
        plan.steps.iter().for_each(|step| drop(step.criteria()));
    }
    if let Ok(receipt) = json::parse::<Receipt>(text) {
        let _ = (receipt.inconsistencies(1, None), receipt.admissions());
    }
});
