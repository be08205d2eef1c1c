//! Units that ask for no change. Any doubt makes a unit an ordinary one, which needs a change.

use super::{recognition, wording};
use crate::plan::tasks::verbs::from_verb;
use crate::plan::tasks::{Item, TaskPlan};
use crate::text::command::is_command;
use crate::text::{lexicon, prose};

impl TaskPlan<'_> {
    /// Whether a unit is plainly a checkpoint, which is done without a change when its checks pass: it is only
    /// commands, or is marked as a checkpoint or as "if needed".
    pub fn is_checkpoint(&self, unit: usize) -> bool {
        let unit = &self.units[unit];
        let title = self.title_of(unit).to_ascii_lowercase();
        let mut boxes = unit.boxes.iter().map(|&index| &self.items[index]).filter(|item| !item.is_manual);
        let writes = |item: &Item| wording::asks_to_write(&self.outline.prose(item.title));
        // "Local quality check" could be one to write, unless its `Do:` field says to run it.
        let is_told_to_run = || {
            let order = self.field(unit, &["do"]).map(|value| self.outline.prose(value));
            order.is_some_and(|order| lexicon::Run.opens(from_verb(&order)))
        };
        is_marked(&title)
            || (has_only_gate_words(&title) && is_told_to_run() && self.field(unit, &["files"]).is_none())
            || match unit.item {
                Some(_) => boxes.all(|item| self.only_checks(item)),
                None => names_a_gate(&title) && !boxes.any(writes),
            }
    }

    fn only_checks(&self, item: &Item) -> bool {
        let outline = &self.outline;
        let first_line = outline.lines(item.block + 1).next().map_or(item.title.end, |line| line.end);
        let title = crate::text::Span::from(item.title.start..first_line.max(item.title.start));
        let text = outline.prose(title);
        let mut codes = outline.code_spans(title).map(|code| outline.slice(code)).peekable();
        if codes.peek().is_some() {
            let is_runnable = |code: &str| is_command(code) || recognition::is_shell_script(code);
            return codes.all(is_runnable)
                && has_only_gate_words(&text)
                && self.checks_of_box(item).are_stated();
        }
        let unmarked = || recognition::unmarked(outline.slice(title));
        names_a_gate(&text)
            || unmarked().is_some_and(|(lead, _, rest)| has_only_gate_words(&format!("{lead} {rest}")))
    }
}

fn is_marked(title: &str) -> bool {
    let head = prose::first_clause(title)
        .trim_end_matches(|letter: char| letter.is_ascii_digit() || " *-".contains(letter));
    // In "Add a limit, and log it if needed", the condition is on one part alone.
    let conditional = lexicon::IfNeeded.before(title.trim_end_matches(['.', ')', '*']));
    title.trim_start_matches('*').starts_with("[verify]")
        || lexicon::Checkpoint.before(head).is_some_and(has_only_gate_words)
        || lexicon::IfNeeded.opens(prose::from_first_word(title))
        || conditional.is_some_and(|lead| prose::clauses(lead).count() == 1 && !lexicon::AndThen.is_in(lead))
}

/// "Run the full test suite", "Final verification"; but not "Tests" or "Validation", which may be to write.
fn names_a_gate(title: &str) -> bool {
    (lexicon::GateVerb.opens(from_verb(title)) || lexicon::Passing.is_in(title)) && has_only_gate_words(title)
}

fn has_only_gate_words(text: &str) -> bool {
    // "Fix the build" and "Make it pass" ask for work.
    let is_an_order = lexicon::MakePass.opens(from_verb(text)) && !lexicon::Passing.opens(from_verb(text));
    let is_a_gate_word = |word: &str| lexicon::GateWord.is(word) || lexicon::VerdictLink.is(word);
    !is_an_order && prose::words(text).all(is_a_gate_word)
}
