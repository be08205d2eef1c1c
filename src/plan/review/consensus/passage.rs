//! The review of one step, or of several at once, from its headline to its end.

use super::headline::{Form, Headline};
use super::lines::{BODY, Kind, Line};
use super::words::{Role, Word};
use super::{Note, Verdict, notes, numbers};
use crate::text::lexicon;

pub(super) struct Passage {
    pub headline: Headline,
    pub opening: Line,
    pub title: String,
    pub verdicts: Vec<Verdict>,
    /// The first is what the opening says besides.
    pub notes: Vec<Note>,
}

impl Passage {
    /// Takes its verdicts out of `words`. `inherited` is that of the group in which it stands.
    pub fn open(headline: Headline, line: &Line, words: &mut Vec<Word>, inherited: Option<Verdict>) -> Self {
        let has_label = inherited.is_some() || words.iter().any(|word| word.role == Role::Label);
        let role = if has_label { Role::Label } else { Role::Tag };
        let own = Vec::from_iter(
            words.extract_if(.., |word| word.role == role && word.may_be_about(&headline.steps)),
        );
        let (title, remark) = headline.title_and_remark(line, own.first());
        let verdicts = own.iter().map(|word| word.verdict).chain(inherited).collect();
        Self { headline, opening: line.clone(), title, verdicts, notes: vec![Note::prose(remark)] }
    }

    /// Takes its verdict out of `words`, if it has none yet.
    pub fn add(&mut self, line: &Line, words: &mut Vec<Word>) {
        let steps = &self.headline.steps;
        // A range may only announce its steps, so that what follows is about one of them.
        let is_for_all = |word: &Word| match word.quantifier {
            Some(all) => !all.is_rest && all.count.is_none_or(|count| count == steps.len()),
            None => {
                word.role == Role::Label
                    && word.opens_a_sentence
                    && word.steps.is_empty()
                    && line.ordinal.is_none()
            }
        };
        let is_own = |word: &Word| match steps.len() {
            1 => word.role == Role::Label && word.may_be_about(steps),
            _ => is_for_all(word),
        };
        let taken =
            words.iter().position(is_own).filter(|_| line.kind == Kind::Own && self.verdicts.is_empty());
        let taken = taken.map(|index| words.remove(index));
        self.verdicts.extend(taken.as_ref().map(|word| word.verdict));
        let text = match taken.filter(|word| word.is_alone) {
            Some(word) => notes::joined(notes::around(&line.text, &word)),
            None => notes::reason(&line.text).unwrap_or(&line.text).to_owned(),
        };
        if !notes::is_verdict_field(&text) {
            self.notes.push(Note { text, is_aside: matches!(line.kind, Kind::Quote | Kind::Code) });
        }
    }

    /// "Steps 1–5" with no verdict.
    pub fn is_announcement(&self) -> bool {
        self.headline.steps.len() > 1 && self.verdicts.is_empty()
    }

    pub fn encloses(&self, line: &Line) -> bool {
        line.rank > self.opening.rank
    }

    pub fn is_ended_by(&self, line: &Line) -> bool {
        let (text, is_accepted) = (&line.text, self.verdicts == [Verdict::Accept]);
        let is_summary = notes::opens_with(text, lexicon::ReviewSummary);
        if !self.encloses(line) && (line.is_heading() || self.opening.rank > BODY) {
            // What belongs to an item is often not indented under it.
            let is_verdict = notes::is_verdict_field(text.split(':').next().unwrap_or(text));
            let is_under_its_number = self.opening.ordinal.is_some() && line.rank == BODY && !is_summary;
            let goes_on = self.verdicts.is_empty() && (is_verdict || is_under_its_number);
            return !(goes_on && self.opening.rank <= line.rank + 1 || notes::reason(text).is_some());
        } else if line.rank > BODY || line.kind != Kind::Own || self.verdicts.is_empty() {
            return is_summary && self.is_announcement();
        }
        let has_a_request = self.notes.iter().any(|note| notes::has_words(&note.text));
        let names_another = || numbers::mentioned(text).iter().any(|id| !self.headline.steps.contains(id));
        (is_summary || notes::opens_with(text, lexicon::PlanWide)) && (is_accepted || has_a_request)
            || is_accepted && !self.encloses(line) && names_another()
    }

    /// Within one step's review, other steps are mentioned and requests are numbered.
    pub fn gives_way_to(&self, next: &Headline, line: &Line, words: &[Word]) -> bool {
        let (has_label, is_sibling) = (words.iter().any(Word::is_label), !self.encloses(line));
        match next.form {
            _ if self.is_announcement() => true,
            Form::Named => has_label || line.rank <= BODY || is_sibling,
            Form::Numbered => is_sibling && self.headline.form != Form::Named,
            Form::Sentence if words.iter().any(|word| word.is_label() && word.steps == next.steps) => true,
            Form::Sentence if self.verdicts.is_empty() => is_sibling && self.headline.form == Form::Sentence,
            Form::Sentence => is_sibling && has_label,
        }
    }
}
