//! One task of a plan of any kind: what is asked, and what would show that it is done.

use crate::plan::tasks::checks::Check;
use crate::text::{path, prose};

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
    pub leeway: Leeway,
    /// It has the field `Evidence: proven`.
    pub must_be_proven: bool,
    pub commit_message: Option<String>,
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

/// What the task's words allow that would otherwise be refused.
#[derive(Debug, Clone, Copy, Default)]
pub struct Leeway {
    /// Comments, or a change of layout.
    pub comments: bool,
    /// Stubs, empty files and skipped tests.
    pub stubs: bool,
    /// Documents, and nothing else.
    pub documents: bool,
    /// New tests that fail until a later task.
    pub red_tests: bool,
    /// Passing tests that are deleted along with the code that they test.
    pub removals: bool,
}

impl Leeway {
    /// Each list only permits, so a wording that is not here fails closed.
    pub fn of(body: &str, headings: &str) -> Self {
        let (body, headings) = (body.to_lowercase(), headings.to_lowercase());
        let has_stem = |text: &str, stems: &[&str]| {
            prose::words(text).any(|word| stems.iter().any(|stem| word.starts_with(stem)))
        };
        let expects_red = |text: &str| has_stem(text, &["fail"]) || prose::has_any(text, &["red", "tdd"]);
        Self {
            comments: has_stem(
                &body,
                &["comment", "docstring", "document", "jsdoc", "godoc", "rustdoc", "format", "typo", "licen"],
            ),
            removals: has_stem(&body, &["remov", "delet", "drop", "retir"]),
            stubs: has_stem(&body, &["stub", "placeholder", "skeleton", "scaffold", "structure", "skip"]),
            documents: has_stem(&body, &["document", "readme", "guide", "changelog", "research"])
                || prose::has_any(&body, &["doc", "docs"]),
            red_tests: expects_red(&body) || expects_red(&headings),
        }
    }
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

    /// Whether it may itself bring what a check lacks to start: its script, its folder, or a dependency.
    pub fn may_provide(&self, check: &Check) -> bool {
        let is_for_it = |file: &String| {
            let name = path::file_name(file.trim_end_matches('/'));
            let is_manifest = ["package.json", "pyproject.toml", "Makefile"].contains(&name);
            is_manifest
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

    /// Whether a test is named after a file that it changes, as `test_cart.py` is after `cart.py`.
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
        self.files_to_change.iter().any(is_subject)
    }

    /// "Remove `Cargo.lock` from `.gitignore`", but not "Make sure that `.env` is never committed".
    pub fn asks_to_track(&self, path: &str) -> bool {
        const ORDERS: [&str; 8] =
            ["commit", "committed", "drop", "no longer", "remove", "stop", "track", "tracked"];
        let name = path::file_name(path.trim_end_matches('/')).to_ascii_lowercase();
        let asks = |line: &str| {
            prose::has_phrase(line, &name)
                && (line.contains("ignor") || line.contains("track"))
                && prose::has_any(line, &ORDERS)
                && !prose::has_any(line, &["never", "not", "stop tracking"])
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
