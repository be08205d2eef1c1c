//! An absolute path into any checkout of the repository means the tree that is being checked.

use std::path::{Path, PathBuf};

use crate::plan::tasks::checks::Check;
use crate::repo::git::Git;
use crate::repo::tree::Tree;
use crate::text::shell::{self, Script};
use crate::text::{Span, path};

/// Where people keep their checkouts, and how many parts such a checkout's path has at least.
const HOMES: [(&str, usize); 8] = [
    ("/Users/", 3),
    ("/home/", 3),
    ("/Volumes/", 3),
    ("/mnt/", 2),
    ("/root/", 2),
    ("~/", 2),
    ("/workspaces/", 2),
    ("/workspace", 1),
];

/// A check's script and folder, as they are meant for `tree`.
pub(super) fn in_tree(tree: &Tree, check: &Check) -> (String, PathBuf) {
    let top = top_of(&tree.root).unwrap_or(&tree.root);
    let mut finder = Finder { top, checkouts: Vec::new() };
    let folder = match check.folder.as_deref() {
        Some(folder) if folder.starts_with(['/', '~']) => match finder.checkout_in(folder, Use::Entered) {
            Some(length) => top.join(folder[length..].trim_start_matches('/')),
            None => on_this_machine(folder),
        },
        folder => tree.root.join(folder.unwrap_or_default()),
    };
    let text = &check.script;
    let mut script = String::new();
    let mut copied = 0;
    for span in absolute_paths(text) {
        let before = &text[..span.start];
        let is_entered =
            ["cd ", "pushd ", " -C "].iter().any(|lead| before.trim_end_matches(['"', '\'']).ends_with(lead));
        if let Some(length) =
            finder.checkout_in(&text[span], if is_entered { Use::Entered } else { Use::Named })
        {
            // The root may need quotes of its own, so those around it are closed and opened again.
            let open = shell::open_quote(before).map(String::from).unwrap_or_default();
            let root = top.to_string_lossy();
            let quoted = shell::quote(&root);
            let gap = if quoted == root { "" } else { &open };
            script.extend([&text[copied..span.start], gap, &quoted, gap]);
            copied = span.start + length;
        }
    }
    (script + &text[copied..], folder)
}

/// Not those that a search looks for.
fn absolute_paths(text: &str) -> Vec<Span> {
    let starts = text.match_indices(['/', '~']).map(|(at, _)| at).filter(|&at| {
        (at == 0 || text[..at].ends_with([' ', '\n', '=', '"', '\'', '(', ':', '<', '>']))
            && !text[at..].starts_with("//")
    });
    let span = |start: usize| {
        let ends: &[char] = match text[..start].chars().last() {
            Some('"' | '\'') => &['"', '\'', '\n', ':'],
            _ => &[' ', '\n', '"', '\'', ';', '&', '|', ')', ':', '<', '>'],
        };
        start..text[start..].find(ends).map_or(text.len(), |length| start + length)
    };
    let mut spans: Vec<Span> =
        starts.map(span).map(Span::from).filter(|span| !text[*span].starts_with("/dev/")).collect();
    spans.dedup_by(|next, earlier| next.start < earlier.end);
    let script = (!spans.is_empty()).then(|| Script::parse(text)).flatten().unwrap_or_default();
    for command in &script.commands {
        let at = command
            .invocation()
            .sought()
            .and_then(|sought| command.words.iter().position(|word| word == sought));
        if let Some(pattern) = at.and_then(|at| command.spans[at].as_ref()) {
            spans.retain(|span| !pattern.contains(&span.start));
        }
    }
    spans
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Entered,
    Named,
}

struct Finder<'t> {
    top: &'t Path,
    /// Those found so far, as the script writes them.
    checkouts: Vec<String>,
}

impl Finder<'_> {
    /// The length of the part of `written` that is a checkout of this repository.
    fn checkout_in(&mut self, written: &str, usage: Use) -> Option<usize> {
        let ends = written.match_indices('/').map(|(at, _)| at).chain([written.len()]).filter(|&end| end > 1);
        let prefixes: Vec<&str> =
            ends.map(|end| &written[..end]).filter(|prefix| !prefix.ends_with('/')).collect();
        let found = match prefixes.iter().rfind(|prefix| self.checkouts.iter().any(|known| known == *prefix))
        {
            Some(known) => known,
            None => prefixes
                .iter()
                .rfind(|prefix| self.is_a_checkout(&on_this_machine(prefix)))
                .or_else(|| self.on_another_machine(written, &prefixes, usage))?,
        };
        self.checkouts.push((*found).to_owned());
        Some(found.len())
    }

    fn is_a_checkout(&self, folder: &Path) -> bool {
        folder == self.top || (folder.join(".git").exists() && Git::at(self.top).shares_history_with(folder))
    }

    /// A folder that is not here is known by its name, or by holding what the tree holds.
    fn on_another_machine<'p, 'w>(
        &self,
        written: &str,
        prefixes: &'p [&'w str],
        usage: Use,
    ) -> Option<&'p &'w str> {
        let home = HOMES.into_iter().find(|(home, _)| written.starts_with(home)).map(|(_, parts)| parts);
        let is_entered = usage == Use::Entered && !written.starts_with("/tmp/");
        let least = home.or(is_entered.then_some(1))? - usize::from(written.starts_with('~'));
        let is_missing = |prefix: &&&str| !on_this_machine(prefix).exists() && !prefix.contains("/.");
        let candidates = || prefixes.iter().skip(least - 1).filter(is_missing);
        let name = Git::at(self.top).project_name();
        let holds_the_rest = |prefix: &&&str| {
            let rest = written[prefix.len()..].trim_matches('/');
            let known = if is_entered || !rest.contains('/') { rest } else { path::parent(rest) };
            !known.is_empty() && self.top.join(known).exists()
        };
        (candidates().find(|prefix| Some(path::file_name(prefix)) == name.as_deref()))
            .or_else(|| candidates().find(holds_the_rest))
            .or_else(|| candidates().next_back().filter(|_| is_entered))
    }
}

fn top_of(root: &Path) -> Option<&Path> {
    root.ancestors().find(|folder| folder.join(".git").exists())
}

fn on_this_machine(written: &str) -> PathBuf {
    let home = written.strip_prefix("~/").zip(std::env::home_dir());
    home.map_or_else(|| written.into(), |(rest, home)| home.join(rest))
}
