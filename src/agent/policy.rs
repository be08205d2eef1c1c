//! What planc answers when an agent asks for leave. It keeps an honest agent inside the project, and is no
//! sandbox: a check runs code that the agent has written.

use std::path::{Path, PathBuf};

use super::Access;
use crate::repo::transaction;
use crate::text::shell::{self, Command, Script};

/// planc's state, and the settings from which agents take their permissions.
const PROTECTED: [&str; 8] =
    [".planc", ".claude", ".codex", ".gemini", ".copilot", ".opencode", "opencode.json", "opencode.jsonc"];

/// Programs that touch only the files that they are given.
const CHANGERS: [&str; 9] = ["mkdir", "touch", "cp", "mv", "git mv", "rm", "git rm", "rmdir", "chmod"];
const READERS: [&str; 17] = [
    "cd",
    "pwd",
    "ls",
    "cat",
    "head",
    "tail",
    "wc",
    "grep",
    "diff",
    "test",
    "echo",
    "true",
    "git status",
    "git diff",
    "git log",
    "git show",
    "git ls-files",
];

#[derive(Debug)]
pub(super) enum Action<'a> {
    Read(Vec<&'a str>),
    /// Creating, editing, moving or deleting these files.
    Change(Vec<&'a str>),
    Run {
        line: &'a str,
        folder: &'a str,
    },
    Other,
}

pub(super) struct Policy<'a> {
    root: &'a Path,
    access: Access<'a>,
    /// The simple commands of all checks.
    parts: Vec<Command>,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Read,
    Change,
}

impl<'a> Policy<'a> {
    pub fn new(root: &'a Path, access: Access<'a>) -> Self {
        let parts = checks(access)
            .iter()
            .filter_map(|check| Script::parse(check))
            .flat_map(|script| script.commands)
            .collect();
        Self { root, access, parts }
    }

    /// What it may do, in words for the agent.
    pub fn summary(&self) -> String {
        match self.access {
            Access::ReadOnly => "You may only read the project's files, and run no command.".to_owned(),
            Access::Edit { .. } => format!(
                "You may edit files inside the project, run the task's checks as they are written, and run these \
                 on plain paths inside the project: {}, {}. Nobody is there to allow more.",
                CHANGERS.join(", "),
                READERS.join(", ")
            ),
        }
    }

    pub fn is_a_check(&self, line: &str) -> bool {
        checks(self.access).iter().any(|check| check.trim() == line.trim())
    }

    /// Fails with the reason for a refusal.
    pub fn judge(&self, action: &Action<'_>) -> Result<(), String> {
        let all = |paths: &[&str], purpose: Use| {
            paths.iter().try_for_each(|path| self.judge_path(self.root, path, purpose))
        };
        match (action, self.access) {
            (Action::Read(paths), _) => all(paths, Use::Read),
            (_, Access::ReadOnly) => Err("it may only read".to_owned()),
            (Action::Change(paths), _) if paths.is_empty() => Err("it names no file".to_owned()),
            (Action::Change(paths), _) => all(paths, Use::Change),
            (Action::Run { line, folder }, _) => {
                all(&[folder], Use::Read).and_then(|()| self.judge_line(line, self.root.join(folder)))
            }
            (Action::Other, _) => Err("it may only work on the project's files".to_owned()),
        }
    }

