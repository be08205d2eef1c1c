//! Source code as a row of statements without comments, and the kinds of statement that do no work.

use crate::evidence::tokens::{self, Kind, Language, Token};
use crate::text::list::List;

#[derive(Default)]
pub struct Statement<'t> {
    pub words: Vec<&'t str>,
    /// The space before each word, since it can carry meaning.
    spacing: Vec<&'t str>,
    /// Its indentation in Python; elsewhere, the blocks around it.
    pub depth: usize,
}

pub fn read(language: Language, text: &str) -> Vec<Statement<'_>> {
    let mut found = Vec::new();
    let mut current = Statement::default();
    // For each open bracket, whether it is a block of statements.
    let mut open: Vec<bool> = Vec::new();
    let (mut blocks, mut line_depth, mut end, mut is_new_line) = (0, 0, 0, true);
    for Token { kind, text: word, start } in tokens::tokens(language, text) {
        let gap = &text[end..start];
        end = start + word.len();
        is_new_line |= gap.contains('\n');
        if kind == Kind::Comment {
            continue;
        }
        let space = gap.rsplit('\n').next().unwrap_or_default();
        let is_in_block = open.last().is_none_or(|&is_block| is_block);
        let closes_block = word == "}" && open.last() == Some(&true);
        if closes_block || (is_new_line && is_in_block && word != "{") {
            finish(&mut current, &mut found, language);
            line_depth = space.len();
        }
        if matches!(word, ")" | "]" | "}") {
            blocks -= usize::from(open.pop() == Some(true));
        }
        if current.words.is_empty() {
            current.depth = if language == Language::Python { line_depth } else { blocks };
        }
        let is_block = word == "{" && language != Language::Python && current.can_open_a_block();
        if matches!(word, "(" | "[" | "{") {
            open.push(is_block);
            blocks += usize::from(is_block);
        }
        current.words.push(word);
        current.spacing.extend(std::mem::take(&mut is_new_line).then_some("\n").into_iter().chain([space]));
        let ends_header =
            language == Language::Python && word == ":" && current.starts_with(&["def", "async", "class"]);
        let ends_attribute = word == "]" && current.starts_with(&["#"]) && open.last().is_none_or(|&it| it);
        if is_block || ends_attribute || (is_in_block && (word == ";" || ends_header)) {
            finish(&mut current, &mut found, language);
            line_depth += usize::from(ends_header);
        }
    }
    finish(&mut current, &mut found, language);
    found
}

fn finish<'t>(current: &mut Statement<'t>, found: &mut Vec<Statement<'t>>, language: Language) {
    let statement = std::mem::take(current);
    let is_docstring = language == Language::Python
        && matches!(statement.words[..], [text] | ["r", text] if text.starts_with(['"', '\'']));
    if !statement.words.is_empty() && !is_docstring {
        found.push(statement);
    }
}

const CONTROL: List = List(
    "if, else, elif, for, while, do, loop, match, switch, case, try, catch, except, finally, with, return",
);

impl<'t> Statement<'t> {
    pub fn as_written(&self) -> (&[&'t str], &[&'t str]) {
        (&self.words, &self.spacing)
    }

    fn starts_with(&self, words: &[&str]) -> bool {
        self.words.first().is_some_and(|first| words.contains(first))
    }

    fn has(&self, words: &[&str]) -> bool {
        self.words.iter().any(|word| words.contains(word))
    }

    /// Otherwise a brace here opens a value, or a list of names.
    fn can_open_a_block(&self) -> bool {
        !self.words.last().is_some_and(|last| {
            ["(", ",", "=", ":", "[", "$", "import", "export", "const", "return"].contains(last)
        })
    }

    pub fn is_attribute(&self) -> bool {
        matches!(self.words[..], ["@", ..] | ["#", "[", ..])
    }

    pub fn is_import(&self) -> bool {
        self.starts_with(&["import", "from", "use", "package", "using"])
            || matches!(
                self.words[..],
                ["#", "include" | "!", ..] | ["export", "{", ..] | ["module", ".", "exports", "=", "{", ..]
            )
            || (self.starts_with(&["const", "let", "var"]) && self.has(&["require"]))
    }

    pub fn opens_function(&self) -> bool {
        !self.words.first().is_some_and(|word| CONTROL.has(word))
            && (self.starts_with(&["def"])
                || (self.has(&["("]) && matches!(self.words[..], [.., "{"] | ["async", "def", ..])))
    }

    /// It only frames other statements.
    pub fn is_scaffolding(&self) -> bool {
        let opens_holder =
            self.words.iter().take(3).any(|word| ["class", "impl", "mod", "module"].contains(word));
        let only_closes = self.words.iter().all(|word| ["}", ")", ";", ",", "end"].contains(word));
        only_closes || opens_holder || self.is_attribute() || self.is_import() || self.opens_function()
    }

    /// Abstract methods and protocols have no bodies, and are whole all the same.
    pub fn declares_an_interface(&self) -> bool {
        !self.is_import() && self.has(&["abstractmethod", "overload", "Protocol", "ABC"])
    }

    pub fn is_placeholder(&self) -> bool {
        let says_unwritten = || {
            let text = self.words.concat().to_lowercase().replace([' ', '_'], "");
            ["notimplemented", "notyetimplemented", "unimplemented", "todo", "unsupportedoperation"]
                .iter()
                .any(|sign| text.contains(sign))
        };
        match self.words[..] {
            ["pass"]
            | [".", ".", "."]
            | [":"]
            | [":", ";"]
            | ["todo" | "unimplemented", "!", ..]
            | ["TODO", "(", ..] => true,
            ["raise" | "throw" | "panic" | "fatalError" | "echo", ..] => says_unwritten(),
            _ => false,
        }
    }

    /// It skips, on no condition, the test that it opens or stands above.
    pub fn marks_a_skip(&self) -> bool {
        match self.words[..] {
            ["#", "[", "ignore", ..] | ["xit" | "xtest" | "xdescribe", "(", ..] => true,
            ["@", ..] => self.has(&["skip", "xfail", "expectedFailure", "Disabled", "Ignore"]),
            ["it" | "test" | "describe" | "suite", ref rest @ ..] => {
                matches!(rest, [".", "skip" | "todo", ..])
                    || rest.array_windows().any(|row| matches!(row, ["skip" | "todo", ":", value] if *value == "true" || value.starts_with(['"', '\''])))
            }
            _ => false,
        }
    }

    pub fn calls_skip(&self) -> bool {
        matches!(
            self.words[..],
            [_, ".", "skip" | "skipTest" | "todo" | "Skip" | "Skipf" | "SkipNow", "(", ..]
        ) && self.starts_with(&["t", "self", "this", "pytest"])
            || (self.starts_with(&["raise"]) && self.has(&["SkipTest"]))
    }
}
