//! One task of a plan of any kind: what is asked, and what would show that it is done.

use super::Leeway;
use crate::plan::tasks::checks::Check;
use crate::text::lexicon;
use crate::text::{path, prose};

/// The files that say how a project is built and tested.
const MANIFESTS: [&str; 5] = ["Cargo.toml", "Makefile", "go.mod", "package.json", "pyproject.toml"];

#[derive(Debug, Clone, Default)]
pub struct Task {
    pub id: String,
    pub title: String,
    /// Its Markdown.
    pub body: String,
    /// The headings above it.
    pub context: String,
    pub kind: Kind,
    /// Every file that it names.
    pub files: Vec<String>,
    /// Those that it says it creates, changes or deletes.
    pub files_to_change: Vec<String>,
    pub files_to_create: Vec<String>,
    /// Empty where the plan states none, and the project's tests decide.
    pub checks: Vec<Check>,
    /// Whether it states those checks itself, rather than inheriting them.
    pub has_own_checks: bool,
    /// Why only a person can say that it is done.
    pub needs_a_person: Option<String>,
    /// That reason is a check which cannot be used, so another check would lift it.
    pub lacks_only_a_check: bool,
    /// It names a section of the plan, so its work may be in the plan alone.
    pub is_about_the_plan: bool,
    pub leeway: Leeway,
    /// It has the field `Evidence: proven`.
    pub must_be_proven: bool,
    pub commit_message: Option<String>,
    /// Where only its commit will say that it is done, what tells it from another task with its id.
    pub fingerprint: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Change,
    /// It may be done with no change.
    Checkpoint,
    /// Its subtasks did the work, so it needs an agent only where its checks fail.
    Parent,
    /// An edit plan's task, which needs no agent.
    ExactEdit,
}

impl Task {
    /// With the user's commands in place of its checks, if there are any.
    #[must_use]
    pub fn checked_by(self, scripts: &[String]) -> Self {
        if scripts.is_empty() {
            return self;
        }
        let checks = scripts.iter().map(|script| Check::passing(script)).collect();
        let needs_a_person = self.needs_a_person.filter(|_| !self.lacks_only_a_check);
        Self { checks, has_own_checks: false, needs_a_person, ..self }
    }

    pub fn asks_the_same_as(&self, other: &Self) -> bool {
        let commands = |task: &Self| task.checks.iter().map(ToString::to_string).collect::<Vec<_>>();
        self.title == other.title && commands(self) == commands(other)
    }

    /// Whether it may give a project that has no test command its first.
    pub fn may_set_up_project(&self) -> bool {
        self.files.iter().any(|file| MANIFESTS.contains(&path::file_name(file))) || self.leeway.stubs
    }

    /// Whether it may itself bring what a check lacks to start: its script, its folder, or a dependency.
    pub fn may_provide(&self, check: &Check) -> bool {
        let is_for_it = |file: &String| {
            let name = path::file_name(file.trim_end_matches('/'));
            MANIFESTS.contains(&name)
                || check.script.contains(name)
                || check.folder.as_ref().is_some_and(|it| file.starts_with(it))
        };
        let runs_own_file = check
            .commands()
            .iter()
            .any(|it| it.split(' ').next().is_some_and(|program| program.contains('/')));
        self.files_to_change.iter().any(is_for_it)
            || (self.files_to_change.is_empty() && (runs_own_file || check.folder.is_some()))
    }

    /// Whether `path` is, or lies in, a file or folder that it says it changes.
    pub fn changes(&self, path: &str) -> bool {
        self.files_to_change.iter().any(|named| is_meant(named, path))
    }

    /// Whether some code has a word of the task, past its verb. Words are cut short, so that their forms match.
    pub fn is_spoken_of_in(&self, code: &str) -> bool {
        let (text, code) = (format!("{} {}", self.title, self.body).to_lowercase(), code.to_lowercase());
        let verb = prose::words(&text).find(|word| word.chars().all(char::is_alphabetic));
        let is_a_link =
            |word: &str| [lexicon::Article, lexicon::And, lexicon::Preposition].iter().any(|it| it.is(word));
        let mut telling =
            prose::words(&text).filter(|word| word.len() > 2 && Some(*word) != verb && !is_a_link(word));
        telling.any(|word| code.contains(prose::first_chars(word, 5)))
    }

    pub fn mentions(&self, path: &str) -> bool {
        self.files.iter().any(|named| is_meant(named, path)) || prose::has_phrase(&self.body, path)
    }

    /// Whether it names a test, or the test's file.
    pub fn names_test(&self, test: &str) -> bool {
        let own_name =
            test.split('[').next().and_then(|name| name.rsplit([':', '.', '>', '/']).next()).map(str::trim);
        // A single plain word is too likely to be meant as that word.
        let is_named = |name: &str| name.contains(['_', ' ']) && prose::has_phrase(&self.body, name);
        let holds_it = |file: &String| path::is_test_file(file) && prose::has_phrase(test, path::stem(file));
        own_name.is_some_and(is_named) || self.files.iter().any(holds_it)
    }

    /// Whether a test is named after a file that it changes or a word of its title, as `test_cart` is after `cart`.
    pub fn works_on_subject_of(&self, test: &str) -> bool {
        let is_subject = |file: &String| {
            let stem = path::stem(file);
            [
                format!("test_{stem}"),
                format!("{stem}_test"),
                format!("{stem}.test"),
                format!("{stem}.spec"),
                format!("{stem}::tests"),
            ]
            .iter()
            .any(|name| prose::has_phrase(test, name))
        };
        let subject = test.rsplit([':', '.', ' ']).next().and_then(|name| name.strip_prefix("test_"));
        self.files_to_change.iter().any(is_subject)
            || subject
                .is_some_and(|subject| self.title.split([' ', '`', '(']).skip(1).any(|word| word == subject))
    }

    /// "Remove `Cargo.lock` from `.gitignore`", but not "Make sure that `.env` is never committed".
    pub fn asks_to_track(&self, path: &str) -> bool {
        let name = path::file_name(path.trim_end_matches('/')).to_ascii_lowercase();
        let asks = |line: &str| {
            prose::has_phrase(line, &name)
                && lexicon::Tracking.is_in(line)
                && lexicon::OrderToTrack.is_in(line)
                && !lexicon::OrderNotToTrack.is_in(line)
        };
        self.body.to_ascii_lowercase().lines().any(asks)
    }
}

/// A plan may leave out a path's first folders, and a pattern stands for all that starts as it does.
pub fn is_meant(named: &str, path: &str) -> bool {
    let named = named.trim_start_matches("./");
    let (start, is_open) = match named.find(['*', '{', '<', '$']) {
        Some(pattern) => (&named[..pattern], true),
        None => (named.trim_end_matches('/'), false),
    };
    let (path, start) = (format!("/{path}/"), format!("/{start}{}", if is_open { "" } else { "/" }));
    path.contains(&start) || named.starts_with('/') && format!("{named}/").ends_with(&path)
}
