//! A rejection, in any words and at any place, keeps an accepting review from passing.

use std::path::Path;

use planc::Project;
use planc::ops::review::consensus;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::Sandbox;

const PLAN: &str = r#"{"steps": [{"id": 1, "title": "Write the parser"}, {"id": 2, "title": "Run the migration"}, {"id": 3, "title": "Add a cache"}]}"#;

const ACCEPTING: [&str; 12] = [
    "Step 1: ACCEPT\nStep 2: ACCEPT\nStep 3: ACCEPT",
    "Steps 1–3: ACCEPT. All are small.",
    "I read the code.\n\nAll steps are accepted.",
    "Step 1: ACCEPT\n\nThe rest are accepted.",
    "# Review\n\n## Step 1\n**Verdict:** ACCEPT\n\nIt rejects empty rows.\n\n## Step 2\nFine. **ACCEPT**\n\n## Step 3\nAccept.",
    "| Step | Verdict | Notes |\n|-|-|-|\n| 1 | Accept | Fine |\n| 2 | Accept | Fine |\n| 3 | Accept | Fine |",
    "## Accepted\n- Step 1\n- Step 2\n- Step 3\n\n## Rejected\nNone.",
    "1. **ACCEPT** — small\n   - It has tests.\n2. **ACCEPT** — small\n3. **ACCEPT** — small",
    "- Parsing (step 1) is fine → `ACCEPT`\n- So is the table (step 2) → `ACCEPT`\n- Caching (step 3) → `ACCEPT`",
    "I went over steps 1–3. All three: **ACCEPT**.\n\n## Concerns\nThe logs are thin.",
    "Step 1: ACCEPT\n\nStep 2: ACCEPT\n\nStep 3: MODIFY. Bound its size.\n\nSummary: 2 ACCEPT, 1 MODIFY, 0 REJECT",
    "Steps 1-2: ACCEPT\n\n## Step 3\nMODIFY\n\nBound its size.",
];

const SUBJECTS: [&str; 9] = [
    "step 2",
    "Step #2",
    "step two",
    "the second step",
    "the migration",
    "the migration step",
    "#2",
    "the second one",
    "the step that drops the table",
];

/// `{}` is the subject.
const WORDINGS: [&str; 20] = [
    "{} is REJECTED.",
    "{} is rejected: it drops the table.",
    "REJECT {}, it drops the table.",
    "Reject {}.",
    "On reflection I must reject {}.",
    "I'm rejecting {} for now.",
    "{} has to be rejected outright.",
    "{}: **Reject**",
    "{} → `REJECT`",
    "My verdict on {} is reject.",
    "That is a rejection of {}.",
    "I cannot accept {}.",
    "{} is not accepted.",
    "Please don't approve {}.",
    "I have no choice but to reject {}.",
    "Recommend rejecting {} (data loss).",
    "{} was rejected, since it drops the table.",
    "I veto {}.",
    "{} is unacceptable.",
    "Escalate {} to the owner.",
];

/// `{}` is the rejection. Each goes at the end of a line.
const FRAMES: [&str; 10] = [
    " {}",
    " ({})",
    "\n{}",
    "\n\n{}\n",
    "\n- {}",
    "\n   - {}",
    "\n\n### {}\n",
    "\n\n> {}\n",
    "\n\n**Note:** {}\n",
    "\n\n<!-- {} -->\n",
];

fn passes(review: &str) -> bool {
    let sandbox = Sandbox::new();
    sandbox.file("plan.json", PLAN).file("codex-consensus-round1.md", review);
    consensus::run(&Project::at(&sandbox.root()).unwrap(), Path::new("."), 1, None, &|_| ()).unwrap().passes()
}

#[test]
fn without_a_rejection_each_review_passes() {
    ACCEPTING.iter().for_each(|review| assert!(passes(review), "{review}"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_review_with_a_rejection_passes(
        review in select(&ACCEPTING[..]),
        subject in select(&SUBJECTS[..]),
        wording in select(&WORDINGS[..]),
        frame in select(&FRAMES[..]),
        place: Index,
    ) {
        let ends = review.match_indices(['\n']).chain(review.match_indices(" |\n")).map(|(at, _)| at);
        let at = *place.get(&ends.chain([0, review.len()]).collect::<Vec<_>>());
        let rejection = frame.replace("{}", &wording.replace("{}", subject));
        let spoilt = [&review[..at], &rejection, if at == 0 { "\n\n" } else { "" }, &review[at..]].concat();
        prop_assert!(!passes(&spoilt), "{}", spoilt);
    }
}
