//! Reads a paragraph as instructions about files. Only a verb that opens a clause counts: "Create `a.rs`" is a
//! claim, and "the tool creates `out.json`" describes behaviour.

use super::{Act, is_qualified};
use crate::plan::tasks::FileMention;
use crate::plan::tasks::verbs::{Verb, from_verb};
use crate::text::outline::Outline;
use crate::text::{lexicon, path, prose};

/// In bytes. What a paragraph names later is a detail.
pub(super) const LONGEST_LEAD: usize = 1000;

/// What the paragraph says is done to each of its first files.
pub(super) fn acts(outline: &Outline<'_>, mentions: &[FileMention<'_>]) -> Vec<Option<Act>> {
    let block = outline.blocks[mentions[0].block].span;
    let prose = |start: usize, end: usize| outline.prose((start.min(end)..end).into());
    let mut acts: Vec<Option<Act>> = Vec::new();
    for (index, mention) in
        mentions.iter().enumerate().take_while(|it| it.1.span.start <= block.start + LONGEST_LEAD)
    {
        let after = prose(
            mention.span.end,
            mentions.get(index + 1).map_or(block.end, |next| next.span.start).max(mention.span.end),
        );
        let after = after.trim_start_matches(['`', ' ']);
        let up_to_it = |start: usize| without_asides(&prose(start, mention.span.start), mention.path, after);
        let lead = up_to_it(block.start);
        let is_in_a_list = index > 0
            && prose::words(&up_to_it(mentions[index - 1].span.end)).all(|word| lexicon::And.is(word))
            && !prose(mentions[index - 1].span.end, mention.span.start).contains(['.', ';', ':', '→', '>']);
        let act = match order_in(&lead) {
            _ if is_in_a_list => acts[index - 1],
            // "In `a.rs`, add a limit"
            Some(opening) if lexicon::In.is(opening.trim_end_matches(['`', ' '])) => {
                Verb::of(prose::from_first_word(after)).map(|_| Act::WorksOn)
            }
            _ => last_instruction(&lead).and_then(|clause| act(clause, mention, after)),
        };
        // With no folder and no code marks, it may be a product: "Add faker.js".
        let may_be_a_product = !mention.path.contains('/')
            && !outline.source[..mention.span.start].ends_with('`')
            && (lexicon::Adding.ends(lead.trim_end())
                || (mention.path.ends_with(".js") && !lexicon::Creating.is_in(&lead)));
        acts.push(act.filter(|_| !may_be_a_product && !is_qualified(after)));
    }
    acts
}

/// The end of `lead` from the verb of its last instruction on. One that follows a condition, a denial or a
/// colon after another order ("Add a case: create …") tells what the product or a test does.
fn last_instruction(lead: &str) -> Option<&str> {
    let sentence = order_in(&lead[prose::sentences(lead).last()?.start..])?;
    let opens_a_clause = |&start: &usize| {
        let before = sentence[..start].trim_end();
        before.ends_with([',', ';', ':', '—']) || lexicon::AndThen.ends(before)
    };
    let mut verbs =
        prose::word_spans(sentence).map(|word| word.start).filter(|&at| Verb::of(&sentence[at..]).is_some());
    let Some((before, clause)) = verbs.rfind(opens_a_clause).map(|start| sentence.split_at(start)) else {
        return Some(sentence);
    };
    let goes_on = match Verb::of(before) {
        Some(_) => !before.contains([':', '—', '(']),
        None => before.trim_end().ends_with([':', '—']) && !before.contains('`'),
    };
    (goes_on && !lexicon::Digression.is_in(before) && !lexicon::Tests.is_in(before)).then_some(clause)
}

