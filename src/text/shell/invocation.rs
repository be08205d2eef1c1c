//! The program that a command really runs, past variables and launchers.

use super::programs::is_familiar;
use crate::text::list::List;
use crate::text::path;

const LAUNCHERS: List =
    List("bunx, command, env, exec, nice, nohup, npx, time, timeout, uvx, xargs, xvfb-run");
/// Programs whose names are no subcommand of another.
const PASSED_ON: List = List("cargo, curl, gh, git, npm, npx, pnpm, pytest, python, python3, rm, uv");
/// What follows one of these says where or on what to work, so its words say nothing of the work.
const OPTIONS_WITH_A_VALUE: List = List(
    "-C, -F, -f, -k, -p, -pl, -t, -w, --config, --cwd, --dir, --directory, --env, --extra, --features, --file,
    --filter, --group, --manifest-path, --name, --package, --prefix, --profile, --project, --tests, --with,
    --workspace, -configuration, -destination, -project, -derivedDataPath, -scheme, -workspace",
);

#[derive(Debug, Clone, Copy)]
pub struct Invocation<'w> {
    /// As written. Empty where the command only sets variables.
    pub program: &'w str,
    pub arguments: &'w [String],
    /// Started by a launcher such as `npx`, so surely a program, even an unfamiliar one.
    pub is_launched: bool,
}

impl<'w> Invocation<'w> {
    pub(super) fn of(mut words: &'w [String]) -> Self {
        let mut is_launched = false;
        while let [first, rest @ ..] = words {
            if super::is_assignment(first) {
                words = rest;
            } else if let Some(launched) = launched_by(first, rest) {
                (words, is_launched) = (launched, true);
            } else if let [option, module, arguments @ ..] = rest
                && option == "-m"
                && (path::file_name(first).starts_with("python") || first == "py")
            {
                // The packages above a module say as little as the folders above a script.
                let program = module.rsplit('.').next().unwrap_or(module);
                return Self { program, arguments, is_launched: true };
            } else {
                return Self { program: first, arguments: rest, is_launched };
            }
        }
        Self { program: "", arguments: &[], is_launched }
    }

    pub fn name(self) -> &'w str {
        path::file_name(self.program)
    }

    /// Whether one of its arguments is among `wanted`, a [`List`].
    pub fn has(self, wanted: &'static str) -> bool {
        self.arguments.iter().any(|argument| List(wanted).has(argument))
    }

    /// Whether one of its short options, alone or in a cluster such as `-rq`, is `letter`.
    pub fn has_short_option(self, letter: char) -> bool {
        let mut clusters = self.arguments.iter().filter_map(|word| word.strip_prefix('-'));
        clusters.any(|cluster| !cluster.contains(['-', ' ']) && cluster.contains(letter))
    }

    /// The arguments that are no options.
    pub fn plain_arguments(self) -> impl Iterator<Item = &'w str> {
        self.arguments.iter().map(String::as_str).filter(|word| !word.starts_with('-'))
    }

    /// Subcommands, targets and files: the arguments that are neither options nor their values.
    pub fn operands(self) -> impl Iterator<Item = &'w str> {
        let mut is_value = false;
        self.arguments.iter().map(String::as_str).filter(move |word| {
            let is_option = word.starts_with('-');
            let was_value = std::mem::replace(&mut is_value, is_option && OPTIONS_WITH_A_VALUE.has(word));
            !was_value && !is_option && !super::is_assignment(word)
        })
    }

    pub fn subcommand(self) -> &'w str {
        self.operands().next().unwrap_or_default()
    }

    pub fn is_shell(self) -> bool {
        matches!(self.name(), "sh" | "bash" | "dash" | "zsh")
    }

    /// What it looks for, if it is a search.
    pub fn sought(self) -> Option<&'w str> {
        let skipped = match self.name() {
            "grep" | "egrep" | "fgrep" | "rg" => 0,
            "git" if self.subcommand() == "grep" => 1,
            _ => return None,
        };
        let mut is_value = false;
        let mut words = self.arguments.iter().filter(|word| {
            let takes_a_value =
                List("-A, -B, -C, -g, -m, -t, --glob, --include, --exclude, --type").has(word);
            !std::mem::replace(&mut is_value, takes_a_value) && !word.starts_with('-')
        });
        Some(words.nth(skipped).map_or("", String::as_str))
    }

    /// Whether it prints a number of lines, hits or items.
    pub fn counts(self) -> bool {
        match self.name() {
            "wc" => true,
            "jq" => self.subcommand().ends_with("length"),
            _ => self.sought().is_some() && (self.has_short_option('c') || self.has("--count")),
        }
    }

    /// The text that it prints, if it does nothing else.
    pub fn echoed(self) -> Option<String> {
        (self.name() == "echo").then(|| self.plain_arguments().collect::<Vec<_>>().join(" "))
    }

    /// The script of `sh -c '…'`.
    pub fn inner_script(self) -> Option<&'w str> {
        let is_the_option =
            |word: &String| word.starts_with('-') && !word.starts_with("--") && word.contains('c');
        let option = self.arguments.iter().position(is_the_option).filter(|_| self.is_shell())?;
        let is_a_files_option = self.arguments[..option].iter().any(|word| word.contains(['.', '/']));
        self.arguments.get(option + 1).map(String::as_str).filter(|_| !is_a_files_option)
    }
}

/// The words from the launched program on, where `first` only launches another.
fn launched_by<'w>(first: &str, rest: &'w [String]) -> Option<&'w [String]> {
    let after = |verb: &str| Some(&rest[rest.iter().take(8).position(|word| word == verb)? + 1..]);
    // Names of services and images stand before the program that runs in a container.
    let from_a_tool = |words: &'w [String]| Some(&words[words.iter().position(|word| is_familiar(word))?..]);
    match path::file_name(first) {
        "command" if rest.first().is_some_and(|option| option == "-v") => None,
        "uv" | "poetry" | "pdm" | "pipenv" => after("run").map(past_options),
        "conda" | "mamba" | "micromamba" => after("run").map(|words| match words {
            [option, _, rest @ ..] if option == "-n" => past_options(rest),
            _ => past_options(words),
        }),
        "npm" | "pnpm" | "yarn" | "bundle" => after("exec").map(past_options),
        "docker" | "docker-compose" | "podman" => {
            after("exec").or_else(|| after("run")).and_then(from_a_tool)
        }
        name if LAUNCHERS.has(name) => Some(past_options(rest)),
        _ if first.contains('/') => after("exec").and_then(from_a_tool),
        // A tool of the user's own that passes a command on: `logged git push`.
        name if super::programs::listed(name).is_none() => {
            rest.first().filter(|next| PASSED_ON.has(next)).map(|_| rest)
        }
        _ => None,
    }
}

fn past_options(mut words: &[String]) -> &[String] {
    while let [first, rest @ ..] = words {
        let is_option = first.starts_with(|letter: char| letter == '-' || letter.is_ascii_digit());
        words = match rest {
            [_, after_value @ ..] if OPTIONS_WITH_A_VALUE.has(first) => after_value,
            _ if is_option || first == "{}" => rest,
            _ => break,
        };
    }
    words
}
