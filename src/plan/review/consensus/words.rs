//! Finds the verdict words of one line, and tells a label from prose.

use super::tokens::{self, Pause, Token, around};
use super::vocabulary::*;
use super::{Context, Verdict};
use crate::plan::review::steps::StepId;
use crate::text::Span;

#[derive(Debug, Clone)]
pub(super) struct Word {
    pub verdict: Verdict,
    pub span: Span,
    pub role: Role,
    /// Its clause says nothing else, apart from naming steps.
    pub is_alone: bool,
    /// Its clause is the first of a sentence, or the value of a verdict's field.
    pub opens_a_sentence: bool,
    /// The steps that its clause names: by number, by rank, or by a word of their title.
    pub steps: Vec<StepId>,
    /// Its sentence says only that it goes for all steps, or for the rest.
    pub quantifier: Option<Quantifier>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Emphasised, or alone in a field or at the start of a sentence.
    Label,
    /// Alone after a phrase: "Add a cache: accept". It is a verdict only in a line that names steps.
    Tag,
    /// "2 REJECT"
    Count,
    /// Prose that speaks against a step, or an acceptance that is denied or hedged.
    Objection,
    /// Prose that may be about the code as well: "the import is rejected".
    Unclear,
}

/// "All five steps", "the rest".
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) struct Quantifier {
    pub is_rest: bool,
    pub count: Option<usize>,
    /// Without the word "step", it may be about anything that has just been named.
    pub says_step: bool,
}

struct Line<'l> {
    text: &'l str,
    tokens: Vec<Token<'l>>,
    context: &'l Context<'l>,
}

/// Leaves out what gives no verdict: titles, history, denials, legends, and what code does.
pub(super) fn find(text: &str, context: &Context<'_>) -> Vec<Word> {
    let lower = context.without_titles(text.to_ascii_lowercase());
    let line = Line { text, tokens: tokens::read(&lower), context };
    (0..line.tokens.len()).filter_map(|index| line.word_at(index)).collect()
}

/// The verdict of a word in lower case, and what follows its stem.
pub(super) fn stem(word: &str) -> Option<(Verdict, &str)> {
    STEMS.iter().find_map(|&(stem, verdict)| Some((verdict, word.strip_prefix(stem)?)))
}

impl Word {
    pub fn is_label(&self) -> bool {
        matches!(self.role, Role::Label | Role::Tag)
    }

    /// Whether it names no steps other than these.
    pub fn may_be_about(&self, steps: &[StepId]) -> bool {
        self.steps.is_empty() || self.steps.iter().any(|step| steps.contains(step))
    }
}

