//! Reads each verdict word of a line in its clause: is it a label, a count, an objection, or about the code?

use super::{Quantifier, Role, VERDICTS, Word, is_verdict};
use crate::plan::review::consensus::{Context, Verdict, numbers};
use crate::plan::review::steps::StepId;
use crate::text::lexicon::{self, Meaning};
use crate::text::prose::{self, Clause};
use crate::text::{Span, order::OrderBy};

/// How far a sentence is followed from a word, in characters. It keeps the time linear.
const REACH: usize = 200;

/// Leaves out what gives no verdict: titles, history, denials, legends, and what code does.
pub fn find(text: &str, context: &Context<'_>) -> Vec<Word> {
    let mut plain = context.without_titles(text);
    let signs = [lexicon::ChangeRequest, lexicon::Protest, lexicon::OnlyIf].map(|it| (it, Verdict::Modify));
    let find =
        |(meaning, verdict): (Meaning, _)| meaning.find_all(&plain).map(move |it| (it, meaning, verdict));
    let mut found: Vec<_> = VERDICTS.into_iter().chain(signs).flat_map(find).collect();
    if found.is_empty() {
        return Vec::new();
    }
    found.order_by(|(span, ..)| span.start);
    found.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    // Each mark becomes one of the same length that ends a clause, unless it is part of "steps 1, 2".
    plain = plain.replace(['→', '⇒', '➜', '➡', '•', '✅', '❌'], "—").replace(['=', '>'], ":");
    plain = plain.replace('·', "| ").replace(['/', '~'], ",");
    let references: Vec<_> = numbers::located(text).collect();
    for (_, span) in &references {
        let words: Vec<u8> =
            plain[*span].bytes().map(|it| if it.is_ascii_alphanumeric() { it } else { b' ' }).collect();
        plain.replace_range(*span, &String::from_utf8_lossy(&words));
    }
    let code_marks = text.match_indices('`').map(|(at, _)| at).collect();
    let line = Line { text, plain: &plain, references, code_marks, context };
    (0..found.len())
        .filter(|&index| !line.is_passed_over(&found, index))
        .filter_map(|index| line.read(found[index]))
        .collect()
}

/// A phrase that may give a verdict: its place, its meaning, and that verdict.
type Found = (Span, Meaning, Verdict);

struct Line<'l> {
    text: &'l str,
    /// The text without titles, and with plain marks. Its offsets are the same.
    plain: &'l str,
    references: Vec<(Vec<StepId>, Span)>,
    code_marks: Vec<usize>,
    context: &'l Context<'l>,
}

