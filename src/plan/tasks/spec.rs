//! `.spec.json`: a task plan as a flat list of sections, for runners that do not read Markdown.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::checks::{Inherited, LeftOut};
use super::sections::UniqueIds;
use super::{Dialect, Scope, TaskPlan};
use crate::Result;
use crate::plan::order;
use crate::text::{Span, json, path};

/// A task plan as a flat list of sections, for runners that do not read Markdown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Spec {
    /// The version of this format.
    pub version: u32,
    /// The Markdown plan, relative to the project root.
    pub plan: String,
    /// The plan's own title.
    pub title: String,
    /// The units of work, in plan order.
    pub sections: Vec<SpecSection>,
    /// What other tools have added.
    #[serde(flatten)]
    pub other_keys: OtherKeys,
}

/// One unit of work, which a runner does and checks as a whole.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct SpecSection {
    /// Unique in the spec. It does not depend on what is ticked.
    pub id: String,
    /// As the plan has it.
    pub title: String,
    /// The text of its boxes, in Markdown.
    pub tasks: Vec<String>,
    /// The files that it names.
    #[serde(default)]
    pub files: Vec<String>,
    /// The shell commands that must pass once it is done.
    #[serde(default)]
    pub verify: Vec<String>,
    /// `pending`, then `implemented` and `validated` as the runner moves on.
    pub state: String,
    /// What other tools have added.
    #[serde(flatten)]
    pub other_keys: OtherKeys,
}

/// Keys that planc does not know, and keeps.
pub type OtherKeys = serde_json::Map<String, serde_json::Value>;

pub const PENDING: &str = "pending";
pub const VALIDATED: &str = "validated";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Boxes {
    Open,
    All,
}

/// A section as the plan has it now.
#[derive(Debug)]
pub struct Converted {
    /// `verify` is empty where the plan states no check.
    pub section: SpecSection,
    /// Every box behind it, ticked or not.
    pub items: Vec<usize>,
    pub left_out: Vec<LeftOut>,
    pub span: Span,
}

/// The path of a plan's spec.
pub fn path_for(plan: &str) -> String {
    let base =
        if path::is_markdown(plan) { &plan[..plan.len() - path::extension(plan).len() - 1] } else { plan };
    format!("{base}.spec.json")
}

impl Spec {
    /// Reads the text of a `.spec.json`.
    pub fn parse(text: &str) -> Result<Self> {
        json::parse(text)
    }
}

