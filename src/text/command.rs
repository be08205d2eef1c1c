//! Tells shell commands from the other things that plans put in code marks.

use super::list::List;
use super::shell::is_familiar;

const KEYWORDS: List = List(
    "async, await, case, class, const, data, def, deriving, enum, export, fn, for, from, func, function, if, impl,
    import, instance, interface, let, mod, module, new, newtype, not, pub, return, struct, the, trait, type, use,
    var, where, while",
);

/// Whether `word` sets a variable for the command after it.
pub fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| {
        !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    })
}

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
