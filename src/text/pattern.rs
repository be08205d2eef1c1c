//! Phrase patterns over prose, each compiled on first use.

use std::sync::OnceLock;

use regex::bytes::{Captures, Regex, RegexBuilder};

use super::Span;

/// An ASCII regular expression in which a space stands for any run of white space.
///
/// Compiling one costs about as much as starting the program, so commands that must answer in a few
/// milliseconds use [`super::prose::has_phrase`] instead.
pub struct Pattern {
    source: &'static str,
    cues: &'static [&'static str],
    compiled: OnceLock<Regex>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self::with_cues(&[], source)
    }

    /// Every match holds one of `cues`, so a text with none is passed over unsearched.
    pub const fn with_cues(cues: &'static [&'static str], source: &'static str) -> Self {
        Self { source, cues, compiled: OnceLock::new() }
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.searcher(text).is_some_and(|regex| regex.is_match(text.as_bytes()))
    }

    pub fn find(&self, text: &str) -> Option<Span> {
        self.searcher(text)?.find(text.as_bytes()).map(|found| found.range().into())
    }

    pub fn find_all(&self, text: &str) -> impl Iterator<Item = Span> {
        let matches = self.searcher(text).map(|regex| regex.find_iter(text.as_bytes()));
        matches.into_iter().flatten().map(|found| found.range().into())
    }

    pub fn captures_all<'t>(&self, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
        self.searcher(text).map(|regex| regex.captures_iter(text.as_bytes())).into_iter().flatten()
    }

    fn searcher(&self, text: &str) -> Option<&Regex> {
        let may_match = self.cues.is_empty() || self.cues.iter().any(|cue| text.contains(cue));
        debug_assert!(may_match || !self.regex().is_match(text.as_bytes()), "a cue is missing: {text}");
        may_match.then(|| self.regex())
    }

    fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            RegexBuilder::new(&self.source.replace(' ', r"\s+"))
                .unicode(false)
                .build()
                .expect("patterns are constants, and the tests use each")
        })
    }
}
