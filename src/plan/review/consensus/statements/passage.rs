//! The review of one step, or of several at once, from its headline to its end.

use super::{Reader, Statement, Subject};
use crate::plan::review::consensus::headline::{Form, Headline};
use crate::plan::review::consensus::labels::{self, Frame, Label, has_words};
use crate::plan::review::consensus::lines::{Kind, Place};
use crate::plan::review::consensus::{Note, Verdict, notes};
use crate::text::prose;

/// The review of some steps, while lines are being added to it.
pub(super) struct Passage {
    pub headline: Headline,
    /// The headline as it was written.
    pub text: String,
    pub place: Place,
    /// The verdict of the group that it stands in.
    pub inherited: Option<Verdict>,
    pub notes: Vec<Note>,
}

impl Passage {
    fn verdicts(&self) -> Vec<Verdict> {
        let labels = &self.headline.labels;
        let has_firm = labels.iter().any(|label| label.is_firm);
        let own = labels.iter().filter(|label| label.is_firm || !has_firm).map(|label| label.verdict);
        // Among the steps to modify, "Step 2: Accept, then queue" is a title.
        own.chain(self.inherited.filter(|_| !has_firm)).collect()
    }

    pub(super) fn has_verdict(&self) -> bool {
        !self.headline.labels.is_empty() || self.inherited.is_some()
    }

    pub(super) fn is_accepted(&self) -> bool {
        let last = self.headline.labels.last().map(|label| label.verdict);
        last.or(self.inherited) == Some(Verdict::Accept)
    }

    /// "Steps 1–5" with no verdict may only announce the steps that follow.
    pub(super) fn is_announcement(&self) -> bool {
        self.headline.steps.len() > 1 && !self.has_verdict()
    }

    pub(super) fn encloses(&self, place: Place) -> bool {
        self.place.is_heading() || place.depth > self.place.depth
    }
}

impl Reader<'_> {
    pub(super) fn open_passage(&mut self, mut headline: Headline, text: &str, place: Place) {
        self.close_passage();
        if place.is_heading() && headline.steps.len() > 1 {
            self.scope.clone_from(&headline.steps);
        }
        self.has_opened_a_passage = true;
        let inherited = self.join_group(&headline, place);
        let remark = if headline.form == Form::Sentence {
            text.to_owned()
        } else {
            std::mem::take(&mut headline.remark)
        };
        let place =
            if place.kind == Kind::Wrapped { Place { kind: Kind::Paragraph, ..place } } else { place };
        self.open = Some(Passage { headline, text: text.to_owned(), place, inherited, notes: Vec::new() });
        self.add_remark(&remark, place);
    }

    pub(super) fn continue_passage(&mut self, text: &str, place: Place) {
        let Some(open) = &mut self.open else { return };
        let is_awaited = !open.headline.labels.iter().any(|label| label.is_firm);
        let takes_verdict = !(open.is_announcement() && open.headline.form == Form::Sentence);
        let counts = |label: &Label| match label.frame {
            Frame::Field => true,
            Frame::Opening => {
                is_awaited && !open.has_verdict()
                    || label.is_firm && (is_awaited || labels::is_shouted(&text[label.span.clone()]))
            }
            Frame::AfterSentence => label.is_firm || is_awaited && !has_words(&text[label.span.end..]),
            Frame::InSentence => label.is_firm && (is_awaited || open.is_accepted()),
            Frame::AfterPhrase => is_awaited && label.is_firm && is_conclusion(text, label),
        };
        let mut found = labels::find(text, self.context.round);
        found.retain(|label| takes_verdict && counts(label));
        let remark = match found.first() {
            Some(label) => notes::joined(<[&str; 2]>::from(notes::around(text, label))),
            None if notes::is_verdict_field(text)
                && prose::words(text).count() <= 2
                && !text.contains(": ") =>
            {
                return;
            }
            None if place.is_heading() => format!("{}:", text.trim_end_matches(':')),
            None => text.to_owned(),
        };
        open.headline.labels.extend(found);
        self.add_remark(&remark, place);
    }

    pub(super) fn close_passage(&mut self) {
        let Some(passage) = self.open.take() else { return };
        let verdicts = passage.verdicts();
        let Passage { headline: Headline { steps, form, title, .. }, text, place, mut notes, .. } = passage;
        if !verdicts.is_empty() || form == Form::Named && !self.is_plan_wide() {
            let is_only_scope =
                verdicts.is_empty() && notes.is_empty() && steps.len() > 1 && place.is_heading();
            let statement = Statement { subject: Subject::Steps(steps), title, verdicts, notes };
            return self.done.extend((!is_only_scope).then_some(statement));
        }
        // It was no review of a step after all, so its first line is kept as it was written.
        if notes.first().is_some_and(|remark| text.contains(&remark.text)) {
            notes.remove(0);
        }
        let whole = notes::joined(
            std::iter::once(text.as_str())
                .chain(notes.iter().filter(|it| !it.is_aside).map(|it| it.text.as_str())),
        );
        let first = self.done.len();
        self.add_note(Note::prose(whole), place);
        if form == Form::Numbered && self.context.round > 1 {
            self.done[first..]
                .iter_mut()
                .for_each(|statement| statement.subject = Subject::Mention(steps.clone()));
        }
        notes.into_iter().filter(|note| note.is_aside).for_each(|note| self.add_note(note, place));
    }
}

/// "Fine as it is — ACCEPT" concludes; "Default policy: ACCEPT" may be about anything.
fn is_conclusion(text: &str, label: &Label) -> bool {
    let lead = &text[..label.span.start];
    let is_tagged = lead.trim_end_matches([' ', '*']).ends_with([':', '(', '=']);
    !is_tagged || label.verdict != Verdict::Accept && !has_words(&text[label.span.end..])
}
