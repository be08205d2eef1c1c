//! The units of a task plan as tasks.

use jiff::civil::Date;

use super::{Files, Kind, Leeway, NewTexts, Overview, Place, State, Task, Tasks, companions, edits};
use crate::Result;
use crate::plan::quality::LAST_RESORT;
use crate::plan::tasks::Source;
use crate::plan::tasks::checks::Inherited;
use crate::plan::tasks::{Act, Checks, Claim, Dialect, TaskPlan, TickedBy, Unit};
use crate::plan::{audit, edits::has_edit_tasks};
use crate::text::lexicon;
use crate::text::{Span, prose, source};

const LONGEST_GOAL: usize = 6000;

self_cell::self_cell!(
    struct Parsed {
        owner: Source,
        #[covariant]
        dependent: TaskPlan,
    }
);

/// It follows its own ticks, so that a run parses a plan once and not once a task.
struct Markdown {
    parsed: Parsed,
    /// The boxes that were ticked since it was parsed.
    ticked: Vec<usize>,
    /// `None` where its progress is in more than this text, and so is read anew each time.
    text: Option<String>,
}

pub(super) fn read(source: Source, files: &dyn Files) -> Result<Box<dyn Tasks>> {
    let parsed = Parsed::try_new(source, |source| source.plan(files))?;
    let (plan, text) = (parsed.borrow_dependent(), &parsed.borrow_owner().text);
    if plan.items.is_empty() && has_edit_tasks(&plan.outline) {
        return edits::read(plan.path, text, files);
    }
    plan.require_workable()?;
    let text = (!plan.is_ticked_by_commits() && !plan.dialect.is_a_tools()).then(|| text.clone());
    Ok(Box::new(Markdown { parsed, ticked: Vec::new(), text }))
}

impl Tasks for Markdown {
    fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    fn is_ticked_by_commits(&self) -> bool {
        self.parsed.borrow_dependent().is_ticked_by_commits()
    }

    fn overview(&self) -> Overview {
        let plan = self.parsed.borrow_dependent();
        let execplan = plan.as_execplan();
        let trailers = execplan.as_ref().map(|execplan| match &execplan.identity.intention_id {
            Some(intention) => format!("ExecPlan: {}\nIntention: {}", plan.path, prose::one_line(intention)),
            None => format!("ExecPlan: {}", plan.path),
        });
        let is_abandoned = execplan.is_some_and(|execplan| execplan.is_abandoned);
        Overview { goal: goal(plan), trailers, is_abandoned }
    }

    fn is_cancelled(&self, index: usize) -> bool {
        let plan = self.parsed.borrow_dependent();
        plan.units[index].boxes.iter().all(|&item| plan.items[item].is_struck)
    }

    fn hold(&self, index: usize) -> Option<&str> {
        self.parsed.borrow_dependent().units[index].hold.as_deref()
    }

    fn files(&self, index: usize) -> Vec<String> {
        let plan = self.parsed.borrow_dependent();
        plan.files(&plan.units[index].scope)
    }

    fn require_nothing_hidden(&self) -> Result<()> {
        self.parsed.borrow_dependent().require_no_stray_box()
    }

    fn places(&self) -> Vec<Place> {
        self.parsed.borrow_dependent().places()
    }

    fn state(&self, index: usize) -> State {
        let plan = self.parsed.borrow_dependent();
        plan.state_of(&plan.units[index])
    }

    fn find(&self, id: &str) -> Option<usize> {
        self.parsed.borrow_dependent().find_unit(id)
    }