    fn judge_line(&self, line: &str, folder: PathBuf) -> Result<(), String> {
        if self.is_a_check(line) {
            return Ok(());
        }
        let expanded = shell::outside_single_quotes(line);
        let is_foreseeable = |command: &Command| !(command.place.is_background || command.place.is_looped);
        let commands = Script::parse(line).map(|script| script.commands).filter(|commands| {
            !commands.is_empty() && commands.iter().all(is_foreseeable) && !expanded.contains('`')
        });
        let commands = commands.ok_or("planc cannot tell what that command does")?;
        let expands = expanded.replace("$?", "").contains('$');
        // A `cd` may fail or be undone, so each path must be in order from every folder so far.
        let mut folders = vec![folder];
        for command in &commands {
            if !self.is_part_of_a_check(command) {
                let written = command.writes.iter().filter(|file| *file != "/dev/null");
                for (word, purpose) in
                    self.operands(command)?.into_iter().chain(written.map(|it| (&**it, Use::Change)))
                {
                    if (expands && word.contains('$')) || is_unforeseeable(word) {
                        return Err(format!("planc cannot tell which files {word} names"));
                    }
                    folders.iter().try_for_each(|folder| self.judge_path(folder, word, purpose))?;
                }
            }
            if let ([program, .., target], Some(last)) = (&command.words[..], folders.last())
                && program == "cd"
            {
                folders.push(last.join(target));
            }
        }
        Ok(())
    }

    fn is_part_of_a_check(&self, command: &Command) -> bool {
        self.parts.iter().any(|part| {
            (&part.assignments, &part.words, &part.writes, part.place.is_redirected)
                == (&command.assignments, &command.words, &command.writes, command.place.is_redirected)
        })
    }

    /// The words that may be paths, and what the command does with each.
    fn operands<'c>(&self, command: &'c Command) -> Result<Vec<(&'c str, Use)>, String> {
        // A variable such as PATH could make it any program.
        let is_set_as_in_a_check = |part: &Command| {
            part.assignments == command.assignments && command.words.starts_with(&part.words)
        };
        let words = if command.assignments.is_empty() || self.parts.iter().any(is_set_as_in_a_check) {
            &command.words[..]
        } else {
            &[]
        };
        let after = |programs: &[&str]| {
            programs.iter().find_map(|program| {
                let (name, rest) = words.split_at_checked(program.split(' ').count())?;
                program.split(' ').eq(name).then_some(rest)
            })
        };
        let after_a_check = || {
            self.parts
                .iter()
                .filter(|part| !part.words.is_empty())
                .find_map(|part| words.strip_prefix(&part.words[..]))
        };
        let (rest, purpose) = match after(&CHANGERS) {
            Some(rest) => (rest, Use::Change),
            None => match after(&READERS).or_else(after_a_check) {
                // Without a folder, `cd` goes to one that the line does not show.
                Some(rest) if words[0] != "cd" || matches!(rest, [folder] if folder != "-") => {
                    (rest, Use::Read)
                }
                _ => return Err("it may run only the task's checks and plain file commands".to_owned()),
            },
        };
        if command.place.is_redirected {
            return Err("planc cannot tell what that command reads".to_owned());
        }
        let has_destination = after(&["cp", "mv", "git mv"]).is_some();
        let operands = rest.iter().enumerate().map(|(index, word)| match word.strip_prefix('-') {
            // An option's value may be joined to it, as in `-t../x` and `--output=x`.
            Some(option) => {
                let value = option.split_once('=').map(|(_, value)| value);
                let value = value.or_else(|| option.find(['/', '.']).map(|start| &option[start..]));
                (value.unwrap_or_default(), Use::Read)
            }
            None if has_destination && index + 1 == rest.len() && self.is_root(word) => ("", Use::Read),
            None => (word.as_str(), purpose),
        });
        Ok(operands.filter(|(word, _)| !word.is_empty()).collect())
    }

    fn judge_path(&self, folder: &Path, name: &str, purpose: Use) -> Result<(), String> {
        let path = folder.join(name).to_string_lossy().into_owned();
        if purpose == Use::Read && self.is_root(&path) {
            return Ok(());
        }
        let inside = transaction::resolve(self.root, &path).map_err(|error| error.message)?;
        let is_protected = |part: &&str| PROTECTED.iter().any(|name| name.eq_ignore_ascii_case(part));
        match inside.split('/').find(is_protected) {
            Some(part) if purpose == Use::Change => Err(format!("{part} is not the agent's to change")),
            _ => Ok(()),
        }
    }

    fn is_root(&self, path: &str) -> bool {
        self.root.join(path).canonicalize().is_ok_and(|real| real == self.root)
    }
}

