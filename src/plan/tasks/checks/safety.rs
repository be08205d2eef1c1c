//! Judges a script by itself: is it whole, and may it run with nobody watching?

use std::fmt;

use crate::text::list::List;
use crate::text::path;
use crate::text::shell::{self, Command, Effect, Script};

/// Why a stated check is not run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Prose,
    Manual,
    Placeholder,
    Script,
    ForWindows,
    ChangesThings,
    DeletesOutside,
    ReachesOut,
    NeverEnds,
    CannotFail,
    Unclear,
    /// Only for a runner that takes one line and goes by its exit status.
    NotOneLine,
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Prose => "it is not a command",
            Self::Manual => "it is a manual step",
            Self::Placeholder => "it holds a placeholder",
            Self::Script => "it is not a whole command",
            Self::ForWindows => "it is written for a Windows shell",
            Self::ChangesThings => "it changes things",
            Self::DeletesOutside => "it may delete or write outside the project",
            Self::ReachesOut => "it needs or changes a server or the machine",
            Self::NeverEnds => "it does not end by itself",
            Self::CannotFail => "nothing that it does can show a failure",
            Self::Unclear => "planc cannot tell what it should find",
            Self::NotOneLine => "it installs, deletes, or does not fit one line and its exit status",
        })
    }
}

/// Whether a command line is fit to be a check on its own: whole, harmless, and able to fail.
pub fn judge(line: &str) -> Result<(), Reason> {
    let script = Script::parse(line);
    let script = unattended(line, script.as_ref())?;
    let changes =
        |command: &Command| matches!(command.effect, Effect::Prepares | Effect::Installs | Effect::Deletes);
    if script.commands.iter().any(changes) {
        return Err(Reason::ChangesThings);
    }
    if script.can_fail() { Ok(()) } else { Err(Reason::CannotFail) }
}

/// The script of `text`, if planc may run it.
pub(super) fn unattended<'s>(text: &str, script: Option<&'s Script>) -> Result<&'s Script, Reason> {
    /// Any shell has these, or the command is meant to work without them.
    const USUAL_VARIABLES: List = List("CI, HOME, OLDPWD, PATH, PWD, PYTHONPATH, RANDOM, TMPDIR, USER");
    // A here-document may hold any text.
    let outside = shell::unquoted(text.split("<<").next().unwrap_or(text));
    if has_placeholder(&outside) || text.contains("(...)") {
        return Err(Reason::Placeholder);
    }
    let is_a_windows_path = |&[a, b, c]: &[u8; 3]| {
        (a.is_ascii_alphanumeric() || a == b'.') && b == b'\\' && c.is_ascii_alphanumeric()
    };
    if outside.as_bytes().array_windows().any(is_a_windows_path) || text.contains("$env:") {
        return Err(Reason::ForWindows);
    }
    let script = script.filter(|script| !script.commands.is_empty()).ok_or(Reason::Script)?;
    if !script.free_variables.iter().all(|name| USUAL_VARIABLES.has(name)) {
        return Err(Reason::Placeholder);
    }
    // The runner can watch only what it can find in the text, which `xargs sh -c '…'` hides.
    let is_unseen = |&at: &usize| {
        script.commands[at].start().is_none()
            && at + 1 < script.commands.len()
            && (script.commands[at].place.is_piped || script.commands[at + 1].joint != shell::Joint::And)
    };
    if pipes_by_mistake(&outside) || script.decisive_commands().iter().any(is_unseen) {
        return Err(Reason::Script);
    }
    script.commands.iter().find_map(|command| objection(command, script)).map_or(Ok(script), Err)
}

fn objection(command: &Command, script: &Script) -> Option<Reason> {
    let invocation = command.invocation();
    let is_a_cmdlet = invocation.program.split_once('-').is_some_and(|(verb, noun)| {
        verb.starts_with(char::is_uppercase) && noun.starts_with(char::is_uppercase)
    });
    let has_a_slot = |word: &str| word.contains("/<") && has_placeholder(word);
    let is_a_url = |word: &&str| word.starts_with("http://") || word.starts_with("https://");
    // A script may start a server of its own, and then ask it.
    let asks_its_own = || {
        let is_local = |word: &str| word.contains("localhost") || word.contains("127.0.0.1");
        script.commands.iter().any(|other| other.place.is_background)
            && invocation.plain_arguments().any(is_local)
            && invocation.plain_arguments().filter(is_a_url).all(is_local)
    };
    let is_a_request = command.effect == Effect::Requests
        || (command.effect == Effect::Runs && invocation.operands().any(|word| is_a_url(&word)));
    Some(match command.effect {
        _ if is_a_cmdlet || List("bat, cmd, exe, ps1").has(path::extension(invocation.program)) => {
            Reason::ForWindows
        }
        _ if !command.effect.only_reads() && invocation.plain_arguments().any(has_a_slot) => {
            Reason::Placeholder
        }
        _ if is_a_fragment(command) => Reason::Script,
        Effect::Edits | Effect::Commits => Reason::ChangesThings,
        Effect::ReachesOut => Reason::ReachesOut,
        _ if is_a_request && !asks_its_own() => Reason::ReachesOut,
        Effect::NeverEnds if !command.place.is_background => Reason::NeverEnds,
        _ if harms_the_outside(command, script) => Reason::DeletesOutside,
        _ => return None,
    })
}

