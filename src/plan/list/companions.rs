//! Keeps the files that other runners read beside a plan current, where they exist.

use crate::Result;
use crate::plan::project_files::{Files, NewTexts};
use crate::plan::ralph::{self, PROGRESS_FILE, Put, STATE_FILE};
use crate::plan::tasks::Source;
use crate::plan::tasks::TaskPlan;
use crate::plan::tasks::formats;
use crate::plan::tasks::spec::{self, Boxes, Spec};
use crate::text::json_edit::with_value;
use crate::text::{path, prose, template};

/// Names the spec that is being worked on.
pub const CURRENT_SPEC: &str = "specs/.current-spec";

/// The state of a section that only its checks, or a person, have yet to pass.
pub(super) const IMPLEMENTED: &str = "implemented";

/// The plan and its companions, whether they exist or not. Changes to these are not work.
pub fn own_files(name: &str) -> Vec<String> {
    let plan = plan_of_spec(name).unwrap_or_else(|| name.to_owned());
    let of_tool = formats::of(&plan).map(|format| format.companions(&plan)).unwrap_or_default();
    let all = runners_files(&plan)
        .into_iter()
        .chain([plan, CURRENT_SPEC.to_owned(), name.to_owned()])
        .chain(of_tool);
    Vec::from_iter(all.filter(|file| !path::is_outside(file)).collect::<indexmap::IndexSet<_>>())
}

/// Whether a file is one of [`own_files`], or a task in a plan that is a folder.
pub fn is_own_file(name: &str) -> impl Fn(&str) -> bool + use<> {
    let own = own_files(name);
    move |file| {
        own.iter().any(|own| own == file || own == path::parent(file) && formats::plan_of(file).is_some())
    }
}

fn runners_files(plan: &str) -> [String; 3] {
    let beside = |file: &str| path::join(path::parent(plan), file);
    [spec::path_for(plan), beside(STATE_FILE), beside(PROGRESS_FILE)]
}

/// Of the files that a unit names, those whose change would show that work was done.
pub(super) fn without_own_files(name: &str, mut files: Vec<String>) -> Vec<String> {
    let own = own_files(name);
    files.retain(|file| {
        !own.iter().any(|own| std::path::Path::new(own).ends_with(file.trim_start_matches("./")))
    });
    files
}

pub(super) fn plan_of_spec(name: &str) -> Option<String> {
    let base = name.strip_suffix(".spec.json")?;
    Some(if formats::of(base).is_some() { base.to_owned() } else { format!("{base}.md") })
}

/// `texts`, which say that `boxes` are ticked, and each companion. `entry` names the task in the progress file.
pub(super) fn after_ticking(
    plan: &TaskPlan<'_>,
    boxes: &[usize],
    mut texts: NewTexts,
    entry: &str,
    files: &dyn Files,
) -> Result<NewTexts> {
    let mut present = Vec::new();
    for name in runners_files(plan.path).into_iter().filter(|name| !path::is_outside(name)) {
        present.extend(files.text(&name)?.map(|old| (name, old)));
    }
    if present.is_empty() {
        return Ok(texts);
    }
    // A translation keeps the order that it had, although its tool's may change with a tick.
    let own_text = texts.first().filter(|(name, _)| name == plan.path && plan.translation.is_none());
    let source = Source {
        name: plan.path.to_owned(),
        text: own_text.map_or(plan.outline.source, |(_, text)| text).to_owned(),
        translation: plan.translation.cloned(),
    };
    let mut ticked = source.plan(files)?;
    boxes.iter().for_each(|&item| ticked.items[item].is_done = true);
    for (name, old) in present {
        let new = match path::file_name(&name) {
            STATE_FILE => loop_state(&old, &ticked),
            PROGRESS_FILE => progress(&old, &ticked, entry),
            _ => spec_states(&old, plan, &ticked, boxes),
        };
        texts.push((name.clone(), new.map_err(|error| error.in_file(name))?));
    }
    Ok(texts)
}

fn loop_state(old: &str, plan: &TaskPlan<'_>) -> Result<String> {
    let outermost = || plan.items.iter().filter(|item| item.parent.is_none());
    let text = with_value(old, &["taskIndex"], outermost().take_while(|item| item.is_done).count())?;
    let text = with_value(&text, &["totalTasks"], outermost().count())?;
    with_value(&text, &["taskIteration"], 1)
}