    fn tasks(&self, indices: &[usize]) -> Vec<Task> {
        let plan = self.parsed.borrow_dependent();
        let execplan_items = plan.as_execplan().map(|execplan| execplan.items).unwrap_or_default();
        let blocked: Vec<Span> =
            execplan_items.into_iter().filter(|it| it.is_blocked).map(|it| it.span).collect();
        let is_open_leaf =
            |&index: &usize| plan.units[index].end == index + 1 && plan.has_work_left(&plan.units[index]);
        let last = (0..plan.units.len()).rfind(is_open_leaf);
        let mut inherited = Inherited::new(plan);
        let task = |&index: &usize| {
            let unit = &plan.units[index];
            let mut checks = plan.checks_of(index, last, &mut inherited);
            checks.commands.retain(|check| check.script != LAST_RESORT || !plan.is_generated());
            let is_a_persons = match plan.state_of(unit) {
                State::ForAPerson if let Some(hold) = &unit.hold => Some(hold.as_str()),
                State::ForAPerson if plan.translation.is_some() || plan.has_steps => {
                    Some("it is for a person")
                }
                State::ForAPerson if unit.is_outside_tasks => {
                    Some("its boxes stand outside the plan's tasks")
                }
                State::ForAPerson | State::LeftToConfirm => Some("its open boxes are for a person"),
                _ => blocked.contains(&unit.span).then_some("it is marked as blocked"),
            };
            let unusable =
                checks.missing().map(|it| format!("its check cannot be used, as {}: {}", it.reason, it.text));
            Task {
                lacks_only_a_check: is_a_persons.is_none() && unusable.is_some(),
                needs_a_person: is_a_persons.map(str::to_owned).or(unusable),
                has_own_checks: checks.is_own && !checks.commands.is_empty(),
                checks: checks.commands,
                ..described(plan, index)
            }
        };
        indices.iter().map(task).collect()
    }

    fn tick(
        &mut self,
        index: usize,
        ticked_by: TickedBy,
        today: Date,
        around: &dyn Files,
    ) -> Result<NewTexts> {
        let plan = self.parsed.borrow_dependent();
        let boxes = plan.boxes_to_tick(index, ticked_by);
        if boxes.is_empty() {
            return Ok(Vec::new());
        }
        let entry = format!("{} {}", plan.units[index].id, plan.title_of(&plan.units[index]));
        let texts = plan.ticked_files(&[&self.ticked[..], &boxes].concat(), today, around)?;
        let files = companions::after_ticking(plan, &boxes, texts, &entry, around)?;
        // An ExecPlan's tick has a date, which a later tick must not write anew.
        if plan.dialect != Dialect::ExecPlan && self.text.is_some() {
            self.parsed
                .with_dependent_mut(|_, plan| boxes.iter().for_each(|&it| plan.items[it].is_done = true));
            self.ticked.extend(boxes);
            self.text = files.first().map(|(_, text)| text.clone());
        }
        Ok(files)
    }
}

impl TaskPlan<'_> {
    /// Where a plan's own checks are of the finished whole, they belong to its `last` open task.
    fn checks_of(&self, index: usize, last: Option<usize>, inherited: &mut Inherited<'_>) -> Checks {
        if self.dialect == Dialect::ExecPlan && last == Some(index) {
            return self.plan_checks();
        }
        let mut checks = inherited.checks_of(index);
        if self.has_steps || self.translation.is_some() {
            let whole = inherited.checks_for(std::iter::empty()).commands;
            if last == Some(index) {
                let new: Vec<_> = whole.into_iter().filter(|it| !checks.commands.contains(it)).collect();
                checks.commands.extend(new);
            } else if !checks.is_own && checks.commands == whole {
                checks.commands.retain(|check| check.runs_tests() && !check.picks_tests());
            }
        }
        checks
    }
}

/// All but how it is checked.
fn described(plan: &TaskPlan<'_>, index: usize) -> Task {
    let unit = &plan.units[index];
    let heading = |section: usize| plan.sections[section].heading.title.clone();
    let mut context: Vec<String> = plan.enclosing_sections(unit.section).map(heading).collect();
    let (body, claims) = (plan.body_of(unit), plan.claims(unit));
    let title = plan.title_of(unit);
    let leeway = Leeway::of(&title, &body, &format!("{}\n{}", context.join("\n"), lead_in(plan, unit)));
    context.push(plan.title());
    context.reverse();
    context.extend(unit.parent.map(|parent| plan.title_of(&plan.units[parent])));
    let is_only_described = |claim: &&Claim<'_>| claim.act == Act::Creates && !stands_alone(plan, claim);
    let claimed: Vec<String> =
        claims.iter().filter(|it| !is_only_described(it)).map(|it| it.path.to_owned()).collect();
    let files_to_change = companions::without_own_files(plan.path, claimed.clone());
    let kind = if unit.end > index + 1 {
        Kind::Parent
    } else if plan.is_checkpoint(index) || (files_to_change.is_empty() && !claimed.is_empty()) {
        Kind::Checkpoint
    } else {
        Kind::Change
    };
    Task {
        id: unit.id.clone(),
        is_about_the_plan: names_a_section(plan, &title),
        title,
        context: context.join(" > "),
        kind,
        files: plan.files(&unit.scope),
        // A generator only guessed at the files.
        files_to_create: if plan.is_generated() { Vec::new() } else { promised(plan, &body, &claims) },
        files_to_change: if plan.is_generated() { Vec::new() } else { files_to_change },
        leeway,
        must_be_proven: demands_proof(plan, unit),
        commit_message: plan.commit_message(unit),
        fingerprint: plan.is_ticked_by_commits().then(|| plan.fingerprint(unit)),
        body,
        ..Task::default()
    }
}

