//! `planc explain`: a rule's documentation.

use crate::rules;
pub use crate::rules::{Rule, all as all_rules};
use crate::{Error, ErrorCode, Result};

/// The rule with this code, in any case and with `-` for `_`.
pub fn run(code: &str) -> Result<&'static Rule> {
    rules::find(code).ok_or_else(|| {
        let distance = |rule: &&Rule| strsim::levenshtein(rule.code, &code.to_ascii_uppercase());
        let nearest = rules::all().min_by_key(distance).map_or("", |rule| rule.code);
        Error::new(ErrorCode::NotFound, format!("there is no rule {code}"))
            .hint(format!("The nearest is {nearest}. `planc explain` lists them all."))
    })
}
