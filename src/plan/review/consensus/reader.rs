//! Follows a review line by line, and gives each verdict and each note to the steps that it is about.
//! A verdict word that ends up with no step is reported as left over.

use super::headline::{self, Form, Headline};
use super::line::{Kind, Line, Place};
use super::passage::Passage;
use super::words::{self, Role, Word};
use super::{Context, Note, Part, Statement, Subject, Verdict, notes, numbers};
use crate::plan::review::says_nothing;
use crate::plan::review::steps::StepId;
use crate::text::{lexicon, prose};

/// Each verdict on unlisted steps goes over all of them, so later ones cover none. That keeps the time linear.
const MOST_BLANKETS: usize = 100;

struct Reader<'c> {
    context: &'c Context<'c>,
    part: Part,
    done: Vec<Statement>,
    open: Option<Passage>,
    group: Option<Group>,
    /// The heading above text that is about no step, which its notes are prefixed with.
    section: String,
    /// Numbers here count concerns, and steps are only mentioned.
    is_plan_wide: bool,
    /// The steps that the file covers.
    scope: Vec<StepId>,
    blankets: usize,
}

/// A verdict that heads a list of steps: "### Rejected".
struct Group {
    word: Word,
    line: Line,
    has_members: bool,
}

pub(super) fn read(lines: &[Line], part: Part, context: &Context<'_>) -> Vec<Statement> {
    let (scope, is_plan_wide) = (context.steps_in(part), part == Part::CrossCutting);
    let (done, section) = (Vec::new(), String::new());
    let mut reader =
        Reader { context, part, done, open: None, group: None, section, is_plan_wide, scope, blankets: 0 };
    // From round 2 on, a quotation that is answered holds an earlier verdict.
    let last_own = lines.iter().rposition(Line::is_read).filter(|_| context.round > 1);
    for (index, line) in lines.iter().enumerate() {
        if reader.open.as_ref().is_some_and(|open| open.is_ended_by(line)) {
            reader.close_passage();
        }
        let mut words = words::find(&line.text, context);
        if !line.is_read() {
            let is_sample = line.place.kind == Kind::Code
                && reader.open.as_ref().is_some_and(|it| it.verdict() > Some(Verdict::Accept));
            words.retain(|_| !is_sample && !(line.is_quoted && Some(index) < last_own));
            reader.add_text(line, words);
        } else if !reader.read_exceptions(line) {
            match headline::split(&line.text, &words)[..] {
                [_] => reader.read_statement(line, words, lines.get(index + 1)),
                ref pieces => reader.read_pieces(pieces, line.place),
            }
        }
    }
    reader.close_passage();
    reader.close_group();
    reader.done
}