impl Line<'_> {
    fn read(&self, (span, meaning, verdict): Found) -> Option<Word> {
        let (clause, written, sentence) =
            (Clause::around(self.plain, span), &self.text[span], self.sentence(span));
        let has = |meaning: Meaning| meaning.is_in(clause.before) || meaning.is_in(clause.after);
        // A denial reaches less far where it would excuse a rejection: "no way around rejecting".
        let reach =
            if verdict == Verdict::Accept || lexicon::DenialBridge.ends(clause.before) { 4 } else { 2 };
        let is_denied = clause.follows(lexicon::Denial, reach) || clause.follows(lexicon::Withdrawal, reach);
        if (is_denied && verdict != Verdict::Accept) || self.is_history(sentence) {
            return None;
        }
        let earlier_clauses = &sentence[0][..sentence[0].rfind(clause.before).unwrap_or_default()];
        let word = Word {
            verdict,
            span,
            role: Role::Unclear,
            is_alone: is_filler(clause.before) && is_filler(clause.after),
            opens_a_sentence: prose::words(earlier_clauses)
                .last()
                .is_none_or(|it| lexicon::VerdictField.is(it)),
            steps: self.steps_beside(clause),
            quantifier: None,
        };
        let is_pointed = !word.steps.is_empty() || has(lexicon::PartOfAPlan);
        // Within a step's review, "this step" is that one. Any other that has no number may be an accepted one.
        let names_another = word.steps.is_empty() && has(lexicon::Step) && !has(lexicon::ThisStep);
        let objection = verdict.max(if names_another { Verdict::Reject } else { Verdict::Modify });

        let (lead, rest) = (&self.text[..span.start], &self.text[span.end..]);
        let closing = rest.trim_start_matches(['.', ':']);
        let is_set_off = [('*', '*'), ('_', '_'), ('`', '`'), ('[', ']')]
            .iter()
            .any(|&(open, close)| lead.ends_with(open) && closing.starts_with(close));
        let is_shouted = !written.contains(char::is_lowercase);
        let is_in_code = self.code_marks.partition_point(|&at| at < span.start) % 2 == 1;
        // "`queue.reject()`" is a name, and "a mistake" may be anyone's: only a step beside them makes them a verdict.
        if !is_set_off && is_in_code || [lexicon::Protest, lexicon::OnlyIf].contains(&meaning) {
            let is_own =
                word.is_alone && self.count_of(span, clause) != Some(0) || meaning == lexicon::OnlyIf;
            let stands = verdict != Verdict::Accept && (is_pointed || (is_shouted || is_own) && !is_in_code);
            return stands.then_some(Word { verdict: objection, role: Role::Objection, ..word });
        }
        if let Some(count) = self.count_of(span, clause) {
            return (count > 0).then_some(Word { role: Role::Count, ..word });
        }
        let is_emphasised = is_set_off || is_shouted;
        let forms =
            [lexicon::VerdictVerb, lexicon::VerdictParticiple, lexicon::VerdictNoun, lexicon::ChangeRequest];
        if is_denied || !(is_emphasised || word.is_alone) || !forms.iter().any(|form| form.is(written)) {
            let is_meant = is_emphasised || clause.follows(lexicon::Reviewer, 4);
            let role = match verdict {
                Verdict::Accept if !is_denied => return None,
                Verdict::Modify if meaning == lexicon::ChangeRequest || !(is_pointed || is_emphasised) => {
                    return None;
                }
                _ if !is_meant && self.is_about_code(written, clause) => return None,
                _ if is_pointed || is_meant => Role::Objection,
                _ => Role::Unclear,
            };
            return Some(Word {
                verdict: if verdict == Verdict::Modify { verdict } else { objection },
                role,
                ..word
            });
        }
        if verdict == Verdict::Accept && is_hedged(clause, sentence) {
            return Some(Word { verdict: Verdict::Modify, role: Role::Objection, ..word });
        }
        let asks_for_changes =
            lexicon::WithChanges.opens(clause.after) && !lexicon::Denial.is_in(clause.after);
        Some(Word {
            verdict: if asks_for_changes { verdict.max(Verdict::Modify) } else { verdict },
            role: if is_emphasised || word.opens_a_sentence { Role::Label } else { Role::Tag },
            quantifier: self.quantifier([sentence[0], clause.after]),
            ..word
        })
    }

    /// Its sentence, before it and after it.
    fn sentence(&self, span: Span) -> [&str; 2] {
        let up_to_it = prose::last_sentence(prose::last_chars(&self.plain[..span.end], REACH));
        let after = prose::first_sentence(prose::first_chars(&self.plain[span.end..], REACH));
        [up_to_it.strip_suffix(&self.plain[span]).unwrap_or_default(), after]
    }

    /// Struck out, replaced as in "MODIFY → ACCEPT", or one of the choices in "ACCEPT, MODIFY or REJECT".
    fn is_passed_over(&self, found: &[Found], index: usize) -> bool {
        let gap = |at: usize| {
            self.text.get(found.get(at)?.0.end..found.get(at + 1)?.0.start).filter(|it| it.len() < 16)
        };
        let is_listed = |at| {
            gap(at).is_some_and(|it| {
                prose::words(it).all(|word| lexicon::ListJoint.is(word)) && !it.contains('.')
            })
        };
        let is_arrow =
            |gap: &str| gap.contains(['→', '⇒', '➜', '➡', '>']) && prose::words(gap).next().is_none();
        self.text[..found[index].0.start].ends_with("~~")
            || gap(index).is_some_and(is_arrow)
            || (index.saturating_sub(2)..=index).any(|first| is_listed(first) && is_listed(first + 1))
    }

    /// "Previous verdict: MODIFY", "(was MODIFY)", "Round 1: REJECT".
    fn is_history(&self, [lead, rest]: [&str; 2]) -> bool {
        let lead = lead.trim_end_matches([' ', '*', '`', ':']);
        let lead = lexicon::VerdictField.before(lead).unwrap_or(lead).trim_end();
        let is_past = |round: &str| {
            prose::words(round).find_map(numbers::count).is_some_and(|it| it < self.context.round as usize)
        };
        let is_earlier =
            lexicon::Earlier.before(lead).is_some_and(|it| self.context.round > 1 || it.ends_with('('))
                || lexicon::Round.before(lead).is_some_and(|it| is_past(&lead[it.len()..]));
        is_earlier && !lexicon::Upholding.is_in(rest)
    }

    /// "2 MODIFY", "MODIFY: 2", "Rejections: none"
    fn count_of(&self, span: Span, clause: Clause<'_>) -> Option<usize> {
        let is_a_count =
            |it: &&str| self.reference_at(it).is_none() && !lexicon::Everyone.is_in(clause.before);
        let leading = prose::words(clause.before).last().filter(|_| !lexicon::TheRest.is_in(clause.before));
        let value = self.plain[span.end..]
            .trim_start_matches([' ', '*'])
            .strip_prefix([':', '('])
            .unwrap_or_default();
        // "ACCEPT: 1, 3" and "ACCEPT: #2" list steps.
        let mut values =
            prose::clauses(prose::first_chars(value, REACH)).map(|it| it.trim_matches([' ', '*']));
        let trailing = values.next().filter(|_| values.next().and_then(numbers::count).is_none());
        let amount = |it: &str| if lexicon::NothingToSay.is(it) { Some(0) } else { numbers::count(it) };
        leading.into_iter().chain(trailing).filter(is_a_count).find_map(amount)
    }

    /// "It will reject empty rows", "empty rows are rejected". With no subject, it is the reviewer who rejects.
    fn is_about_code(&self, written: &str, clause: Clause<'_>) -> bool {
        let is_a_step = |word: &str| lexicon::PartOfAPlan.is(word) || self.steps_named_by(word).is_some();
        if prose::words(clause.after).take(3).any(is_a_step) {
            return false;
        }
        if lexicon::VerdictParticiple.is(written) {
            let is_counted =
                |it| lexicon::Everyone.is(it) || lexicon::TheRest.is(it) || numbers::count(it).is_some();
            return (lexicon::PluralCopula.ends(clause.before) || lexicon::Manner.opens(clause.after))
                && !prose::words(clause.before).any(|word| is_a_step(word) || is_counted(word));
        }
        let subject = lexicon::HelperVerb.find(clause.before).map_or("", |it| &clause.before[..it.start]);
        let has_subject = match lexicon::VerdictVerb.is(written) {
            true => {
                !is_filler(lexicon::Auxiliary.skip(lexicon::Perhaps.skip(subject)))
                    && clause.follows(lexicon::HelperVerb, 2)
            }
            // "Rejecting per row is right"
            false => !is_filler(clause.before) || lexicon::Copula.is_in(clause.after),
        };
        let is_a_thing =
            has_subject && !lexicon::DefiniteObject.opens(clause.after) && !lexicon::VerdictNoun.is(written);
        !clause.after.is_empty() && (is_a_thing || lexicon::VerdictThirdPerson.is(written))
    }

    fn quantifier(&self, sentence: [&str; 2]) -> Option<Quantifier> {
        let words = || sentence.into_iter().flat_map(prose::words);
        let has = |meaning: Meaning| words().any(|word| meaning.is(word));
        let is_plain = |word| is_filler(word) && self.reference_at(word).is_none();
        let count = words().find_map(|word| numbers::count(word).or(lexicon::Both.is(word).then_some(2)));
        let all = Quantifier { is_rest: has(lexicon::TheRest), count, says_step: has(lexicon::Step) };
        ((all.is_rest || has(lexicon::Everyone)) && words().all(is_plain)).then_some(all)
    }

    /// What it acts on, else what it is said of.
    fn steps_beside(&self, clause: Clause<'_>) -> Vec<StepId> {
        let is_near = |word: &&str| {
            self.reference_at(word).is_some() || !(is_verdict(word) || lexicon::Joiner.is(word))
        };
        let after = prose::words(clause.after).take(4).take_while(is_near);
        let before = prose::words(clause.before).rev().take(6).take_while(is_near);
        after.chain(before).find_map(|word| self.steps_named_by(word)).unwrap_or_default()
    }

    fn steps_named_by(&self, word: &str) -> Option<Vec<StepId>> {
        self.reference_at(word).map(<[StepId]>::to_vec).or_else(|| Some(vec![self.context.step_meant(word)?]))
    }

    /// The steps of the reference to which a word of `plain` belongs.
    fn reference_at(&self, word: &str) -> Option<&[StepId]> {
        let at = self.plain.substr_range(word)?.start;
        let (steps, span) =
            self.references.get(self.references.partition_point(|(_, span)| span.end <= at))?;
        (span.start <= at).then_some(steps)
    }
}

