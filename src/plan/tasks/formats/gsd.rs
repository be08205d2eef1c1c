//! GSD: the `<task>` elements of a plan under `.planning`. The tool knows only whole plans, by their summaries, so
//! the commits say which tasks are done, and the last tick writes the summary.

use super::fields::{Fields, error_at};
use super::listing::with_code_marks;
use super::{Entry, Format, Listing, Status};
use crate::Result;
use crate::plan::project_files::{Files, NewTexts};
use crate::plan::tasks::{TaskPlan, verification_in};
use crate::text::command::is_command;
use crate::text::elements::Element;
use crate::text::outline::{Outline, split_frontmatter};
use crate::text::{path, prose, template};

pub(super) struct Gsd;

impl Format for Gsd {
    fn name(&self) -> &'static str {
        "gsd"
    }

    fn plan_of<'p>(&self, file: &'p str) -> Option<&'p str> {
        let is_a_plan = file.ends_with("PLAN.md")
            && path::file_name(file).starts_with(|it: char| it.is_ascii_digit() || it == 'P')
            && path::parent(path::parent(file)).split('/').any(|folder| folder == ".planning")
            && ["phases", "quick"]
                .iter()
                .any(|kind| path::parent(file).split('/').any(|it| it.ends_with(kind)));
        is_a_plan.then_some(file)
    }

    fn companions(&self, plan: &str) -> Vec<String> {
        vec![summary_of(plan)]
    }

    fn list(&self, plan: &str, files: &dyn Files) -> Result<Option<Listing>> {
        let text = files.required(plan)?;
        let (yaml, body) = split_frontmatter(&text);
        let whole = Element::around(&text, body);
        let is_done = files.text(&summary_of(plan))?.is_some();
        let within = whole.child("tasks").unwrap_or(whole);
        let mut tasks = whole.children("task")?;
        // A test-driven plan is one feature, which the plan's own verification checks.
        let is_one_feature = tasks.is_empty();
        if is_one_feature {
            tasks = whole.children("feature")?;
        }
        if tasks.is_empty() {
            let has_boxes =
                || TaskPlan::read(plan, &text, files.settings()).is_ok_and(|it| !it.items.is_empty());
            if whole.child("tasks").is_none() && has_boxes() && !is_done {
                return Ok(None);
            }
            if !is_done {
                return Err(error_at(&text, within.start, "the plan holds no <task> element"));
            }
            tasks.push(whole);
        }
        let fields = yaml.map(|yaml| Fields::read(&text, yaml)).transpose();
        let fields = if is_done { None } else { fields? };
        let words = |key: &str| fields.as_ref().map(|fields| fields.words(key)).unwrap_or_default();
        let mut entries: Vec<Entry> = Vec::new();
        let mut gate = None;
        for (index, task) in tasks.iter().enumerate() {
            let mut entry = entry(task, (index + 1).to_string());
            if tasks.len() == 1 && task.child("files").is_none() {
                entry.add_field("Files", &marked_files(&words("files_modified").join(",")));
            }
            entry.status = if is_done { Status::Done } else { Status::Open };
            entry.needs.extend(gate.clone());
            // What follows a decision, or a step that only a person can take, rests on it.
            if entry.is_manual && task.attribute("type") != Some("checkpoint:human-verify") {
                gate = Some(entry.id.clone());
            }
            entries.push(entry);
        }
        let objective = whole.text_of("objective");
        let unfinished = words("depends_on").into_iter().find(|id| is_unfinished(plan, id, files));
        Ok(Some(Listing {
            title: match objective.lines().next() {
                Some(line) => prose::shorten(prose::first_sentence(line), 100),
                None => Outline::parse(&text)?.title().unwrap_or_default(),
            },
            verification: if is_one_feature {
                checks_in(whole.child("verification")).join("\n\n")
            } else {
                String::new()
            },
            goal: objective,
            entries,
            files: vec![(plan.to_owned(), text.clone())],
            blocker: unfinished.map(|id| format!("plan {id} must be finished first")),
            is_standing: false,
        }))
    }

    fn after_ticking(
        &self,
        plan: &TaskPlan<'_>,
        boxes: &[usize],
        _: &dyn Files,
        texts: &mut NewTexts,
    ) -> Result<()> {
        if plan.is_finished_by(boxes) {
            let phase = path::file_name(path::parent(plan.path));
            let number = path::stem(plan.path).trim_end_matches("PLAN").split('-').nth(1).unwrap_or_default();
            let tasks: String =
                plan.units.iter().map(|it| format!("{}. {}\n", it.id, plan.title_of(it))).collect();
            let (title, count) = (plan.title(), plan.units.len());
            let summary = format!(
                "---\nphase: {phase}\nplan: \"{number}\"\n---\n\n# Summary\n\n**{title}**\n\n- **Tasks:** {count}\n\n## Accomplishments\n\n{tasks}"
            );
            texts.push((summary_of(plan.path), summary));
        }
        Ok(())
    }
}

fn summary_of(plan: &str) -> String {
    format!("{}SUMMARY.md", plan.trim_end_matches("PLAN.md"))
}

