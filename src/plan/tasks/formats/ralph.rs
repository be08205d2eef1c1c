//! Ralph: the user stories of a `prd.json`, taken by priority.

use serde::Deserialize;

use super::json_tasks::{Id, Lines};
use super::listing::{Tick, with_code_marks};
use super::{Entry, Format, Listing, Status};
use crate::Result;
use crate::plan::project_files::Files;
use crate::text::{json, path};

pub(super) struct Ralph;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with userStories")]
struct Prd<'t> {
    project: Option<String>,
    #[serde(default)]
    description: Lines,
    #[serde(borrow)]
    user_stories: Vec<Story<'t>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a story")]
struct Story<'t> {
    #[serde(borrow)]
    id: Id<'t>,
    title: String,
    #[serde(default)]
    description: Lines,
    #[serde(default)]
    acceptance_criteria: Vec<String>,
    priority: Option<serde_json::Value>,
    #[serde(default)]
    passes: bool,
    #[serde(default)]
    notes: Lines,
    #[serde(default)]
    depends_on: Vec<Id<'t>>,
}

impl Format for Ralph {
    fn name(&self) -> &'static str {
        "ralph"
    }

    fn plan_of<'p>(&self, file: &'p str) -> Option<&'p str> {
        (path::file_name(file) == "prd.json").then_some(file)
    }

    /// The loop's agents keep their notes there.
    fn companions(&self, plan: &str) -> Vec<String> {
        vec![path::join(path::parent(plan), "progress.txt")]
    }

    fn list(&self, plan: &str, files: &dyn Files) -> Result<Option<Listing>> {
        let text = files.required(plan)?;
        let prd: Prd<'_> = json::parse(&text)?;
        let mut stories: Vec<_> = prd.user_stories.iter().enumerate().collect();
        let rank = |story: &Story<'_>| story.priority.as_ref().and_then(|it| it.as_f64()).unwrap_or(f64::MAX);
        stories.sort_by(|a, b| rank(a.1).total_cmp(&rank(b.1)));
        let entry = |(index, story): (usize, &Story<'_>)| {
            let mut entry = Entry {
                id: story.id.text().to_owned(),
                title: story.title.clone(),
                status: if story.passes { Status::Done } else { Status::Open },
                needs: story.depends_on.iter().map(|id| id.text().to_owned()).collect(),
                offset: story.id.offset_in(&text),
                tick: Tick::Json(vec!["userStories".into(), index.to_string(), "passes".into()], true.into()),
                ..Entry::default()
            };
            entry.add(&story.description.markdown());
            let criteria =
                story.acceptance_criteria.iter().map(|it| format!("- [ ] {}\n", with_code_marks(it)));
            entry.add_field("Acceptance criteria", &criteria.collect::<String>());
            entry.add_field("Notes", &story.notes.markdown());
            entry
        };
        Ok(Some(Listing {
            title: prd.project.clone().unwrap_or_default(),
            goal: prd.description.markdown(),
            entries: stories.into_iter().map(entry).collect(),
            files: vec![(plan.to_owned(), text.clone())],
            ..Listing::default()
        }))
    }
}
