//! Whether the change to a file is work, or only looks like it.

mod statements;

use std::collections::HashMap;

use statements::Statement;

use super::tokens::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Substance {
    Real,
    /// Only comments, docstrings, blank lines or an empty file.
    OnlyComments,
    /// Only functions that do nothing, or throw because they are not written yet.
    Stub,
    /// Only tests that are skipped.
    SkippedTest,
}

/// What the change from `old` to `new` amounts to. `None` stands for no such file.
pub fn of(file: &str, old: Option<&[u8]>, new: Option<&[u8]>) -> Substance {
    // With the same bytes, it is the mode that changed.
    let is_same_or_deleted = old == new || new.is_none();
    let [Ok(old), Ok(new)] = [old, new].map(|bytes| str::from_utf8(bytes.unwrap_or_default())) else {
        return Substance::Real;
    };
    let [old, new] = [old, new].map(crate::text::source::without_bom);
    if is_same_or_deleted {
        return Substance::Real;
    }
    let Some(language) = Language::of(file, new) else {
        let filled = |line: &&str| !line.trim().is_empty();
        let is_same = old.lines().filter(filled).eq(new.lines().filter(filled));
        return if is_same { Substance::OnlyComments } else { Substance::Real };
    };
    let [old, new] = [old, new].map(|text| statements::read(language, text));
    if old.iter().map(Statement::as_written).eq(new.iter().map(Statement::as_written)) {
        return Substance::OnlyComments;
    }
    let Some(added) = added(&old, &new) else { return Substance::Real };
    let is_skipped = skipped(&new);
    let work: Vec<&Statement<'_>> = added.iter().filter(|&&at| !is_skipped[at]).map(|&at| &new[at]).collect();
    if work.len() < added.len() && work.iter().all(|statement| statement.is_scaffolding()) {
        return Substance::SkippedTest;
    }
    let is_stub = |&at: &usize| new[at].is_placeholder() && at > 0 && new[at - 1].opens_function();
    let is_hollow = work.iter().all(|statement| statement.is_scaffolding() || statement.is_placeholder());
    let is_interface = || work.iter().any(|statement| statement.declares_an_interface());
    if is_hollow && added.iter().any(is_stub) && !is_interface() { Substance::Stub } else { Substance::Real }
}

/// The number of statements in a source file; 0 for a file of another kind.
pub fn size(file: &str, content: &[u8]) -> usize {
    let text = str::from_utf8(content).unwrap_or_default();
    Language::of(file, text).map_or(0, |language| statements::read(language, text).len())
}

/// The places in `new` of the statements that `old` lacks. `None` where real code was removed.
fn added(old: &[Statement<'_>], new: &[Statement<'_>]) -> Option<Vec<usize>> {
    // A common start and end settle which of two equal statements is the new one.
    let is_equal = |(old, new): &(&Statement<'_>, &Statement<'_>)| old.words == new.words;
    let start = old.iter().zip(new).take_while(is_equal).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_equal).count();
    let mut unmatched: HashMap<&[&str], (usize, &Statement<'_>)> = HashMap::new();
    for statement in &old[start..old.len() - end] {
        unmatched.entry(&statement.words).or_insert((0, statement)).0 += 1;
    }
    let is_new = |&at: &usize| match unmatched.get_mut(new[at].words.as_slice()) {
        Some((left @ 1.., _)) => {
            *left -= 1;
            false
        }
        _ => true,
    };
    let added = (start..new.len() - end).filter(is_new).collect();
    let is_kept = |&(left, statement): &(usize, &Statement<'_>)| {
        left == 0 || statement.is_placeholder() || statement.is_import()
    };
    unmatched.values().all(is_kept).then_some(added)
}

/// For each statement, whether it is part of a skipped test.
fn skipped(statements: &[Statement<'_>]) -> Vec<bool> {
    let mut is_skipped = Vec::with_capacity(statements.len());
    let mut skipped_depth = None;
    let mut is_marked = false;
    for (at, statement) in statements.iter().enumerate() {
        skipped_depth = skipped_depth.filter(|&depth| statement.depth > depth);
        let skips_itself =
            statement.opens_function() && statements.get(at + 1).is_some_and(Statement::calls_skip);
        is_marked |= statement.marks_a_skip() || skips_itself;
        is_skipped.push(is_marked || skipped_depth.is_some());
        if is_marked && !statement.is_attribute() {
            skipped_depth.get_or_insert(statement.depth);
            is_marked = false;
        }
    }
    is_skipped
}
