//! Finds the verdict words of one line that stand as the reviewer's own label. Titles ("Modify main.rs"),
//! conditions, alternatives and other people's verdicts are none.

use super::{Verdict, numbers};
use crate::text::{Span, prose};

const WORDS: [(&str, Verdict); 8] = [
    ("accept", Verdict::Accept),
    ("accepted", Verdict::Accept),
    ("modify", Verdict::Modify),
    ("modified", Verdict::Modify),
    ("reject", Verdict::Reject),
    ("rejected", Verdict::Reject),
    ("escalate", Verdict::Escalate),
    ("escalated", Verdict::Escalate),
];
/// These head groups of steps, but also the parts of one step's review.
const PARAPHRASES: [(&str, Verdict); 21] = [
    ("approve", Verdict::Accept),
    ("approved", Verdict::Accept),
    ("needs revision", Verdict::Modify),
    ("needs work", Verdict::Modify),
    ("request changes", Verdict::Modify),
    ("requires changes", Verdict::Modify),
    ("needs modification", Verdict::Modify),
    ("needs modifications", Verdict::Modify),
    ("needs changes", Verdict::Modify),
    ("need changes", Verdict::Modify),
    ("changes requested", Verdict::Modify),
    ("changes needed", Verdict::Modify),
    ("changes required", Verdict::Modify),
    ("modifications needed", Verdict::Modify),
    ("modifications required", Verdict::Modify),
    ("modifications requested", Verdict::Modify),
    ("modifications", Verdict::Modify),
    ("rejections", Verdict::Reject),
    ("rejection", Verdict::Reject),
    ("escalations", Verdict::Escalate),
    ("escalation", Verdict::Escalate),
];

/// Names of a field that holds a verdict.
const FIELDS: &str = "verdict decision recommendation status result outcome assessment conclusion position \
    response answer vote call action resolution judgment judgement ruling rating disposition codex reviewer now";
const OWN_QUALIFIERS: &str = "my s final current updated revised new this step round review";
const OTHER_QUALIFIERS: &str = "previous previously prior earlier original originally initial initially old was were formerly planner \
    claude author your you";

/// How much of a line is looked at on either side of a word, which keeps the time linear.
const REACH: usize = 120;

#[derive(Debug, Clone)]
pub(super) struct Label {
    pub verdict: Verdict,
    /// With its field's name and its emphasis.
    pub span: Span,
    pub frame: Frame,
    /// In capitals, emphasised, or in a field. A label that is not firm gives way to one that is.
    pub is_firm: bool,
}

/// What leads up to a label.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Frame {
    /// No word at all.
    Opening,
    /// "Verdict: ACCEPT"
    Field,
    /// "Fine as it is. ACCEPT"
    AfterSentence,
    /// "Add a cache: ACCEPT"
    AfterPhrase,
    /// "I maintain REJECT"
    InSentence,
}

/// What follows a label.
#[derive(PartialEq, Eq)]
enum Ending {
    Stop,
    /// A comma or a bracket, as a title might have.
    Pause,
    RunsOn,
}

pub(super) fn find(text: &str, round: u32) -> Vec<Label> {
    let words = verdict_words(text);
    let between = |index: usize| Some(&text[words.get(index)?.1.end..words.get(index + 1)?.1.start]);
    let mut labels = Vec::new();
    for (index, (verdict, word)) in words.iter().enumerate() {
        let (gap_before, gap_after) = (index.checked_sub(1).and_then(between), between(index));
        if gap_after.is_some_and(is_arrow) || [gap_before, gap_after].into_iter().flatten().any(is_choice) {
            continue;
        }
        // "MODIFY → ACCEPT" is one label, which starts at the verdict that it replaces.
        let start = if gap_before.is_some_and(is_arrow) { words[index - 1].1.start } else { word.start };
        labels.extend(read(text, *verdict, start, word.clone(), round));
    }
    labels
}

/// The label with which a text opens.
pub(super) fn leading(text: &str, round: u32) -> Option<Label> {
    find(prose::first_chars(text, REACH), round).into_iter().next().filter(|label| {
        matches!(label.frame, Frame::Opening | Frame::Field) && !has_words(&text[..label.span.start])
    })
}

