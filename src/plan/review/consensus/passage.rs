//! The review of one step, or of several at once, from its headline to its end.

use std::rc::Rc;

use super::headline::{Form, Headline};
use super::line::{Kind, Line, Place};
use super::words::{Role, Word};
use super::{Note, Verdict, notes, numbers};
use crate::text::{lexicon, prose};

pub(super) struct Passage {
    pub headline: Headline,
    pub place: Place,
    pub title: String,
    pub verdicts: Vec<Verdict>,
    pub notes: Vec<Note>,
    /// Its lines as they were written, in case it turns out to be no review of a step.
    pub lines: Vec<Line>,
    /// The verdict words that were not taken as its verdict, each with its line.
    pub loose: Vec<(Word, Rc<str>)>,
}

impl Passage {
    /// `inherited` is the verdict of the group in which it stands.
    pub fn open(headline: Headline, line: &Line, words: Vec<Word>, inherited: Option<Verdict>) -> Self {
        let has_label = inherited.is_some() || words.iter().any(|word| word.role == Role::Label);
        let is_own = |word: &Word| {
            (word.role == Role::Label || (word.role == Role::Tag && !has_label))
                && word.may_be_about(&headline.steps)
        };
        let (own, loose): (Vec<Word>, Vec<Word>) = words.into_iter().partition(is_own);
        let (title, remark) = headline.title_and_remark(&line.text, own.first(), line.place);
        let verdicts =
            own.iter().map(|word| word.verdict).chain(inherited.filter(|_| own.is_empty())).collect();
        let text: Rc<str> = line.text.as_str().into();
        let loose = loose.into_iter().map(|word| (word, text.clone())).collect();
        let notes = Vec::from_iter(notes::has_words(&remark).then(|| Note::prose(remark)));
        Self { headline, place: line.place, title, verdicts, notes, lines: vec![line.clone()], loose }
    }

    pub fn add(&mut self, line: &Line, words: Vec<Word>) {
        let (text, mut taken) = (&Rc::<str>::from(line.text.as_str()), None);
        for word in words {
            if line.is_read() && self.takes(&word, line) {
                self.verdicts.push(word.verdict);
                taken.get_or_insert(word);
            } else {
                self.loose.push((word, text.clone()));
            }
        }
        let remark = match taken.filter(|word| word.is_alone) {
            Some(word) => notes::joined(notes::around(text, &word)),
            None if line.place.is_heading() => format!("{}:", text.trim_end_matches(':')),
            None => notes::reason(text).unwrap_or(text).to_owned(),
        };
        if notes::has_words(&remark) && !notes::is_verdict_field(&remark) {
            self.notes.push(Note { text: remark, is_aside: line.is_aside() });
        }
        self.lines.push(line.clone());
    }

    fn takes(&self, word: &Word, line: &Line) -> bool {
        let steps = &self.headline.steps;
        match self.verdict() {
            _ if !word.is_label() || !word.may_be_about(steps) => false,
            // A range may only announce its steps, so that what follows is about one of them.
            None if steps.len() > 1
                && let Some(all) = word.quantifier =>
            {
                !all.is_rest && all.count.is_none_or(|count| count == steps.len())
            }
            None if steps.len() > 1 => {
                let lead = prose::last_chars(&line.text[..word.span.start], 300);
                let is_tagged = lead.trim_end_matches([' ', '*', '`']).ends_with([':', '—', '→']);
                let is_for_all = word.opens_a_sentence || !is_tagged || lexicon::Everyone.is_in(lead);
                word.role == Role::Label
                    && word.steps.is_empty()
                    && line.place.ordinal.is_none()
                    && is_for_all
            }
            None => word.role == Role::Label,
            // A second label is a conflict, unless the graver one stands already.
            Some(verdict) => word.role == Role::Label && word.is_alone && word.verdict > verdict,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdicts.iter().copied().max()
    }

    /// Whether its own verdict explains a word that it holds.
    pub fn accounts_for(&self, word: &Word) -> bool {
        let is_about_code = matches!(word.role, Role::Unclear | Role::Tag) && word.steps.is_empty();
        let needed = if is_about_code { Verdict::Modify } else { word.verdict };
        word.role != Role::Count && word.may_be_about(&self.headline.steps) && self.verdict() >= Some(needed)
    }

    /// "Steps 1–5" with no verdict.
    pub fn is_announcement(&self) -> bool {
        self.headline.steps.len() > 1 && self.verdicts.is_empty()
    }

    pub fn encloses(&self, place: Place) -> bool {
        self.place.is_heading() || place.depth > self.place.depth
    }

    pub fn is_ended_by(&self, line: &Line) -> bool {
        let (text, place) = (&line.text, line.place);
        let is_field = || notes::is_verdict_field(text.split(':').next().unwrap_or(text));
        match self.verdict() {
            None if place.kind == Kind::Rule => !self.notes.is_empty(),
            // What belongs to an item is often not indented under it.
            None if is_field() && self.place.kind != Kind::Row => false,
            None if self.place.ordinal.is_some() && place.ordinal.is_none() && !place.is_heading() => false,
            _ if place.kind == Kind::Rule || self.place.is_ended_by(place) => notes::reason(text).is_none(),
            _ if place.depth > self.place.depth || !line.is_read() => false,
            None => notes::opens_with(text, lexicon::ReviewSummary) && self.is_announcement(),
            Some(verdict) => {
                let is_done = verdict == Verdict::Accept;
                let leaves_it = notes::opens_with(text, lexicon::PlanWide)
                    || notes::opens_with(text, lexicon::ReviewSummary);
                let names_another =
                    || numbers::mentioned(text).iter().any(|id| !self.headline.steps.contains(id));
                (leaves_it && (is_done || !self.notes.is_empty()))
                    || (is_done && !self.encloses(place) && names_another())
            }
        }
    }

    /// Within one step's review, other steps are mentioned and requests are numbered.
    pub fn gives_way_to(&self, next: &Headline, place: Place, words: &[Word]) -> bool {
        let (has_label, is_sibling) = (words.iter().any(Word::is_label), !self.encloses(place));
        match next.form {
            _ if self.is_announcement() => true,
            Form::Named => has_label || place.is_heading() || is_sibling || place.depth == 0,
            Form::Numbered => is_sibling && self.headline.form != Form::Named,
            Form::Sentence if words.iter().any(|word| word.is_label() && word.steps == next.steps) => true,
            Form::Sentence => match self.verdict() {
                None => is_sibling && self.headline.form == Form::Sentence,
                Some(_) => is_sibling && has_label,
            },
        }
    }
}