/// The start of what its section says above the first box.
fn lead_in<'p>(plan: &TaskPlan<'p>, unit: &Unit) -> &'p str {
    let section = &plan.sections[unit.section];
    let first = section.items.first().filter(|_| section.level > 1).map(|&item| plan.items[item].span.start);
    prose::first_chars(
        first.and_then(|end| plan.outline.source.get(section.span.end..end)).unwrap_or_default(),
        1000,
    )
}

/// An ExecPlan is kept up as part of its own work.
fn names_a_section(plan: &TaskPlan<'_>, title: &str) -> bool {
    let title = title.to_lowercase();
    let headings =
        plan.sections.iter().filter(|section| section.level == 2).map(|it| it.heading.title.to_lowercase());
    plan.dialect == Dialect::ExecPlan
        && headings.chain(["this plan".to_owned(), "execplan".to_owned()]).any(|heading| {
            heading.split(['&', '/']).any(|name| name.len() > 7 && prose::has_phrase(&title, name.trim()))
        })
}

fn demands_proof(plan: &TaskPlan<'_>, unit: &Unit) -> bool {
    plan.field(unit, &["evidence"])
        .is_some_and(|value| prose::words(plan.outline.slice(value)).eq(["proven"]))
}

/// The files that a unit plainly leaves behind. A wrong one would stall honest work, so this asks for more
/// than the audit does: "Create `a.rs`", but not "Create `a.toml` parsing", nor in a unit that cleans up.
fn promised(plan: &TaskPlan<'_>, body: &str, claims: &[Claim<'_>]) -> Vec<String> {
    let text = plan.outline.source;
    let is_the_object = |claim: &&Claim<'_>| {
        let line = source::line_span(text, claim.span.start);
        let before = prose::words(&text[line.start..claim.span.start]).last();
        before.is_some_and(|word| word.eq_ignore_ascii_case("create")) && stands_alone(plan, claim)
    };
    if lexicon::Removing.is_in(body) {
        return Vec::new();
    }
    let created = claims.iter().filter(|claim| claim.act == Act::Creates && !claim.is_ticked);
    let paths =
        created.filter(is_the_object).filter(|it| audit::is_concrete(it)).map(|it| it.path.to_owned());
    companions::without_own_files(plan.path, paths.collect())
}

/// False where a path only describes the noun after it, as in "`a.toml` parsing".
fn stands_alone(plan: &TaskPlan<'_>, claim: &Claim<'_>) -> bool {
    let after = plan.outline.source[claim.span.start..].split_once(claim.path).map_or("", |(_, after)| after);
    let after = after.trim_start_matches(['`', ' ']);
    prose::ends_a_phrase(after) || lexicon::AfterAFile.opens(after)
}

/// The text above the first task, and each later section on constraints.
fn goal(plan: &TaskPlan<'_>) -> String {
    if let Some(translation) = plan.translation {
        return prose::shorten(translation.listing.goal.trim(), LONGEST_GOAL).replace("\r\n", "\n");
    }
    let text = plan.outline.source;
    let first = plan.units.first().map_or(0, |unit| source::line_span(text, unit.span.start).start);
    let constraints = plan.sections.iter().filter(|section| {
        section.span.start > first && section.heading.title.to_lowercase().contains("constraint")
    });
    let later =
        constraints.flat_map(|it| &it.scope).map(|blocks| &text[plan.outline.span_of(blocks.clone())]);
    let parts: Vec<String> = std::iter::once(source::without_bom(&text[..first]))
        .chain(later)
        .map(|part| prose::shorten(part.trim(), LONGEST_GOAL))
        .collect();
    parts.join("\n\n").replace("\r\n", "\n")
}
