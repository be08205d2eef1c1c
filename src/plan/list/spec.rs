//! The sections of a `.spec.json` as tasks.

use jiff::civil::Date;

use super::companions::{self, IMPLEMENTED};
use super::{Files, Kind, Leeway, NewTexts, Overview, Place, State, Task, Tasks};
use crate::plan::tasks::Source;
use crate::plan::tasks::TickedBy;
use crate::plan::tasks::checks::Check;
use crate::plan::tasks::spec::{Spec, SpecSection, VALIDATED};
use crate::text::json_edit;
use crate::{Error, Result};

struct Sections {
    name: String,
    text: String,
    spec: Spec,
    states: Vec<State>,
}

pub(super) fn read(name: &str, around: &dyn Files) -> Result<Box<dyn Tasks>> {
    let text = around.required(name)?;
    let spec = Spec::parse(&text)?;
    let mut ids: Vec<&str> = spec.sections.iter().map(|section| section.id.as_str()).collect();
    ids.sort_unstable();
    match ids.windows(2).find(|pair| pair[0] == pair[1]) {
        _ if ids.is_empty() => Err(Error::invalid("the spec has no section")),
        Some(pair) => Err(Error::invalid(format!("the id {} is used twice", pair[0]))),
        None => {
            Ok(Box::new(Sections { name: name.to_owned(), states: states(name, &spec, around), text, spec }))
        }
    }
}

/// A section whose open boxes in the Markdown plan are all a person's awaits one.
fn states(name: &str, spec: &Spec, around: &dyn Files) -> Vec<State> {
    let markdown = markdown_of(name, around);
    let plan = markdown.as_ref().and_then(|source| source.plan(around).ok());
    let plan = plan.filter(|plan| plan.items.iter().any(|item| item.is_manual));
    let of_boxes = plan.map(|plan| {
        companions::boxes_of_sections(&plan, spec)
            .iter()
            .map(|boxes| plan.state_of_boxes(boxes))
            .collect::<Vec<_>>()
    });
    let state = |(index, section): (usize, &SpecSection)| match of_boxes.as_ref().map(|all| all[index]) {
        _ if section.state == VALIDATED => State::Done,
        Some(State::Done) | None => State::Open,
        Some(state) => state,
    };
    spec.sections.iter().enumerate().map(state).collect()
}

impl Tasks for Sections {
    fn text(&self) -> Option<&str> {
        Some(&self.text)
    }

    fn overview(&self) -> Overview {
        Overview::default()
    }

    fn places(&self) -> Vec<Place> {
        self.states.iter().map(|&state| Place { state, ..Place::default() }).collect()
    }

    fn state(&self, index: usize) -> State {
        self.states[index]
    }

    fn find(&self, id: &str) -> Option<usize> {
        self.spec.sections.iter().position(|section| section.id == id)
    }

    fn tasks(&self, indices: &[usize]) -> Vec<Task> {
        let task = |&index: &usize| {
            let section = &self.spec.sections[index];
            let body = section.tasks.iter().map(|task| format!("- {task}")).collect::<Vec<_>>().join("\n");
            let is_for_a_person = matches!(self.states[index], State::ForAPerson | State::LeftToConfirm);
            // A blank command would always pass.
            let scripts = section.verify.iter().filter(|script| !script.trim().is_empty());
            Task {
                id: section.id.clone(),
                title: section.title.clone(),
                context: format!("{}; the full plan is {}", self.spec.title, self.spec.plan),
                // A section that a runner has implemented needs only its checks.
                kind: if section.state == IMPLEMENTED { Kind::Checkpoint } else { Kind::Change },
                files: section.files.clone(),
                files_to_change: companions::without_own_files(&self.name, section.files.clone()),
                checks: scripts.map(|script| Check::passing(script)).collect(),
                has_own_checks: !section.verify.is_empty(),
                needs_a_person: is_for_a_person.then(|| "its open boxes are for a person".to_owned()),
                leeway: Leeway::of(&section.title, &body, &section.title),
                body,
                ..Task::default()
            }
        };
        indices.iter().map(task).collect()
    }

    /// Ticks the section's tasks in its Markdown plan, from which its state follows. Without them, it is validated.
    fn tick(
        &mut self,
        index: usize,
        ticked_by: TickedBy,
        today: Date,
        around: &dyn Files,
    ) -> Result<NewTexts> {
        if let Some(source) = markdown_of(&self.name, around) {
            let plan = source.plan(around)?;
            let mut boxes = companions::boxes_of_sections(&plan, &self.spec).swap_remove(index);
            boxes.retain(|&item| plan.can_tick(item, ticked_by));
            if !boxes.is_empty() {
                let SpecSection { id, title, .. } = &self.spec.sections[index];
                let text = plan.ticked_files(&boxes, today, around)?;
                return companions::after_ticking(&plan, &boxes, text, &format!("{id} {title}"), around);
            }
        }
        let path = ["sections", &index.to_string(), "state"];
        Ok(vec![(self.name.clone(), json_edit::with_value(&self.text, &path, VALIDATED)?)])
    }
}

/// The plan beside a spec.
fn markdown_of(name: &str, around: &dyn Files) -> Option<Source> {
    Source::load(&companions::plan_of_spec(name)?, around).ok()
}
