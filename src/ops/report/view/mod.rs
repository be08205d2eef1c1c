//! The page's HTML. maud escapes every value but those marked `PreEscaped`, which hold nothing from a project.

mod inline;
mod overview;
mod plan;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use jiff::civil::Date;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::row::Row;
use crate::plan::lifecycle::Lifecycle;
use crate::text::{json::variant_name, prose::counted};

const SCRIPT: &str = include_str!("page.js");
const LIFECYCLES: [Lifecycle; 4] =
    [Lifecycle::Live, Lifecycle::Shipped, Lifecycle::Closed, Lifecycle::Parked];
const FIND: &str = "Filter by title, path or finding";

pub(super) struct Page<'r> {
    pub project: &'r str,
    pub today: Date,
    /// The most urgent first.
    pub plans: &'r [Row],
    pub warnings: &'r [String],
    /// Empty where it was the whole project.
    pub searched: Vec<String>,
    pub plans_dirs: &'r [String],
}

pub(super) fn page(page: &Page<'_>) -> String {
    let script_hash = BASE64_STANDARD.encode(Sha256::digest(SCRIPT));
    let policy = format!("default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{script_hash}'");
    let rows: Vec<Markup> = page.plans.par_iter().map(plan::row).collect();
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                title { "Plans of " (page.project) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { "Plans of " (page.project) }
                    p.quiet { "As of " (page.today) }
                    @for warning in page.warnings { p.caveat { (warning) } }
                }
                @if page.plans.is_empty() {
                    (nothing_found(page))
                } @else {
                    main {
                        (overview::of(page.plans, page.today))
                        section aria-labelledby="every-plan" {
                            h2 id="every-plan" tabindex="-1" { "Every plan" }
                            (filters(page.plans))
                            div.plans { @for row in &rows { (row) "\n" } }
                            p.none.quiet hidden { "No plan matches. " a href="?#every-plan" { "Show all" } }
                        }
                    }
                    (legend())
                    script { (PreEscaped(SCRIPT)) }
                }
            }
        }
        "\n"
    }
    .into_string()
}

fn count_in(plans: &[Row], lifecycle: Lifecycle) -> usize {
    plans.iter().filter(|plan| plan.lifecycle == lifecycle).count()
}

fn filters(plans: &[Row]) -> Markup {
    html! {
        form.filters role="search" autocomplete="off" {
            input name="find" type="search" placeholder=(FIND) aria-label=(FIND);
            select name="show" aria-label="Which plans to show" {
                option value="" { "All plans" }
                option value="attention" { "Need attention" }
                @for lifecycle in LIFECYCLES {
                    option value=(variant_name(&lifecycle)) {
                        (count_in(plans, lifecycle)) " " (variant_name(&lifecycle))
                    }
                }
            }
            select name="sort" aria-label="Their order" {
                option value="" { "By urgency" }
                option value="activity" { "By last activity" }
                option value="progress" { "By progress" }
                option value="title" { "By title" }
                option value="path" { "By path" }
            }
            output.quiet { (counted(plans.len(), "plan")) }
        }
    }
}

fn legend() -> Markup {
    html! {
        footer.quiet.small {
            p {
                b { "Live" } ": there is work to do. "
                b { "Shipped" } ": the work is committed, but not all is ticked. "
                b { "Parked" } ": put off, or long left unfinished. "
                b { "Closed" } ": finished, archived or given up."
            }
            p {
                b { "Proven" } ": a check fails without the change and passes with it. "
                b { "Checked" } ": nothing got worse. "
                b { "Vouched" } ": a person's word. "
                "Each is read from the trailers of this branch's commits."
            }
        }
    }
}

fn nothing_found(page: &Page<'_>) -> Markup {
    html! {
        main.card.empty {
            h2 { "No plan was found" }
            p {
                "planc looked through "
                @if page.searched.is_empty() { "the whole project, " }
                @for path in &page.searched { code { (path) } ", " }
                "except what git ignores, for:"
            }
            ul {
                li {
                    "files in a folder named " code { "plans" } " or " code { "exec-plans" }
                    @for folder in page.plans_dirs { ", or in " code { (folder) } }
                }
                li { "lists of tasks with a name such as " code { "tasks.md" } " or " code { "PLAN.md" } }
                li { "the task files of the planning tools that it knows" }
            }
            p {
                "Name another file or folder with " code { "planc report PATH" } ", or add it to "
                code { "plans_dirs" } " in " code { "planc.toml" } ". To write a first plan, run "
                code { "planc synth \"your goal\"" } "."
            }
        }
    }
}