/// Whether the code that follows `lead` is what an instruction adds: "Add a `limit` flag", but not "… to `Config`".
pub(super) fn introduces_a_name(lead: &str) -> bool {
    let lead = without_asides(lead, "", "");
    let order =
        last_instruction(&lead).filter(|clause| !clause.contains(['(', '—', ';'])).and_then(Verb::split);
    order.is_some_and(|(verb, object)| {
        let description = telling_words(object).into_iter().filter(|word| !lexicon::AndWith.is(word));
        let is_a_detour = |word: &str| lexicon::Preposition.is(word) || lexicon::Digression.is(word);
        matches!(verb, Verb::Create | Verb::Add | Verb::Write | Verb::Implement)
            && description.enumerate().all(|(index, word)| index < 4 && !is_a_detour(word))
    })
}

/// Whether masked prose opens with an order to change something.
pub(super) fn is_an_order(text: &str) -> bool {
    order_in(text).and_then(Verb::of).is_some_and(|verb| verb != Verb::Connect)
}

/// A task may end with its place, however much it says on the way: "Add a store: …, in `src/a.ts`".
pub(super) fn act_at_the_end(outline: &Outline<'_>, mention: &FileMention<'_>) -> Option<Act> {
    let block = outline.blocks[mention.block].span;
    let after = outline.prose((mention.span.end..block.end.max(mention.span.end)).into());
    if !mention.path.contains('/') || may_be_output(mention.path) || prose::words(&after).next().is_some() {
        return None;
    }
    let lead = without_asides(&outline.prose((block.start..mention.span.start).into()), mention.path, "");
    let (verb, object) =
        order_in(&lead).filter(|it| prose::sentences(it).count() == 1).and_then(Verb::split)?;
    let thing = lexicon::In.before(object.trim_end_matches(['`', ' ', '\n']))?;
    // The words just before the path may still make it an example: "… like the one in".
    let near = prose::Clause::around(thing, (thing.len()..thing.len()).into()).near(5);
    act_in_place(verb, &telling_words(thing), Place::In, mention).filter(|_| !lexicon::Digression.is_in(near))
}

/// Files of these kinds are as often written by the program that a task builds as by the task.
pub(super) fn may_be_output(file: &str) -> bool {
    matches!(
        path::extension(file),
        "json" | "jsonl" | "csv" | "tsv" | "txt" | "lock" | "snap" | "png" | "jpg" | "xml"
    ) || path::file_name(file).starts_with('.')
        || file.contains(".local.")
}

/// `clause` runs from the verb to the path.
fn act(clause: &str, mention: &FileMention<'_>, after: &str) -> Option<Act> {
    // "Contract test for the login in `tests/login.py`"
    let (verb, object) =
        Verb::split(clause).or(lexicon::KindOfTest.opens(clause).then_some((Verb::Write, clause)))?;
    if object.trim_end_matches([':', '`', ' ', '\n']).contains([';', ':', '(', '—'])
        || lexicon::Digression.is_in(object)
        || matches!(verb, Verb::Write | Verb::Implement) && may_be_output(mention.path)
    {
        return None;
    }
    let words = telling_words(object);
    let places = [(lexicon::In, Place::In), (lexicon::Into, Place::Into), (lexicon::To, Place::To)];
    match words
        .split_last()
        .and_then(|(last, thing)| Some((thing, places.iter().find(|it| it.0.is(last))?.1)))
    {
        Some((thing, place)) => act_in_place(verb, thing, place, mention),
        None => act_on_object(verb, &words, mention.path, after),
    }
}

