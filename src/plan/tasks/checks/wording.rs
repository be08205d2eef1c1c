//! How firmly the words around some code say that it is a check.
//!
//! All text here is in lower case.

use super::recognition::Purpose;
use crate::text::list::List;
use crate::text::prose;

/// From the weakest to the firmest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cue {
    None,
    /// Only its place speaks for it: alone in a box, after a colon, or in a shell block.
    Place,
    /// "Run …", "… passes".
    Wording,
    /// The same words in an ExecPlan's Validation and Acceptance, which holds steps as well as checks.
    Acceptance,
    /// It stands under a heading such as Success Criteria, or the text says that it must pass.
    Criteria,
    /// A `Run:` field, which holds steps as well as checks.
    RunField,
    /// A `Verify:` field.
    VerifyField,
}

impl Cue {
    /// The weaker the cue, the more plainly the command must be a check.
    pub fn admits(self, purpose: Purpose) -> bool {
        match self {
            Self::None => false,
            Self::Place => purpose == Purpose::Checks,
            Self::Wording => purpose >= Purpose::Inspects,
            Self::Acceptance | Self::Criteria => purpose >= Purpose::Other,
            Self::RunField | Self::VerifyField => true,
        }
    }
}

const VERIFY_LABELS: List = List(
    "check, checks, test command, validate, validation, verification, verification command, verify, verify command,
    verify with, 验证, 验收, 驗證, 驗收, 検証, 검증",
);
const EXPECTATION_LABELS: List = List("expected, expect, should, 预期, 期望, 預期, 期待, 예상");
/// It says what a finished task looks like, which may name a check or tell what one should find.
pub(super) const GOAL_LABEL: &str = "done when";
/// Code under these labels is output, a name or a sample.
const OTHER_LABELS: List = List("after, before, done when, example, examples, file, note, scripts, usage");
const RUNNING_VERBS: List = List(
    "build, check, confirm, ensure, execute, final, re, rerun, run, test, validate, verify, ejecutar, executar,
    exécuter, jalankan, lancer, rodar, verificar, vérifier",
);
/// In scripts that put no space around a verb, or put it last.
const RUNNING_STEMS: List =
    List("运行, 跑, 执行, 验证, 執行, 驗證, 実行, 確認, 실행, 확인, апустить, роверить, рогнать");
const WRITING_VERBS: List = List(
    "add, append, change, create, delete, describe, document, insert, mention, modify, remove, replace, rewrite,
    update, write",
);
/// What may stand between a command and its verdict: "and make sure that it still passes".
pub(super) const LINKS: List = List(
    "all, also, and, are, be, both, check, checks, confirm, ensure, every, everything, expect, has, is, it, make,
    must, needs, now, see, should, stays, still, sure, test, tests, that, the, them, then, they, to, until, verify,
    which",
);
const DEMANDS: List =
    List("exit 0, exits 0, exits with 0, exits with code 0, green, pass, passes, succeed, succeeds");
const RESULTS: List = List(
    "builds, clean, compiles, completes, passed, runs clean, runs successfully, runs without, 通过, 全部通过, 全绿, 通過",
);

/// The cue of a field's label. `Some(Cue::None)` is for one whose code is never a check.
pub(super) fn of_label(name: &str) -> Option<Cue> {
    if VERIFY_LABELS.has(name) {
        Some(Cue::VerifyField)
    } else if name == "run" || List("run from, run in").opens(name) {
        Some(Cue::RunField)
    } else {
        (OTHER_LABELS.has(name) || List("commit, files").opens(name) || is_expectation(name))
            .then_some(Cue::None)
    }
}

pub(super) fn is_expectation(text: &str) -> bool {
    EXPECTATION_LABELS.opens(prose::from_first_word(text))
}

/// The cue that a statement gives to all of its code, and to a list or block that it introduces.
pub(super) fn of_statement(text: &str) -> Cue {
    let opening = prose::first_chars(text, 40);
    let asks_to_run = first_word(text).is_some_and(|word| RUNNING_VERBS.has(word))
        || (!opening.is_ascii() && RUNNING_STEMS.entries().any(|stem| opening.contains(stem)))
        || text.trim_end().trim_end_matches(':').ends_with(" run");
    match asks_to_run {
        _ if introduces_checks(text) => Cue::Criteria,
        true => Cue::Wording,
        false => Cue::None,
    }
}

/// "These must pass:", "Confirm that the following succeeds:".
fn introduces_checks(text: &str) -> bool {
    let lead =
        text.trim_end().strip_suffix(':').and_then(|lead| DEMANDS.before(lead.trim_end_matches([' ', ')'])));
    lead.is_some_and(|lead| {
        List("all, following, it, must, should, these, they, this, to").ends(lead.trim_end())
    }) && !asks_to_write(text)
}