impl TaskPlan<'_> {
    /// Every section that has boxes, even where none is open: ids do not depend on what is ticked.
    pub fn convert(&self, boxes: Boxes) -> Vec<Converted> {
        let mut inherited = Inherited::new(self);
        let mut ids = UniqueIds::default();
        let mut converted = Vec::new();
        for group in self.groups() {
            let is_wanted = |&index: &usize| boxes == Boxes::All || !self.items[index].is_done;
            let mut wanted: Vec<usize> = group.items.iter().copied().filter(is_wanted).collect();
            // A parent box is its section's title, and a task only where nothing else is left.
            if wanted.len() > 1 && group.parent_box == wanted.first().copied() {
                wanted.remove(0);
            }
            let checks =
                if wanted.is_empty() { super::Checks::default() } else { self.checks_in(&group.scope) };
            let mut left_out = checks.left_out.clone();
            let around = self
                .enclosing_sections(group.section)
                .filter(|&above| above != group.section || group.parent_box.is_some());
            let checks = if checks.commands.is_empty() { inherited.checks_for(around) } else { checks };
            let mut verify = Vec::new();
            for check in checks.commands {
                match check.shell_line() {
                    Some(line) => verify.push(line),
                    None => left_out.push(LeftOut::as_one_line(&check)),
                }
            }
            let section = SpecSection {
                id: ids.claim(group.id),
                title: group.title,
                files: if wanted.is_empty() { Vec::new() } else { self.files(&group.scope) },
                tasks: wanted.into_iter().map(|index| self.item_text(index)).collect(),
                verify,
                state: PENDING.to_owned(),
                other_keys: OtherKeys::new(),
            };
            converted.push(Converted { section, items: group.items, left_out, span: group.span });
        }
        converted
    }

    /// An item's Markdown, with its wrapped lines and plain sub-bullets on one line.
    pub fn item_text(&self, item: usize) -> String {
        let (outline, block) = (&self.outline, self.items[item].block);
        match outline.heading_level(block) {
            Some(_) => {
                format!("{} {}", outline.block_text(block), outline.paragraph_text(outline.section(block)))
            }
            None if self.translation.is_some() => outline.paragraph_text(block..outline.blocks[block].end),
            None => outline.paragraph_text(outline.own_blocks(block)),
        }
    }

    /// Whether `earlier` asked for the same work: its tasks are all still there, and nothing is new.
    pub fn is_same_work(&self, now: &Converted, earlier: &SpecSection) -> bool {
        let texts: Vec<(String, bool)> =
            now.items.iter().map(|&index| (self.item_text(index), self.items[index].is_done)).collect();
        let present: HashSet<&str> = texts.iter().map(|(text, _)| text.as_str()).collect();
        let ticked: HashSet<&str> =
            texts.iter().filter(|(_, is_done)| *is_done).map(|(text, _)| text.as_str()).collect();
        let known: HashSet<&str> = earlier.tasks.iter().map(String::as_str).collect();
        known.iter().all(|task| present.contains(task))
            && now
                .section
                .tasks
                .iter()
                .all(|task| known.contains(task.as_str()) || ticked.contains(task.as_str()))
    }

    /// One for each outermost unit, after those that it depends on: a runner takes them in order.
    fn groups_by_unit(&self) -> Vec<Group> {
        let outermost = |index: usize| self.units[index].parent.unwrap_or(index);
        let needs = |index: usize| {
            let stated = self.units[index..self.units[index].end].iter().flat_map(|unit| &unit.dependencies);
            let named = stated.flat_map(|it| it.units.clone()).map(outermost);
            named.filter(|&other| other != outermost(index)).collect()
        };
        let all = || 0..self.units.len();
        let order =
            order::by_dependencies(&all().map(needs).collect::<Vec<_>>()).unwrap_or_else(|_| all().collect());
        let group = |index: usize| {
            let unit = &self.units[index];
            let within = || self.units[index..unit.end].iter();
            Group {
                id: unit.id.clone(),
                title: self.title_of(unit),
                span: unit.span,
                section: unit.section,
                parent_box: None,
                items: within()
                    .flat_map(|it| &it.boxes)
                    .copied()
                    .filter(|&it| !self.items[it].is_struck)
                    .collect(),
                scope: within().flat_map(|it| it.scope.iter().cloned()).collect(),
            }
        };
        order.into_iter().filter(|&index| outermost(index) == index).map(group).collect()
    }

    fn groups(&self) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        if self.translation.is_some() || self.has_steps {
            return self.groups_by_unit();
        } else if self.dialect == Dialect::Kiro && self.units.iter().all(|unit| unit.item.is_some()) {
            for (index, item) in self.items.iter().enumerate() {
                match groups.last_mut().filter(|_| item.parent.is_some()) {
                    Some(group) => group.items.push(index),
                    None => groups.push(Group {
                        id: item.label.clone().unwrap_or_else(|| (groups.len() + 1).to_string()),
                        title: self.item_title(index),
                        span: item.span,
                        section: item.section,
                        parent_box: Some(index),
                        items: vec![index],
                        scope: std::iter::once(item.block..self.outline.blocks[item.block].end).collect(),
                    }),
                }
            }
        } else {
            let with_boxes =
                self.sections.iter().enumerate().filter(|(_, section)| !section.items.is_empty());
            groups.extend(with_boxes.map(|(index, section)| Group {
                id: section.id.clone(),
                title: section.heading.title.clone(),
                span: section.span,
                section: index,
                parent_box: None,
                items: section.items.clone(),
                scope: section.scope.clone(),
            }));
        }
        if groups.iter().any(|group| group.title.is_empty()) {
            let title = self.title();
            groups
                .iter_mut()
                .filter(|group| group.title.is_empty())
                .for_each(|group| group.title.clone_from(&title));
        }
        groups
    }
}

/// The boxes of one section of the spec.
struct Group {
    id: String,
    title: String,
    span: Span,
    section: usize,
    parent_box: Option<usize>,
    items: Vec<usize>,
    scope: Scope,
}
