//! The files that a part of a plan names, and what it says will happen to each.

use indexmap::IndexSet;

use super::{Scope, TaskPlan};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{Span, prose};

#[derive(Debug, Clone)]
pub struct FileMention<'a> {
    pub path: &'a str,
    pub span: Span,
    pub intent: Intent,
    /// The paragraph or cell that names it.
    pub block: BlockId,
    /// Whether it stands in a `Files` field.
    pub is_in_field: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Creates,
    Changes,
    Deletes,
    /// In a `Files` field, with no word on what happens to it.
    Listed,
    Mentioned,
}

const VERBS: [(Intent, &[&str]); 4] = [
    (Intent::Creates, &["create", "created", "new", "write", "add", "added", "scaffold", "introduce"]),
    (
        Intent::Changes,
        &[
            "modify", "modified", "update", "updated", "edit", "edited", "change", "extend", "rewrite",
            "refactor",
        ],
    ),
    (Intent::Deletes, &["delete", "deleted", "remove", "removed", "rename", "move"]),
    (
        Intent::Mentioned,
        &[
            "reference",
            "read",
            "verify",
            "review",
            "inspect",
            "see",
            "unchanged",
            "no",
            "optional",
            "if",
            "maybe",
            "possibly",
        ],
    ),
];

impl<'a> TaskPlan<'a> {
    pub fn mentions(&self, scope: &Scope) -> Vec<FileMention<'a>> {
        let outline = &self.outline;
        let mut mentions = Vec::new();
        // The blocks before this one are the list under a `Files:` line.
        let mut field_end = 0;
        for id in scope.iter().cloned().flatten() {
            let block = &outline.blocks[id];
            if !matches!(block.kind, BlockKind::Paragraph | BlockKind::Cell | BlockKind::Heading { .. }) {
                continue;
            }
            let mut is_in_field = id < field_end;
            for line in outline.lines(id) {
                if let Some((name, _)) = outline.label(line).filter(|_| id >= field_end) {
                    is_in_field = prose::opens_with_any(&name, &["file", "files"]);
                }
                let mut clause_start = line.start;
                let paths = outline.paths(line);
                for (index, &(start, path)) in paths.iter().enumerate() {
                    let span = Span::from(start..start + path.len());
                    let clause_end = paths.get(index + 1).map_or(line.end, |next| next.0).max(span.end);
                    let clause = Span::from(clause_start.min(start)..clause_end);
                    let previous =
                        mentions.last().filter(|_| index > 0).map(|it: &FileMention<'_>| it.intent);
                    let stated = stated_intent(outline, clause, &span, previous);
                    let intent =
                        stated.unwrap_or(if is_in_field { Intent::Listed } else { Intent::Mentioned });
                    clause_start = span.end;
                    mentions.push(FileMention { path, span, intent, block: id, is_in_field });
                }
            }
            let list = outline
                .blocks
                .get(id + 1)
                .filter(|next| next.kind == BlockKind::List && next.parent == block.parent);
            if let Some(list) = list.filter(|_| is_in_field && id >= field_end) {
                // Boxes may follow the files in the same list.
                field_end =
                    (id + 1..list.end).find(|&item| outline.checkbox(item).is_some()).unwrap_or(list.end);
            }
        }
        mentions
    }

    /// Each path once, in order.
    pub fn files(&self, scope: &Scope) -> Vec<String> {
        let distinct: IndexSet<&str> = self.mentions(scope).into_iter().map(|mention| mention.path).collect();
        distinct.into_iter().map(str::to_owned).collect()
    }
}

/// Only a verb right before the path, or a note right after it, speaks of the file itself:
/// "Add a flag to `cli.rs`" does not create it.
fn stated_intent(
    outline: &Outline<'_>,
    clause: Span,
    path: &Span,
    previous: Option<Intent>,
) -> Option<Intent> {
    let of_word =
        |word: &str| VERBS.iter().find(|(_, verbs)| verbs.contains(&word)).map(|&(intent, _)| intent);
    let before = outline.prose((clause.start..path.start).into());
    let after = outline.prose((path.end..clause.end).into());
    let after = after.trim_start_matches(['`', ' ']);
    let note = after.strip_prefix('(').and_then(|note| prose::words(note.split(')').next()?).next());
    if let Some(intent) =
        note.filter(|word| !["add", "remove", "write", "move", "rename"].contains(word)).and_then(of_word)
    {
        return Some(intent);
    }
    if previous == Some(Intent::Deletes) && ["→", "->", "to"].contains(&before.trim_matches(['`', ' '])) {
        return Some(Intent::Creates);
    }
    // A note in parentheses belongs to the file before it.
    let mut words = prose::words(before.rsplit(')').next().filter(|_| previous.is_some()).unwrap_or(&before))
        .filter(|word| !["a", "an", "the", "file", "files"].contains(word))
        .collect::<Vec<_>>();
    if previous.is_some() && words.iter().all(|word| *word == "and") {
        return previous.filter(|_| !before.contains(['.', ';', ':', '(']));
    }
    let verb = words.pop()?;
    let is_negated = words
        .iter()
        .rev()
        .take(2)
        .any(|word| ["not", "t", "never", "no", "will", "should", "would", "to"].contains(word));
    // "Add `x.json` to .gitignore" adds a line, not a file.
    let is_entry = ["add", "added", "write"].contains(&verb)
        && prose::opens_with_any(after, &["to", "as", "in", "into", "entry", "entries"]);
    of_word(verb)
        .filter(|_| !is_negated && !is_entry && !before.trim_end_matches(['`', ' ']).ends_with(['.', ';']))
}
