//! One plan: its row, and all that opens beneath it.

use maud::{Markup, Render, html};

use super::inline::{Links, inline};
use crate::evidence::Grade;
use crate::ops::check::Diagnostic;
use crate::ops::report::row::{Concern, Row};
use crate::ops::report::tasks::{Line, Mark};
use crate::plan::lifecycle::Lifecycle;
use crate::rules::Severity;
use crate::text::{json::variant_name, prose::counted};

/// More finished tasks than this at the top of a list are folded away.
const MOST_EARLIER_TASKS: usize = 3;

/// Done tasks, by what their ticks rest on.
pub(super) struct Tally {
    pub done: usize,
    grades: [(Grade, usize); 3],
}

impl Tally {
    pub fn of<'l>(tasks: impl Iterator<Item = &'l Line> + Clone) -> Self {
        let with = |grade| (grade, tasks.clone().filter(|task| task.grade == Some(grade)).count());
        let grades = [Grade::Proven, Grade::Checked, Grade::Vouched].map(with);
        Self { done: tasks.filter(|task| task.mark == Mark::Done).count(), grades }
    }

    pub fn graded(&self) -> usize {
        self.grades.iter().map(|(_, count)| count).sum()
    }
}

impl Render for Tally {
    fn render(&self) -> Markup {
        html! {
            @for (grade, count) in self.grades.iter().filter(|(_, count)| *count > 0) {
                span class=(grade.to_string()) { (count) " " (grade.to_string()) } " "
            }
        }
    }
}

/// The link to what has this id. A browser encodes whatever else an address cannot hold.
pub(super) fn address(id: &str) -> String {
    format!("#{}", id.replace('%', "%25"))
}

pub(super) fn heading(plan: &Row) -> Markup {
    let title = inline(&plan.title, Links::Unlinked);
    match &plan.name {
        Some(name) => html! { (name) " " span.quiet { "· " (title) } },
        None => title,
    }
}

pub(super) fn row(plan: &Row) -> Markup {
    let share = (plan.done * 100).checked_div(plan.total).unwrap_or(0);
    let (lifecycle, tally) = (variant_name(&plan.lifecycle), Tally::of(plan.tasks.iter()));
    html! {
        details.plan id=(plan.path) data-lifecycle=(lifecycle) data-attention[plan.concern.is_some()]
            data-share=(share) data-last=[plan.last_activity] {
            summary {
                span.name {
                    span.title { (heading(plan)) } " "
                    // The keyboard gets the same address by opening the row.
                    a.path href=(address(&plan.path)) tabindex="-1" { (plan.path) }
                }
                span.standing {
                    span.life.(lifecycle) { (lifecycle) } " "
                    @if let Some(state) = &plan.state {
                        small.error[plan.concern == Some(Concern::Blocked)] { (state) }
                    }
                }
                span.progress {
                    @if plan.total > 0 {
                        span.bar { span style={ "width:" (share) "%" } {} } (plan.done) "/" (plan.total)
                    }
                    @if tally.graded() > 0 { " " small.parts { (tally) } }
                }
                span.faults {
                    @if plan.errors > 0 { span.badge.error { (counted(plan.errors, "error")) } " " }
                    @if plan.warnings > 0 { span.badge.warn { (counted(plan.warnings, "warning")) } }
                }
                span.last { @if let Some(day) = plan.last_activity { (day) } }
            }
            div.detail { (opening(plan)) (findings(&plan.findings)) (tasks(plan, &tally)) (logs(plan)) }
        }
    }
}

fn prose(markdown: &str) -> Markup {
    inline(markdown, Links::Followed)
}

fn opening(plan: &Row) -> Markup {
    html! {
        @if let Some(purpose) = &plan.purpose { p { (prose(purpose)) } }
        @if let Some(next) = plan.next() {
            p.up-next { strong { "Next" } " " span.id { (next.id) } " " (prose(&next.title)) }
        } @else if plan.lifecycle == Lifecycle::Shipped {
            p.quiet { "Its work has been committed, whatever its boxes say." }
        }
    }
}

