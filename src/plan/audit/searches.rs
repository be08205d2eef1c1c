//! A ticked task's `Verify:` that only searches or tests for files, read so that no shell is needed to answer it.

use regex::bytes::{Regex, RegexBuilder};

use crate::plan::tasks::{TaskPlan, Unit};
use crate::text::Span;

/// One command of such a check.
#[derive(Debug, Clone)]
pub struct Search {
    /// The whole check.
    pub span: Span,
    /// A file or a folder, from the root.
    pub place: String,
    /// `None` where it only asks whether the place is there.
    pattern: Option<Regex>,
    pub is_negated: bool,
    /// Whether the tree has the place. Set by whoever searches it.
    pub was_found: bool,
}

impl Search {
    /// Whether a file with this content is a match.
    pub fn matches(&self, content: &[u8]) -> bool {
        self.pattern
            .as_ref()
            .is_none_or(|pattern| content.split(|&byte| byte == b'\n').any(|line| pattern.is_match(line)))
    }
}

/// None for a unit that is not ticked. A check with words around it may expect anything, and is left alone.
pub(super) fn of(plan: &TaskPlan<'_>, unit: &Unit) -> Vec<Search> {
    let outline = &plan.outline;
    let is_ticked = unit.boxes.iter().all(|&item| plan.items[item].is_done && !plan.items[item].is_struck);
    let paragraphs =
        unit.scope.iter().filter(|_| is_ticked).flat_map(|blocks| outline.paragraphs(blocks.clone()));
    let lines = paragraphs.filter(|&id| outline.raw(id).contains("erify")).flat_map(|id| outline.lines(id));
    let values = lines.filter_map(|line| outline.label(line)).filter(|(label, _)| label == "verify");
    let only_code = values.filter_map(|(_, value)| {
        let is_bare = outline.prose(value).trim_matches(['`', ' ', '.']).is_empty();
        outline.code_spans(value).next().filter(|_| is_bare && !plan.is_hedged(&unit.span))
    });
    only_code.flat_map(|span| read(outline.slice(span), &span).unwrap_or_default()).collect()
}

/// `None` unless the check is searches and `echo`s, joined by `&&`, with nothing for a shell to expand.
fn read(check: &str, span: &Span) -> Option<Vec<Search>> {
    let words = shlex::split(check)
        .filter(|_| !check.contains(['$', '`']) || !check.contains('"') && check.contains('\''))?;
    let mut searches = Vec::new();
    for command in words.split(|word| word == "&&") {
        let command: Vec<&str> = command.iter().map(String::as_str).collect();
        let (is_negated, command) =
            command.strip_prefix(&["!"]).map_or((false, &command[..]), |rest| (true, rest));
        let (is_negated, pattern, place) = match *command {
            ["echo", ref said @ ..] if !said.iter().any(|word| word.contains(['|', ';', '>'])) => continue,
            ["test", "-f" | "-e" | "-d", place] | ["[", "-f" | "-e" | "-d", place, "]"] | ["ls", place] => {
                (is_negated, None, place)
            }
            ["test", "!", "-f" | "-e" | "-d", place] | ["[", "!", "-f" | "-e" | "-d", place, "]"] => {
                (!is_negated, None, place)
            }
            [program @ ("grep" | "rg"), ref flags @ .., pattern, place] => {
                (is_negated, Some(regex(program, flags, pattern)?), place)
            }
            _ => return None,
        };
        let is_plain = |letter: char| letter.is_alphanumeric() || "._-/@+".contains(letter);
        if !place.chars().all(is_plain) || place.starts_with(['/', '-']) || place.contains("..") {
            return None;
        }
        let place = place.trim_start_matches("./").trim_end_matches('/').to_owned();
        searches.push(Search { span: *span, place, pattern, is_negated, was_found: false });
    }
    Some(searches).filter(|all| all.iter().all(|search| !["", "."].contains(&search.place.as_str())))
}

/// `None` for a flag or a syntax whose meaning is not certain.
fn regex(program: &str, flags: &[&str], pattern: &str) -> Option<Regex> {
    let letters: String = flags.iter().map(|flag| flag.strip_prefix('-')).collect::<Option<_>>()?;
    let has_odd_class = pattern.contains('[') && pattern.contains('\\') && !pattern.contains("\\[");
    if !letters.chars().all(|letter| "qinlrRsEF".contains(letter))
        || pattern.starts_with('-')
        || has_odd_class
    {
        return None;
    }
    let source = match () {
        () if letters.contains('F') => regex::escape(pattern),
        () if letters.contains('E') || program == "rg" => pattern.to_owned(),
        () => from_basic(pattern),
    };
    RegexBuilder::new(&source)
        .unicode(false)
        .case_insensitive(letters.contains('i'))
        .size_limit(1 << 20)
        .build()
        .ok()
}

/// In grep's basic syntax these signs are operators only behind a backslash.
fn from_basic(pattern: &str) -> String {
    let is_operator = |letter: char| "(){}|+?".contains(letter);
    let (mut source, mut letters) = (String::new(), pattern.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => {
                let escaped = letters.next().unwrap_or('\\');
                source.extend((!is_operator(escaped)).then_some('\\'));
                source.push(escaped);
            }
            _ if is_operator(letter) => source.extend(['\\', letter]),
            _ => source.push(letter),
        }
    }
    source
}
