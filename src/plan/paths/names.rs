//! What a file's name says, however it is spelt.

use crate::text::{path, prose};

const TEST_WORDS: [&str; 3] = ["test", "tests", "spec"];
const SIBLING_EXTENSIONS: [&[&str]; 4] = [
    &["ts", "tsx", "js", "jsx", "mjs", "cjs", "mts", "cts"],
    &["yml", "yaml"],
    &["md", "mdx", "markdown"],
    &["css", "scss"],
];

/// `RateLimit`, `rate-limit` and `0007_rate_limit` are one name; so are `test_a`, `a.spec` and `a_test`.
pub fn plain(stem: &str) -> String {
    let letters: String =
        stem.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let name = letters.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let tested = match name {
        "" => return letters,
        _ if stem.starts_with("test_") => name.strip_prefix("test"),
        _ if stem.ends_with(".spec") => name.strip_suffix("spec"),
        _ => None,
    };
    tested.map_or_else(|| name.to_owned(), |tested| format!("{tested}test"))
}

/// The plain name of the file's folder. A route's `[id]` or `(group)` is named freely, and is passed over.
pub fn folder(file: &str) -> String {
    plain(path::parent(file).rsplit('/').find(|folder| !folder.starts_with(['[', '('])).unwrap_or(""))
}

/// The words of the file's name, but those that mark a test.
pub fn subject(file: &str) -> Vec<String> {
    let mut words = words(path::stem(file));
    if words.len() > 1 {
        words.retain(|word| !TEST_WORDS.contains(&word.as_str()));
    }
    words
}

/// The words by which a commit may call a plan: those of its name, or of its folder's where that says more.
/// Numbers and short words tell nothing.
pub fn of_plan(plan: &str) -> Vec<String> {
    let telling = |name| {
        let mut words = words(name);
        words.retain(|word| word.len() > 3 && !word.starts_with(|digit: char| digit.is_ascii_digit()));
        words
    };
    Some(telling(path::stem(plan)))
        .filter(|own| own.len() > 1)
        .unwrap_or_else(|| telling(path::file_name(path::parent(plan))))
}

/// In lower case and without a plural's `s`, split at punctuation and at a capital.
pub fn words(name: &str) -> Vec<String> {
    prose::words(&spaced(name)).map(|word| word.strip_suffix('s').unwrap_or(word).to_owned()).collect()
}

fn spaced(name: &str) -> String {
    let mut spaced = String::with_capacity(name.len());
    let mut follows_lower_case = false;
    for letter in name.chars() {
        spaced.extend((follows_lower_case && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        follows_lower_case = letter.is_lowercase();
    }
    spaced
}

/// The ways in which code may spell a name, but for case: `rateLimit`, `rate_limit` and `rate-limit`.
pub fn spellings(name: &str) -> Vec<String> {
    let spaced = spaced(name);
    let mut spellings: Vec<String> = ["", "_", "-"].map(|joint| prose::lower_words(&spaced, joint)).into();
    spellings.push(name.to_ascii_lowercase());
    spellings.sort_unstable();
    spellings.dedup();
    spellings
}

/// The file's name up to its first dot, where it has several words and so could name what the file defines.
pub fn telling_stem(file: &str) -> Option<&str> {
    let stem = path::file_name(file).split('.').next()?.trim_start_matches("test_").trim_end_matches("_test");
    (words(stem).len() > 1).then_some(stem)
}

pub fn is_same_kind(one: &str, other: &str) -> bool {
    let (one, other) = (path::extension(one), path::extension(other));
    one == other || SIBLING_EXTENSIONS.iter().any(|family| family.contains(&one) && family.contains(&other))
}

/// Whether a file is a copy of another project's.
pub fn is_vendored(file: &str) -> bool {
    file.split('/').any(|folder| ["vendor", "node_modules", "third_party"].contains(&folder))
}

/// These stand for a number or a date that the plan could not know.
const PLACEHOLDERS: [&str; 5] = ["nnn", "yyyy", "xxx", "xx_", "[timestamp]"];

/// False for a folder, a pattern, a placeholder or a scratch file.
pub fn is_one_file(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let is_pattern = name.contains(['*', '{', '$', '?'])
        || PLACEHOLDERS.iter().any(|placeholder| lower.contains(placeholder))
        || name.contains("...") && !name.contains("[...");
    let is_scratch = name.split('/').any(|part| ["..", "tmp", "temp"].contains(&part));
    !is_pattern && !is_scratch && !path::extension(name).is_empty()
}
