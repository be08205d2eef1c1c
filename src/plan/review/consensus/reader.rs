//! Follows a review line by line, and gives each verdict and each note to the steps that it is about.

use super::headline::{self, Form, Headline};
use super::lines::{self, Kind, Line};
use super::passage::Passage;
use super::words::{self, Role, Word};
use super::{Context, Part, Tally, Verdict, notes, numbers};
use crate::Result;
use crate::plan::review::says_nothing;
use crate::plan::review::steps::StepId;
use crate::text::{lexicon, prose};

struct Reader<'r> {
    context: &'r Context<'r>,
    tally: &'r mut Tally,
    part: Part,
    open: Option<Passage>,
    /// The verdict that heads the steps here, as "### Rejected" does, and the rank of its line.
    group: Option<(Verdict, usize)>,
    /// The heading above text that is about no step.
    section: String,
    /// The steps that the file covers.
    scope: Vec<StepId>,
}

/// Adds one of a round's files to its tally.
pub fn read(text: &str, part: Part, context: &Context<'_>, tally: &mut Tally) -> Result<()> {
    let lines = lines::read(text)?;
    let lines = if part == Part::CrossCutting { lines } else { unwrapped(lines, context)? };
    let (scope, section) = (context.steps_in(part), String::new());
    let mut reader = Reader { context, tally, part, open: None, group: None, section, scope };
    // From round 2 on, a quotation that is answered holds an earlier verdict.
    let last_own = lines.iter().rposition(|line| line.kind == Kind::Own).filter(|_| context.round > 1);
    for (index, line) in lines.iter().enumerate() {
        if reader.open.as_ref().is_some_and(|open| open.is_ended_by(line)) {
            reader.close_passage();
        }
        let (words, next) = (words::find(&line.text, context), lines.get(index + 1));
        let is_a_request =
            reader.open.as_ref().is_some_and(|it| it.verdicts.first() > Some(&Verdict::Accept));
        match (line.kind, next) {
            (Kind::Own, Some(next)) if reader.heads_a_group(line, &words, next) => {
                reader.close_passage();
                (reader.group, reader.section) = (Some((words[0].verdict, line.rank)), String::new());
                reader.tally.add_loose(
                    if says_nothing(&next.text) { Vec::new() } else { words },
                    &line.text,
                    &[],
                );
            }
            (Kind::Own, _) => reader.read_line(line, words),
            // Code in a request is a sample.
            (Kind::Code, _) if is_a_request => reader.add_text(line, Vec::new()),
            (Kind::Quote, _) if Some(index) < last_own => reader.add_text(line, Vec::new()),
            _ => reader.add_text(line, words),
        }
    }
    reader.close_passage();
    Ok(())
}

/// Where the reviewer's own text gives no step a verdict, its quotations are the review; and so is its code, unless
/// that stands under a step.
fn unwrapped(mut lines: Vec<Line>, context: &Context<'_>) -> Result<Vec<Line>> {
    let (mut has_a_label, mut names_a_step) = (false, false);
    for line in lines.iter().filter(|line| line.kind == Kind::Own) {
        let words = words::find(&line.text, context);
        has_a_label |= words.iter().any(Word::is_label);
        names_a_step |=
            headline::read(line, &words, context).is_some_and(|it| has_a_label || it.steps.len() == 1);
        if has_a_label && names_a_step {
            return Ok(lines);
        }
    }
    for line in std::mem::take(&mut lines) {
        match line.kind {
            Kind::Code if !names_a_step => lines.extend(lines::read(line.text.trim_matches('`'))?),
            // From round 2 on, a quotation may be from an earlier round.
            Kind::Quote if context.round == 1 => lines.push(Line { kind: Kind::Own, ..line }),
            _ => lines.push(line),
        }
    }
    Ok(lines)
}