impl Line<'_> {
    fn word_at(&self, index: usize) -> Option<Word> {
        let token = &self.tokens[index];
        let is_criteria =
            token.word == "acceptance" && self.tokens.get(index + 1).is_none_or(|it| it.word != "of");
        let known = stem(token.word).filter(|_| !is_criteria);
        let is_protest = token.is(PROTESTS) || (token.word == "except" && token.pause == Pause::Sentence);
        if known.is_none() && !token.is(CHANGES) && !is_protest {
            return None;
        }
        let [before, after] = around(&self.tokens, index, Pause::Clause);
        let (verdict, ending) = known.unwrap_or((Verdict::Modify, ""));
        let is_denied = is_denied(verdict, &before);
        if (is_denied && verdict != Verdict::Accept) || self.is_withdrawn(index) {
            return None;
        }
        let clause = || before.iter().chain(&after);
        // "The requested modification is in" asks for none.
        let is_recalled =
            (token.is(CHANGES) || ending == "ication") && before.iter().any(|it| it.word == "the");
        let (is_alone, steps) =
            (!is_recalled && clause().all(|it| is_neutral(it)), self.steps_beside(&before, &after));
        let (span, first) = (token.span, index - before.len());
        let opens_a_sentence =
            self.tokens[first].pause == Pause::Sentence || self.tokens[first - 1].is(FIELDS);
        let word = |verdict, role| Word {
            verdict,
            span,
            role,
            is_alone,
            opens_a_sentence,
            steps: steps.clone(),
            quantifier: None,
        };
        let is_pointed = !steps.is_empty() || clause().any(|it| it.is(PARTS_OF_A_PLAN));
        let is_request = is_alone && clause().any(|it| it.is(NEEDS));
        let (lead, rest) = (&self.text[..token.span.start], &self.text[token.span.end..]);
        let is_closed = rest.trim_start_matches(['.', ':']).starts_with(['*', '_', ']', '`']);
        let is_set_off = lead.ends_with(['*', '_', '[', '`']) && is_closed;
        let is_name = (index > 0 && ["_", "."].contains(&token.gap))
            || rest.starts_with('(')
            || (token.is_in_code && !is_set_off);
        // Within a step's review, "this step" is that one. Any other that has no number may be an accepted one.
        let names_another =
            steps.is_empty() && clause().any(|it| it.word == "step") && !clause().any(|it| it.word == "this");
        let objection = verdict.max(if names_another { Verdict::Reject } else { Verdict::Modify });
        let is_shouted = !self.text[token.span].contains(char::is_lowercase);
        if is_name && is_shouted && verdict != Verdict::Accept && !is_pointed && !rest.starts_with(['_', '('])
        {
            return Some(word(verdict, Role::Unclear));
        }
        if is_protest || is_name {
            return (is_pointed && verdict != Verdict::Accept).then(|| word(objection, Role::Objection));
        }
        let is_emphasised = is_set_off || is_shouted;
        if known.is_none() && !is_request {
            return None;
        }
        if let Some(count) = self.count_of(index) {
            return (count > 0).then(|| word(verdict, Role::Count));
        }
        let is_label = (is_emphasised || is_alone) && LABEL_ENDINGS.contains(&ending);
        if !is_label || is_denied {
            let is_spoken = before.iter().take(4).any(|it| it.is(SPEAKERS));
            let role = match verdict {
                Verdict::Accept if !is_denied => return None,
                _ if !is_spoken && !is_emphasised && self.is_about_code(ending, &before, &after) => {
                    return None;
                }
                Verdict::Modify if !is_pointed && !is_emphasised => return None,
                _ if is_pointed || is_spoken || is_emphasised => Role::Objection,
                _ => Role::Unclear,
            };
            return Some(word(if verdict == Verdict::Modify { verdict } else { objection }, role));
        }
        if verdict == Verdict::Accept && self.is_hedged(index, &after) {
            return Some(word(Verdict::Modify, Role::Objection));
        }
        let asks_for_changes = after.first().is_some_and(|it| it.word == "with")
            && after.iter().take(4).take_while(|it| !it.is(NEGATIONS)).any(|it| it.is(CHANGES));
        let role = if is_emphasised || opens_a_sentence { Role::Label } else { Role::Tag };
        let verdict = if asks_for_changes { verdict.max(Verdict::Modify) } else { verdict };
        Some(Word { quantifier: self.quantifier(index), ..word(verdict, role) })
    }

    /// Struck out, replaced by the next word, one of three choices, or from an earlier round.
    fn is_withdrawn(&self, index: usize) -> bool {
        let token = &self.tokens[index];
        let [before, after] = around(&self.tokens, index, Pause::Sentence);
        let is_replaced = after.first().is_some_and(|it| tokens::is_arrow(it.gap) && stem(it.word).is_some())
            || (before.first().is_some_and(|it| it.word == "from")
                && after.first().is_some_and(|it| it.word == "to"));
        let choices = |side: &[&Token<'_>]| {
            let listed = side.iter().take_while(|it| it.is(&["or", "and"]) || stem(it.word).is_some());
            listed.filter(|it| stem(it.word).is_some()).count()
        };
        let is_past = |it: &Token<'_>| it.is(HISTORY) && (self.context.round > 1 || it.gap.ends_with('('));
        let is_earlier_round = |name: &Token<'_>, number: &Token<'_>| {
            name.word == "round" && number.number().is_some_and(|it| it < self.context.round as usize)
        };
        let lead: Vec<_> = before.iter().skip_while(|it| it.is(FIELDS) || it.is(&["a", "round"])).collect();
        let is_history = matches!(lead[..], [last, ..] if is_past(last))
            || matches!(lead[..], [number, name, ..] if is_earlier_round(name, number))
            || matches!(after[..], [joint, name, number, ..] if joint.word == "in" && is_earlier_round(name, number));
        let is_attached = token.pause == Pause::None || token.gap.contains(':') && !token.gap.contains(')');
        token.gap.ends_with("~~")
            || is_replaced
            || choices(&before) + choices(&after) >= 2
            || (is_history && is_attached && !after.iter().any(|it| it.is(UPHOLDS)))
    }

    /// "2 MODIFY", "MODIFY: 2", "Rejections: none"
    fn count_of(&self, index: usize) -> Option<usize> {
        let leading = index.checked_sub(1).filter(|_| self.tokens[index].pause == Pause::None);
        let ends_there =
            self.tokens.get(index + 2).is_none_or(|it| it.pause > Pause::None && it.number().is_none());
        let trailing = self.tokens.get(index + 1).filter(|it| ends_there && it.gap.contains([':', '(']));
        let amount = |it: &Token<'_>| if it.word == "none" { Some(0) } else { it.number() };
        let follows_all = |at: usize| at > 0 && (self.tokens[at - 1].is(ALL) || self.tokens[at - 1].is(REST));
        leading
            .filter(|&at| !follows_all(at))
            .and_then(|at| self.tokens[at].number())
            .or_else(|| amount(trailing?))
    }

    /// "It will reject empty rows", "empty rows are rejected".
    fn is_about_code(&self, ending: &str, before: &[&Token<'_>], after: &[&Token<'_>]) -> bool {
        let names_a_step = |it: &&Token<'_>| it.is(PARTS_OF_A_PLAN) || it.is(ORDINALS);
        let is_titled = |it: &&Token<'_>| self.context.step_with_word(it.word).is_some();
        if after.iter().take(3).any(names_a_step) || before.first().is_some_and(|it| it.word == "a") {
            return false;
        }
        match (ending, after.first()) {
            ("ed" | "ied", next) => {
                let says_how = before.first().is_some_and(|it| it.word == "are")
                    || next.is_some_and(|it| it.is(MANNERS));
                says_how
                    && !before.iter().any(|it| {
                        names_a_step(it)
                            || is_titled(it)
                            || it.is(ALL)
                            || it.is(REST)
                            || it.number().is_some()
                    })
            }
            ("s" | "ies", Some(_)) => !after.iter().take(2).any(is_titled),
            ("" | "y" | "e" | "ing" | "ying", Some(object)) => {
                let is_thing =
                    !object.is(DEFINITE) && !object.word.ends_with("ly") && object.number().is_none();
                // With no subject, as in "Should reject table drop", it is the reviewer who rejects.
                let has_subject = ending.ends_with("ing") || before.iter().any(|it| !is_neutral(it));
                is_thing && has_subject && !is_titled(object)
            }
            _ => false,
        }
    }

    fn is_hedged(&self, index: usize, clause: &[&Token<'_>]) -> bool {
        let [before, after] = around(&self.tokens, index, Pause::Phrase);
        let next = self.tokens.get(index + 1 + clause.len()).filter(|it| it.pause < Pause::Sentence);
        let runs_on = !clause.iter().all(|it| is_neutral(it));
        let is_question =
            self.text[self.tokens[index + clause.len()].span.end..].trim_start_matches('*').starts_with('?');
        // After a dash or a comma the reason follows, in which "if" may be about the code.
        before.iter().take_while(|it| it.word != "so").any(|it| it.is(HEDGES))
            || before.last().is_some_and(|it| it.is(CONDITIONS))
            || before.iter().take(2).chain(clause).chain(&next).any(|it| it.is(CONDITIONS))
            || (runs_on && after.iter().any(|it| it.is(HEDGES)))
            || after
                .windows(2)
                .any(|pair| pair[0].is(HEDGES) && (pair[1].is(CONDITIONS) || pair[1].is(NEGATIONS)))
            || is_question
    }

    fn quantifier(&self, index: usize) -> Option<Quantifier> {
        let ([before, _], [_, after]) =
            (around(&self.tokens, index, Pause::Sentence), around(&self.tokens, index, Pause::Clause));
        let words = || before.iter().chain(&after);
        let is_plain =
            words().all(|it| (is_neutral(it) || it.is(&["overall", "summary"])) && it.steps.is_empty());
        let count = words().find_map(|it| if it.word == "both" { Some(2) } else { it.number() });
        let (is_rest, says_step) =
            (words().any(|it| it.is(REST)), words().any(|it| it.is(&["step", "steps"])));
        (is_plain && (is_rest || words().any(|it| it.is(ALL)))).then_some(Quantifier {
            is_rest,
            count,
            says_step,
        })
    }

    /// What it acts on, else what it is said of.
    fn steps_beside(&self, before: &[&Token<'_>], after: &[&Token<'_>]) -> Vec<StepId> {
        let named = |token: &&Token<'_>| {
            let rank = ORDINALS.iter().zip(1..).find_map(|(word, id)| (*word == token.word).then_some(id));
            let step = rank.or_else(|| self.context.step_with_word(token.word));
            if token.steps.is_empty() { step.map(|id| vec![id]) } else { Some(token.steps.clone()) }
        };
        let side = |words: &[&Token<'_>], reach| {
            words.iter().take(reach).take_while(|it| stem(it.word).is_none() && !it.is(TURNS)).find_map(named)
        };
        side(after, 4).or_else(|| side(before, 6)).unwrap_or_default()
    }
}

/// `before` has the nearest word first. A negation reaches less far where it would excuse a rejection:
/// "no reason to reject", but "no way around rejecting".
fn is_denied(verdict: Verdict, before: &[&Token<'_>]) -> bool {
    let is_negation =
        |it: &&Token<'_>| it.is(NEGATIONS) || it.word.ends_with("n't") || it.word.ends_with("n’t");
    let mut lead = before.iter().take(4).take_while(|it| !it.is(TURNS));
    lead.position(is_negation).is_some_and(|at| {
        verdict == Verdict::Accept
            || at <= 1
            || before[0].is(&["to", "or"])
            || before[..at].iter().all(|it| is_neutral(it))
    })
}

fn is_neutral(token: &Token<'_>) -> bool {
    [NEUTRAL, FIELDS, ALL, REST, NEEDS, CHANGES].iter().any(|words| token.is(words))
        || token.number().is_some()
}
