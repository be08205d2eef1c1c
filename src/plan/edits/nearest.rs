//! Explains a `before` that matches nothing, by the text that comes nearest.

use foldhash::HashMap;

use super::matching::{occurrences, unspaced};
use crate::Error;
use crate::text::prose;

/// Past this size the search would cost more memory than the edit itself.
const LARGEST_SEARCHED: usize = 8 << 20;
const DIFF_LINES: usize = 40;

pub(super) fn no_match(content: &[u8], before: &str) -> Error {
    let error = Error::refused("`before` matches nothing");
    let text = String::from_utf8_lossy(if content.len() <= LARGEST_SEARCHED { content } else { b"" });
    let (lines, wanted): (Vec<&str>, Vec<&str>) = (text.lines().collect(), before.lines().collect());
    let Some(start) = by_equal_lines(&lines, &wanted).or_else(|| by_similar_line(&lines, &wanted)) else {
        return error.hint("No text in the file comes near it. Copy `before` from the file as it is now.");
    };
    let found = lines[start..lines.len().min(start + wanted.len())].join("\n") + "\n";
    let patch = diffy::create_patch(&(wanted.join("\n") + "\n"), &found).to_string();
    let diff: Vec<String> =
        patch.lines().skip(3).take(DIFF_LINES).map(|line| prose::shorten(line, 200)).collect();
    let only_spacing =
        !before.trim().is_empty() && occurrences(&unspaced(&*text), &unspaced(before)).next().is_some();
    let error = if only_spacing {
        Error::refused("`before` matches nothing, but only whitespace differs")
    } else {
        error
    };
    error.hint(format!("The nearest text is at line {} (- plan, + file):\n{}", start + 1, diff.join("\n")))
}

/// Each line that both have votes for the start that would align them.
fn by_equal_lines(lines: &[&str], wanted: &[&str]) -> Option<usize> {
    let offsets: HashMap<&str, usize> =
        wanted.iter().enumerate().rev().map(|(offset, line)| (line.trim(), offset)).collect();
    let mut votes = vec![0; lines.len()];
    for (number, line) in lines.iter().enumerate() {
        if let Some(offset) = offsets.get(line.trim()) {
            votes[number.saturating_sub(*offset)] += line.trim().len();
        }
    }
    (0..votes.len()).rev().max_by_key(|&start| votes[start]).filter(|&start| votes[start] > 3)
}

fn by_similar_line(lines: &[&str], wanted: &[&str]) -> Option<usize> {
    let (offset, longest) = wanted.iter().enumerate().max_by_key(|(_, line)| line.trim().len())?;
    let words: Vec<&str> = prose::words(longest).take(20).collect();
    let shared = |line: &str| words.iter().filter(|word| line.contains(**word)).count();
    let most = lines.iter().map(|line| shared(line)).max().filter(|&most| most > 0)?;
    let candidates = (0..lines.len()).filter(|&number| shared(lines[number]) == most).take(200);
    let distance = |&number: &usize| {
        strsim::levenshtein(
            prose::first_chars(longest.trim(), 200),
            prose::first_chars(lines[number].trim(), 200),
        )
    };
    candidates.min_by_key(distance).map(|number| number.saturating_sub(offset))
}