/// Every verdict word outside code and names, whatever its role.
pub(super) fn verdict_words(text: &str) -> Vec<(Verdict, Span)> {
    let mut found: Vec<(Verdict, Span)> = Vec::new();
    let (mut previous, mut is_in_code) = (b' ', false);
    for (start, byte) in text.bytes().enumerate() {
        is_in_code ^= byte == b'`';
        let starts_word = !std::mem::replace(&mut previous, byte).is_ascii_alphanumeric();
        if !starts_word || !could_open_a_verdict(&text.as_bytes()[start..]) {
            continue;
        }
        let is_here = |(word, _): &&(&str, Verdict)| prose::opens_with(&text[start..], word);
        let Some(&(word, verdict)) = WORDS.iter().chain(&PARAPHRASES).find(is_here) else { continue };
        let (before, after) = (&text[..start], &text[start + word.len()..]);
        let is_code = is_in_code && !(before.ends_with('`') && after.starts_with('`'));
        let overlaps = found.last().is_some_and(|(_, last)| last.end > start);
        if !is_code && !overlaps && !is_part_of_a_name(before, after) {
            found.push((verdict, start..start + word.len()));
        }
    }
    found
}

/// Spares nearly every word the comparison with each of `WORDS` and `PARAPHRASES`.
fn could_open_a_verdict(text: &[u8]) -> bool {
    let [first, second, third, _, _, _, rest @ ..] = text else { return false };
    match &[first | 32, second | 32, third | 32] {
        b"acc" | b"mod" | b"rej" | b"esc" | b"nee" => true,
        b"app" => text[3] | 32 == b'r',
        b"req" => rest.iter().take(5).any(|byte| byte | 32 == b'c'),
        b"cha" => matches!(rest, [b's' | b'S', ..]),
        _ => false,
    }
}

fn is_part_of_a_name(before: &str, after: &str) -> bool {
    let joins_before =
        before.strip_suffix(['.', '-', '_']).is_some_and(|it| it.ends_with(char::is_alphabetic));
    let joins_after =
        after.strip_prefix(['.', '-', '_']).is_some_and(|it| it.starts_with(char::is_alphanumeric));
    joins_before || joins_after || after.starts_with('(')
}

pub(super) fn is_arrow(gap: &str) -> bool {
    let gap = gap.rsplit(')').next().unwrap_or(gap);
    !has_words(gap) && ["→", "->", "=>", "⇒", "➜", "➡"].iter().any(|arrow| gap.contains(arrow))
}

pub(super) fn is_choice(gap: &str) -> bool {
    ["/", "|", ",", "or", ", or", "and", ", and", "vs"].contains(&gap.trim_matches([' ', '*', '`', '_']))
}

fn read(text: &str, verdict: Verdict, start: usize, word: Span, round: u32) -> Option<Label> {
    let before = &text[text.ceil_char_boundary(start.saturating_sub(REACH))..start];
    let after = prose::first_chars(&text[word.end..], REACH);
    if before.ends_with("~~") || before.ends_with(['"', '“', '/']) && after.starts_with(['"', '”', '/']) {
        return None;
    }
    let is_shouted = is_shouted(&text[word.clone()]);
    let is_marked = is_shouted || before.ends_with(['*', '[', '`']) && is_emphasis_closed(after);
    let upheld = || (is_marked && is_upheld(before, after)).then_some((Frame::InSentence, 0));
    let (frame, lead_length) = frame(before, is_marked, round).or_else(upheld)?;
    let ending = ending(after, is_marked)?;
    let names_steps =
        || numbers::named(after).is_some_and(|(_, rest)| !is_running_prose(rest) || is_as_is(rest));
    let is_the_verdict_field = frame == Frame::Field && before.to_ascii_lowercase().contains("verdict");
    if ending == Ending::RunsOn && !is_shouted && !is_the_verdict_field && !names_steps() && !is_as_is(after)
    {
        return None;
    }
    if is_dated_or_empty(after, round) {
        return None;
    }
    let verdict = if verdict == Verdict::Accept { acceptance(after, &ending)? } else { verdict };
    let is_paraphrase = !WORDS.iter().any(|(known, _)| known.eq_ignore_ascii_case(&text[word.clone()]));
    let is_firm = match frame {
        Frame::Field => true,
        Frame::Opening => !is_paraphrase && (ending == Ending::Stop || is_marked && ending == Ending::Pause),
        Frame::InSentence => is_marked,
        Frame::AfterSentence | Frame::AfterPhrase => is_marked && !is_paraphrase && ending != Ending::RunsOn,
    };
    let first = text[..start - lead_length].trim_end_matches(['*', '_', '[', '`']).len();
    let last = text.len() - text[word.end..].trim_start_matches(['*', '_', ']', '`']).len();
    Some(Label { verdict, span: first..last, frame, is_firm })
}

pub(super) fn is_shouted(word: &str) -> bool {
    !word.contains(char::is_lowercase)
}

/// "My REJECT stands."
fn is_upheld(before: &str, after: &str) -> bool {
    let sentence = prose::lower_words(before.rsplit(". ").next().unwrap_or(before), " ");
    let rest = ["stands", "still stands"]
        .iter()
        .find_map(|it| prose::after_phrase(prose::from_first_word(after), it));
    rest.is_some_and(|rest| !rest.starts_with(' '))
        && ends_with_any(&sentence, "my")
        && !is_hypothetical(&sentence)
}

