//! Recognises what a template left behind: guidance for the author, and placeholders.

use super::fields::{self, Field};
use super::{clause::Clause, language};
use crate::text::outline::{BlockId, Outline};
use crate::text::pattern::Pattern;
use crate::text::{Span, prose};

/// Instructions to the author, which open with a verb or speak of the section itself.
static GUIDANCE: Pattern = Pattern::new(
    r"^(?:(?:document|record|capture|note|list|log|add|append) (?:(?:any|all|every|each|new|further|key|design|major) ){0,2}(?:unexpected|surprises|decisions?|significant|discoveries|findings|observations|entries)\b|(?:do not )?(?:document|record|capture) (?:[a-z-]+,? ){0,3}(?:decisions|discoveries|facts|outcomes|lessons|surprises) (?:[a-z]+ ){0,2}(?:here|as they|in this section|during (?:this plan|execution|implementation))\b|(?:each|every) (?:decision|entry) (?:here|below)|leave this (?:section|empty|blank|future)|see `+ for (?:\w+ )?(?:decisions|discoveries)\b|summari[sz]e\b|compare the result against|use a (?:check)?list (?:with|to)|this section (?:must|will|is|should|records|captures|tracks|lists)|provide concise evidence|explain in a few sentences|before marking the plan complete|(?:fill|populate|complete|update) (?:in|this|after|at|during|on|when|once|as)\b|(?:at|on|after) (?:completion|implementation)[^.,]*, (?:record|write|summari[sz]e|fill))",
);

static PLACEHOLDER: Pattern = Pattern::new(
    r"^(?:(?:none|nothing|n/a|tbd|tba|todo|pending|empty|not (?:yet )?(?:started|applicable|implemented|completed?)|in progress)\b(?: (?:yet|so far|recorded|noted|observed|encountered|at this|during|until|currently|implementation|completion|execution)\b|\s*(?:[.;:,()\]]|-\s|—|–|$))|(?:(?:this|section|final|further|more|outcomes?|and|retrospective|entries|decisions|discoveries|results|is|are) ){0,4}(?:to|will) be (?:filled|completed|written|updated|populated|recorded|added|appended|extended|documented|determined|captured|summari[sz]ed)\b|no (?:[a-z-]+ ){0,4}(?:yet|so far)\s*(?:$|[.;,)]|—)|no (?:\w+ )?(?:surprises|discoveries|decisions|outcomes?)\b|(?:implementation|work) (?:(?:has|is) )?not (?:yet )?(?:been )?(?:started|begun|executed)|(?:populated|filled(?: in)?) (?:after|as|at|during|on|once|upon|when)\b|updated (?:after|as|once|when) (?:each |the )?(?:milestones?|work|implementation)(?: \w+)?\.?$|待|(?:计划)?(?:尚?未(?:完成|开始)|执行中|进行中|刚开始)(?:。|$))",
);

/// Past this length a paragraph says more than its opening "Pending."
const LONGEST_PLACEHOLDER: usize = 320;

/// Whether a paragraph says nothing about this plan.
pub(super) fn is_filler(outline: &Outline<'_>, paragraph: BlockId) -> bool {
    let span = outline.blocks[paragraph].span;
    if span.iter().len() > LONGEST_PLACEHOLDER * 2 {
        return false;
    }
    let value = outline.label(span).and_then(|(name, value)| {
        let opens_an_entry = Field::named(&name).is_some_and(Field::opens_an_entry);
        (opens_an_entry || ["outcome", "status"].contains(&name.as_str())).then_some(value)
    });
    let is_labelled = value.is_some();
    let value = value.unwrap_or(span);
    if value.is_empty() {
        // A bare label is a blank to fill in, unless its value follows in another block.
        let is_whole_bullet =
            |item: BlockId| item + 1 == paragraph && outline.blocks[item].end == paragraph + 1;
        return is_labelled && outline.blocks[paragraph].parent.is_some_and(is_whole_bullet);
    }
    let whole = outline.prose(value);
    let whole = if whole.contains('_') { whole.replace('_', " ") } else { whole };
    let is_support = |(field, _): &(Field, Span)| matches!(field, Field::Evidence | Field::Rationale);
    let first_field = is_labelled.then(|| fields::find(&whole).find(is_support)).flatten();
    let text = whole[..first_field.map_or(whole.len(), |(_, label)| label.start)].trim();
    // After "Decision:", "record every…" is what was decided.
    is_placeholder(text) || (!is_labelled && is_guidance(text))
}

