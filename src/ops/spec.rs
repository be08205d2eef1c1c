//! `planc spec`: converts a Markdown plan to the `.spec.json` that a runner reads.

use std::path::PathBuf;

use foldhash::{HashMap, HashSet};

use crate::plan::tasks::Source;
use crate::plan::tasks::TaskPlan;
use crate::plan::tasks::spec::{self, Boxes, Converted};
pub use crate::plan::tasks::spec::{OtherKeys, Spec, SpecSection};
use crate::repo::plan_files::PlanFiles;
use crate::repo::quality;
use crate::repo::transaction::Writer;
use crate::text::prose;
use crate::text::source::Lines;
use crate::{Project, Result};

const DEFAULT_CHECK: &str = "make check";

/// Which plan to convert, and what to keep.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// A Markdown plan with boxes.
    pub plan: PathBuf,
    /// Convert, but write nothing.
    pub dry_run: bool,
    /// Convert the ticked boxes too.
    pub include_done: bool,
    /// Set every section back to `pending`.
    pub force: bool,
    /// The checks of a section that states none.
    pub default_verify: Vec<String>,
}

/// A plan's spec, and what the caller should tell of it.
#[derive(Debug)]
pub struct Conversion {
    /// What the file holds, or would hold.
    pub spec: Spec,
    /// Where it is written.
    pub path: String,
    /// The sections whose progress was kept.
    pub kept: usize,
    /// What the user should know, such as a check that was left out.
    pub warnings: Vec<String>,
}

/// Converts the plan, and keeps the progress that an earlier spec of it records.
pub fn run(project: &Project, options: &Options) -> Result<Conversion> {
    let name = project.locate(&options.plan);
    let files = PlanFiles::now(project);
    let source = Source::load(&name, &files)?;
    let plan = source.plan(&files)?;
    plan.require_tasks()?;
    let mut sections = plan.convert(if options.include_done { Boxes::All } else { Boxes::Open });
    sections.retain(|converted| !converted.section.tasks.is_empty());
    if sections.is_empty() {
        if plan.hides_boxes() {
            plan.require_workable()?;
        }
        return Err(plan
            .error_at(0, "the plan has no open task: every box is ticked")
            .hint("Pass --include-done to convert it all the same."));
    }
    let mut warnings = plan_warnings(&plan, &sections);
    warnings.extend(fill_default_checks(project, options, &mut sections));

    let path = spec::path_for(&name);
    let writer = (!options.dry_run).then(|| Writer::for_output(project, &path)).transpose()?;
    let earlier = project.read_optional(&path).and_then(|text| text.as_deref().map(Spec::parse).transpose());
    let hint = "It may hold progress. Correct it, or pass --force to replace it.";
    let earlier = if options.force {
        earlier.unwrap_or_default()
    } else {
        earlier.map_err(|error| error.in_file(&path).hint(hint))?
    };
    let mut kept = 0;
    if let Some(earlier) = &earlier {
        carry_other_keys(earlier, &mut sections, &mut warnings);
        if !options.force {
            kept = carry_progress(&plan, earlier, &mut sections, &mut warnings);
        }
    }
    let sections = sections.into_iter().map(|converted| converted.section).collect();
    let other_keys = earlier.map(|earlier| earlier.other_keys).unwrap_or_default();
    let spec = Spec { version: 1, plan: name.clone(), title: plan.title(), sections, other_keys };
    if let Some((writer, target)) = writer {
        writer.write(&target, crate::text::json::pretty(&spec))?;
        warnings.extend(writer.recovery_notes);
    }
    Ok(Conversion { spec, path, kept, warnings })
}

fn plan_warnings(plan: &TaskPlan<'_>, sections: &[Converted]) -> Vec<String> {
    let mut holds_boxes = vec![false; plan.sections.len()];
    plan.items
        .iter()
        .flat_map(|item| plan.enclosing_sections(item.section))
        .for_each(|index| holds_boxes[index] = true);
    let is_skipped = |index: usize| {
        let section = &plan.sections[index];
        let is_outermost =
            section.parent.is_none_or(|parent| holds_boxes[parent] || plan.sections[parent].level <= 1);
        section.level > 1
            && plan.has_boxes()
            && !plan.dialect.is_a_tools()
            && section.owner == index
            && !holds_boxes[index]
            && is_outermost
            && !section.heading.is_criteria()
    };
    let skipped =
        (0..plan.sections.len()).filter(|&index| is_skipped(index)).map(|index| &plan.sections[index]);
    let of_plan = plan.plan_checks().left_out;
    let left_out = sections.iter().flat_map(|converted| &converted.left_out).chain(&of_plan);
    let mut found: Vec<(usize, String)> = skipped
        .map(|section| {
            (section.span.start, format!("skipped \"{}\", which has no checkbox", section.heading.title))
        })
        .chain(left_out.map(|check| {
            (check.span.start, format!("left a check out, as {}: {}", check.reason, check.text))
        }))
        .chain(plan.faults.iter().map(|fault| (fault.span().start, fault.message())))
        .collect();
    found.sort();
    found.dedup();
    let lines = Lines::new(plan.outline.source);
    found
        .into_iter()
        .map(|(offset, message)| match plan.translation {
            Some(_) => plan.error_at(offset, message).to_string(),
            None => format!("{}:{}: {message}", plan.path, lines.number(offset)),
        })
        .collect()
}