fn findings(all: &[Diagnostic]) -> Markup {
    html! {
        @if !all.is_empty() {
            h3 { "Findings" }
            ul.findings {
                @for Diagnostic { line, finding, .. } in all {
                    li {
                        @match finding.severity {
                            Severity::Error => { span.badge.error { "error" } }
                            Severity::Warn => { span.badge.warn { "warning" } }
                            Severity::Info => { span.badge { "note" } }
                        }
                        div {
                            (prose(&finding.message))
                            p.quiet.small {
                                (prose(&finding.suggested_action)) " · line " (line) " · " (finding.code)
                            }
                        }
                    }
                }
            }
        }
    }
}

fn tasks(plan: &Row, tally: &Tally) -> Markup {
    let first_left = plan.tasks.iter().position(|task| !matches!(task.mark, Mark::Done | Mark::Cancelled));
    let (earlier, rest) = plan.tasks.split_at(first_left.filter(|&at| at > MOST_EARLIER_TASKS).unwrap_or(0));
    let list = |tasks: &[Line]| html! { ol.tasks { @for line in tasks { (task(line, &plan.path)) } } };
    let unrecorded = tally.done - tally.graded();
    html! {
        @if !plan.tasks.is_empty() {
            h3 {
                "Tasks " small.parts {
                    span { (plan.format) } " " (tally)
                    @if unrecorded > 0 { span { (unrecorded) " done with no evidence on record" } }
                }
            }
            @if !earlier.is_empty() {
                details.earlier { summary { (earlier.len()) " earlier tasks" } (list(earlier)) }
            }
            (list(rest))
        } @else if plan.findings.is_empty() {
            p.quiet { "It has no tasks." }
        }
    }
}

fn task(task: &Line, path: &str) -> Markup {
    let class = match task.mark {
        Mark::Open | Mark::Person => "open",
        Mark::Next => "next",
        Mark::Done => "done",
        Mark::Cancelled => "cancelled",
    };
    let id = task.anchor.as_ref().map(|anchor| format!("{path}:{anchor}"));
    let depth = (task.depth > 0).then(|| format!("--depth:{}", task.depth));
    html! {
        li class=(class) style=[depth] tabindex=[id.as_ref().map(|_| -1)] id=[id] {
            span.id { (task.id) } " " (prose(&task.title))
            @match (task.mark, task.grade) {
                (Mark::Next, _) => { " " span.badge.next { "next" } }
                (Mark::Person, _) => {
                    " " span.badge { "for a person" }
                    @if let Some(reason) = &task.hold { " " small { (reason) } }
                }
                (_, Some(grade)) => { " " span.badge.(grade.to_string()) { (grade.to_string()) } }
                _ => {}
            }
            @if !task.needs.is_empty() {
                span.needs {
                    @for need in &task.needs {
                        a.unmet[!need.is_met] href=(address(&format!("{path}:{}", need.anchor))) {
                            @if need.is_met { "after " } @else { "waits for " } (need.label)
                        }
                    }
                }
            }
        }
    }
}

fn logs(plan: &Row) -> Markup {
    html! {
        @if !plan.decisions.is_empty() {
            details {
                summary { (counted(plan.decisions.len(), "decision")) }
                ul.log {
                    @for decision in &plan.decisions {
                        li {
                            span { @if let Some(day) = decision.date { (day) } @else { "undated" } }
                            div {
                                (prose(&decision.summary))
                                @if let Some(why) = &decision.rationale { p.quiet.small { (prose(why)) } }
                            }
                        }
                    }
                }
            }
        }
        @if !plan.commits.is_empty() {
            details {
                summary { (counted(plan.commits.len(), "linked commit")) }
                ul.log.commits {
                    @for commit in &plan.commits {
                        li { span { (commit.date) } div { code { (commit.sha) } " " (commit.subject) } }
                    }
                }
            }
        }
    }
}
