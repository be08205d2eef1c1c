//! Reads a paragraph as instructions about files. Only a verb that opens a clause counts: "Create `a.rs`" is a
//! claim, and "the tool creates `out.json`" describes behaviour.

use super::{Act, is_redirected, offers_another};
use crate::plan::tasks::{FileMention, Intent};
use crate::text::outline::Outline;
use crate::text::{path, prose};

/// In bytes. What a paragraph names later is a detail.
pub(super) const LONGEST_LEAD: usize = 1000;
const MOST_WORDS: usize = 17;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Verb {
    Create,
    Add,
    Write,
    Implement,
    Edit,
    Remove,
    Move,
    /// Speaks only of the file that it leads into.
    Connect,
}

/// A log of progress uses the past tense.
#[rustfmt::skip]
const VERBS: [(Verb, &[&str]); 8] = [
    (Verb::Create, &["create", "created", "scaffold", "scaffolded", "introduce", "introduced"]),
    (Verb::Add, &["add", "added"]),
    (Verb::Write, &["write", "wrote", "author", "authored"]),
    (Verb::Implement, &["implement", "implemented", "define", "defined", "build", "built", "setup"]),
    (Verb::Edit, &[
        "update", "updated", "modify", "modified", "edit", "edited", "change", "changed", "extend", "extended",
        "rewrite", "rewrote", "refactor", "refactored", "fix", "fixed", "replace", "replaced",
    ]),
    (Verb::Remove, &["remove", "removed", "delete", "deleted"]),
    (Verb::Move, &["move", "moved", "rename", "renamed", "extract", "extracted"]),
    (Verb::Connect, &["wire", "wired", "integrate", "integrated", "register", "registered", "configure"]),
];
/// With any word that has a digit, these stand before the verb: "Step 2:", "T004 [P]".
const NUMBERING: [&str; 9] = ["step", "milestone", "phase", "task", "p", "do", "vf", "red", "green"];
/// Any other tag before the verb only sorts the task: "[API]".
const NOT_FOR_AN_AGENT: [&str; 5] = ["verify", "manual", "skip", "blocked", "removed"];
const FILLERS: [&str; 6] = ["a", "an", "the", "new", "file", "files"];
const TEST_KINDS: [&str; 4] = ["unit", "contract", "integration", "e2e"];
/// After one of these, the sentence no longer speaks of where the work goes.
#[rustfmt::skip]
const DIGRESSIONS: &[&str] = &[
    "that", "which", "when", "where", "if", "so", "like", "as", "see", "per", "following", "matching",
    "mirroring", "pattern", "or", "reference", "references", "linking", "pointer", "pointing",
];
#[rustfmt::skip]
const PREPOSITIONS: &[&str] = &[
    "in", "at", "to", "into", "for", "from", "of", "on", "with", "by", "under", "via", "using", "and",
];

/// What the paragraph says is done to each of its first files.
pub(super) fn acts(outline: &Outline<'_>, mentions: &[FileMention<'_>]) -> Vec<Option<Act>> {
    let block = outline.blocks[mentions[0].block].span;
    let mut acts: Vec<Option<Act>> = Vec::new();
    let mut start = block.start;
    for (index, mention) in
        mentions.iter().enumerate().take_while(|(_, it)| it.span.start <= block.start + LONGEST_LEAD)
    {
        let end = mentions.get(index + 1).map_or(block.end, |next| next.span.start).max(mention.span.end);
        let between = outline.prose((start.min(mention.span.start)..mention.span.start).into());
        let after = outline.prose((mention.span.end..end).into());
        let after = after.trim_start_matches(['`', ' ']);
        let lead =
            without_asides(&outline.prose((block.start..mention.span.start).into()), mention.path, after);
        let joint = without_asides(&between, mention.path, after);
        let is_in_a_list = matches!(joint.trim_matches(['`', ' ', '\n', ',', '+']), "" | "and");
        let act = match acts.last() {
            Some(&previous) if is_in_a_list => previous,
            _ if past_numbering(&lead)
                .is_some_and(|opening| opening.trim_end_matches(['`', ' ']) == "in") =>
            {
                // "In `a.rs`, add a limit"
                prose::words(after).next().and_then(verb).map(|_| Act::WorksOn)
            }
            _ => last_instruction(&lead).and_then(|clause| act(clause, mention, after)),
        };
        let is_in_code = outline.source[..mention.span.start].ends_with('`');
        let is_a_product = !is_in_code && is_a_product(mention.path, &lead);
        acts.push(act.filter(|_| !is_a_product && !offers_another(after) && !is_redirected(after)));
        start = mention.span.end;
    }
    acts
}

