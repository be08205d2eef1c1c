//! Makes a script report what a shell would hide: a failure in a pipeline or on an earlier line, a missing
//! program, and the output that a filter drops.
//!
//! The script is never written anew. A call to one of the shell functions below is put before some of its
//! commands, and those leave notes in a temporary folder. A plain chain of `&&` needs neither.

use std::path::Path;

use tempfile::TempDir;

use super::inner_shell::{self, Remedy};
use super::{NOT_FOUND, without_colour};
use crate::plan::tasks::checks::Expectation;
use crate::repo::files;
use crate::text::shell::{Command, Effect, Joint, Script};
use crate::text::{Span, order::OrderBy};
use crate::{Error, Result};

/// Each is defined only in a script that calls it, and on one line, so that the shell's line numbers hold.
const FUNCTIONS: [(&str, &str); 6] = [
    ("cd", r#"command cd "$@" || return 127"#),
    // A check runs more than once in the same tree.
    ("mkdir", r#"command mkdir -p "$@""#),
    ("planc_go_on", r#"local status=$?; [ $status = 0 ] || exit $status"#),
    ("planc_bash", r#"shift; bash "$@""#),
    (
        "planc_note",
        r#"local n=$1 status=0; shift; "$@" || status=$?; echo $n $status >>"$PLANC_NOTES/statuses"; return $status"#,
    ),
    // The command runs to its end before a filter such as `head` can cut it short.
    (
        "planc_keep",
        concat!(
            r#"local out="$PLANC_NOTES/$1" status=0; "#,
            r#"if [ /dev/fd/1 -ef /dev/fd/2 ]; then planc_note "$@" 2>&1; else planc_note "$@"; fi >"$out" || status=$?; "#,
            r#"cat "$out" >>"$PLANC_NOTES/diverted"; cat "$out" 2>/dev/null || :; return $status"#,
        ),
    ),
];
const MOST_READ: u64 = 4 << 20;

/// For a script that cannot be parsed. `pipefail` does not reach into another shell by itself.
const STRICT: &str = r#"set -eo pipefail; bash() { command bash -eo pipefail "$@"; }; sh() { bash "$@"; }; "#;

/// A stretch of the script, mostly an empty one; its turn among those at one place; and the text to put there.
type Patch = (Span, u8, String);

#[derive(Default)]
pub(super) struct Watch {
    /// The script to run.
    pub text: String,
    notes: Option<TempDir>,
    /// Each watched command's words, and whether any failure of it counts, or only that it is missing.
    watched: Vec<(String, bool)>,
    has_watched_a_checker: bool,
    unheard: Option<String>,
}

/// What the notes say.
#[derive(Default)]
pub(super) struct Seen {
    /// The status and the words of the first watched command that failed.
    pub failure: Option<(i32, String)>,
    pub has_watched_a_checker: bool,
    /// A command whose failure planc would not have seen.
    pub unheard: Option<String>,
    /// What tests, lints and builds wrote into pipes and files.
    pub diverted: String,
    /// The stdout of the searches at the end, where a count or no hit is expected.
    pub printed: String,
    pub has_reached_the_end: bool,
}

impl Watch {
    pub fn over(text: &str, script: Option<&Script>, expectation: &Expectation) -> Result<Self> {
        let mut watch = Self { text: text.to_owned(), ..Self::default() };
        let Some(script) = script else {
            // What the parser refuses may still be bash, and must not pass on its last command alone.
            watch.text.insert_str(0, STRICT);
            return Ok(watch);
        };
        let mut patches = watch.watchers(script, expectation);
        let end = start_of_the_end(script, expectation);
        for (index, statement) in script.statements.iter().enumerate() {
            let start = point(statement.span.start);
            if Some(index) == end {
                patches.push((start, 1, r#"exec >"$PLANC_NOTES/printed"; "#.to_owned()));
            }
            if index > 0 && end.is_none_or(|end| index <= end) && script.stops_at(index - 1) {
                patches.push((start, 0, "planc_go_on; ".to_owned()));
            }
        }
        for index in (0..script.commands.len()).filter(|&it| !inner_shell::is_watched_in_place(script, it)) {
            match inner_shell::remedy(script, index) {
                Some(Remedy::Replace(span, strict)) => patches.push((span, 3, strict)),
                Some(Remedy::None(command)) => watch.unheard = Some(command),
                None => {}
            }
        }
        patches.order_by(|(span, turn, _)| (span.start, *turn));
        for (span, _, text) in patches.iter().rev() {
            watch.text.replace_range(*span, text);
        }
        if script
            .commands
            .iter()
            .any(|it| it.invocation().name() == "eval" && it.words.concat().contains('|'))
        {
            watch.text.insert_str(0, "set -o pipefail; ");
        }
        let is_called = |name: &str| match name {
            "cd" | "mkdir" => {
                script.commands.iter().any(|command| command.words.first().is_some_and(|word| word == name))
            }
            "planc_note" => !watch.watched.is_empty(),
            _ => watch.text.contains(name),
        };
        let mut prelude = String::new();
        for (name, body) in FUNCTIONS.into_iter().filter(|(name, _)| is_called(name)) {
            prelude += &format!("{name}() {{ {body}; }}; ");
            if name.starts_with("planc") && watch.text.contains("planc_bash") {
                prelude += &format!("export -f {name}; ");
            }
        }
        watch.text.insert_str(0, &prelude);
        if end.is_some() || !watch.watched.is_empty() {
            let folder = tempfile::Builder::new().prefix("planc-check-").tempdir();
            watch.notes = Some(folder.map_err(|cause| Error::io("make a temporary folder", &cause))?);
        }
        Ok(watch)
    }

    /// The calls to put before commands.
    fn watchers(&mut self, script: &Script, expectation: &Expectation) -> Vec<Patch> {
        let is_red = *expectation == Expectation::Fails;
        let is_heard = script.is_plain() && (!is_red || script.commands.len() == 1);
        let mut decisive = script.decisive_commands();
        if is_red {
            let effect = if script.has(Effect::Tests) { Effect::Tests } else { Effect::Checks };
            decisive =
                (0..script.commands.len()).filter(|&at| script.commands[at].effect == effect).collect();
        } else if !matches!(expectation, Expectation::Passes) {
            // Where the output decides, a search or a program may fail on the way to it.
            decisive.retain(|&at| {
                script.commands[at].effect.is_a_checker() || script.commands[at].place.is_piped
            });
        }
        let mut calls = Vec::new();
        for (index, command) in script.commands.iter().enumerate() {
            let Some(start) = command.start().filter(|_| !command.place.is_background) else {
                continue;
            };
            // A shell answers for those of its commands that cannot be watched.
            let inner =
                (index + 1..script.commands.len()).take_while(|&it| script.commands[it].start().is_none());
            let is_a_shell = command.invocation().inner_script().is_some();
            let stands_in = is_a_shell && inner.into_iter().any(|it| decisive.contains(&it));
            let counts = stands_in || decisive.contains(&index);
            let is_diverted =
                command.place.is_piped || command.place.is_substituted || !command.writes.is_empty();
            let keeps = counts && is_diverted && (stands_in || !command.effect.only_reads());
            if inner_shell::is_watched_in_place(script, index) {
                calls.push((point(start), 2, "planc_bash ".to_owned()));
            } else if keeps || (!is_heard && (counts || may_go_missing_unheard(script, index))) {
                let function = if keeps { "planc_keep" } else { "planc_note" };
                calls.push((point(start), 2, format!("{function} {} ", self.watched.len())));
                self.watched.push((command.words.join(" "), counts));
                self.has_watched_a_checker |= counts;
            }
        }
        // With nothing to watch in it, an inner shell stays the one that the plan names.
        if self.watched.is_empty() { Vec::new() } else { calls }
    }

    pub fn variable(&self) -> Option<(&str, &Path)> {
        self.notes.as_ref().map(|notes| ("PLANC_NOTES", notes.path()))
    }

    pub fn finish(self) -> Seen {
        let Some(notes) = &self.notes else {
            return Seen { unheard: self.unheard, ..Seen::default() };
        };
        let read = |name: &str| {
            files::read_end(&notes.path().join(name), MOST_READ).map(|text| without_colour(&text))
        };
        let statuses = read("statuses").unwrap_or_default();
        let failures = statuses.lines().filter_map(|line| {
            let (number, status) = line.split_once(' ')?;
            let ((words, counts), status) =
                (self.watched.get(number.parse::<usize>().ok()?)?, status.parse().ok()?);
            (matches!(status, 126 | NOT_FOUND) || (*counts && status != 0)).then(|| (status, words.clone()))
        });
        let printed = read("printed");
        Seen {
            failure: failures.min_by_key(|(status, _)| !matches!(*status, 126 | NOT_FOUND)),
            has_watched_a_checker: self.has_watched_a_checker,
            unheard: self.unheard.clone(),
            diverted: read("diverted").unwrap_or_default(),
            has_reached_the_end: printed.is_some(),
            printed: printed.unwrap_or_default(),
        }
    }
}

fn point(at: usize) -> Span {
    (at..at).into()
}

/// `! rg old` and `rg old | wc -l` would pass where ripgrep is not installed.
fn may_go_missing_unheard(script: &Script, index: usize) -> bool {
    let command = &script.commands[index];
    let alternative = script.commands[index + 1..].iter().find(|next| next.joint == Joint::Or);
    let place = command.place;
    let is_unheard = place.is_piped
        || place.is_negated
        || place.is_substituted
        || place.is_condition
        || alternative.is_some();
    command.judges() && is_unheard && !alternative.is_some_and(Command::judges)
}

/// The first of the statements whose output is counted, or must be empty.
fn start_of_the_end(script: &Script, expectation: &Expectation) -> Option<usize> {
    let last = script.statements.len().checked_sub(1)?;
    let is_a_search = |&index: &usize| {
        let commands = script.commands_of(index);
        commands.iter().all(|command| {
            command.effect.only_reads()
                && !command.place.is_negated
                && command.writes.iter().all(|file| file == "/dev/null")
        }) && commands.last().is_some_and(|last| {
            last.invocation().sought().is_some() && !last.invocation().has_short_option('q')
        })
    };
    match expectation {
        // On an earlier line, a search was expected to find something.
        Expectation::FindsNothing => (0..last)
            .rev()
            .take_while(|index| !script.statements[*index].ends_its_line && is_a_search(index))
            .last()
            .or(Some(last)),
        Expectation::Count(_) => Some(last),
        _ => None,
    }
}