impl Reader<'_> {
    fn read_pieces(&mut self, pieces: &[&str], mut place: Place) {
        for &text in pieces {
            let piece = Line { text: text.to_owned(), place, is_quoted: false };
            self.read_statement(&piece, words::find(text, self.context), None);
            place.ordinal = None;
        }
    }

    fn read_statement(&mut self, line: &Line, mut words: Vec<Word>, next: Option<&Line>) {
        let (text, place) = (&line.text, line.place);
        if let Some(index) = words.iter().position(|word| self.is_blanket(word, place)) {
            let word = words.remove(index);
            self.add_blanket(&word, &notes::joined([&text[word.span.end..]]), &[]);
            return self.leave_over(words, text);
        }
        let headline =
            headline::read(text, place, &words, self.context).filter(|it| self.opens(it, line, &words));
        if let Some(headline) = headline {
            self.close_passage();
            let inherited = self.join_group(&headline, place, &words);
            if place.is_heading() && headline.steps.len() > 1 {
                self.scope.clone_from(&headline.steps);
            }
            self.open = Some(Passage::open(headline, line, words, inherited));
        } else if self.heads_a_group(line, &words, next) {
            self.close_passage();
            self.close_group();
            let is_empty = next.is_some_and(|next| says_nothing(&next.text));
            self.group = words.pop().map(|word| Group { word, line: line.clone(), has_members: is_empty });
            (self.section, self.is_plan_wide) = (String::new(), self.part == Part::CrossCutting);
        } else {
            // Whatever else stands between the steps of a group may introduce steps of another kind.
            let is_inside =
                self.open.as_ref().is_some_and(|open| open.encloses(place) || !notes::is_lead_in(text));
            if !is_inside && self.group.is_some() {
                self.close_passage();
                self.close_group();
            }
            self.add_text(line, words);
        }
    }

    fn opens(&self, headline: &Headline, line: &Line, words: &[Word]) -> bool {
        let has_label = words.iter().any(Word::is_label);
        let is_concern = match headline.form {
            Form::Numbered => {
                self.is_plan_wide
                    || notes::opens_with(&line.text[headline.span.end..], lexicon::ReviewSummary)
            }
            _ if line.place.is_heading() => {
                !has_label && notes::is_about_gaps(&line.text) && headline.form == Form::Sentence
            }
            _ => self.is_plan_wide && !has_label,
        };
        !is_concern && self.open.as_ref().is_none_or(|open| open.gives_way_to(headline, line.place, words))
    }

    /// In the review of one step, "All accepted" may be about its criteria.
    fn is_blanket(&self, word: &Word, place: Place) -> bool {
        let Some(quantifier) = word.quantifier else { return false };
        match &self.open {
            Some(open) if open.is_announcement() => quantifier.is_rest,
            _ if quantifier.says_step => true,
            Some(open) => !open.encloses(place) && (open.verdict().is_some() || quantifier.is_rest),
            None => self.part != Part::CrossCutting,
        }
    }

    fn add_blanket(&mut self, word: &Word, remark: &str, left_out: &[StepId]) {
        self.close_passage();
        self.close_group();
        self.blankets += 1;
        let quantifier = word.quantifier.unwrap_or_default();
        // "All three", in a file that covers five, are some other three.
        let is_miscounted = !quantifier.is_rest && quantifier.count.is_some_and(|it| it != self.scope.len());
        let scope = if self.blankets > MOST_BLANKETS || is_miscounted { &[] } else { &self.scope[..] };
        let steps = scope.iter().copied().filter(|id| !left_out.contains(id)).collect();
        self.say(Subject::Unlisted(steps, quantifier), Some(word.verdict), remark);
    }

    fn say(&mut self, subject: Subject, verdict: Option<Verdict>, remark: &str) {
        let notes = Vec::from_iter(notes::has_words(remark).then(|| Note::prose(remark.to_owned())));
        self.done.push(Statement { subject, title: String::new(), verdicts: Vec::from_iter(verdict), notes });
    }

    /// "All accepted except step 3: …". Every exception must have a number.
    fn read_exceptions(&mut self, line: &Line) -> bool {
        let Some(except) = lexicon::Except.find(&line.text) else { return false };
        let tail = prose::from_first_word(&line.text[except.end..]);
        let list = tail.split([':', '.', '—']).next().unwrap_or(tail);
        let later = lexicon::ListJoint.find_all(list).map(|joint| list[joint.end..].trim_start());
        let left_out: Option<Vec<_>> =
            later.chain([list]).map(|it| Some(numbers::named(it).or_else(|| numbers::list(it))?.0)).collect();
        let words = words::find(&line.text[..except.start], self.context);
        let (Some(left_out), [word @ Word { quantifier: Some(_), .. }]) = (left_out, &words[..]) else {
            return false;
        };
        let left_out = [left_out.concat(), numbers::mentioned(tail)].concat();
        self.add_blanket(word, "", &left_out);
        self.say(Subject::Mention(left_out), None, "");
        let pieces = headline::split(tail, &words::find(tail, self.context));
        self.read_pieces(&pieces, Place { ordinal: None, ..line.place });
        true
    }

    /// Whether a verdict on a line of its own heads the next steps, rather than closing the one before.
    fn heads_a_group(&self, line: &Line, words: &[Word], next: Option<&Line>) -> bool {
        let ([word], Some(next)) = (words, next) else { return false };
        let is_bare = line.text.len() <= 50 && !line.text[word.span.end..].contains([',', '—']);
        if !(is_bare && word.is_alone && word.opens_a_sentence)
            || matches!(word.role, Role::Objection | Role::Unclear)
        {
            return false;
        }
        let listed = headline::read(&next.text, next.place, &[], self.context).map(|it| it.steps);
        let is_list_next = listed.is_some() || says_nothing(&next.text);
        let ends_before_it = |open: &Passage| match open.is_announcement() {
            true => listed.into_iter().flatten().all(|id| open.headline.steps.contains(&id)),
            false => open.verdict().is_some() && !open.encloses(line.place) && next.place.ordinal.is_none(),
        };
        is_list_next && self.open.as_ref().is_none_or(ends_before_it)
    }

    /// The verdict that a new passage takes from the group in which it stands.
    fn join_group(&mut self, headline: &Headline, place: Place, words: &[Word]) -> Option<Verdict> {
        let group = self.group.as_mut()?;
        let verdict = group.word.verdict;
        // A list's own numbering, or a later sentence about a step, does not put that step in the group.
        let is_member = match headline.form {
            Form::Named => true,
            Form::Numbered => place.ordinal.is_none(),
            Form::Sentence => !group.has_members,
        };
        let is_outside = place.is_heading() && group.line.place.is_ended_by(place);
        if is_outside
            || !is_member
            || words.iter().any(|word| word.role == Role::Label && word.verdict != verdict)
        {
            self.close_group();
            return None;
        }
        group.has_members = true;
        Some(verdict)
    }

    fn close_group(&mut self) {
        if let Some(Group { word, line, has_members: false }) = self.group.take() {
            self.leave_over(vec![word], &line.text);
        }
    }

    fn close_passage(&mut self) {
        let Some(mut passage) = self.open.take() else { return };
        for (word, text) in std::mem::take(&mut passage.loose) {
            if !passage.accounts_for(&word) {
                self.leave_over(vec![word], &text);
            }
        }
        let is_announcement = passage.is_announcement();
        let Passage { headline: Headline { steps, form, .. }, place, title, verdicts, notes, lines, .. } =
            passage;
        let is_about_its_step =
            !is_announcement && (form == Form::Named || (form == Form::Sentence && place.is_heading()));
        if !verdicts.is_empty() || is_about_its_step {
            return self.done.push(Statement { subject: Subject::Steps(steps), title, verdicts, notes });
        }
        let is_scope = is_announcement && steps == self.scope;
        lines[usize::from(is_scope && place.is_heading())..].iter().for_each(|line| self.add_concern(line));
        if is_scope || (form == Form::Numbered && self.context.round > 1) {
            self.say(Subject::Covered(steps), None, "");
        }
    }

    fn add_text(&mut self, line: &Line, words: Vec<Word>) {
        if let Some(open) = &mut self.open {
            return open.add(line, words);
        }
        let text = &line.text;
        let is_only_verdicts = !words.is_empty() && words.iter().all(|it| it.is_alone) && text.len() < 40;
        self.leave_over(words, text);
        if line.is_read() && (line.place.is_heading() || notes::is_lead_in(text)) {
            self.is_plan_wide = self.part == Part::CrossCutting || notes::is_about_gaps(text);
            let name = text.trim_matches(['*', ':', ' ']);
            self.section.clear();
            if notes::is_specific(name) || (self.is_plan_wide && prose::words(name).count() > 3) {
                self.add_concern(line);
            } else if line.place.kind != Kind::Heading(1) && (self.is_plan_wide || line.place.is_heading()) {
                self.section.push_str(name);
            }
        } else if !is_only_verdicts {
            self.add_concern(line);
        }
    }

    fn add_concern(&mut self, line: &Line) {
        if says_nothing(&line.text) {
            return;
        }
        let mut mentioned = numbers::mentioned(&line.text);
        if self.is_plan_wide
            || line.is_aside()
            || mentioned == self.scope
            || lexicon::AgreedBefore.is_in(&line.text)
        {
            mentioned.clear();
        }
        let is_named = !self.section.is_empty() && line.place.kind != Kind::Code;
        let text = if is_named { format!("{}: {}", self.section, line.text) } else { line.text.clone() };
        self.say(Subject::Mention(mentioned), None, &text);
    }

    /// An acceptance that is left over accepts nothing, so only the other verdicts matter.
    fn leave_over(&mut self, words: Vec<Word>, text: &str) {
        for word in words.into_iter().filter(|word| word.verdict != Verdict::Accept) {
            let is_total = word.role == Role::Count
                || (word.is_label() && word.is_alone && notes::opens_with(text, lexicon::ReviewSummary));
            let subject = match word.steps {
                steps if steps.is_empty() && is_total => Subject::Total,
                steps => Subject::Leftover(steps),
            };
            let start = text.floor_char_boundary(word.span.start.saturating_sub(100));
            self.say(subject, Some(word.verdict), &prose::shorten(&text[start..], 300));
        }
    }
}