/// The cue that the nearest words give to one piece of inline code; `None` where they rule it out.
pub(super) fn of_neighbours(before: &str, after: &str) -> Option<Cue> {
    const OTHER_AIMS: List = List(
        "to apply, to create, to discover, to find, to generate, to identify, to install, to list, to locate,
        to regenerate, to update, against each, for each, is available, is installed",
    );
    let before = before.trim_end_matches(['`', ' ', '\n']);
    let next_words = prose::from_first_word(after);
    if introduces_an_example(before)
        || before.ends_with("~~")
        || before.ends_with(" same")
        || OTHER_AIMS.opens(next_words)
    {
        return None;
    }
    let is_prefixed = before.ends_with([':', '：']) && !asks_to_write(before);
    let opens_its_line = first_word(before).is_none() || is_prefixed;
    let closes_its_line = before.ends_with(['(', '（'])
        && matches!(after.trim_matches(['.', '。']), ")" | "）")
        && !asks_to_write(before);
    let states_a_result = List("confirms, expect, match, matches, prints, reports, returns, shows, should")
        .opens(next_words)
        || after.trim_start_matches([' ', '—', '-', '(']).starts_with(['>', '≥', '=']);
    let last_clause =
        before.trim_end_matches([':', '：']).rsplit(['.', ';', '。', '；']).next().unwrap_or_default();
    let verdict = prose::from_first_word(LINKS.skip(after));
    let is_offered = ends_in_order_to_run(before)
        || (before.ends_with([':', '：']) && VERIFY_LABELS.has(last_clause.trim()))
        || (!after.starts_with('.') && (DEMANDS.opens(verdict) || RESULTS.opens(verdict)))
        || List("reports no, reports zero, to confirm, to verify").opens(next_words);
    // A word right after the code makes it the subject of a sentence about the command.
    let is_subject = after.trim_start().starts_with(char::is_alphabetic);
    Some(if must_pass(before, after) {
        Cue::Criteria
    } else if is_offered || (states_a_result && (opens_its_line || before.ends_with(['.', '。']))) {
        Cue::Wording
    } else if (opens_its_line && !is_subject) || closes_its_line {
        Cue::Place
    } else {
        Cue::None
    })
}

/// Whether the text says outright that a command must pass, which makes a check of any familiar tool or script.
fn must_pass(before: &str, after: &str) -> bool {
    // After "passes", any other word may be its object: "passes the flag on".
    const FOLLOWERS: List =
        List("after, again, and, before, cleanly, for, from, in, locally, on, too, with, without");
    let demands = |text: &str| {
        DEMANDS
            .after(prose::from_first_word(LINKS.skip(text)))
            .map(|rest| rest.trim_start_matches([' ', '*']))
            .is_some_and(|rest| {
                !rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '`')
                    || FOLLOWERS.opens(rest)
            })
    };
    // "Run it from the root, and expect it to pass."
    let later = after.split(". ").next().and_then(|sentence| sentence.split_once(" and "));
    let is_ordered = ends_in_order_to_run(before);
    let is_demanded = (demands(after)
        && (is_ordered || !(after.starts_with(['.', ')']) || asks_to_write(before))))
        || (is_ordered && later.is_some_and(|(aside, clause)| !aside.contains('`') && demands(clause)));
    introduces_checks(before) || (is_demanded && !List("after, if, once, unless, when, whether").ends(before))
}

pub(super) fn introduces_an_example(text: &str) -> bool {
    List("e.g., for example, like, such as, not run, t run, instead of")
        .ends(text.trim_end_matches([':', ',', ' ', '\n']))
}

/// A step that looks around before the work offers nothing but a plain check.
pub(super) fn within_step(cue: Cue, step: &str) -> Cue {
    const EXPLORING: List =
        List("audit, capture, find, identify, inspect, inventory, list, locate, look, read, record, search");
    let explores = || first_word(step).is_some_and(|word| EXPLORING.has(word)) && !speaks_of_checking(step);
    if matches!(cue, Cue::Wording | Cue::RunField) && explores() { Cue::Place } else { cue }
}

pub(super) fn speaks_of_checking(text: &str) -> bool {
    List("check, confirm, ensure, valid, verif, 验证, 确认, 检查, 確認")
        .entries()
        .any(|stem| text.contains(stem))
}

/// The blocks in such a step are text for a reader.
pub(super) fn asks_to_document(step: &str) -> bool {
    asks_to_write(step) && List("describe, docs, document, documentation, guide, readme").is_in(step)
}

/// "…, then run", but not "make the hook run".
pub(super) fn ends_in_order_to_run(text: &str) -> bool {
    let lead = List("re-run, rerun, run, verify, verify with, verified with").before(text).map(str::trim_end);
    lead.is_some_and(|lead| {
        first_word(lead).is_none() || lead.ends_with(['.', ';', ',', ':']) || List("and, then").ends(lead)
    })
}

/// Code after such words is text for a file.
pub(super) fn asks_to_write(text: &str) -> bool {
    first_word(text).is_some_and(|word| WRITING_VERBS.has(word))
}

pub(super) fn is_manual(text: &str) -> bool {
    let opening = prose::first_chars(text, 60);
    List("manual, manually").is_in(opening) && !prose::has_phrase(opening, "no manual")
}

/// Whether the text between two commands only lists them together.
pub(super) fn only_joins(text: &str) -> bool {
    prose::words(text).all(|word| List("and, or, then").has(&word.to_ascii_lowercase()))
        && !text.contains('.')
}

/// Whether the text between two commands continues a list, perhaps after a note in brackets.
pub(super) fn continues_a_list(text: &str) -> bool {
    let text = text.trim_start_matches(['`', ' ']);
    let past_note = text.strip_prefix(['(', '（']).and_then(|note| note.split_once([')', '）']));
    only_joins(past_note.map_or(text, |(_, rest)| rest))
}

/// The first word past any id, mark or "Step 2".
pub(super) fn first_word(text: &str) -> Option<&str> {
    let is_prefix = |word: &&str| {
        matches!(*word, "step" | "p" | "do" | "then" | "finally")
            || word.contains(|letter: char| letter.is_ascii_digit())
    };
    prose::words(text).find(|word| !is_prefix(word))
}

/// What a title such as "Step 3: Confirm that no caller is left" says should hold.
pub(super) fn past_the_verb(text: &str) -> &str {
    let start = first_word(text).and_then(|word| prose::find_phrase(text, word));
    List("check, confirm, ensure, make sure, that, there are, there is, verify")
        .skip(&text[start.unwrap_or(0)..])
}