fn is_emphasis_closed(after: &str) -> bool {
    after.trim_start_matches(['.', ':']).starts_with(['*', ']', '`'])
}

/// The frame, and how many bytes before the word belong to the label.
fn frame(before: &str, is_marked: bool, round: u32) -> Option<(Frame, usize)> {
    let lead = before.trim_end_matches(|letter: char| !letter.is_alphanumeric());
    let gap = &before[lead.len()..];
    if lead.is_empty() {
        return Some((Frame::Opening, 0));
    }
    if gap.contains(['.', '!', '?']) {
        return Some((Frame::AfterSentence, 0));
    }
    let sentence = lead.rsplit(". ").next().unwrap_or(lead);
    let clause = sentence.rsplit(['(', ':', ';', ',', '—', '–', '|']).next().unwrap_or(sentence);
    let words = prose::lower_words(clause, " ");
    let is_apart = gap.contains(['—', '–', '|', ')', '(']) || gap.contains(" - ");
    let is_someone_elses = is_anothers(&words, round) && (!is_apart || ends_with_any(&words, FIELDS));
    if is_someone_elses && !gap.contains(')') || numbers::mentions(sentence).next().is_some() {
        return None;
    }
    if is_field(&words) && gap != " " && !gap.contains(')') {
        return Some((Frame::Field, clause.len() + gap.len()));
    }
    if !is_apart && is_hypothetical(&prose::lower_words(sentence, " ")) {
        return None;
    }
    if introduces(&words, is_marked) {
        return Some((Frame::InSentence, 0));
    }
    let is_separated = is_apart || gap.contains([':', '：', '=', '>', '→']);
    let is_set_off = gap.contains([',', ';']) || gap.contains("* ") || gap.contains("~ ") || !gap.is_ascii();
    (is_separated || is_marked && (is_set_off || gap.contains("  "))).then_some((Frame::AfterPhrase, 0))
}

/// Whether lower-case words name a field for the reviewer's verdict: "final verdict", "round 2".
pub(super) fn is_field(name: &str) -> bool {
    let is_known = |word: &str| is_among(word, FIELDS) || is_among(word, OWN_QUALIFIERS);
    let is_round = name.starts_with("round ");
    (is_round || ends_with_any(name, FIELDS))
        && name.split(' ').all(|word| is_known(word) || is_round && word.parse::<u32>().is_ok())
}

/// Whether lower-case words lead up to somebody else's verdict, or to one from another round.
pub(super) fn is_anothers(lead: &str, round: u32) -> bool {
    let is_filler = |word: &&str| {
        *word != "now" && is_among(word, FIELDS) || is_among(word, "s is said says gave marked it as i my a")
    };
    let mut words = lead.rsplit(' ').skip_while(is_filler);
    let (last, before) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    match last.strip_prefix('r').unwrap_or(last).parse::<u32>() {
        Ok(number) => number != round && (before == "round" || last.starts_with('r')),
        Err(_) if last == "round" || last == "time" => before == "last" || is_among(before, OTHER_QUALIFIERS),
        Err(_) => is_among(last, OTHER_QUALIFIERS) && before != "to",
    }
}

fn is_hypothetical(sentence: &str) -> bool {
    const OPENINGS: [&str; 9] =
        ["if", "once", "after that", "after which", "when", "with that", "with this", "with those", "then"];
    prose::opens_with_any(sentence, &OPENINGS)
        || prose::has_any(sentence, &["otherwise", "unless", "until", "and then"])
        || ends_with_any(sentence, "not cannot never then than")
}

/// A verb alone follows a step's number ("Step 2 is…"); elsewhere it could be about anything.
fn introduces(words: &str, is_marked: bool) -> bool {
    const VERBS: &str = "is are both all also remain remains stay stays still now get gets a an";
    const PHRASES: &str = "i,we,so,therefore,hence,i recommend,recommend,i maintain,maintaining,i vote,i say,\
        i still,i now,i keep,verdict is,verdict remains,verdict stays,verdict to,recommendation is,answer is,\
        this is a,this is an,it is a,it is an,this is,this remains,this stays,this should be,make that,\
        changed to,changing to,change this to,changing this to,upgraded to,downgraded to,moving to,revised to";
    let ends_with =
        |phrase: &str| words.strip_suffix(phrase).is_some_and(|it| it.is_empty() || it.ends_with(' '));
    words.split(' ').all(|word| is_among(word, VERBS))
        || is_marked && (["should be", "must be"].contains(&words) || PHRASES.split(',').any(ends_with))
}