/// Whether it deletes what the script did not make and the project does not hold, or writes to such a place.
fn harms_the_outside(command: &Command, script: &Script) -> bool {
    let invocation = command.invocation();
    let is_temporary = |file: &str| {
        let name = file
            .strip_prefix('$')
            .map(|rest| rest.trim_start_matches('{').split(['/', '}']).next().unwrap_or(rest));
        let makes = |assignment: &String| {
            assignment.split_once("=$(mktemp").is_some_and(|(made, _)| Some(made) == name)
        };
        !file.contains("..") && script.commands.iter().flat_map(|other| &other.assignments).any(makes)
    };
    let is_away = |file: &str| {
        (file.starts_with(['/', '~'])
            || file.contains(['$', '`'])
            || file.split('/').any(|part| part == ".."))
            && !is_temporary(file)
    };
    let is_scratch =
        |file: &str| (file.starts_with("/dev/") || file.starts_with("/tmp/")) && !file.contains("..");
    let leaves = |other: &Command| {
        let it = other.invocation();
        matches!(it.name(), "cd" | "pushd") && it.plain_arguments().next().is_none_or(is_away)
    };
    if command.effect == Effect::Deletes {
        let is_made_here = |file: &str| {
            is_scratch(file) && script.commands.iter().any(|other| other.writes.iter().any(|it| it == file))
        };
        let is_the_project = |file: &str| {
            file.split('/').all(|part| List("., *, .*, .git, .planc").has(part) || part.is_empty())
        };
        let is_fed = invocation.is_launched && command.place.has_input;
        return is_fed
            || script.commands.iter().any(leaves)
            || invocation
                .plain_arguments()
                .any(|file| (is_away(file) && !is_made_here(file)) || is_the_project(file));
    }
    let target = match invocation.name() {
        "chmod" | "cp" | "ln" | "tee" => invocation.plain_arguments().last(),
        _ => None,
    };
    command.writes.iter().map(String::as_str).chain(target).any(|file| is_away(file) && !is_scratch(file))
}

fn has_placeholder(text: &str) -> bool {
    let is_slot = |inner: &str| {
        inner.starts_with(char::is_alphabetic)
            && !inner.ends_with(' ')
            && inner.chars().all(|letter| letter.is_alphanumeric() || " -_/.".contains(letter))
    };
    // `${name}` is a variable, and `app/[id]` a real folder.
    let has_slot = |(opening, closing): (&str, char)| {
        text.split(opening)
            .skip(1)
            .any(|rest| rest.split_once(closing).is_some_and(|(inner, _)| is_slot(inner)))
    };
    [("<", '>'), (" [", ']'), (" {", '}')].into_iter().any(has_slot)
        || List("…, path/to/, /.../, X.Y.Z, x.y.z, YOUR_, your-, YYYY")
            .entries()
            .any(|mark| text.contains(mark))
        || text.split_whitespace().any(|word| word == "...")
}

/// The shell takes the bar in `--grep=cart|order` for a pipe.
fn pipes_by_mistake(outside: &str) -> bool {
    let mut joined = outside.split(' ').filter_map(|word| word.split_once('|'));
    joined.any(|(left, right)| {
        left.ends_with(char::is_alphabetic)
            && right.starts_with(char::is_alphabetic)
            && !shell::is_familiar(right)
    })
}

/// Prose names a tool by its options, as in "passes `bash -n`". Run so, it would check its empty input.
fn is_a_fragment(command: &Command) -> bool {
    let invocation = command.invocation();
    if command.place.has_input || invocation.has("--help, --test, --version") {
        return false;
    }
    let needed = match invocation.name() {
        "grep" | "egrep" if invocation.has_short_option('r') || invocation.has_short_option('R') => 1,
        "grep" | "egrep" | "diff" | "cmp" => 2,
        "jq" if !invocation.has_short_option('n') => 2,
        "bash" | "sh" | "zsh" | "node" | "python" | "python3" | "py_compile" | "rg" | "shellcheck"
        | "test" => 1,
        "npm" | "pnpm" | "yarn" | "bun" if invocation.subcommand() == "run" => 2,
        "docker" if invocation.subcommand() == "build" => 2,
        _ => 0,
    };
    let given = invocation.arguments.iter().filter(|word| !word.starts_with('-') || word.starts_with("---"));
    let lacks_a_value =
        |last: &String| List("--, --config, --filter, --package, -coverprofile, -run, -tags").has(last);
    given.count() + usize::from(invocation.has("--")) < needed
        || invocation.arguments.last().is_some_and(lacks_a_value)
}
