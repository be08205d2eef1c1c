//! Asks the earlier versions of files whether they held a name, or passed a search, through one git process.

use foldhash::HashSet;

use crate::plan::audit::{Audit, Search, Version};
use crate::repo::{contents::NameFinder, find, git::Git};
use crate::{Project, Result};

/// What the earlier versions of the files say of one plan.
#[derive(Default)]
pub(super) struct Answer {
    pub never_held: HashSet<String>,
    pub never_passed: HashSet<usize>,
}

/// One question, put to some versions. It stands only once every one of them has been read and has said no.
enum Question<'a> {
    Names(Vec<&'a str>),
    Search(&'a Search),
}

pub(super) fn ask(project: &Project, audits: &[Audit<'_>]) -> Result<Vec<Answer>> {
    let mut questions: Vec<(usize, Question<'_>, usize)> = Vec::new();
    let mut asked: indexmap::IndexMap<Version, Vec<usize>> = indexmap::IndexMap::new();
    for (plan, audit) in audits.iter().enumerate() {
        let absent: Vec<&str> = audit.absent_names().into_iter().map(|(_, it)| it.name).collect();
        let of_names = (!absent.is_empty()).then(|| (Question::Names(absent), audit.versions_of_its_time()));
        let of_searches = audit
            .failing_searches()
            .map(|(_, search)| (Question::Search(search), audit.versions_for(search)));
        for (question, versions) in of_names.into_iter().chain(of_searches) {
            let Some(mut versions) = versions else {
                continue;
            };
            versions.retain(|it| {
                !it.split_once(":./").is_some_and(|(_, file)| find::is_planning_paper(project, file))
                    || matches!(question, Question::Search(_))
            });
            let unread = versions.len();
            versions.into_iter().for_each(|version| asked.entry(version).or_default().push(questions.len()));
            questions.push((plan, question, unread));
        }
    }
    let sought = questions
        .iter()
        .flat_map(|(_, question, _)| if let Question::Names(names) = question { &names[..] } else { &[] });
    let finder = NameFinder::new(sought.copied());
    Git::at(&project.root).visit_objects(&asked.keys().cloned().collect::<Vec<_>>(), |index, content| {
        let held: HashSet<&str> = finder.iter().flat_map(|it| it.in_text(content)).collect();
        for &question in &asked[index] {
            match &mut questions[question] {
                (_, Question::Names(names), unread) => {
                    names.retain(|name| !held.contains(name));
                    *unread -= 1;
                }
                (_, Question::Search(search), unread) => {
                    *unread -= usize::from(search.matches(content) == search.is_negated)
                }
            }
        }
    })?;
    let mut answers: Vec<Answer> = audits.iter().map(|_| Answer::default()).collect();
    for (plan, question, _) in questions.into_iter().filter(|(.., unread)| *unread == 0) {
        match question {
            Question::Names(names) => answers[plan].never_held.extend(names.into_iter().map(str::to_owned)),
            Question::Search(search) => answers[plan].never_passed.extend([search.span.start]),
        }
    }
    Ok(answers)
}
