//! What a file's name and folder say about whether it is a plan.

use std::path::Path;

use crate::Project;
use crate::plan::declared::{self, Declared};
use crate::plan::lifecycle;
use crate::plan::tasks::formats;
use crate::text::{lexicon, list::List};
use crate::text::{path, prose};

/// Whether a file's name and place are those of a plan. `searched` is the folder that the user named.
pub fn may_be_a_plan(project: &Project, name: &str, searched: &str) -> bool {
    let inner = name.strip_prefix(searched).unwrap_or(name).trim_start_matches('/');
    if formats::plan_of(name).is_some() {
        return !is_a_sample(name, inner)
            && !is_index_or_template(path::join(path::parent(inner), "plan").as_str());
    }
    if !(path::is_markdown(name) || is_toml(name)) || is_index_or_template(inner) || is_a_sample(name, inner)
    {
        return false;
    }
    let is_right_in_searched = !searched.is_empty() && !inner.contains('/');
    (is_named_as_a_plan(name) || is_right_in_searched || is_under_plans(project, name))
        && !formats::is_set_aside(name)
}

/// Whether a file's folder makes it a plan even with no box. Notes that are kept beside plans need one.
pub fn is_in_plan_folder(project: &Project, name: &str) -> bool {
    is_under_plans(project, name) && !is_named_as_notes(name)
}

/// Whether a file is a plan, or one of the documents of a spec.
pub fn is_planning_paper(project: &Project, name: &str) -> bool {
    let is_of_a_spec = || path::parent(name).split('/').any(|folder| ["specs", "changes"].contains(&folder));
    path::is_markdown(name) && (is_of_a_spec() || may_be_a_plan(project, name, ""))
}

/// `search-design.md`, but not `design-tokens.md`.
fn is_named_as_notes(name: &str) -> bool {
    prose::words(path::stem(name)).last().is_some_and(|last| lexicon::NotesName.is(last))
}

pub fn is_a_plan_folder(name: &str) -> bool {
    const FOLDERS: [&str; 3] = ["plans", "execplans", "masterplans"];
    FOLDERS.contains(&prose::lower_words(name, "").as_str())
}

fn is_under_plans(project: &Project, name: &str) -> bool {
    let folder = path::parent(name);
    // `tasks` alone also holds guides and prompts. Only plans are sorted by how far they are.
    let state = path::file_name(folder);
    let is_sorted_by_state = lexicon::PlanName.is(path::file_name(path::parent(folder)))
        && (lexicon::PlanOpen.is(state) || declared::of_folder_name(state).is_some());
    folder.split('/').any(is_a_plan_folder)
        || is_sorted_by_state
        || project
            .settings
            .plans_dirs
            .iter()
            .any(|folder| Path::new(name).starts_with(folder.trim_start_matches("./")))
}

pub fn is_toml(name: &str) -> bool {
    path::extension(name) == "toml"
}

/// Whether a plan has been put away, whatever its boxes say.
pub fn is_archived(name: &str) -> bool {
    lifecycle::declared_by_folder(name).is_some_and(|declared| declared != Declared::Parked)
}

pub(super) fn is_index_or_template(name: &str) -> bool {
    let stem = prose::lower_words(path::stem(name), " ");
    // "plan-template" is one; "add-email-template" is a plan.
    let mut own_words =
        stem.split(' ').filter(|word| !lexicon::PlanName.is(word) && !word.chars().all(|digit| digit == '0'));
    let is_template = own_words.next() == Some("template") && own_words.next().is_none();
    let in_template_folder = path::parent(name).split('/').any(|folder| {
        ["template", "templates"].iter().any(|it| it.eq_ignore_ascii_case(folder.trim_matches('_')))
    });
    lexicon::IndexName.is(&stem)
        || is_template
        || in_template_folder
        || path::file_name(name).starts_with('.')
}

/// `tasks.md`, `tasks-login.md`, `LOGIN_PLAN.md`, `LoginExecPlan.md`; but not `floorplan.md`.
fn is_named_as_a_plan(name: &str) -> bool {
    let stem = path::stem(name);
    let words = prose::lower_words(stem, " ");
    let last = words.rsplit(' ').next().unwrap_or_default();
    ["plan", "tasks", "tasklist", "todo"].contains(&last)
        || words == "task"
        || words.starts_with("tasks ")
        || words.contains("execplan")
        || stem.ends_with("Plan")
}

/// Whether a folder of `inner`, the end of `name`, holds prompts, samples or other people's files.
fn is_a_sample(name: &str, inner: &str) -> bool {
    const SAMPLES: List = List(
        "commands, prompts, skills, agents, workflows, fixtures, testdata, __fixtures__, examples, vendor, third_party,
        .specify, schemas",
    );
    let (name, inner) = (&name.to_ascii_lowercase(), &inner.to_ascii_lowercase());
    // `specs/workflows/` is a feature's name.
    let is_a_feature = ["specs", "changes"].contains(&path::file_name(path::parent(path::parent(name))));
    // Spec Kit keeps its templates in `.specify`, and some projects their specs too.
    let is_for_samples = |folder: &str| SAMPLES.has(folder) && !(is_a_feature && folder == ".specify");
    path::parent(inner).rsplit('/').skip(usize::from(is_a_feature)).any(is_for_samples)
}
