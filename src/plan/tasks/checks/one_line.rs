//! A check as one line for another runner's shell, which goes by the exit status alone.

use std::ops::RangeInclusive;

use super::{Check, Expectation};
use crate::text::shell::{self, Command, Effect, Joint, Script};

impl Check {
    /// A line that exits with 0 exactly when the expectation holds. `None` where there is none, or where it
    /// would delete, install or leave a job behind.
    pub fn shell_line(&self) -> Option<String> {
        let script = Script::parse(&self.script)?;
        let lingers = script.commands.iter().any(|command| command.place.is_background);
        if lingers || script.has(Effect::Deletes) || script.has(Effect::Installs) {
            return None;
        }
        let line = judging(&self.script, &script, &self.expectation).filter(|line| !line.contains('\n'))?;
        Some(match &self.folder {
            Some(folder) => format!("cd {} && {}", shell::quote(folder), grouped(&line)),
            None => line,
        })
    }
}

/// `text`, with the expectation written into its exit status.
pub(super) fn judging(text: &str, script: &Script, expectation: &Expectation) -> Option<String> {
    let last = script.statements.len().checked_sub(1)?;
    let of_last = |statement: &str| expecting(statement, &Script::parse(statement)?, expectation);
    let mut line = match last {
        0 if script.statements[0].span.iter().len() == text.len() => expecting(text, script, expectation)?,
        _ => of_last(&text[script.statements[last].span])?,
    };
    for index in (0..last).rev() {
        let statement = &text[script.statements[index].span];
        let is_sought_too = !script.statements[index].ends_its_line
            && script.commands_of(index).iter().any(|command| command.invocation().sought().is_some());
        line = match expectation {
            Expectation::FindsNothing if is_sought_too => {
                format!("{} && {}", of_last(statement)?, grouped(&line))
            }
            _ if script.stops_at(index) => format!("{statement} && {}", grouped(&line)),
            _ => format!("{statement}; {line}"),
        };
    }
    let decisive = script.decisive_commands();
    let is_lost = |&at: &usize| {
        let place = script.commands[at].place;
        let later = &script.commands[at + 1..];
        let is_overruled = later.iter().any(|next| next.joint == Joint::Or)
            && !matches!(expectation, Expectation::Prints(_));
        // A loop's status is that of its last round.
        let is_outlived = (place.is_looped && *expectation == Expectation::Passes)
            || (place.is_nested && later.iter().any(|next| next.joint == Joint::Sequence));
        // `pipefail` does not reach into another shell.
        let is_out_of_reach = place.is_negated
            || script.commands[..at].iter().any(|it| it.invocation().inner_script().is_some());
        is_overruled || is_outlived || place.is_substituted || (place.is_piped && is_out_of_reach)
    };
    let is_piped = decisive.iter().any(|&at| script.commands[at].place.is_piped);
    match expectation {
        Expectation::Fails => Some(line),
        _ if decisive.iter().any(is_lost) => None,
        Expectation::FindsNothing | Expectation::Count(_) if is_piped => None,
        _ if is_piped => Some(format!("(set -o pipefail; {line})")),
        _ => Some(line),
    }
}

fn expecting(text: &str, script: &Script, expectation: &Expectation) -> Option<String> {
    let last = script.last()?;
    let is_search = last.invocation().sought().is_some();
    // What leads up to the last pipeline must still pass.
    let judged = |wrap: &dyn Fn(&str) -> String| {
        let first = script.commands.iter().rfind(|it| it.joint != Joint::Pipe && !it.place.is_substituted)?;
        let is_bare = first.assignments.is_empty() && !first.place.is_nested && !first.place.is_negated;
        let start = first.start().filter(|_| first.joint == Joint::And && is_bare);
        let (lead, tail) = text.split_at(start.unwrap_or(0));
        (start.is_some() || first.joint != Joint::And).then(|| format!("{lead}{}", wrap(tail)))
    };
    match expectation {
        Expectation::Passes => Some(text.to_owned()),
        // Written for a red step, it turns the failure round itself.
        Expectation::Fails if script.commands.iter().any(turns_a_failure_round) => Some(text.to_owned()),
        Expectation::Fails => judged(&|tail| format!("{{ {tail}; case $? in 0|126|127) false ;; esac; }}")),
        Expectation::FindsNothing if is_search => judged(&|tail| format!("! {tail}")),
        Expectation::FindsNothing => judged(&|tail| format!("test -z \"$({tail})\"")),
        Expectation::Count(range) if is_search && *range == (1..=u64::MAX) => Some(text.to_owned()),
        Expectation::Count(range) if is_search && *range == (0..=0) => judged(&|tail| format!("! {tail}")),
        Expectation::Count(range) => judged(&|tail| counting(tail, last, range)),
        Expectation::Prints(wanted) => Some(match script.verdicts().pop() {
            Some((yes, no)) => {
                let rival = if yes == *wanted { no } else { yes };
                let (fixed, is_all) = (shell::fixed_part(&rival), !rival.contains('$'));
                format!(
                    "! {{ {text}; }} | grep -{}F -- {}",
                    if is_all { "x" } else { "" },
                    shell::quote(fixed)
                )
            }
            None => {
                format!("out=$({text}) && printf '%s\\n' \"$out\" | grep -wF -- {}", shell::quote(wanted))
            }
        }),
    }
}

fn turns_a_failure_round(command: &Command) -> bool {
    command.place.is_negated
        || command.joint == Joint::Or
        || (command.joint == Joint::Pipe && command.judges())
}

fn counting(pipeline: &str, counter: &Command, range: &RangeInclusive<u64>) -> String {
    let invocation = counter.invocation();
    let reads_one_file = invocation.plain_arguments().count() == 2
        && !invocation.has_short_option('r')
        && !invocation.arguments.last().is_some_and(|file| file.contains('*'));
    let prints_a_number = match invocation.name() {
        "wc" => counter.place.has_input,
        name => name == "jq" || (name == "grep" && (counter.place.has_input || reads_one_file)),
    };
    let sum = if invocation.name() == "wc" { "'{ n = $1 }" } else { "-F: '{ n += $NF }" };
    let number = if prints_a_number {
        pipeline.to_owned()
    } else {
        format!("{pipeline} | awk {sum} END {{ print n + 0 }}'")
    };
    match (*range.start(), *range.end()) {
        (least, most) if least == most => format!("test \"$({number})\" -eq {least}"),
        (least, u64::MAX) => format!("test \"$({number})\" -ge {least}"),
        (least, most) => format!("n=$({number}) && test \"$n\" -ge {least} && test \"$n\" -le {most}"),
    }
}

/// As it can stand after `&&`.
fn grouped(line: &str) -> String {
    let outside = if line.starts_with("(set -o pipefail; ") && line.ends_with(')') {
        String::new()
    } else {
        shell::unquoted(line)
    };
    if outside.contains(';') || outside.contains("||") { format!("{{ {line}; }}") } else { line.to_owned() }
}
