//! Records a task whose plan keeps its progress in commits.

use crate::evidence::Grade;
use crate::plan::list::{Scope, SubjectStyle, Task, TaskList};
use crate::plan::project_files::NewTexts;
use crate::repo::git::Git;
use crate::repo::task_list;
use crate::repo::transaction::Writer;
use crate::text::prose;
use crate::{Project, Result};

/// Commits what is uncommitted of the `judged` files, with the `texts` that the plan's tool wants, or else nothing
/// but the trailers. Where the commit fails, the texts are taken back.
pub(super) fn record(
    project: &Project,
    writer: Writer,
    list: &TaskList,
    (task, grade): (&Task, Grade),
    mut judged: Vec<String>,
    texts: NewTexts,
) -> Result<()> {
    let git = Git::at(&project.root);
    git.require_identity()?;
    let style = SubjectStyle::of(project.settings.commit_subject.as_deref(), &git.recent_subjects());
    let subject = style.message_for(task, if judged.is_empty() { Scope::Nothing } else { Scope::Code });
    let trailers = task_list::trailers(&list.name, list.overview().trailers.as_deref(), task);
    let earlier = texts.iter().map(|(name, _)| Ok((name.clone(), project.read_optional(name)?)));
    let earlier: Vec<_> = earlier.collect::<Result<_>>()?;
    judged.extend(earlier.iter().map(|(name, _)| name.clone()));
    task_list::save(&writer, texts)?;
    // A commit hook may run planc.
    drop(writer);
    let uncommitted = git.uncommitted()?.into_iter().map(|change| change.path);
    let files: Vec<String> = uncommitted.filter(|file| judged.contains(file)).collect();
    git.record(&files, &prose::printable(&format!("{subject}\n\n{trailers}\nEvidence: {grade}")))
        .or_else(|error| task_list::restore(project, earlier).and(Err(error)))
}