/// "ACCEPT if…", "I would accept", "Accepted, but not…", "ACCEPT?"
fn is_hedged(clause: Clause<'_>, [lead, rest]: [&str; 2]) -> bool {
    const PHRASE_MARKS: [char; 5] = [':', ';', '—', '–', '|'];
    let phrase = prose::from_first_word(lead.rsplit(PHRASE_MARKS).next().unwrap_or(lead));
    let own = lexicon::Therefore.find_all(phrase).last().map_or(phrase, |it| &phrase[it.end..]);
    let later = &rest[prose::first_clause(rest).len()..];
    // After a dash or a comma the reason follows, in which "if" may be about the code.
    let next = prose::from_first_word(later);
    let turn = lexicon::Qualm.after(next).map(prose::from_first_word);
    lexicon::Qualm.is_in(own)
        || [phrase, next].into_iter().chain(turn).any(|it| lexicon::Proviso.opens(it))
        || clause.follows(lexicon::Proviso, 2)
        || lexicon::Proviso.is_in(clause.after)
        || turn.is_some_and(|it| lexicon::Denial.opens(it))
        || (!is_filler(clause.after) && rest.split(PHRASE_MARKS).take(1).any(|it| lexicon::Qualm.is_in(it)))
        || later.starts_with('?')
        || later.starts_with(':') && lexicon::NotSo.opens(next)
}

/// Whether it neither narrows a verdict down nor qualifies it.
fn is_filler(text: &str) -> bool {
    let meanings = [lexicon::VerdictFiller, lexicon::VerdictField, lexicon::Everyone, lexicon::TheRest];
    prose::words(text).all(|word| meanings.iter().any(|it| it.is(word)) || numbers::count(word).is_some())
}
