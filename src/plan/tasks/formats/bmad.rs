//! BMAD: a story, whose status outranks its boxes, and `sprint-status.yaml`, which has the status of every story.

use super::fields::{Field, Fields, error_at};
use super::{Entry, Format, Listing, Status};
use crate::Result;
use crate::plan::project_files::{Files, NewTexts};
use crate::plan::tasks::{PlanState, Scope, TaskPlan};
use crate::text::outline::Outline;
use crate::text::{Span, path, prose, source};

const SPRINT: &str = "sprint-status.yaml";

pub(super) struct Bmad;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Ready,
    InProgress,
    Review,
    /// Blocked, called off, or in a status that the project made up.
    Held,
    Done,
}

impl Format for Bmad {
    fn name(&self) -> &'static str {
        "bmad"
    }

    fn plan_of<'p>(&self, file: &'p str) -> Option<&'p str> {
        let is_a_story = || {
            let name = path::file_name(file);
            let is_among_stories = path::parent(file).trim_end_matches("/stories").ends_with("-artifacts")
                && ["implementation-artifacts", "sprint-artifacts"].iter().any(|it| file.contains(it));
            let is_a_spec = name.starts_with("spec-") || name.starts_with("tech-spec-");
            name.ends_with(".story.md") && is_numbered(name)
                || is_among_stories && (is_numbered(name) || is_a_spec)
        };
        (file.ends_with(SPRINT) || file.ends_with(".md") && is_a_story()).then_some(file)
    }

    fn companions(&self, plan: &str) -> Vec<String> {
        Vec::from_iter(Some(sprint_of(plan)).filter(|sprint| sprint != plan))
    }

    /// The sprint shows how far the stories are. Each is run from its own file.
    fn list(&self, plan: &str, files: &dyn Files) -> Result<Option<Listing>> {
        if !plan.ends_with(SPRINT) {
            return Ok(None);
        }
        let text = files.required(plan)?;
        let entry = |story: &Field<'_>| Entry {
            id: story.key.to_owned(),
            status: match stage(&text[story.word_span()]) {
                Stage::Done => Status::Done,
                _ if Status::of_own_column(&text[story.word_span()]) == Status::Cancelled => {
                    Status::Cancelled
                }
                _ => Status::Held(format!(
                    "it is a story ({}), which is run from its own file",
                    &text[story.word_span()]
                )),
            },
            offset: story.start,
            tick: story.set_to("done"),
            ..Entry::default()
        };
        Ok(Some(Listing {
            title: "Sprint status".to_owned(),
            entries: stories(&text)?
                .all()
                .iter()
                .filter(|it| !it.key.starts_with("epic-"))
                .map(entry)
                .collect(),
            files: vec![(plan.to_owned(), text.clone())],
            is_standing: true,
            ..Listing::default()
        }))
    }

    fn boxes_in(&self, _: &str, outline: &Outline<'_>) -> Option<Scope> {
        let is_of_tasks = |id| prose::words(outline.raw(id)).any(|word| word.eq_ignore_ascii_case("tasks"));
        let headings = outline.headings().filter(|&(id, level)| level > 1 && is_of_tasks(id));
        let scope: Scope = headings.map(|(id, _)| id..outline.section(id).end).collect();
        // A story may be written in any language.
        let has_boxes = scope.iter().cloned().flatten().any(|id| outline.checkbox(id).is_some());
        Some(if has_boxes { scope } else { vec![outline.all()] })
    }

    fn refine(&self, plan: &mut TaskPlan<'_>, files: &dyn Files) -> Result<()> {
        let own = status_span(&plan.outline).map(|span| stage(plan.outline.slice(span)));
        let sprint = files.text(&sprint_of(plan.path))?.unwrap_or_default();
        match own.max(in_sprint(&sprint, plan.path).map(|span| stage(&sprint[span]))) {
            Some(Stage::Done) => {
                plan.items.iter_mut().for_each(|item| item.is_struck |= !item.is_done);
                plan.stated = Some(PlanState::Complete);
                return Ok(());
            }
            Some(Stage::Held) => plan.hold_all("the story's status does not say that it is ready"),
            Some(Stage::Review) => plan.hold_all("the story is in review"),
            Some(Stage::InProgress) => plan.stated = Some(PlanState::Active),
            Some(Stage::Ready) => plan.stated = (plan.done_count() > 0).then_some(PlanState::Active),
            None => {}
        }
        if plan.hides_boxes() { Ok(()) } else { plan.require_tasks() }
    }

    /// A developer takes a story as far as its review. Only a reviewer says that it is done.
    fn after_ticking(
        &self,
        plan: &TaskPlan<'_>,
        boxes: &[usize],
        files: &dyn Files,
        texts: &mut NewTexts,
    ) -> Result<()> {
        let Some((_, story)) = texts.first_mut().filter(|_| !plan.path.ends_with(SPRINT)) else {
            return Ok(());
        };
        let status = if plan.is_finished_by(boxes) { "review" } else { "in-progress" };
        let outline = Outline::parse(story)?;
        if let Some(span) = status_span(&outline).filter(|&span| stage(&story[span]) < stage(status)) {
            let is_a_spec = outline.frontmatter.is_some_and(|yaml| span.end <= yaml.end);
            story.replace_range(span, if is_a_spec && status == "review" { "in-review" } else { status });
        }
        let mut sprint = files.text(&sprint_of(plan.path))?.unwrap_or_default();
        if let Some(span) = in_sprint(&sprint, plan.path).filter(|&span| stage(&sprint[span]) < stage(status))
        {
            sprint.replace_range(span, status);
            texts.push((sprint_of(plan.path), sprint));
        }
        Ok(())
    }
}

