//! Conductor: the boxes of a track's `plan.md`, and the track's own box in `tracks.md`.

use super::Format;
use crate::Result;
use crate::plan::project_files::{Files, NewTexts};
use crate::plan::tasks::{Scope, TaskPlan, reads_as_manual};
use crate::text::outline::Outline;
use crate::text::{path, prose};

pub(super) struct Conductor;

impl Format for Conductor {
    fn name(&self) -> &'static str {
        "conductor"
    }

    fn plan_of<'p>(&self, file: &'p str) -> Option<&'p str> {
        let folder = path::parent(path::parent(file.strip_suffix("plan.md").filter(|it| it.ends_with('/'))?));
        (folder.ends_with("conductor/tracks") || folder.ends_with("conductor/archive")).then_some(file)
    }

    fn companions(&self, plan: &str) -> Vec<String> {
        vec![registry_of(plan)]
    }

    fn boxes_in(&self, _: &str, outline: &Outline<'_>) -> Option<Scope> {
        Some(vec![outline.all()])
    }

    fn refine(&self, plan: &mut TaskPlan<'_>, _: &dyn Files) -> Result<()> {
        for index in 0..plan.items.len() {
            let title = plan.outline.slice(plan.items[index].title);
            let is_a_persons = prose::first_chars(title, 60).contains("User Manual Verification")
                || plan.items[index].parent.is_some_and(|parent| plan.items[parent].is_manual);
            let words = title
                .trim_start_matches("**")
                .strip_prefix("Task:")
                .map(|it| it.trim_start_matches("**").trim_start());
            let words = words.filter(|it| !it.is_empty()).unwrap_or(title);
            let item = &mut plan.items[index];
            item.is_manual |= is_a_persons || reads_as_manual(words, title);
            item.title.start = item.title.end - words.len();
        }
        if plan.hides_boxes() { Ok(()) } else { plan.require_tasks() }
    }

    /// A track's box stands in a heading or a list, above the link to its folder.
    fn after_ticking(
        &self,
        plan: &TaskPlan<'_>,
        boxes: &[usize],
        files: &dyn Files,
        texts: &mut NewTexts,
    ) -> Result<()> {
        let name = registry_of(plan.path);
        let Some(mut text) = files.text(&name)?.filter(|_| plan.is_finished_by(boxes)) else {
            return Ok(());
        };
        let mut marks: Vec<usize> =
            ["[ ] ", "[~] ", "[x] "].iter().flat_map(|it| text.match_indices(it)).map(|(at, _)| at).collect();
        marks.sort_unstable();
        let track = path::file_name(path::parent(plan.path));
        let mark = (0..marks.len()).find_map(|index| {
            let entry = &text[marks[index]..marks.get(index + 1).copied().unwrap_or(text.len())];
            (linked_track(entry)? == track).then_some(marks[index])
        });
        if let Some(mark) = mark.filter(|&at| !text[at..].starts_with("[x]")) {
            text.replace_range(mark + 1..mark + 2, "x");
            texts.push((name, text));
        }
        Ok(())
    }
}

/// An entry may speak of other tracks. Its own is on its `Link:` line, or else the first.
fn linked_track(entry: &str) -> Option<&str> {
    let entry =
        entry.split_once("Link").map(|(_, it)| it).filter(|it| it.starts_with([':', '*'])).unwrap_or(entry);
    let starts =
        ["tracks/", "archive/"].into_iter().filter_map(|folder| Some(entry.find(folder)? + folder.len()));
    entry[starts.min()?..].split(['/', ')', ']', '`', '\r', '\n']).next()
}

fn registry_of(plan: &str) -> String {
    path::join(path::parent(path::parent(path::parent(plan))), "tracks.md")
}