/// A dependency is `02-01`, which may lie in another phase, or the number of a plan in the same one.
fn is_unfinished(plan: &str, id: &str, files: &dyn Files) -> bool {
    let folder = path::parent(plan);
    let numbers = |name: &str| -> Vec<String> {
        let parts = name.split('-').take_while(|part| part.starts_with(|it: char| it.is_ascii_digit()));
        parts.map(|part| part.trim_start_matches('0').to_owned()).collect()
    };
    let mut wanted = numbers(path::file_name(id));
    if wanted.len() == 1 && id.bytes().all(|it| it.is_ascii_digit()) {
        wanted.splice(0..0, numbers(path::file_name(plan)).into_iter().take(1));
    }
    let phases = files.names_in(path::parent(folder));
    let phases =
        phases.iter().filter(|it| wanted.len() > 1 && numbers(path::file_name(it)).first() == wanted.first());
    let names: Vec<String> = phases.flat_map(|phase| files.names_in(phase)).collect();
    let is_it = |name: &&String| {
        *name != plan && name.ends_with("PLAN.md") && numbers(path::file_name(name)) == wanted
    };
    names.iter().find(is_it).is_some_and(|other| !names.contains(&summary_of(other)))
}

fn entry(task: &Element<'_>, id: String) -> Entry {
    let kind = task.attribute("type").unwrap_or_default();
    // The options of a decision have names too.
    let names: &[&str] = if kind == "checkpoint:decision" {
        &["decision"]
    } else {
        &["name", "n", "title", "what-built", "action"]
    };
    let name = names.iter().map(|it| task.text_of(it)).find(|it| !it.is_empty());
    let name = name.or(task.attribute("name").map(str::to_owned)).unwrap_or_default();
    let name = name.lines().next().unwrap_or_default();
    let numbered = prose::after_phrase(name, "task").and_then(|rest| rest.split_once(':'));
    let title = numbered.filter(|(number, _)| number.len() < 6).map_or(name, |(_, title)| title);
    let mut entry = Entry {
        id,
        title: title.to_owned(),
        is_manual: kind.starts_with("checkpoint"),
        offset: task.start,
        ..Entry::default()
    };
    entry.add_field("Files", &marked_files(&task.text_of("files")));
    entry.add_field("Read first", &prose::one_line(&task.text_of("read_first")));
    let work =
        ["behavior", "action", "implementation", "context", "options", "instructions", "how-to-verify"];
    let work: Vec<String> = work.iter().map(|it| task.text_of(it)).filter(|it| !it.is_empty()).collect();
    // As entries of one list, so that the code in the action is not taken for a check.
    let mut add = |label: &str, value: &str| {
        let value = value.replace('\n', "\n  ");
        let gap = if !value.contains('\n') && !value.starts_with("- ") { " " } else { "\n  " };
        entry.add(&if value.is_empty() { value } else { format!("- {label}:{gap}{value}") });
    };
    if work.is_empty() && task.child("verify").is_none() {
        // Some planners write plain Markdown within the tags.
        let text = task.text();
        add("Do", &text);
        add("These must pass", Outline::parse(&text).as_ref().map_or("", verification_in));
    }
    add("Do", &work.join("\n\n"));
    checks_in(task.child("verify")).iter().for_each(|check| add("Verify", check));
    add("Done when", &prose::one_line(&task.text_of("done")));
    let criteria = task.text_of("acceptance_criteria");
    entry.add(&if criteria.is_empty() {
        criteria
    } else {
        format!("Acceptance criteria:\n\n{}", template::code_block(&criteria))
    });
    entry
}

fn marked_files(list: &str) -> String {
    let files =
        list.split([',', '\n']).map(|file| file.trim().trim_start_matches("- ")).filter(|it| !it.is_empty());
    let marked =
        files.map(|file| if file.contains([' ', '`']) { file.to_owned() } else { template::code_span(file) });
    marked.collect::<Vec<_>>().join(", ")
}

/// Its `<automated>` parts, else all of it, as Markdown.
fn checks_in(element: Option<Element<'_>>) -> Vec<String> {
    let automated = element.iter().flat_map(|it| it.children("automated").unwrap_or_default());
    let scripts: Vec<String> = automated.map(|it| script_as_code(&it.text())).collect();
    if scripts.is_empty() { Vec::from_iter(element.map(|it| checks(&it.text()))) } else { scripts }
}

/// `<automated>` holds a script, or the word MISSING and why.
fn script_as_code(script: &str) -> String {
    match script {
        _ if script.starts_with('`') || script.starts_with("MISSING") => script.to_owned(),
        _ if !script.contains(['\n', '`']) && is_command(script) => template::code_span(script),
        _ => template::code_block(script).replacen("text", "bash", 1),
    }
}

/// A plain `<verify>` mixes bare commands with prose.
fn checks(text: &str) -> String {
    if text.contains("```") {
        return text.to_owned();
    }
    let marked = |line: &str| {
        let line = line.trim();
        let numbered =
            line.split_once(". ").filter(|(number, _)| number.parse::<u8>().is_ok()).map(|(_, words)| words);
        let words = numbered
            .or_else(|| ["- [ ] ", "- ", "* "].iter().find_map(|it| line.strip_prefix(it)))
            .unwrap_or(line);
        format!("- {}", with_code_marks(words))
    };
    let lines: Vec<String> = text.lines().filter(|line| !line.trim().is_empty()).map(marked).collect();
    match &lines[..] {
        [one] => one[2..].to_owned(),
        _ => lines.join("\n"),
    }
}