fn fill_default_checks(project: &Project, options: &Options, sections: &mut [Converted]) -> Option<String> {
    let mut bare: Vec<_> =
        sections.iter_mut().filter(|converted| converted.section.verify.is_empty()).collect();
    if bare.is_empty() {
        return None;
    }
    let chosen = [&options.default_verify, &project.settings.default_verify]
        .into_iter()
        .find(|commands| !commands.is_empty());
    let found = match chosen {
        Some(commands) => commands.clone(),
        None if quality::make_targets(project).iter().any(|target| target == "check") => {
            vec![DEFAULT_CHECK.to_owned()]
        }
        None => quality::default_checks(project),
    };
    // A section with no check would pass unchecked, so it gets one that fails until someone provides it.
    let commands = if found.is_empty() { vec![DEFAULT_CHECK.to_owned()] } else { found.clone() };
    bare.iter_mut().for_each(|converted| converted.section.verify.clone_from(&commands));
    found.is_empty().then(|| {
        let sections = prose::counted(bare.len(), "section");
        format!("the default check `{DEFAULT_CHECK}` is used in {sections}, but the project has no such target and no tests; set --default-verify")
    })
}

type Likeness<'a> = dyn Fn(&SpecSection, &SpecSection) -> bool + 'a;

/// Keeps the keys that other tools gave a section, which is known by its title before its id.
fn carry_other_keys(earlier: &Spec, sections: &mut [Converted], warnings: &mut Vec<String>) {
    let mut left: Vec<&SpecSection> =
        earlier.sections.iter().filter(|old| !old.other_keys.is_empty()).collect();
    let old_titles: HashSet<&str> = earlier.sections.iter().map(|old| old.title.as_str()).collect();
    let likenesses: [&Likeness; 3] = [
        &|old, now| old.id == now.id && old.title == now.title,
        &|old, now| old.title == now.title,
        &|old, now| old.id == now.id && !old_titles.contains(now.title.as_str()),
    ];
    for is_like in likenesses {
        for Converted { section, .. } in sections.iter_mut().filter(|it| it.section.other_keys.is_empty()) {
            if let Some(at) = left.iter().position(|old| is_like(old, section)) {
                section.other_keys.clone_from(&left.remove(at).other_keys);
            }
        }
    }
    warnings.extend(left.into_iter().map(|old| {
        let keys: Vec<&str> = old.other_keys.keys().map(String::as_str).collect();
        format!("section {} is gone, and with it another tool's {}", old.id, keys.join(", "))
    }));
}

/// Keeps the state of each section whose work and checks are the same, even under another id.
fn carry_progress(
    plan: &TaskPlan<'_>,
    earlier: &Spec,
    sections: &mut [Converted],
    warnings: &mut Vec<String>,
) -> usize {
    let started = || earlier.sections.iter().filter(|section| section.state != spec::PENDING);
    let by_id: HashMap<&str, &SpecSection> =
        started().map(|section| (section.id.as_str(), section)).collect();
    let by_title: HashMap<&str, &SpecSection> =
        started().map(|section| (section.title.as_str(), section)).collect();
    let mut carried = HashSet::default();
    let mut changed = Vec::new();
    for converted in sections.iter_mut() {
        let now = &converted.section;
        let forebears = [by_id.get(now.id.as_str()), by_title.get(now.title.as_str())];
        let is_same = |old: &&SpecSection| {
            plan.is_same_work(converted, old) && now.verify.iter().all(|check| old.verify.contains(check))
        };
        match forebears.into_iter().flatten().copied().filter(|old| !carried.contains(&old.id)).find(is_same)
        {
            Some(old) => {
                carried.insert(&old.id);
                converted.section.state.clone_from(&old.state);
            }
            None => changed.extend(forebears[0].copied()),
        }
    }
    let reset = changed.into_iter().filter(|old| !carried.contains(&old.id));
    warnings.extend(reset.map(|old| {
        format!("section {} changed, so it is reset from {} to {}", old.id, old.state, spec::PENDING)
    }));
    carried.len()
}