/// `1-2-login.md`, `story-1.2.md` and `1.2.story.md`, but not a date.
fn is_numbered(name: &str) -> bool {
    let mut parts = name.trim_start_matches("story-").split(['-', '.']);
    let mut is_a_number =
        || parts.next().is_some_and(|it| it.len() < 4 && it.starts_with(|it: char| it.is_ascii_digit()));
    is_a_number() && is_a_number()
}

fn sprint_of(story: &str) -> String {
    path::join(path::parent(story).trim_end_matches("/stories"), SPRINT)
}

fn stories(sprint: &str) -> Result<Fields<'_>> {
    let fields = Fields::read(sprint, (source::content_start(sprint)..sprint.len()).into())?;
    fields
        .get("development_status")
        .ok_or_else(|| error_at(sprint, 0, "there is no development_status"))?
        .mapping()
}

fn in_sprint(sprint: &str, story: &str) -> Option<Span> {
    let key = path::stem(story);
    Some(stories(sprint.contains(key).then_some(sprint)?).ok()?.get(key)?.word_span())
}

fn stage(status: &str) -> Stage {
    match prose::lower_words(status, "-").as_str() {
        "done" | "complete" | "completed" | "implementation-complete" => Stage::Done,
        "review" | "in-review" | "ready-for-review" | "ready-for-done" => Stage::Review,
        "in-progress" | "inprogress" => Stage::InProgress,
        "" | "backlog" | "draft" | "drafted" | "approved" | "ready-for-dev" | "ready-for-development" => {
            Stage::Ready
        }
        _ if Status::of_own_column(status) == Status::Open => Stage::Ready,
        _ => Stage::Held,
    }
}

/// The words of the status: in the frontmatter, on a `Status:` line, or under that heading.
fn status_span(outline: &Outline<'_>) -> Option<Span> {
    let text = outline.source;
    let in_frontmatter = || Some(Fields::read(text, outline.frontmatter?).ok()?.get("status")?.word_span());
    let on_a_line = || {
        let opening = outline.headings().nth(3).map_or(outline.blocks.len(), |(id, _)| id);
        let lines = outline.paragraphs(0..opening).flat_map(|id| outline.lines(id));
        lines
            .filter_map(|line| outline.label(line))
            .find(|(name, _)| name == "status")
            .map(|(_, value)| value)
    };
    let by_a_heading = || {
        let (id, _) = outline.headings().find(|&(id, _)| prose::opens_with(outline.raw(id), "status"))?;
        let beside =
            outline.label(outline.blocks[id].span).map(|(_, value)| value).filter(|it| !it.is_empty());
        beside.or_else(|| outline.lines(outline.paragraphs(outline.section(id)).next()?).next())
    };
    let words = prose::from_first_word(&text[in_frontmatter().or_else(on_a_line).or_else(by_a_heading)?]);
    let words = words.split(|it: char| !it.is_alphabetic() && !"-_ ".contains(it)).next()?;
    text.substr_range(words.split(" - ").next()?.trim_end_matches([' ', '-', '_']))
}