fn ending(after: &str, is_marked: bool) -> Option<Ending> {
    let next = after.trim_start_matches([' ', '\t', '*', '_', '`', ']']);
    let starts_anew =
        after.starts_with("  ") || is_emphasis_closed(after) && !next.starts_with(char::is_lowercase);
    match next.chars().next() {
        Some('?' | '/') => None,
        Some(',' | '(' | ';') => Some(Ending::Pause),
        Some(letter) if letter.is_alphanumeric() || "\"“'".contains(letter) => {
            Some(if is_marked && starts_anew { Ending::Stop } else { Ending::RunsOn })
        }
        _ if after.starts_with(" `") && !is_marked => Some(Ending::RunsOn),
        _ => Some(Ending::Stop),
    }
}

fn is_as_is(after: &str) -> bool {
    let phrases = [
        "as is",
        "as-is",
        "as written",
        "all steps",
        "with changes",
        "with modifications",
        "without changes",
    ];
    prose::opens_with_any(prose::from_first_word(after), &phrases)
}

/// "MODIFY in round 1" is history, and "Changes needed: none" asks for nothing.
pub(super) fn is_dated_or_empty(after: &str, round: u32) -> bool {
    let next = after.trim_start_matches([' ', '*', '(', ':']);
    let dated = ["in round ", "round "].iter().find_map(|phrase| prose::after_phrase(next, phrase));
    dated.and_then(numbers::list).is_some_and(|(rounds, _)| rounds != [round] && !after.contains(": "))
        || prose::opens_with_any(next, &["last round", "last time", "withdrawn"])
        || prose::after_phrase(next, "none").is_some_and(|rest| !has_words(rest))
}

/// What an acceptance comes to, given the rest of its sentence. With a condition it is no verdict.
fn acceptance(after: &str, ending: &Ending) -> Option<Verdict> {
    const CONDITIONS: &str = "if,only if,only after,only once,only with,but only,provided,providing,conditional,\
        conditionally,contingent,on condition,on the condition,assuming,as long as,so long as,subject to,pending,\
        unless,partially,partly,in part,in principle,for now,with conditions,with one condition,except,apart from,aside from,other than";
    const OBJECTS: &str = "the your this it as with without because since no now and for all step steps";
    let sentence = after.split(". ").next().unwrap_or(after).split(".*").next().unwrap_or(after);
    if !has_words(sentence) {
        return Some(Verdict::Accept);
    }
    let words = prose::lower_words(sentence, " ");
    let is_attached = *ending != Ending::Stop;
    if CONDITIONS.split(',').any(|phrase| prose::opens_with(&words, phrase))
        || is_attached && prose::opens_with_any(&words, &["only", "once", "after", "when"])
    {
        return None;
    }
    if let Some(object) = words.strip_prefix("with ") {
        let mut object = object.split(' ').take(3).take_while(|word| !is_among(word, "no your this that"));
        if object
            .any(|word| is_among(word, "change changes modification modifications edits revisions fix fixes"))
        {
            return Some(Verdict::Modify);
        }
    }
    if *ending != Ending::RunsOn {
        return Some(Verdict::Accept);
    }
    let first = words.split(' ').next().unwrap_or_default();
    let has_object = is_among(first, OBJECTS) || first.parse::<u32>().is_ok();
    let clause = prose::lower_words(sentence.split([':', '—']).next().unwrap_or(sentence), " ");
    let is_partial =
        prose::has_any(&clause, &["but", "if", "only", "not", "once", "provided", "part", "idea"]);
    (has_object && !is_partial).then_some(Verdict::Accept)
}

/// "Step 8 runs after the swap" is a sentence; "Step 8: Swap" is a heading.
pub(super) fn is_running_prose(after_number: &str) -> bool {
    let text = after_number.trim_start_matches('*');
    let text = text.strip_prefix(" (").and_then(|it| it.split_once(')')).map_or(text, |(_, rest)| rest);
    let next = text.trim_start_matches(['*', ',']).strip_prefix(' ');
    next.is_some_and(|word| word.starts_with(char::is_lowercase) || word.starts_with("I "))
}

pub(super) fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// Whether `word` is one of the space-separated `words`.
pub(super) fn is_among(word: &str, words: &str) -> bool {
    // The lists are short, and setting up a substring search would cost more than this whole scan.
    let (word, words) = (word.as_bytes(), words.as_bytes());
    let Some(&first) = word.first() else { return false };
    memchr::memchr_iter(first, words).any(|at| {
        (at == 0 || words[at - 1] == b' ')
            && matches!(words.get(at + word.len()), None | Some(b' '))
            && words[at..].starts_with(word)
    })
}

fn ends_with_any(text: &str, words: &str) -> bool {
    is_among(text.rsplit(' ').next().unwrap_or(text), words)
}
