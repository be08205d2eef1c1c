//! Scripts given to `sh -c` whose commands cannot be watched one by one, because a launcher such as `timeout` or
//! `docker` starts the shell, or quoting hides where they stand. Such a shell is told to stop at any failure.

use crate::text::Span;
use crate::text::list::List;
use crate::text::path;
use crate::text::shell::{Invocation, Joint, Script};

/// The shell that these start is on another system, which may have no bash.
const REMOTE: List = List("docker, docker-compose, kubectl, podman");

/// What it takes to hear of a failure in an inner script.
pub(super) enum Remedy {
    /// Put this text in the place of the shell's name.
    Replace(Span, String),
    /// There is none for this command, as in `cargo test || true`.
    None(String),
}

/// Whether the command at `index` is a shell whose own commands can be watched where they stand.
pub(super) fn is_watched_in_place(script: &Script, index: usize) -> bool {
    let invocation = script.commands[index].invocation();
    invocation.inner_script().is_some()
        && !invocation.is_launched
        && script.commands.get(index + 1).is_some_and(|first| first.start().is_some())
}

/// For any other command that starts a shell on a script in which a failure could hide.
pub(super) fn remedy(script: &Script, index: usize) -> Option<Remedy> {
    let command = Some(&script.commands[index]).filter(|it| it.invocation().echoed().is_none())?;
    let (at, text) = command.words.iter().enumerate().find_map(|(at, program)| {
        let shell = Invocation { program, arguments: &command.words[at + 1..], is_launched: true };
        Some((at, shell.inner_script()?))
    })?;
    if let Some(inner) = Script::parse(text) {
        let decisive = inner.decisive_commands();
        let has_early_stop = (1..inner.statements.len()).any(|next| inner.stops_at(next - 1));
        if inner.is_plain() || (decisive.is_empty() && !has_early_stop) {
            return None;
        }
        let is_overruled = |at: &usize| {
            let (place, later) = (inner.commands[*at].place, &inner.commands[*at + 1..]);
            // `-e` passes over a failure before `&&`, so a later statement has the last word.
            let mut past_the_chain = later.iter().skip_while(|it| it.joint != Joint::And);
            place.is_substituted
                || place.is_condition
                || later.iter().any(|it| it.joint == Joint::Or)
                || past_the_chain.any(|it| it.joint == Joint::Sequence)
        };
        if let Some(hidden) = decisive.into_iter().find(is_overruled) {
            return Some(Remedy::None(inner.commands[hidden].words.join(" ")));
        }
    }
    let (shell, is_remote) = (&command.words[at], REMOTE.has(path::file_name(&command.words[0])));
    // Many a `sh` has no `pipefail`.
    let shell = if is_remote || path::file_name(shell) == "zsh" { shell } else { "bash" };
    let strict = |span| Remedy::Replace(span, format!("{shell} -e -o pipefail"));
    Some(command.spans[at].map_or_else(|| Remedy::None(text.to_owned()), strict))
}