/// The end of `lead` from the verb of its last instruction on. One that follows a condition, a denial or a
/// colon after another order ("Add a case: create …") tells what the product or a test does.
fn last_instruction(lead: &str) -> Option<&str> {
    let sentence = past_numbering(&lead[prose::sentences(lead).last()?.start..])?;
    let opens_with_verb = |text: &str| prose::words(text).next().and_then(verb).is_some();
    let joints = [", ", "; ", ": ", "— ", " and ", " then "];
    let starts =
        joints.iter().flat_map(|joint| sentence.match_indices(joint).map(|(at, _)| at + joint.len()));
    let is_an_order = |&start: &usize| {
        let clause = sentence[start..].trim_start();
        clause.starts_with(char::is_alphabetic) && opens_with_verb(clause)
    };
    let Some((before, clause)) = starts.filter(is_an_order).max().map(|start| sentence.split_at(start))
    else {
        return Some(sentence);
    };
    let is_an_order = opens_with_verb(before);
    let is_a_title = !is_an_order && before.trim_end().ends_with([':', '—']) && !before.contains('`');
    let is_plain = !prose::words(before).any(|word| DIGRESSIONS.contains(&word) || word.starts_with("test"));
    (is_plain && (is_a_title || is_an_order && !before.contains([':', '—', '('])))
        .then_some(clause.trim_start())
}

/// Whether the code that follows `lead` is what an instruction adds: "Add a `limit` flag", but not "… to `Config`".
pub(super) fn introduces_a_name(lead: &str) -> bool {
    let lead = without_asides(lead, "", "");
    let Some(clause) = last_instruction(&lead).filter(|clause| !clause.contains(['(', '—', ';'])) else {
        return false;
    };
    let words: Vec<&str> = prose::words(clause)
        .filter(|word| !FILLERS.contains(word) && !["and", "with"].contains(word))
        .collect();
    let is_detour = |word: &&str| PREPOSITIONS.contains(word) || DIGRESSIONS.contains(word);
    words.split_first().is_some_and(|(first, description)| {
        matches!(verb(first), Some(Verb::Create | Verb::Add | Verb::Write | Verb::Implement))
            && description.len() <= 4
            && !description.iter().any(is_detour)
    })
}

/// Whether masked prose opens with an order to change something.
pub(super) fn is_an_order(text: &str) -> bool {
    past_numbering(text)
        .and_then(|clause| verb(prose::words(clause).next()?))
        .is_some_and(|it| it != Verb::Connect)
}

/// A task may end with its place, however much it says on the way: "Add a store: …, in `src/a.ts`".
pub(super) fn act_at_the_end(outline: &Outline<'_>, mention: &FileMention<'_>) -> Option<Act> {
    let block = &outline.blocks[mention.block].span;
    let before = outline.prose((block.start.min(mention.span.start)..mention.span.start).into());
    let after = outline.prose((mention.span.end..block.end.max(mention.span.end)).into());
    if !mention.path.contains('/') || may_be_output(mention.path) || prose::words(&after).next().is_some() {
        return None;
    }
    let lead = without_asides(&before, mention.path, "");
    let clause = past_numbering(&lead).filter(|clause| prose::sentences(clause).count() == 1)?;
    let words: Vec<&str> = prose::words(clause).filter(|word| !FILLERS.contains(word)).collect();
    let [first, ref thing @ .., "in"] = words[..] else {
        return None;
    };
    // The words just before the path may still make it an example: "… like the one in".
    let last = &thing[thing.len().saturating_sub(4)..];
    let is_set_off = clause.trim_end_matches(['`', ' ', '\n']).ends_with(", in");
    if !is_set_off && last.iter().any(|word| DIGRESSIONS.contains(word) && *word != "per") {
        return None;
    }
    act_in_place(verb(first)?, thing, "in", mention)
}

fn verb(word: &str) -> Option<Verb> {
    VERBS.iter().find(|(_, forms)| forms.contains(&word)).map(|&(verb, _)| verb)
}

/// Files of these kinds are as often written by the program that a task builds as by the task.
pub(super) fn may_be_output(file: &str) -> bool {
    ["json", "jsonl", "csv", "tsv", "txt", "lock", "snap", "png", "jpg", "xml"]
        .contains(&path::extension(file))
        || path::file_name(file).starts_with('.')
        || file.contains(".local.")
}

/// `clause` runs from the verb to the path.
fn act(clause: &str, mention: &FileMention<'_>, after: &str) -> Option<Act> {
    if clause.trim_end_matches([':', '`', ' ', '\n']).contains([';', ':', '(', '—'])
        || prose::sentences(clause).count() > 1
    {
        return None;
    }
    let words: Vec<&str> = prose::words(clause).filter(|word| !FILLERS.contains(word)).collect();
    let (verb, object) = match words[..] {
        ["create", "or", "update" | "extend", ref object @ ..] | ["set", "up", ref object @ ..] => {
            (Verb::Implement, object)
        }
        // "Contract test for the login in `tests/login.py`"
        [kind, "test" | "tests", ..] if TEST_KINDS.contains(&kind) => (Verb::Write, &words[..]),
        [first, ref object @ ..] => (verb(first)?, object),
        [] => return None,
    };
    if object.iter().any(|word| DIGRESSIONS.contains(word))
        || matches!(verb, Verb::Write | Verb::Implement) && may_be_output(mention.path)
    {
        return None;
    }
    match object {
        _ if object.len() > MOST_WORDS => None,
        [thing @ .., place @ ("in" | "into" | "at" | "to")] => act_in_place(verb, thing, place, mention),
        _ => act_on_object(verb, object, mention.path, after),
    }
}

