//! What a change must not add to a file that cannot be left out of its commit.

use memchr::memmem;

use super::change::Change;
use super::split::Part;
use super::strays::{LARGEST_FILE, private_keys};
use crate::Project;
use crate::plan::list::Task;

/// How an issuer's tokens begin, and the least number of characters that follow.
const TOKENS: [(&str, usize); 10] = [
    ("AKIA", 16),
    ("ghp_", 36),
    ("gho_", 36),
    ("github_pat_", 60),
    ("glpat-", 20),
    ("sk-ant-", 80),
    ("sk-proj-", 80),
    ("sk_live_", 24),
    ("xoxb-", 40),
    ("npm_", 36),
];

/// What the change added to a file that cannot be left out, and that must not be committed.
pub fn objection(project: &Project, change: &Change, task: &Task) -> Option<String> {
    change.files.iter().find_map(|file| {
        let [old, new] = file.bytes().map(Option::unwrap_or_default);
        let is_named = task.changes(&file.path);
        let gained = |count: fn(&[u8]) -> usize| count(new) > count(old);
        let is_large = || project.path(&file.path).metadata().is_ok_and(|it| it.len() > LARGEST_FILE);
        // A key is made up for a test more often than it is real.
        let may_hold_keys = is_named && (file.touches_tests() || new.starts_with(b"-----BEGIN"));
        let fault = if gained(conflicts) && !(is_named && matches!(file.part, Part::Tests)) {
            "holds conflict markers"
        } else if !may_hold_keys && (gained(private_keys) || gained(tokens)) {
            "holds a private key or an access token"
        } else if file.sides.is_none() && !is_named && is_large() {
            "is over 20 MB"
        } else {
            return None;
        };
        Some(format!("{} {fault}, and cannot be committed so", file.path))
    })
}

fn conflicts(bytes: &[u8]) -> usize {
    let count = |marker: &[u8]| {
        memmem::find_iter(bytes, marker).filter(|&at| at == 0 || bytes[at - 1] == b'\n').count()
    };
    count(b"<<<<<<< ").min(count(b">>>>>>> "))
}

fn tokens(bytes: &[u8]) -> usize {
    let count = |&(start, least): &(&str, usize)| {
        let is_token = |&at: &usize| {
            let rest = &bytes[at + start.len()..];
            let is_part =
                |it: &&u8| it.is_ascii_alphanumeric() || (!start.starts_with("npm") && b"_-".contains(it));
            let body = &rest[..rest.iter().take(200).take_while(is_part).count()];
            // Documentation shows the form with a repeated letter, or says that it is an example.
            let is_varied = body.iter().collect::<std::collections::BTreeSet<_>>().len() > 8;
            let stands_alone = at == 0 || !bytes[at - 1].is_ascii_alphanumeric();
            stands_alone && body.len() >= least && is_varied && !body.ends_with(b"EXAMPLE")
        };
        memmem::find_iter(bytes, start).filter(is_token).count()
    };
    TOKENS.iter().map(count).sum()
}
