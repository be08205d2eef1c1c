//! Finds a check that turned green because the script or the target behind it was rewritten.

use super::Case;
use crate::Result;
use crate::evidence::change::ChangedFile;
use crate::evidence::checker::Checker;
use crate::evidence::split::Part;
use crate::plan::tasks::checks::Check;
use crate::repo::progress::Event;
use crate::text::list::List;
use crate::text::path;
use crate::text::shell::{self, Effect};

/// For a check that failed before the change and passes now: the changed files that define it, where it still
/// fails as they had it. A task may change what it names.
pub(super) fn rewritten(checker: &Checker<'_>, case: &Case<'_>, check: &Check) -> Result<Vec<String>> {
    let is_unasked =
        |file: &&ChangedFile| !matches!(file.part, Part::Tests) && !case.task.changes(&file.path);
    let files = case.change.files.iter().filter(is_unasked).filter(|file| defines(file, check));
    let old: Vec<_> =
        files.filter_map(|file| Some((&*file.path, Some(file.sides.as_ref()?.old.clone()?)))).collect();
    let names: Vec<String> = old.iter().map(|(path, _)| (*path).to_owned()).collect();
    if names.is_empty() {
        return Ok(names);
    }
    (checker.observer)(Event::Step("the check as it was defined, new code"));
    let still_fails = checker.observe_with(old, &[check])?.iter().any(|seen| !seen.is_green());
    Ok(if still_fails { names } else { Vec::new() })
}

fn defines(file: &ChangedFile, check: &Check) -> bool {
    // Mending a build often means changing its recipe.
    let is_a_checker = |name: &str| {
        shell::meaning(name).is_some_and(Effect::is_a_checker)
            && !List("build, compile, assemble").is_in(name)
    };
    let (name, old) =
        (path::file_name(&file.path), String::from_utf8_lossy(file.bytes()[0].unwrap_or_default()));
    let launchers = match name {
        "Makefile" | "makefile" | "justfile" | "Justfile" => List("make, just"),
        "package.json" => List("npm, pnpm, yarn, bun"),
        _ => {
            // A shell script that is run with no argument, for its status alone, is a test whatever its name.
            let is_all_of_it = name.ends_with(".sh")
                && check.script.split(' ').count() <= 2
                && check.to_string().ends_with(name);
            return is_all_of_it || (is_a_checker(name) && check.script.contains(name));
        }
    };
    // A test target counts among the tests already.
    let is_target =
        |word: &str| is_a_checker(word) && shell::meaning(word) != Some(Effect::Tests) && old.contains(word);
    launchers.is_in(&check.script) && check.script.split_whitespace().any(is_target)
}