/// `text` is in lower case.
pub(super) fn is_placeholder(text: &str) -> bool {
    let words = prose::from_first_word(text);
    let is_short = || prose::one_line(words).len() <= LONGEST_PLACEHOLDER;
    words.is_empty()
        || is_enclosed(text, '<', '>')
        || is_enclosed(text, '[', ']')
        || is_enclosed(text, '（', '）')
        || is_note_to_author(text)
        || language::is_placeholder(words)
        || (PLACEHOLDER.find(words).is_some_and(|found| !is_about_the_product(words, found)) && is_short())
}

/// `text` is in lower case.
pub(super) fn is_guidance(text: &str) -> bool {
    let words = prose::from_first_word(text);
    language::is_guidance(words)
        || GUIDANCE.find(words).is_some_and(|found| !goes_on_as_a_statement(words, found))
}

/// In "log entries are lost" and "update in place fails", the opening is a subject and no order.
fn goes_on_as_a_statement(text: &str, opening: Span) -> bool {
    const VERBS: [&str; 12] =
        ["are", "is", "was", "were", "have", "has", "can", "cannot", "do", "don't", "aren't", "place"];
    !text.starts_with("this section") && VERBS.contains(&Clause::around(text, opening).next())
}

/// "No decisions are cached" and "TODO: parse dates" are about the product; "no decisions were needed" is not.
fn is_about_the_product(text: &str, opening: Span) -> bool {
    #[rustfmt::skip]
    const OF_WRITING: [&str; 14] = [
        "fill", "filled", "write", "written", "record", "summarize", "summarise", "complete", "completion",
        "update", "document", "here", "section", "after",
    ];
    #[rustfmt::skip]
    const OF_THE_LOG: [&str; 12] = [
        "yet", "far", "recorded", "made", "logged", "needed", "required", "available", "expected", "known",
        "claimed", "reported",
    ];
    if let Some(task) = text.strip_prefix("todo:") {
        return prose::words(task).count() > 2 && !prose::has_any(task, &OF_WRITING);
    }
    let is_about_decisions = text.starts_with("no ") && text[opening].ends_with("decisions");
    is_about_decisions && {
        let said = Clause::around(text, opening).after;
        said.first() == Some(&"are") && !said.iter().any(|word| OF_THE_LOG.contains(word))
    }
}

/// A label with no value or a placeholder, as in "Speed: TBD", or a state word set in code.
pub(super) fn is_blank_field(outline: &Outline<'_>, paragraph: BlockId) -> bool {
    let span = outline.blocks[paragraph].span;
    is_blank_value(outline.slice(outline.label(span).map_or(span, |(_, value)| value)))
}

pub(super) fn is_blank_value(value: &str) -> bool {
    const LONGEST_VALUE: usize = 40;
    value.len() <= LONGEST_VALUE && {
        let words = prose::lower_words(value, " ");
        // As a status, "active" says no more than "in progress".
        words.is_empty() || words == "active" || PLACEHOLDER.is_in(&words) || language::is_placeholder(&words)
    }
}

/// An aside such as "(Add more here as work proceeds.)"
fn is_note_to_author(text: &str) -> bool {
    const OPENINGS: [&str; 9] =
        ["add", "append", "extend", "fill", "record", "populate", "update", "write", "to be"];
    is_enclosed(text, '(', ')')
        && (prose::opens_with_any(prose::from_first_word(text), &OPENINGS)
            || prose::has_any(&prose::one_line(text), &["go here", "go below", "will be", "to be"])
            || language::is_foreign(text))
}

/// Whether one pair of brackets holds the whole text.
fn is_enclosed(text: &str, opening: char, closing: char) -> bool {
    let inside = text.trim_end_matches('.').strip_prefix(opening).and_then(|rest| rest.strip_suffix(closing));
    inside.is_some_and(|inside| {
        let mut brackets = inside.chars().filter(|&letter| letter == opening || letter == closing);
        brackets
            .try_fold(0_usize, |depth, it| if it == opening { Some(depth + 1) } else { depth.checked_sub(1) })
            .is_some()
    })
}
