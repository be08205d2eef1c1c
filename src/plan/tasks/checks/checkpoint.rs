//! Units that ask for no change. Any doubt makes a unit an ordinary one, which needs a change.

use super::{recognition, wording};
use crate::plan::tasks::{Item, TaskPlan};
use crate::text::list::List;
use crate::text::prose;

/// With [`wording::LINKS`], all that a title says if it only asks for checks to be run.
const GATE_WORDS: List = List(
    "a, acceptance, again, an, any, build, builds, clean, cleanly, compiles, complete, criteria, e2e, entire, errors,
    execute, existing, exit, exits, fail, failing, fails, failures, final, fix, from, full, gate, gates, green,
    integration, issues, lint, linter, linting, local, locally, no, pass, passes, passing, project, quality, re,
    regressions, rerun, root, run, step, succeed, succeeds, suite, type, typecheck, checking, unit, validation,
    verification, warnings, whole, with, without",
);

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
            order.is_some_and(|order| wording::first_word(&order) == Some("run"))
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
            let is_runnable =
                |code: &str| recognition::is_command(code) || recognition::is_shell_script(code);
            let is_stated = || {
                self.checks_in(&Vec::from_iter(Some(item.block..outline.blocks[item.block].end))).are_stated()
            };
            return codes.all(is_runnable) && has_only_gate_words(&text) && is_stated();
        }
        let written = outline.slice(title);
        let marks = [": ", "Run ", "run "].into_iter().filter_map(|mark| written.split_once(mark));
        let mut unmarked =
            marks.filter_map(|(lead, rest)| Some(format!("{lead} {}", recognition::unmarked(rest)?.1)));
        names_a_gate(&text) || unmarked.any(|words| has_only_gate_words(&words.to_ascii_lowercase()))
    }
}

fn is_marked(title: &str) -> bool {
    const CONDITIONS: List = List("as needed, if any, if applicable, if necessary, if needed, if required");
    let head = title.split([':', '-', '–', '—', '(']).next().unwrap_or(title).trim_matches([' ', '*', '.']);
    let lead = List("checkpoint")
        .before(head.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' '));
    // In "Add a limit, and log it if needed", the condition is on one part alone.
    let conditional = CONDITIONS
        .before(title.trim_end_matches(['.', ')', '*']))
        .map(|lead| lead.trim_end_matches([' ', ',', '(']));
    title.trim_start_matches('*').starts_with("[verify]")
        || lead.is_some_and(|lead| has_only_gate_words(List("phase, poc").skip(lead)))
        || CONDITIONS.opens(prose::from_first_word(title))
        || conditional.is_some_and(|lead| {
            !lead.contains([',', ';']) && !lead.contains(". ") && !List("and, then").is_in(lead)
        })
}

/// "Run the full test suite", "Final verification"; but not "Tests" or "Validation", which may be to write.
fn names_a_gate(title: &str) -> bool {
    let opening = wording::first_word(title).unwrap_or_default();
    let says_to_check =
        List("final, rerun, run, verify").has(opening) || List("green, pass, passes").is_in(title);
    says_to_check && has_only_gate_words(title)
}

fn has_only_gate_words(text: &str) -> bool {
    // "Fix the build" and "Make it pass" ask for work.
    let is_an_order =
        matches!(wording::first_word(text), Some("fix" | "make")) && !text.contains("make sure");
    let is_a_gate_word = |word: &str| GATE_WORDS.has(word) || GATE_WORDS.has(&format!("{word}s"));
    !is_an_order
        && prose::words(text)
            .all(|word| is_a_gate_word(word) || wording::LINKS.has(word) || word.parse::<u32>().is_ok())
}