/// "Create `a.rs`", or with a few words on what it is: "Create the helper script `bin/a.sh`".
fn act_on_object(verb: Verb, description: &[&str], file: &str, after: &str) -> Option<Act> {
    // Without a folder, or as a document, it is as likely a sample that a test makes.
    let may_be_described = file.contains('/') && !may_be_output(file) && !path::is_markdown(file);
    let is_a_description =
        description.len() <= 3 && !description.iter().any(|word| PREPOSITIONS.contains(word));
    if !(description.is_empty() || may_be_described && is_a_description) {
        return None;
    }
    // "Add `x.json` to .gitignore" adds a line, not a file.
    let is_entry = prose::opens_with_any(after, &["to", "as", "in", "into", "entry", "entries", "import"]);
    match verb {
        Verb::Add | Verb::Write if is_entry => None,
        Verb::Create | Verb::Add | Verb::Write => Some(Act::Creates),
        // "Define the `registry.dhall` format" names the files that users will write.
        Verb::Implement => file.contains('/').then_some(Act::Writes),
        Verb::Edit => Some(Act::Changes),
        // "Remove `a.rs` from the list" and "remove the `a.rs` import" leave the file.
        Verb::Remove if after.starts_with(char::is_alphabetic) && !prose::opens_with(after, "and") => None,
        Verb::Remove | Verb::Move => Some(Act::Deletes),
        Verb::Connect => None,
    }
}

/// "Create the model in `app.py`", "Add a flag to `cli.rs`".
fn act_in_place(verb: Verb, thing: &[&str], place: &str, mention: &FileMention<'_>) -> Option<Act> {
    // "the steps listed in `a.md`"
    let is_a_source = thing.len() > 1 && thing.last().is_some_and(|word| word.ends_with("ed"));
    // "tests for the parser in `parser.rs`"
    let is_under_test = thing.iter().any(|word| ["test", "tests"].contains(word))
        && thing.contains(&"for")
        && !["test", "spec", "e2e"].iter().any(|mark| mention.path.to_lowercase().contains(mark));
    // "change the default to `b.toml`"
    let is_a_value = place == "to" && (!matches!(verb, Verb::Add | Verb::Move) || thing.contains(&"to"));
    // "add a link to `a.md`"
    let is_a_target = place == "to" && thing.iter().any(|word| ["link", "links"].contains(word));
    // "move the fields into `model.cfg`"
    let is_a_member = place == "into" && !mention.path.contains('/');
    if is_a_member || is_a_source || is_under_test || is_a_value || is_a_target {
        return None;
    }
    match verb {
        Verb::Move => {
            (place != "in" && !thing.is_empty() && mention.path.contains('/')).then_some(Act::Writes)
        }
        _ if mention.intent == Intent::Creates => Some(Act::Creates),
        Verb::Add if place == "to" || thing.contains(&"to") => Some(Act::WorksOn),
        // "Implement the guard in `confirm()` in `order.ts`" takes the file for granted.
        Verb::Add | Verb::Implement if thing.last() == Some(&"in") => Some(Act::WorksOn),
        Verb::Create | Verb::Add | Verb::Write | Verb::Implement => Some(Act::Writes),
        Verb::Edit | Verb::Remove | Verb::Connect => Some(Act::WorksOn),
    }
}

/// The text from its verb on. `None` where code comes first, as it is then the subject.
fn past_numbering(lead: &str) -> Option<&str> {
    let is_numbering = |word: &str| {
        NUMBERING.contains(&word)
            || word.len() == 1
            || word.contains(|letter: char| letter.is_ascii_digit()) && word != "e2e"
    };
    let verb = prose::words(lead).find(|word| !is_numbering(word))?;
    let (numbering, clause) = lead.split_at(prose::find_phrase(lead, verb)?);
    if numbering.contains('`') {
        return None;
    }
    match clause.split_once("] ").filter(|(tag, _)| numbering.ends_with('[') && !tag.contains(' ')) {
        Some((tag, rest)) if !NOT_FOR_AN_AGENT.contains(&tag) => past_numbering(rest),
        _ => Some(clause),
    }
}

/// Drops what stands in parentheses. A whole path alone in a pair is the place: "the model (`src/app.py`)".
fn without_asides(before: &str, file: &str, after: &str) -> String {
    let mut kept = String::with_capacity(before.len());
    for letter in before.chars() {
        match kept.rfind('(').filter(|_| letter == ')') {
            Some(opening) => kept.truncate(opening),
            None => kept.push(letter),
        }
    }
    match kept.trim_end_matches('`').strip_suffix('(') {
        Some(thing) if after.starts_with(')') && file.contains('/') => format!("{thing} in"),
        _ => kept,
    }
}

/// A bare name that is not in code marks may be a product or a topic: "Add faker.js", "Add setup.conf examples".
fn is_a_product(name: &str, lead: &str) -> bool {
    let is_added = prose::words(lead).last().and_then(verb) == Some(Verb::Add);
    !name.contains('/') && (is_added || name.ends_with(".js") && !prose::has_phrase(lead, "create"))
}
