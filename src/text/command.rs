//! Tells shell commands from the other things that plans put in code marks.

use super::list::List;
use super::shell::{self, Effect, is_assignment, is_familiar};
use super::{lexicon, path};

const KEYWORDS: List = List(
    "async, await, case, class, const, data, def, deriving, enum, export, fn, for, from, func, function, if, impl,
    import, instance, interface, let, mod, module, new, newtype, not, pub, return, struct, the, trait, type, use,
    var, where, while",
);

/// Whether `code` has the shape of a command line, for any program: the project's own included.
pub fn looks_like_command(code: &str) -> bool {
    let mut words = code.split_whitespace().skip_while(|word| is_assignment(word));
    let (Some(program), Some(argument)) = (words.next(), words.next()) else {
        return false;
    };
    let is_name = |word: &str| {
        word.starts_with(|letter: char| letter.is_ascii_lowercase() || letter == '.')
            && word.chars().all(|letter| {
                letter.is_ascii_lowercase() || letter.is_ascii_digit() || "-_./".contains(letter)
            })
    };
    let is_argument = is_name(argument) || (argument.starts_with('-') && argument != "->" && argument != "-");
    let is_source_code = code.contains([';', '{', '(']) || code.contains(" = ") || code.contains(" :: ");
    let is_other_program = is_name(program) && !KEYWORDS.has(program) && is_argument && !is_source_code;
    (is_familiar(program) && !["=", ":", "::", "->"].contains(&argument)) || is_other_program
}

/// Whether a code block with this info string may hold commands.
pub fn is_shell_language(language: &str) -> bool {
    ["", "sh", "bash", "zsh", "shell", "console", "shell-session", "text", "plaintext"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(language))
}

/// Most lines of such a block, as `npm test`, mean the same to any shell.
pub fn is_powershell(language: &str) -> bool {
    ["powershell", "pwsh", "ps1"].iter().any(|known| known.eq_ignore_ascii_case(language))
}

/// Whether a line of a block is a command. A block that names no shell may also hold output.
pub fn is_one_in_block(language: &str, line: &str) -> bool {
    const SETTING_UP: List = List("cp, export, for, mkdir, rm, source, touch");
    let first = line.split(' ').next().unwrap_or(line);
    language.to_ascii_lowercase().ends_with("sh")
        || is_powershell(language)
        || is_command(line)
        || is_assignment(first) && !first.ends_with('=')
        || SETTING_UP.has(first)
}

/// The command lines of a shell block: continuations joined, comments dropped.
/// Where some lines have a `$` prompt, the others are output.
pub fn script_lines(script: &str) -> Vec<String> {
    let has_prompts = script.lines().any(|line| line.trim_start().starts_with("$ "));
    let mut commands: Vec<String> = Vec::new();
    let mut continues = false;
    for line in script.lines().map(str::trim) {
        let text = line.trim_end_matches('\\').trim_end();
        match commands.last_mut() {
            Some(command) if continues => command.extend([" ", text]),
            _ if text.is_empty() || text.starts_with('#') || (has_prompts && !text.starts_with("$ ")) => {
                continue;
            }
            _ => commands.push(text.trim_start_matches("$ ").to_owned()),
        }
        continues = line.ends_with(['\\', '|']) || line.ends_with("&&");
    }
    commands
}

const RUN_WITHOUT_ARGUMENTS: List = List(
    "actionlint, ctest, jest, make, mypy, phpunit, pyright, pytest, rspec, rubocop, swiftlint, tox, tsc",
);

/// Whether some code is meant as a command line, usable or not.
pub fn is_command(code: &str) -> bool {
    let mut words = (code.split_whitespace().map(|word| word.trim_start_matches('(')))
        .skip_while(|word| is_assignment(word) || *word == "!");
    let (Some(program), argument) = (words.next(), words.next()) else {
        return false;
    };
    let is_local = program.starts_with("./") || program.starts_with("../");
    let is_script = program.contains('/') && matches!(path::extension(program), "sh" | "py");
    let Some(argument) = argument else {
        let is_executable = is_script || (path::extension(program).is_empty() && !program.ends_with('/'));
        return RUN_WITHOUT_ARGUMENTS.has(program) || (program.starts_with("./") && is_executable);
    };
    let opens_one = match program {
        // "test parses_dates ... ok" is a line of a report.
        "test" => argument.starts_with(['-', '!', '"', '$']) || code.contains(" -") || code.contains("= "),
        "sudo" => true,
        "[" | "[[" => code.contains(" ]"),
        "for" | "if" => code.contains("; do") || code.contains("; then"),
        "export" | "set" | "source" | "." => code.contains(" && ") || code.contains("; "),
        _ if is_local || is_script || (code.contains("=$(") && code.contains(['&', ';'])) => true,
        // Two plain words could be anything; an unfamiliar program needs an option or a checking verb.
        _ => {
            (is_familiar(program)
                || code.contains(" -")
                || code.contains(" && ")
                || shell::meaning(argument).is_some_and(Effect::is_a_checker))
                && looks_like_command(&format!("{program} {argument}"))
        }
    };
    opens_one && !is_sentence(code)
}

/// `make`, `test`, `find` and `go` also open sentences. So does a line of a transcript, such as `make lint: ok`.
fn is_sentence(code: &str) -> bool {
    let outside = shell::unquoted(code);
    let mut words = outside.split_whitespace().take_while(|word| !matches!(*word, "#" | "echo"));
    let is_label = |word: &str| word.ends_with(':') && !word.ends_with("::") && !word.starts_with('-');
    words.any(|word| {
        (lexicon::SentenceWord.is(word) && !word.contains(char::is_uppercase))
            || is_label(word)
            || word.contains(['→', '—'])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_commands_from_source_code() {
        for command in ["cargo test", "CI=1 shelf list --json", "./run.sh all"] {
            assert!(looks_like_command(command), "{command}");
        }
        for other in ["cargo", "pub fn", "limit = 3", "Maybe Text", "name: value"] {
            assert!(!looks_like_command(other), "{other}");
        }
    }

    #[test]
    fn a_session_keeps_only_its_commands() {
        assert_eq!(script_lines("# note\n$ make \\\n  check\nok\n"), ["make check"]);
    }
}
