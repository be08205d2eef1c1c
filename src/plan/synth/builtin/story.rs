//! The user story: the goal's own where it tells one, else the goal in a maintainer's voice.

use super::{acceptance, is_fix, verify};
use crate::plan::quality::Kind;
use crate::plan::synth::statement::{self, Work, before_reason};
use crate::plan::synth::{Findings, Goal, Story};
use crate::text::template::code_span;
use crate::text::{lexicon, prose};

pub(super) fn of(findings: &Findings) -> Story {
    let goal = &findings.goal;
    let headline = statement::without_stop(&goal.headline);
    let (as_a, i_want) = match sentences(goal).find_map(told_story) {
        Some((who, wish)) => (who, wish.to_owned()),
        None => ("maintainer of this project", wish(findings, before_reason(headline))),
    };
    let stated_reason = sentences(goal)
        .find_map(|text| Some(text[lexicon::Purpose.find(text)?.end..].trim_start()))
        .filter(|reason| !reason.is_empty() && !statement::is_a_placeholder(reason));
    let so_that = match (stated_reason, Work::of(headline)) {
        (Some(reason), _) => reason,
        (None, Work::Tests) => "a regression is caught",
        (None, Work::Documents) => "readers can look it up",
        _ if is_fix(findings) => "it works as intended",
        (None, Work::Restructuring) => "the code is easier to change",
        (None, Work::Behaviour) => "users can rely on it",
    };
    Story {
        title: statement::abridged(headline, 80).to_owned(),
        as_a: as_a.to_owned(),
        i_want,
        so_that: so_that.to_owned(),
        criteria: criteria(findings),
    }
}

fn sentences(goal: &Goal) -> impl Iterator<Item = &str> {
    let texts = std::iter::once(&goal.headline).chain(&goal.context).chain(&goal.requirements);
    texts.flat_map(|text| prose::sentences(text).map(|span| statement::without_stop(&text[span])))
}

/// Who and what, from "As a shopper, I want to save my cart".
fn told_story(sentence: &str) -> Option<(&str, &str)> {
    let rest = lexicon::StoryRole.after(sentence)?;
    let wish = lexicon::StoryWish.find(rest)?;
    Some((rest[..wish.start].trim_matches([',', ' ']), before_reason(rest[wish.end..].trim_start())))
}

/// Continues "I want to".
fn wish(findings: &Findings, headline: &str) -> String {
    match (statement::is_an_order(headline), is_fix(findings)) {
        (true, _) => statement::uncapitalised(headline),
        (false, true) => format!("resolve \"{headline}\""),
        (false, false) => format!("deliver \"{headline}\""),
    }
}

fn criteria(findings: &Findings) -> Vec<String> {
    let goal = &findings.goal;
    let mut criteria = goal.acceptance.clone();
    if criteria.is_empty() {
        criteria.extend(goal.requirements.iter().map(|text| {
            let proof = statement::uncapitalised(&acceptance(findings, Work::of(text)));
            format!("{}: {proof}", statement::abridged(before_reason(statement::first_sentence(text)), 80))
        }));
    }
    let tests =
        findings.command(&[Kind::Test]).filter(|&tests| Some(tests) != verify::reproduction(findings));
    criteria.extend(tests.map(|tests| format!("{} passes", code_span(tests))));
    criteria
}
