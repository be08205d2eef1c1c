//! The top of the page: the totals, the plans that need attention, and the chart.

use std::cmp::Reverse;

use jiff::civil::Date;
use maud::{Markup, html};

use super::inline::{Links, inline};
use super::plan::{Tally, address, heading};
use super::{LIFECYCLES, count_in};
use crate::ops::report::chart;
use crate::ops::report::row::{Concern, Row};
use crate::plan::lifecycle::Lifecycle;
use crate::text::{json::variant_name, order::OrderBy, prose::counted};

/// Where fewer need attention, the next tasks of live plans take the rest of the room.
const PLANS_ON_TOP: usize = 6;

pub(super) fn of(plans: &[Row], today: Date) -> Markup {
    html! {
        (totals(plans))
        div.overview { (attention(plans)) (pace(plans, today)) }
    }
}

fn totals(plans: &[Row]) -> Markup {
    let sum = |of: fn(&Row) -> usize| plans.iter().map(of).sum::<usize>();
    let (errors, warnings) = (sum(|plan| plan.errors), sum(|plan| plan.warnings));
    let (done, items) = (sum(|plan| plan.done), sum(|plan| plan.total));
    let blocked = sum(|plan| (plan.concern == Some(Concern::Blocked)).into());
    let tally = Tally::of(plans.iter().flat_map(|plan| &plan.tasks));
    let others = LIFECYCLES[1..].iter().map(|&lifecycle| (count_in(plans, lifecycle), lifecycle));
    html! {
        dl.totals {
            div {
                dt { "Live plans" }
                dd { (count_in(plans, Lifecycle::Live)) " " small { "of " (plans.len()) } }
                dd.parts {
                    @for (count, lifecycle) in others.filter(|(count, _)| *count > 0) {
                        span { (count) " " (variant_name(&lifecycle)) } " "
                    }
                }
            }
            div {
                dt { "Need attention" }
                dd { (sum(|plan| plan.concern.is_some().into())) }
                dd.parts {
                    @if blocked > 0 { span.error { (blocked) " blocked" } " " }
                    @if errors > 0 { span.error { (counted(errors, "error")) } " " }
                    @if warnings > 0 { span.warn { (counted(warnings, "warning")) } }
                }
            }
            div {
                dt { "Items done" }
                dd { (done) " " small { "of " (items) } }
                dd.parts { (items.saturating_sub(done)) " not ticked" }
            }
            div.evidence {
                dt { "Done on evidence" }
                dd { (tally.graded()) " " small { "of " (counted(tally.done, "task")) } }
                dd.parts { @if tally.graded() > 0 { (tally) } @else { code { "planc run" } " records it" } }
            }
        }
    }
}

fn attention(plans: &[Row]) -> Markup {
    let urgent: Vec<(&Row, Concern)> = plans.iter().map_while(|plan| Some((plan, plan.concern?))).collect();
    let badge = |concern| match concern {
        Concern::Blocked => html! { span.badge.error { "blocked" } },
        Concern::Error => html! { span.badge.error { "error" } },
        Concern::Warning => html! { span.badge.warn { "warning" } },
    };
    html! {
        section.card aria-labelledby="attention" {
            h2 id="attention" { "Needs attention" }
            p.quiet.small {
                @if urgent.is_empty() {
                    "Nothing does: no plan is blocked, or has an error or a warning."
                } @else {
                    "Blocked plans first, then errors, then warnings. In each, live and recent plans lead."
                }
            }
            ol.attention {
                @for &(plan, concern) in urgent.iter().take(PLANS_ON_TOP) {
                    li {
                        (badge(concern))
                        div {
                            a href=(address(&plan.path)) { (heading(plan)) }
                            @if let Some(first) = plan.findings.first() {
                                p.quiet { (inline(&first.finding.message, Links::Unlinked)) }
                            }
                        }
                    }
                }
            }
            @if urgent.len() > PLANS_ON_TOP {
                a href="?show=attention#every-plan" { "All " (urgent.len()) " plans that need attention" }
            }
            (up_next(plans, PLANS_ON_TOP.saturating_sub(urgent.len() + 1)))
        }
    }
}

fn up_next(plans: &[Row], most: usize) -> Markup {
    let mut live: Vec<_> = plans.iter().filter_map(|plan| Some((plan, plan.next()?))).collect();
    live.order_by(|(plan, _)| Reverse(plan.last_activity));
    live.truncate(most);
    html! {
        @if !live.is_empty() {
            h2.later { "Up next" }
            ol.attention {
                @for (plan, next) in live {
                    li {
                        span.badge { (plan.done) "/" (plan.total) }
                        div {
                            a href=(address(&plan.path)) { (heading(plan)) }
                            p.quiet { span.id { (next.id) } " " (inline(&next.title, Links::Unlinked)) }
                        }
                    }
                }
            }
        }
    }
}

fn pace(plans: &[Row], today: Date) -> Markup {
    let days = plans.iter().flat_map(|plan| &plan.done_on).copied();
    html! {
        section.card.pace aria-labelledby="pace" {
            h2 id="pace" { "Items done over time" }
            @if let Some(chart) = chart::of(days.filter(|day| *day <= today).collect()) {
                @let [first, _, last] = chart.dates;
                div.chart role="img" aria-label={ (chart.total) " done between " (first) " and " (last) } {
                    div.levels { @for level in chart.levels { span { (level) } } }
                    svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                        path.grid d="M0 0H100M0 50H100M0 100H100M50 0V100" {}
                        path.area d={ (chart.line) "V100Z" } {}
                        path.line d=(chart.line) {}
                    }
                    div.dates { @for day in chart.dates { span { (day) } } }
                }
                p.quiet.small { "An item with no date or commit counts on its plan's last day of activity." }
            } @else {
                p.quiet.small { "No done item has a date or a commit yet." }
            }
        }
    }
}
