//! Tells which tool's conventions a plan follows.

use serde::Serialize;

use super::heading::Kind;
use super::{Item, Section};
use crate::text::list::List;
use crate::text::outline::Outline;
use crate::text::prose;

/// Whose conventions a plan follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// HumanLayer's phases, each with success criteria.
    HumanLayer,
    /// The Superpowers skills' tasks and steps.
    Superpowers,
    /// ralphex's numbered task sections.
    Ralphex,
    /// Spec Kit's `tasks.md`, with ids such as `T001`.
    #[serde(rename = "spec-kit")]
    SpecKit,
    /// Kiro's `tasks.md`, whose tasks cite requirements.
    Kiro,
    /// The `tasks.md` of an OpenSpec change.
    OpenSpec,
    /// Smart Ralph's `tasks.md`, which `synth` writes too.
    #[serde(rename = "smart-ralph")]
    SmartRalph,
    /// An ExecPlan, whose boxes are under Progress.
    ExecPlan,
    /// Any other Markdown with boxes.
    Checklist,
    /// Numbered steps, and no boxes.
    Steps,
    /// The name of a tool that keeps its tasks in a format of its own.
    #[serde(untagged)]
    Tool(&'static str),
}

impl Dialect {
    pub(crate) fn is_a_tools(self) -> bool {
        matches!(self, Self::Tool(_))
    }

    /// As in JSON.
    pub fn name(self) -> String {
        crate::text::json::variant_name(&self)
    }
}

const RALPHEX_HEADINGS: List = List("development approach, implementation steps, verify acceptance criteria");

/// A folder that only one tool uses decides; otherwise the text does.
pub(super) fn detect(path: &str, outline: &Outline<'_>, sections: &[Section], items: &[Item]) -> Dialect {
    let is_under = |folder: &str| path.split('/').any(|part| part == folder);
    let has_kind = |kind: Kind| sections.iter().any(|section| section.heading.kind == kind);
    let has_heading = |titles: List| sections.iter().any(|section| titles.opens(&section.heading.title));
    let labels = || items.iter().filter_map(|item| item.label.as_deref());
    let has_field = |names: &[&str]| {
        let first_boxes = items
            .iter()
            .take(8)
            .flat_map(|item| outline.paragraphs(item.block + 2..outline.blocks[item.block].end));
        first_boxes
            .filter_map(|id| outline.label(outline.blocks[id].span))
            .any(|(name, _)| names.contains(&name.as_str()))
    };
    let is_labelled =
        labels().count() * 2 >= items.iter().filter(|item| item.parent.is_none()).count().max(1);
    let has_steps = || items.iter().any(|item| outline.slice(item.span).starts_with("**Step "));
    let has_numbered_work = || items.iter().any(|item| sections[item.section].heading.number.is_some());
    let has_goals = || {
        let mut lines = outline.paragraphs(outline.all()).flat_map(|id| outline.lines(id));
        lines.any(|line| outline.label(line).is_some_and(|(name, _)| name == "done when"))
    };
    if is_under(".kiro") {
        Dialect::Kiro
    } else if is_under("openspec") {
        Dialect::OpenSpec
    } else if is_labelled && labels().filter(|label| label.starts_with('T')).count() * 2 > labels().count() {
        Dialect::SpecKit
    } else if is_labelled && has_field(&["do", "done when", "verify", "commit"]) {
        Dialect::SmartRalph
    } else if is_under("thoughts") {
        Dialect::HumanLayer
    } else if is_under("superpowers")
        || (has_kind(Kind::Task)
            && (has_steps() || prose::first_chars(outline.source, 600).contains("superpowers:")))
    {
        Dialect::Superpowers
    } else if has_heading(List("validation commands, post-completion, progress tracking"))
        || (has_kind(Kind::Task) && (path.contains("docs/plans/") || has_heading(RALPHEX_HEADINGS)))
    {
        Dialect::Ralphex
    } else if has_kind(Kind::Phase) && has_heading(List("automated verification, changes required")) {
        Dialect::HumanLayer
    } else if path.contains("docs/plans/") && !is_labelled && has_numbered_work() {
        Dialect::Ralphex
    } else if is_labelled && has_field(&["requirements"]) {
        Dialect::Kiro
    } else if is_labelled
        && sections
            .iter()
            .any(|section| section.heading.kind == Kind::Other && section.heading.number.is_some())
    {
        Dialect::OpenSpec
    } else if has_kind(Kind::Task) && is_under("specs") && has_goals() {
        Dialect::SmartRalph
    } else {
        Dialect::Checklist
    }
}