/// "Create `a.rs`", or with a few words on what it is: "Create the helper script `bin/a.sh`".
fn act_on_object(verb: Verb, description: &[&str], file: &str, after: &str) -> Option<Act> {
    // Without a folder, or as a document, it is as likely a sample that a test makes.
    let may_be_described = file.contains('/') && !may_be_output(file) && !path::is_markdown(file);
    let is_a_link = |word: &&str| lexicon::Preposition.is(word) || lexicon::And.is(word);
    if !(description.is_empty()
        || may_be_described && description.len() <= 3 && !description.iter().any(is_a_link))
    {
        return None;
    }
    match verb {
        // "Add `x.json` to .gitignore" adds a line, not a file.
        Verb::Add | Verb::Write if lexicon::AsEntry.opens(after) => None,
        Verb::Create | Verb::Add | Verb::Write => Some(Act::Creates),
        // "Define the `registry.dhall` format" names the files that users will write.
        Verb::Implement => file.contains('/').then_some(Act::Writes),
        Verb::Edit => Some(Act::Changes),
        // "Remove `a.rs` from the list" and "remove the `a.rs` import" leave the file.
        Verb::Remove if after.starts_with(char::is_alphabetic) && !lexicon::And.opens(after) => None,
        Verb::Remove | Verb::Move => Some(Act::Deletes),
        Verb::Connect => None,
    }
}

/// The word that leads to a path.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    In,
    Into,
    To,
}

/// "Create the model in `app.py`", "Add a flag to `cli.rs`".
fn act_in_place(verb: Verb, thing: &[&str], place: Place, mention: &FileMention<'_>) -> Option<Act> {
    let (text, has_folder) = (thing.join(" "), mention.path.contains('/'));
    // "the steps listed in `a.md`"
    let is_a_source = thing.len() > 1 && text.ends_with("ed");
    // "tests for the parser in `parser.rs`"
    let is_under_test = lexicon::TestsFor.is_in(&text) && !path::is_test_file(mention.path);
    // "change the default to `b.toml`", "add a link to `a.md`"
    let is_a_value =
        !matches!(verb, Verb::Add | Verb::Move) || lexicon::To.is_in(&text) || lexicon::Link.is_in(&text);
    if is_a_source
        || is_under_test
        || (place == Place::To && is_a_value)
        || (place == Place::Into && !has_folder)
    {
        return None;
    }
    match verb {
        Verb::Move => (place != Place::In && !thing.is_empty() && has_folder).then_some(Act::Writes),
        _ if mention.act == Act::Creates => Some(Act::Creates),
        Verb::Add if place == Place::To || lexicon::To.is_in(&text) => Some(Act::WorksOn),
        // "Implement the guard in `confirm()` in `order.ts`" takes the file for granted.
        Verb::Add | Verb::Implement if lexicon::In.ends(&text) => Some(Act::WorksOn),
        Verb::Create | Verb::Add | Verb::Write | Verb::Implement => Some(Act::Writes),
        Verb::Edit | Verb::Remove | Verb::Connect => Some(Act::WorksOn),
    }
}

fn telling_words(text: &str) -> Vec<&str> {
    prose::words(text).filter(|word| !lexicon::Filler.is(word) && !lexicon::New.is(word)).collect()
}

/// The text from its verb on. `None` where code comes first, as it is then the subject.
fn order_in(lead: &str) -> Option<&str> {
    let clause = from_verb(lead);
    let numbering =
        Some(&lead[..lead.len() - clause.len()]).filter(|it| !it.contains('`') && !clause.is_empty())?;
    // A tag such as "[API]" only sorts the task.
    match clause.split_once("] ").filter(|(tag, _)| numbering.ends_with('[') && !tag.contains(' ')) {
        Some((tag, rest)) if !lexicon::NotForAnAgent.is(tag) => order_in(rest),
        _ => Some(clause),
    }
}

/// Drops what stands in parentheses. A whole path alone in a pair is the place: "the model (`src/app.py`)".
fn without_asides(before: &str, file: &str, after: &str) -> String {
    let mut kept = String::with_capacity(before.len());
    for letter in before.chars() {
        match (letter == ')').then(|| kept.rfind('(')).flatten() {
            Some(opening) => kept.truncate(opening),
            None => kept.push(letter),
        }
    }
    match kept.trim_end_matches('`').strip_suffix('(') {
        Some(thing) if after.starts_with(')') && file.contains('/') => format!("{thing} in"),
        _ => kept,
    }
}