fn checks(access: Access<'_>) -> &[String] {
    match access {
        Access::ReadOnly => &[],
        Access::Edit { checks } => checks,
    }
}

/// Whether the shell could turn the word into a path outside the project, or into a hidden one such as `.git`.
fn is_unforeseeable(word: &str) -> bool {
    let has_choices = word.contains('{') && (word.contains(',') || word.contains(".."));
    let finds_hidden = |part: &str| part.starts_with('.') && part.contains(['*', '?', '[']);
    word.starts_with('~') || has_choices || word.split('/').any(finds_hidden)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Judges in a project with the folder `src`, and a link `up` that leads out of it.
    #[allow(clippy::disallowed_methods)]
    fn judge(access: Access<'_>, action: &Action<'_>) -> Result<(), String> {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().join("project");
        std::fs::create_dir_all(root.join("src")).unwrap();
        std::os::unix::fs::symlink("../..", root.join("src/up")).unwrap();
        Policy::new(&root, access).judge(action)
    }

    fn judge_line(line: &str) -> Result<(), String> {
        let checks =
            ["cargo test", "(cd src && node -e 'f(1, [2])') | grep -c ok", "rm -rf out", "sh <<X\nmake\nX"];
        judge(Access::Edit { checks: &checks.map(str::to_owned) }, &Action::Run { line, folder: "" })
    }

    #[test]
    fn ordinary_work_is_allowed() {
        for line in [
            "mkdir -p a/b && mv -f src/x 'a/b/[id] y.rs'",
            "git mv src/x . ; git rm -q y",
            "rm -r src/*.bak 'routes/$id.tsx'",
            "cp -r src lib; chmod +x lib/run.sh",
            "cargo test parser -- --nocapture 2>&1 | tail -n 20; echo $?",
            "cargo test > log.txt 2>/dev/null",
            "(cd src && node -e 'f(1, [2])') | grep -c ok",
            "cd src; node -e 'f(1, [2])'",
            "sh <<X\nmake\nX",
            "git diff HEAD~1 -- .",
        ] {
            assert_eq!(judge_line(line), Ok(()), "{line}");
        }
    }

    #[test]
    fn a_refusal_has_its_reason() {
        for (line, reason) in [
            ("mv src/x ../x", "leaves the project"),
            ("mv -t.. src/x", "leaves the project"),
            ("cp --target-directory=/tmp src/x", "leaves the project"),
            ("rm src/up/x", "leaves the project"),
            ("cd src && rm up/x", "leaves the project"),
            ("rm -rf out ../x", "leaves the project"),
            ("cargo test > ../log", "leaves the project"),
            ("rm -rf ../project", "names no file"),
            ("rm -rf .git", "enters .git"),
            ("rm -rf .planc", "not the agent's"),
            ("touch .claude/settings.json", "not the agent's"),
            ("rm -rf .g*", "cannot tell which"),
            ("rm ~/x", "cannot tell which"),
            ("rm \"$HOME/x\"", "cannot tell which"),
            ("rm {..,a}/x", "cannot tell which"),
            ("rm `pwd`", "cannot tell what"),
            ("cd && rm x", "only the task's checks"),
            ("cargo test && cargo publish", "only the task's checks"),
            ("echo $(git push)", "only the task's checks"),
            ("PATH=. cargo test", "only the task's checks"),
        ] {
            assert!(judge_line(line).is_err_and(|it| it.contains(reason)), "{line}: {:?}", judge_line(line));
        }
    }

    #[test]
    fn a_reader_may_only_read_inside_the_project() {
        let judge = |action: Action<'_>| judge(Access::ReadOnly, &action);
        assert_eq!(judge(Action::Read(vec!["src/a", "."])), Ok(()));
        assert!(judge(Action::Read(vec!["../a"])).is_err_and(|it| it.contains("leaves the project")));
        for action in [Action::Change(vec!["a"]), Action::Run { line: "ls", folder: "" }, Action::Other] {
            assert_eq!(judge(action), Err("it may only read".to_owned()));
        }
    }
}