fn progress(old: &str, plan: &TaskPlan<'_>, entry: &str) -> Result<String> {
    let next = plan.next_unit().map(|index| &plan.units[index]);
    let next = next.map_or_else(
        || "Nothing is left for an agent.".to_owned(),
        |unit| template::markdown_text(&format!("Task {}: {}", unit.id, plan.title_of(unit))),
    );
    let entry = format!("- [x] {}", template::markdown_text(entry));
    let mut text = old.to_owned();
    if !old.lines().any(|line| line == entry) {
        text = ralph::put_section(&text, "Completed Tasks", &entry, Put::Append)?;
    }
    text = ralph::put_section(&text, "Current Task", "Awaiting the next task.", Put::FirstLine)?;
    ralph::put_section(&text, "Next", &next, Put::FirstLine)
}

/// A section is validated once all its boxes are ticked, and implemented while only a person's are left.
fn spec_states(old: &str, before: &TaskPlan<'_>, after: &TaskPlan<'_>, ticked: &[usize]) -> Result<String> {
    let stored = Spec::parse(old)?;
    let mut text = old.to_owned();
    for (index, boxes) in boxes_of_sections(before, &stored).iter().enumerate() {
        let number = index.to_string();
        let ticked_here: Vec<usize> = boxes.iter().copied().filter(|item| ticked.contains(item)).collect();
        // An ExecPlan's item gains a date with its tick.
        for &item in &ticked_here {
            let (was, now) = (before.item_text(item), after.item_text(item));
            if let Some(task) =
                stored.sections[index].tasks.iter().position(|task| was != now && *task == was)
            {
                text = with_value(&text, &["sections", &number, "tasks", &task.to_string()], now)?;
            }
        }
        let open: Vec<_> =
            boxes.iter().map(|&item| &after.items[item]).filter(|item| !item.is_done).collect();
        if !ticked_here.is_empty() && open.iter().all(|item| item.is_manual) {
            let state = if open.is_empty() { spec::VALIDATED } else { IMPLEMENTED };
            text = with_value(&text, &["sections", &number, "state"], state)?;
        }
    }
    Ok(text)
}

/// For each section of a spec, its boxes in the plan; none where they cannot be found.
/// A spec that a model made has ids and groups of its own, so its tasks are sought by their words, in order.
pub(super) fn boxes_of_sections(plan: &TaskPlan<'_>, spec: &Spec) -> Vec<Vec<usize>> {
    let converted = plan.convert(Boxes::Open);
    let words_of = |text: &str| prose::lower_words(text, " ");
    let words = std::cell::LazyCell::new(|| {
        (0..plan.items.len()).map(|item| words_of(&plan.item_text(item))).collect::<Vec<_>>()
    });
    let by_words = |tasks: &[String], from: usize| {
        let mut later = from..plan.items.len();
        let find = |task: String| later.find(|&item| words[item] == task);
        tasks.iter().map(|task| words_of(task)).map(find).collect::<Option<Vec<usize>>>()
    };
    let mut from = 0;
    let boxes_of = |section: &spec::SpecSection| {
        let same =
            converted.iter().find(|now| now.section.id == section.id && plan.is_same_work(now, section));
        let boxes =
            same.map(|now| now.items.clone()).or_else(|| by_words(&section.tasks, from)).unwrap_or_default();
        from = boxes.last().filter(|_| plan.translation.is_none()).map_or(from, |last| last + 1);
        boxes
    };
    spec.sections.iter().map(boxes_of).collect()
}

/// `now` with the lines that `noted` changed in `base`. Where both changed the same place, both stay.
pub fn with_notes(base: &str, noted: &str, now: &str) -> String {
    const MARKER: usize = 40;
    let mut options = diffy::MergeOptions::new();
    options.set_conflict_style(diffy::ConflictStyle::Merge).set_conflict_marker_length(MARKER);
    options.merge(base, now, noted).unwrap_or_else(|marked| {
        let is_marker =
            |line: &&str| ["<", "=", ">"].iter().any(|mark| line.starts_with(&mark.repeat(MARKER)));
        marked.split_inclusive('\n').filter(|line| !is_marker(line)).collect()
    })
}
