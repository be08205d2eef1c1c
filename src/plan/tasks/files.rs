//! The files that a part of a plan names, and what it says will happen to each.

use indexmap::IndexSet;

use super::verbs::Verb;
use super::{Scope, TaskPlan};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::prose::{self, Clause};
use crate::text::{Span, lexicon};

#[derive(Debug, Clone)]
pub struct FileMention<'a> {
    pub path: &'a str,
    pub span: Span,
    /// By the words right beside it. Its [claim](super::Claim) goes by the whole instruction.
    pub act: Act,
    /// The paragraph or cell that names it.
    pub block: BlockId,
    /// Whether it stands in a `Files` field.
    pub is_in_field: bool,
}

/// What a task does to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Act {
    Creates,
    /// "Create the model in `app.py`": the file may be new or not, but is there afterwards.
    Writes,
    /// "Fix the check in `app.py`".
    WorksOn,
    Changes,
    Deletes,
    /// In a `Files` field, with no word on what happens to it.
    Listed,
    Mentions,
}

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
                    is_in_field = lexicon::FilesLabel.opens(&name);
                }
                let mut clause_start = line.start;
                let paths = outline.paths(line);
                for (index, &(start, path)) in paths.iter().enumerate() {
                    let span = Span::from(start..start + path.len());
                    let clause_end = paths.get(index + 1).map_or(line.end, |next| next.0).max(span.end);
                    let clause = Span::from(clause_start.min(start)..clause_end);
                    let previous = mentions.last().filter(|_| index > 0).map(|it: &FileMention<'_>| it.act);
                    let stated = stated_act(outline, clause, &span, previous);
                    let act = stated.unwrap_or(if is_in_field { Act::Listed } else { Act::Mentions });
                    clause_start = span.end;
                    mentions.push(FileMention { path, span, act, block: id, is_in_field });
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
fn stated_act(outline: &Outline<'_>, clause: Span, path: &Span, previous: Option<Act>) -> Option<Act> {
    let of_word = |word: &str| match Verb::of(word) {
        Some(Verb::Create | Verb::Add | Verb::Write) => Some(Act::Creates),
        Some(Verb::Edit) => Some(Act::Changes),
        Some(Verb::Remove | Verb::Move) => Some(Act::Deletes),
        _ if lexicon::New.is(word) => Some(Act::Creates),
        _ => lexicon::LeftAlone.is(word).then_some(Act::Mentions),
    };
    let before = outline.prose((clause.start..path.start).into());
    let after = outline.prose((path.end..clause.end).into());
    let after = after.trim_start_matches(['`', ' ']);
    // In "(add a flag)" and "(remove the loop)", the verb is about what the file holds.
    let note =
        after.strip_prefix('(').map(prose::first_clause).filter(|note| !lexicon::OfContents.opens(note));
    if let Some(act) = note.and_then(|note| of_word(prose::words(note).next()?)) {
        return Some(act);
    } else if previous == Some(Act::Deletes) && lexicon::Successor.is(before.trim_matches(['`', ' '])) {
        return Some(Act::Creates);
    }
    // A note in parentheses belongs to the file before it.
    let own = before.rsplit(')').next().filter(|_| previous.is_some()).unwrap_or(&before);
    let word =
        prose::word_spans(own).rfind(|&word| !lexicon::Filler.is(&own[word]) && !lexicon::And.is(&own[word]));
    let Some(word) = word else {
        return previous.filter(|_| !before.contains(['.', ';', ':', '(']));
    };
    let is_ordered = !Clause::around(own, word).follows(lexicon::NoOrder, 2);
    // "Add `x.json` to .gitignore" adds a line, not a file.
    let is_entry =
        matches!(Verb::of(&own[word]), Some(Verb::Add | Verb::Write)) && lexicon::AsEntry.opens(after);
    of_word(&own[word])
        .filter(|_| is_ordered && !is_entry && !own.trim_end_matches(['`', ' ']).ends_with(['.', ';']))
}
