//! Whether a task that changed nothing was done by the plan's earlier tasks.

use std::collections::BTreeSet;

use super::Job;
use super::answer::{Answer, Citation};
use crate::Result;
use crate::evidence::judge::Record;
use crate::repo::task_list;
use crate::text::path;

impl Job<'_> {
    /// They made every file that it creates and its own check can tell, or they wrote the lines that the agent cites.
    pub(super) fn was_done_earlier(&self, answer: &Answer) -> Result<bool> {
        let (task, place) = (self.task, &*self.place);
        let may_be_made = task.has_own_checks && !task.files_to_create.is_empty();
        if answer.cited.is_empty() && !may_be_made {
            return Ok(false);
        }
        let record = Record::read(&place.project, self.runner.name, place.status.head.as_deref())?;
        let (changed, Some(start)) = (record.changed_files(), record.start()) else {
            return Ok(false);
        };
        let at_start = |file: &str| place.objects.text(start, file).ok().flatten();
        if may_be_made
            && task.files_to_change.iter().all(|it| changed.contains(it.as_str()) && at_start(it).is_none())
        {
            return Ok(true);
        }
        let added_lines = |Citation { file, lines }: &Citation| {
            let is_work = task_list::is_work(self.runner.name)(file)
                && (!path::is_markdown(file) || task.mentions(file) || task.leeway.documents);
            let is_its_file = task.files_to_change.is_empty() || task.changes(file);
            let (old, now) =
                (at_start(file).unwrap_or_default(), place.project.read_text(file).unwrap_or_default());
            let old: BTreeSet<&str> = old.lines().collect();
            let cited =
                now.lines().zip(1..).filter(|(line, number)| lines.contains(number) && !old.contains(line));
            let added: Vec<&str> = cited.map(|(line, _)| line).collect();
            (is_work && is_its_file && changed.contains(file.as_str()) && !added.is_empty())
                .then(|| added.join("\n"))
        };
        // A test alone does not show that the code which the task names was written.
        let is_code = |file: &str| !path::is_test_file(file) && !path::is_markdown(file);
        let names_code = task.files_to_change.iter().any(|file| is_code(file));
        let telling = answer.cited.iter().filter(|cited| !names_code || is_code(&cited.file));
        let added: Vec<String> = telling.filter_map(added_lines).collect();
        Ok(task.is_spoken_of_in(&added.join("\n")))
    }
}
