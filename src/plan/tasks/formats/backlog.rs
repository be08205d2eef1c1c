//! Backlog.md: the folder `backlog/tasks` is the plan, and each file in it a task.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::fields::{Fields, error_at};
use super::{Entry, Format, Listing, Status};
use crate::Result;
use crate::plan::project_files::Files;
use crate::text::outline::split_frontmatter;
use crate::text::{Span, order::OrderBy, path, source};

pub(super) struct Backlog;

/// An entry, with what decides its place among the others.
#[derive(Default)]
struct Card {
    entry: Entry,
    priority: usize,
    parent: String,
}

impl Format for Backlog {
    fn name(&self) -> &'static str {
        "backlog"
    }

    fn plan_of<'p>(&self, file: &'p str) -> Option<&'p str> {
        let folder = if file.ends_with(".md") { path::parent(file) } else { file };
        let is_the_folder = folder.ends_with("backlog/tasks")
            && path::file_name(path::parent(folder)).trim_start_matches('.') == "backlog";
        (is_the_folder && (folder == file || id_in_name(file).is_some())).then_some(folder)
    }

    /// Drafts, documents, and the tasks that were put away.
    fn sets_aside(&self, file: &str) -> bool {
        file.contains("backlog/") && file.contains(" - ") && id_in_name(file).is_some()
    }

    fn is_a_folder(&self) -> bool {
        true
    }

    fn companions(&self, plan: &str) -> Vec<String> {
        let home = path::parent(plan);
        vec![path::join(home, "config.yml"), path::join(path::parent(home), "backlog.config.yml")]
    }

    fn list(&self, plan: &str, files: &dyn Files) -> Result<Option<Listing>> {
        let config = self.companions(plan).iter().find_map(|name| files.text(name).ok()?).unwrap_or_default();
        let config = Fields::read(&config, (source::content_start(&config)..config.len()).into()).ok();
        let statuses = config.as_ref().map(|it| it.words("statuses")).unwrap_or_default();
        let mut names = files.names_in(plan);
        if names.is_empty() {
            files.required(plan)?;
        }
        names.retain(|name| self.plan_of(name).is_some());
        let read = |(file, name): (usize, String)| {
            let text = files.required(&name);
            let card = text.as_deref().map_err(Clone::clone).and_then(|text| card(text, &statuses));
            let mut card = card.unwrap_or_else(|problem| {
                let id = id_in_name(&name).unwrap_or_default().to_owned();
                Card { entry: Entry { id, problem: Some(problem), ..Entry::default() }, ..Card::default() }
            });
            card.entry.file = file;
            (card, (name, text.unwrap_or_default()))
        };
        let (mut cards, texts): (Vec<Card>, Vec<_>) = names.into_par_iter().enumerate().map(read).unzip();
        cards.order_by(|card| (card.entry.status != Status::Started, card.priority, number(&card.entry.id)));
        let put_away =
            ["completed", "archive/tasks"].map(|it| files.names_in(&path::join(path::parent(plan), it)));
        connect(
            &mut cards,
            &put_away.iter().flatten().filter_map(|name| id_in_name(name)).map(number).collect(),
        );
        Ok(Some(Listing {
            title: config
                .map(|it| it.text("project_name"))
                .filter(|it| !it.is_empty())
                .unwrap_or("Backlog".into()),
            entries: cards.into_iter().map(|card| card.entry).collect(),
            files: texts,
            is_standing: true,
            ..Listing::default()
        }))
    }
}

/// `task-12.1` in `task-12.1 - Add-search.md`.
fn id_in_name(file: &str) -> Option<&str> {
    let id = path::stem(file).split(' ').next()?;
    id.split_once('-')?.1.starts_with(|it: char| it.is_ascii_digit()).then_some(id)
}

/// `TASK-012.1`, `task-12.1` and `12.1` are one task, whatever prefix the project has or had.
fn number(id: &str) -> Vec<u64> {
    let number = id.trim_start_matches(|it: char| !it.is_ascii_digit());
    number.split('.').map_while(|part| part.parse().ok()).collect()
}

/// The last of a project's `statuses` that does not call a task off is the one that means done.
fn card(text: &str, statuses: &[String]) -> Result<Card> {
    let (yaml, body): (Option<Span>, Span) = split_frontmatter(text);
    let yaml =
        yaml.ok_or_else(|| error_at(text, 0, "this task has no frontmatter between two `---` lines"))?;
    let fields = Fields::read(text, yaml)?;
    let required = |key: &str| {
        let field = fields.get(key).filter(|_| key == "status" || !fields.word(key).is_empty());
        field.ok_or_else(|| error_at(text, yaml.start, format!("the frontmatter has no {key}")))
    };
    let (id, status) = (required("id")?, required("status")?);
    let is_done = |status: &&String| status.eq_ignore_ascii_case("done");
    let last = || statuses.iter().rfind(|it| Status::of_own_column(it) != Status::Cancelled);
    let done = statuses.iter().find(is_done).or_else(last).map_or("Done", String::as_str);
    let is = |status: &str| fields.word("status").eq_ignore_ascii_case(status);
    let entry = Entry {
        id: fields.word("id").to_owned(),
        title: fields.text("title"),
        status: match () {
            () if is(done) || is("done") => Status::Done,
            () if is("in progress") => Status::Started,
            () if is("") || is("to do") || statuses.first().is_some_and(|first| is(first)) => Status::Open,
            () => Status::of_own_column(fields.word("status")),
        },
        body: text[body].trim().to_owned(),
        needs: fields.words("dependencies"),
        offset: id.start,
        tick: status.set_to(done),
        ..Entry::default()
    };
    let priority =
        ["high", "medium", "low"].iter().position(|it| it.eq_ignore_ascii_case(fields.word("priority")));
    Ok(Card { entry, priority: priority.unwrap_or(3), parent: fields.word("parent_task_id").to_owned() })
}

/// Spells each dependency as its task does, and drops those on tasks that were put away. A parent has criteria of
/// its own, so it is a task that waits for its subtasks.
fn connect(cards: &mut [Card], put_away: &HashSet<Vec<u64>>) {
    let by_number: HashMap<_, _> =
        cards.iter().enumerate().map(|(at, card)| (number(&card.entry.id), at)).collect();
    for index in 0..cards.len() {
        let resolved = |id: &String| match by_number.get(&number(id)) {
            // Drafts are numbered on their own.
            _ if id.to_lowercase().starts_with("draft-") => Some(id.clone()),
            Some(&other) => Some(cards[other].entry.id.clone()),
            None => (!put_away.contains(&number(id))).then(|| id.clone()),
        };
        cards[index].entry.needs = cards[index].entry.needs.iter().filter_map(resolved).collect();
    }
    let mut waits: Vec<(usize, String)> = Vec::new();
    let mut come_after_parent = HashSet::default();
    for card in cards.iter().filter(|card| !card.parent.is_empty() && card.entry.status.is_open()) {
        let Some(&parent) = by_number.get(&number(&card.parent)) else {
            continue;
        };
        waits.push((parent, card.entry.id.clone()));
        if card.entry.needs.contains(&cards[parent].entry.id) || !cards[parent].entry.status.is_open() {
            come_after_parent.insert(parent);
        }
    }
    for (parent, subtask) in waits.into_iter().filter(|(parent, _)| !come_after_parent.contains(parent)) {
        cards[parent].entry.needs.push(subtask);
    }
}
