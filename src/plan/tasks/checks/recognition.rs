//! Tells a command line from other code and from prose, and what it is for.

use crate::text::command::is_command;
use crate::text::shell::{self, Command, Effect, Script};
use crate::text::{lexicon, path};

/// What a command line itself says that it is for, from the least like a check to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Purpose {
    /// An unfamiliar program, such as the one that the plan is building.
    Unknown,
    /// A familiar tool.
    Other,
    /// A script or a named target of the project.
    Script,
    /// It looks into files, which plans do as often to explore as to check.
    Inspects,
    /// It tests, lints or builds.
    Checks,
}

/// `scripts/accept.sh` is a file to edit as often as a command, so the words around it must decide.
pub(super) fn is_shell_script(code: &str) -> bool {
    code.contains('/') && path::extension(code) == "sh" && !code.contains([' ', '*'])
}

/// Commands with no code marks, after a colon or after "run", between the words before and after them.
pub(super) fn unmarked(text: &str) -> Option<(&str, Vec<&str>, &str)> {
    let colons = text.match_indices(':').map(|(at, _)| at + 1).take(2);
    let mut starts = colons.chain(lexicon::Run.find(text).map(|verb| verb.end));
    starts.find_map(|at| opening_commands(&text[at..]).map(|(commands, rest)| (&text[..at], commands, rest)))
}

/// All of a list must be commands, and one a test, lint or build.
fn opening_commands(text: &str) -> Option<(Vec<&str>, &str)> {
    let text = text.trim_matches(['*', ' ']);
    let is_the_end = |&(at, _): &(usize, &str)| {
        let word = text[at + 1..].split(' ').next().unwrap_or_default();
        lexicon::AfterCommand.is(word.trim_end_matches('.')) || word.starts_with('(')
    };
    let (listed, rest) =
        text.split_at(text.match_indices(' ').find(is_the_end).map_or(text.len(), |(at, _)| at));
    let listed = listed.strip_suffix('.').filter(|it| !it.ends_with(['.', ' '])).unwrap_or(listed);
    let commands: Vec<&str> =
        listed.split(", ").flat_map(|part| part.trim_start_matches("and ").split(" and ")).collect();
    // Past a subcommand or a target, a plain word is more likely prose: "bats suite for the hooks".
    let has_no_prose = |command: &Command| {
        let invocation = command.invocation();
        let has_a_subcommand =
            shell::effect_of_name(invocation.name()) == Effect::Runs || invocation.name() == "cd";
        let is_prose = |word: &str| {
            word.chars().all(|it| it.is_alphabetic() || "-+".contains(it))
                && !shell::meaning(word).is_some_and(Effect::is_a_checker)
        };
        !invocation.operands().filter(|word| *word != "run").skip(has_a_subcommand.into()).any(is_prose)
    };
    let is_plain = |code: &&str| {
        is_command(code) && Script::parse(code).is_some_and(|it| it.commands.iter().all(has_no_prose))
    };
    let checks = |code: &&str| purpose(code, Script::parse(code).as_ref()) == Purpose::Checks;
    (!listed.contains('`') && commands.iter().all(is_plain) && commands.iter().any(checks))
        .then_some((commands, rest))
}

pub(super) fn purpose(text: &str, script: Option<&Script>) -> Purpose {
    let of_script = |script: &Script| script.commands.iter().map(purpose_of).max();
    // A line with a placeholder is no valid shell, but its opening still tells what it is for.
    let of_opening = || of_script(&Script::parse(text.split(['<', '(', '\n']).next()?)?);
    script.map_or_else(of_opening, of_script).unwrap_or(Purpose::Unknown)
}

fn purpose_of(command: &Command) -> Purpose {
    let invocation = command.invocation();
    let (program, subcommand) = (invocation.program, invocation.subcommand());
    let is_script = |word: &str| matches!(path::extension(word), "py" | "sh");
    match (invocation.name(), command.effect) {
        ("" | "cd", _) => Purpose::Unknown,
        _ if invocation.sought().is_some() => Purpose::Inspects,
        ("cmp" | "diff" | "jq", _) => Purpose::Inspects,
        ("[" | "[[" | "test" | "git", Effect::Inspects) => Purpose::Checks,
        _ if !(invocation.is_launched || shell::is_familiar(program) || program.contains('/')) => {
            Purpose::Unknown
        }
        (_, Effect::Tests | Effect::Checks) => Purpose::Checks,
        (_, Effect::NeverEnds) if invocation.has("--watch, --watchAll") => Purpose::Checks,
        ("just" | "make" | "rake" | "task", _) => Purpose::Script,
        ("bun" | "npm" | "pnpm" | "yarn", _) if subcommand == "run" => Purpose::Script,
        _ if is_script(program) || is_script(subcommand) => Purpose::Script,
        _ => Purpose::Other,
    }
}