impl Reader<'_> {
    fn read_line(&mut self, line: &Line, words: Vec<Word>) {
        let text = self.past_exceptions(&line.text);
        let words = if text.len() == line.text.len() { words } else { words::find(text, self.context) };
        let pieces = headline::split(text, &words);
        if pieces == [&line.text] {
            return self.read_statement(line, words);
        }
        for (index, piece) in pieces.into_iter().enumerate() {
            let ordinal = line.ordinal.filter(|_| index == 0);
            let piece = Line { ordinal, ..Line::new(piece.to_owned(), line.rank, line.kind) };
            self.read_statement(&piece, words::find(&piece.text, self.context));
        }
    }

    /// Of "All accepted except step 3: …", reads the first half. Every exception must have a number.
    fn past_exceptions<'t>(&mut self, text: &'t str) -> &'t str {
        let Some(except) = lexicon::Except.find(text) else { return text };
        let tail = prose::from_first_word(&text[except.end..]);
        let list = tail.split([':', '.', '—']).next().unwrap_or(tail);
        let later = lexicon::ListJoint.find_all(list).map(|joint| list[joint.end..].trim_start());
        let left_out: Option<Vec<_>> =
            later.chain([list]).map(|it| Some(numbers::named(it).or_else(|| numbers::list(it))?.0)).collect();
        let words = words::find(&text[..except.start], self.context);
        let (Some(left_out), [word @ Word { quantifier: Some(_), .. }]) = (left_out, &words[..]) else {
            return text;
        };
        let left_out = [left_out.concat(), numbers::mentioned(tail)].concat();
        self.close_passage();
        self.tally.add_blanket(word, &self.scope, &left_out, text);
        self.tally.mentioned.extend(left_out);
        tail
    }

    fn read_statement(&mut self, line: &Line, mut words: Vec<Word>) {
        let headline = headline::read(line, &words, self.context).filter(|it| self.opens(it, line, &words));
        if let Some(index) = words.iter().position(|word| self.is_blanket(word, line)) {
            self.close_passage();
            self.tally.add_blanket(&words.remove(index), &self.scope, &[], &line.text);
            self.add_text(line, words);
        } else if let Some(headline) = headline {
            self.close_passage();
            // A list's own numbering, or a sentence about a step, does not put that step in the group.
            let is_listed =
                headline.form == Form::Named || headline.form == Form::Numbered && line.ordinal.is_none();
            self.group.take_if(|_| !is_listed || words.iter().any(|word| word.role == Role::Label));
            self.group.take_if(|(_, rank)| line.is_heading() && line.rank <= *rank);
            let passage =
                self.open.insert(Passage::open(headline, line, &mut words, self.group.map(|it| it.0)));
            self.tally.add_loose(words, &line.text, &passage.headline.steps);
        } else {
            // Whatever else stands between the steps of a group may introduce steps of another kind.
            let is_under_a_heading = self.open.as_ref().is_some_and(|it| it.opening.is_heading());
            self.group
                .take_if(|_| self.open.is_none() || notes::is_lead_in(&line.text) && !is_under_a_heading);
            self.add_text(line, words);
        }
    }

    /// Whether a verdict on a line of its own heads the next steps, rather than closing the one before.
    fn heads_a_group(&self, line: &Line, words: &[Word], next: &Line) -> bool {
        let [
            Word {
                is_alone: true,
                opens_a_sentence: true,
                quantifier: None,
                role: Role::Label | Role::Count,
                ..
            },
        ] = words
        else {
            return false;
        };
        // A step with a verdict of its own is in no group.
        let is_open = !words::find(&next.text, self.context).iter().any(|word| word.role == Role::Label);
        let listed = headline::read(next, &[], self.context).filter(|_| is_open).map(|it| it.steps);
        let ends_before_it = |open: &Passage| match open.is_announcement() {
            true => listed.iter().flatten().all(|id| open.headline.steps.contains(id)),
            false => !open.verdicts.is_empty() && !open.encloses(line) && next.ordinal.is_none(),
        };
        let is_bare = notes::is_bare(&line.text)
            && words[0].steps.is_empty()
            && headline::read(line, words, self.context).is_none();
        let has_none = notes::has_words(&next.text) && says_nothing(&next.text);
        is_bare && (listed.is_some() || has_none) && self.open.as_ref().is_none_or(ends_before_it)
    }

    /// Numbers here count concerns, and steps are only mentioned.
    fn is_plan_wide(&self) -> bool {
        self.part == Part::CrossCutting || notes::is_about_gaps(&self.section)
    }

    fn opens(&self, headline: &Headline, line: &Line, words: &[Word]) -> bool {
        let is_concern = match headline.form {
            Form::Numbered => self.is_plan_wide(),
            _ => self.is_plan_wide() && !line.is_heading() && !words.iter().any(Word::is_label),
        };
        !is_concern && self.open.as_ref().is_none_or(|open| open.gives_way_to(headline, line, words))
    }

    /// In the review of one step, "All accepted" may be about its criteria.
    fn is_blanket(&self, word: &Word, line: &Line) -> bool {
        word.quantifier.is_some_and(|all| match &self.open {
            Some(open) if open.is_announcement() => all.is_rest,
            _ if all.says_step => true,
            Some(open) => !open.encloses(line) && (!open.verdicts.is_empty() || all.is_rest),
            None => self.part != Part::CrossCutting,
        })
    }

    fn close_passage(&mut self) {
        let Some(passage) = self.open.take() else { return };
        let Passage { headline: Headline { steps, form, .. }, opening, .. } = &passage;
        let is_about_its_step = *form == Form::Named || *form == Form::Sentence && opening.is_heading();
        if !passage.verdicts.is_empty() || is_about_its_step && !passage.is_announcement() {
            return self.tally.add(passage, self.context);
        } else if passage.is_announcement() && opening.is_heading() {
            self.scope.clone_from(steps);
            self.tally.expected.extend(steps);
        } else {
            // In a later round, a number may be all that names a step.
            self.tally
                .expected
                .extend(steps.iter().filter(|_| *form == Form::Numbered && self.context.round > 1));
            self.add_concern(&opening.text);
        }
        passage.notes[1..].iter().for_each(|note| self.add_concern(&note.text));
    }

    fn add_text(&mut self, line: &Line, mut words: Vec<Word>) {
        if let Some(open) = &mut self.open {
            open.add(line, &mut words);
            return self.tally.add_loose(words, &line.text, &open.headline.steps);
        }
        self.tally.add_loose(words, &line.text, &[]);
        let is_a_name = line.kind == Kind::Own && (line.is_heading() || notes::is_lead_in(&line.text));
        if is_a_name && notes::is_bare(&line.text) {
            line.text.trim_matches(['*', ':', ' ']).clone_into(&mut self.section);
        } else {
            self.add_concern(&line.text);
        }
    }

    fn add_concern(&mut self, text: &str) {
        let steps = numbers::mentioned(text);
        if !(self.is_plan_wide() || steps == self.scope || lexicon::AgreedBefore.is_in(text)) {
            self.tally.mentioned.extend(steps);
            self.tally.alluded_to.extend(prose::words(text).filter_map(|word| self.context.step_meant(word)));
        }
        let colon = if self.section.is_empty() { "" } else { ": " };
        self.tally.concerns.extend((!says_nothing(text)).then(|| format!("{}{colon}{text}", self.section)));
    }
}
